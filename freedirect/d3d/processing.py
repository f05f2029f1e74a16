"""Vertex buffers, and the calls that transform vertices for the game and not for the screen."""

import cython
from cython.cimports import table as c
from cython.cimports.freedirect.d3d.heap import heap_reserve
from cython.cimports.freedirect.d3d.layout import (
    Layout,
    gather,
    interleave,
    is_projected,
    item,
    set_length,
    sets_in,
    vertex_size,
)
from cython.cimports.freedirect.d3d.matrices import carry, carry_plane, dot4, multiply
from cython.cimports.freedirect.d3d.space import Space, measure
from cython.cimports.freedirect.d3d.vertices import Job, Processed, extent_of, plan, process, tally
from cython.cimports.freedirect.raster.corners import CLIP_FLAGS, Corner, View, project
from cython.cimports.libc.math import sqrtf
from cython.cimports.libc.string import memcpy, memmove
from cython.cimports.table import (
    BYTE,
    D3DCLIPSTATUS,
    D3DDRAWPRIMITIVESTRIDEDDATA,
    D3DHVERTEX,
    D3DMATRIX,
    D3DTRANSFORMDATA,
    D3DVECTOR,
    DWORD,
    HRESULT,
    DeviceState,
    VerticesState,
    ViewportState,
)

_job = cython.declare(Job)
_space = cython.declare(Space)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def vertices_lock(
    self: cython.pointer[VerticesState],
    flags: DWORD,
    data: cython.pointer[cython.p_void],
    size: cython.pointer[DWORD],
) -> HRESULT:
    """Drawing copies what it needs, so there is never anything to wait for."""
    if not data:
        return c.DDERR_INVALIDPARAMS
    if self.desc.dwCaps & c.D3DVBCAPS_OPTIMIZED:
        return c.D3DERR_VERTEXBUFFEROPTIMIZED
    data[0] = self.data
    if size:
        size[0] = self.desc.dwNumVertices * vertex_size(self.desc.dwFVF)
    self.locked = True
    return 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def vertices_unlock(self: cython.pointer[VerticesState]) -> HRESULT:
    self.locked = False
    return 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def vertices_process_vertices(
    self: cython.pointer[VerticesState],
    steps: DWORD,
    first: DWORD,
    count: DWORD,
    source: cython.pointer[VerticesState],
    source_first: DWORD,
    device: cython.pointer[DeviceState],
    flags: DWORD,
) -> HRESULT:
    if not source or not _has(source, source_first, count):
        return c.DDERR_INVALIDPARAMS
    format: DWORD = source.desc.dwFVF
    interleave(
        cython.address(_job.layout), format, source.data + source_first * vertex_size(format)
    )
    return _process_into(self, steps, first, count, device, flags)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def vertices_process_vertices_strided(
    self: cython.pointer[VerticesState],
    steps: DWORD,
    first: DWORD,
    count: DWORD,
    source: cython.pointer[D3DDRAWPRIMITIVESTRIDEDDATA],
    format: DWORD,
    device: cython.pointer[DeviceState],
    flags: DWORD,
) -> HRESULT:
    if not source or not gather(cython.address(_job.layout), format, source):
        return c.DDERR_INVALIDPARAMS
    return _process_into(self, steps, first, count, device, flags)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def viewport_transform_vertices(
    self: cython.pointer[ViewportState],
    count: DWORD,
    job: cython.pointer[D3DTRANSFORMDATA],
    flags: DWORD,
    offscreen: cython.pointer[DWORD],
) -> HRESULT:
    if (
        not job
        or job.dwSize != cython.sizeof(D3DTRANSFORMDATA)
        or not offscreen
        or count > c.MOST_VERTICES
    ):
        return c.DDERR_INVALIDPARAMS
    if flags not in (c.D3DTRANSFORM_CLIPPED, c.D3DTRANSFORM_UNCLIPPED):
        return c.DDERR_INVALIDPARAMS
    if not self.device:
        return c.D3DERR_VIEWPORTHASNODEVICE
    measure(cython.address(_space), self.device, self)
    whole: D3DMATRIX = _to_clip_space(self.device)
    status: D3DCLIPSTATUS = D3DCLIPSTATUS(
        0, 0, job.drExtent.x1, job.drExtent.x2, job.drExtent.y1, job.drExtent.y2, 0, 0
    )
    every: DWORD = 0xFFFFFFFF if flags == c.D3DTRANSFORM_CLIPPED else 0
    corner: Corner
    homogeneous: cython.float[4]
    for index in range(count):
        given = cython.cast(
            cython.p_float, cython.cast(cython.pointer[BYTE], job.lpIn) + index * job.dwInSize
        )
        made = cython.cast(
            cython.p_float, cython.cast(cython.pointer[BYTE], job.lpOut) + index * job.dwOutSize
        )
        carry(corner.place, cython.address(_space.to_screen), given[0], given[1], given[2], 1)
        project(cython.address(corner), cython.address(_space.view), 0)
        tally(cython.address(status), cython.address(corner), cython.address(_space.view))
        if flags == c.D3DTRANSFORM_CLIPPED:
            carry(homogeneous, cython.address(whole), given[0], given[1], given[2], 1)
            job.lpHOut[index] = D3DHVERTEX(
                corner.outside & CLIP_FLAGS, homogeneous[0], homogeneous[1], homogeneous[2]
            )
            every &= corner.outside & CLIP_FLAGS
        memmove(made + 4, given + 4, 16)  # a D3DLVERTEX's colours and texture coordinates
        _write_place(made, cython.address(corner), cython.address(_space.view))
    offscreen[0] = every
    job.dwClipIntersection, job.dwClipUnion = every, status.dwStatus & CLIP_FLAGS
    job.drExtent = extent_of(cython.address(status))
    return 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def device_compute_sphere_visibility(
    self: cython.pointer[DeviceState],
    centres: cython.pointer[D3DVECTOR],
    radii: cython.p_float,
    count: DWORD,
    flags: DWORD,
    results: cython.pointer[DWORD],
    version: cython.int,
) -> HRESULT:
    if not centres or not radii or not results:
        return c.DDERR_INVALIDPARAMS
    planes: cython.float[12 * 4]
    counted: DWORD = _model_planes(self, planes, version)
    for index in range(count):
        centre: cython.float[4] = [centres[index].x, centres[index].y, centres[index].z, 1]
        touches: DWORD = 0
        outside: DWORD = 0
        for number in range(12):
            plane: cython.p_float = cython.address(planes[4 * number])
            reach = radii[index] * sqrtf(
                plane[0] * plane[0] + plane[1] * plane[1] + plane[2] * plane[2]
            )
            distance = dot4(centre, plane)
            if counted >> number & 1:
                touches |= (distance < reach or (version < 7 and distance == reach)) << number
                outside |= (distance < -reach) << number
        results[index] = (
            touches | outside * c.D3DSTATUS_CLIPINTERSECTIONLEFT
            if version == 7
            else _as_visibility(touches, outside)
        )
    return 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _process_into(
    self: cython.pointer[VerticesState],
    steps: DWORD,
    first: DWORD,
    count: DWORD,
    device: cython.pointer[DeviceState],
    flags: DWORD,
) -> HRESULT:
    if not device or not steps & c.D3DVOP_TRANSFORM or not _has(self, first, count):
        return c.DDERR_INVALIDPARAMS
    if is_projected(_job.layout.format):
        return c.D3DERR_INVALIDVERTEXFORMAT
    made: Layout
    interleave(
        cython.address(made), self.desc.dwFVF, self.data + first * vertex_size(self.desc.dwFVF)
    )
    plan(cython.address(_job), device, 0 if steps & c.D3DVOP_LIGHT else c.D3DDP_DONOTLIGHT, 1)
    clips: cython.bint = steps & c.D3DVOP_CLIP and not self.desc.dwCaps & c.D3DVBCAPS_DONOTCLIP
    if clips and not heap_reserve(
        cython.address(self.processed), self.desc.dwNumVertices * cython.sizeof(Processed)
    ):
        return c.DDERR_OUTOFMEMORY
    copies: cython.bint = not flags & c.D3DPV_DONOTCOPYDATA
    lit: cython.bint = _job.shading.material != cython.NULL
    corner: Corner
    place: cython.float[4]
    for index in range(count):
        process(cython.address(_job), index, cython.address(corner))
        tally(
            cython.address(device.clip_status),
            cython.address(corner),
            cython.address(_job.space.view),
        )
        _write_place(place, cython.address(corner), cython.address(_job.space.view))
        memcpy(item(made.streams.position, index), place, 16 if is_projected(made.format) else 12)
        if self.processed.room:
            known = cython.address(
                cython.cast(cython.pointer[Processed], self.processed.data)[first + index]
            )
            known.corner, known.corner.stamp = corner, clips
            memcpy(known.written, place, 16)
        if made.streams.diffuse.lpvData and (copies or lit):
            cython.cast(cython.pointer[DWORD], item(made.streams.diffuse, index))[0] = (
                corner.vertex.diffuse
            )
        if made.streams.specular.lpvData and (copies or lit or _job.fog.curve != 0):
            cython.cast(cython.pointer[DWORD], item(made.streams.specular, index))[0] = (
                corner.vertex.specular
            )
        if copies:
            _copy_coordinates(cython.address(made), index, cython.address(corner))
    return 0


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _copy_coordinates(
    made: cython.pointer[Layout], index: DWORD, corner: cython.pointer[Corner]
) -> cython.void:
    """The first stage's may have been generated or transformed, and then take its set's place."""
    given = cython.address(_job.layout)
    for number in range(min(sets_in(made.format), sets_in(given.format))):
        length: cython.int = min(set_length(made.format, number), set_length(given.format, number))
        memcpy(
            item(made.streams.textureCoords[number], index),
            item(given.streams.textureCoords[number], index),
            4 * length,
        )
    states: cython.pointer[DWORD] = _job.device.now.words.stages
    number = states[c.D3DTSS_TEXCOORDINDEX] & 0xFFFF
    if number < sets_in(made.format) and (
        states[c.D3DTSS_TEXCOORDINDEX] >> 16 or states[c.D3DTSS_TEXTURETRANSFORMFLAGS]
    ):
        memcpy(
            item(made.streams.textureCoords[number], index),
            corner.vertex.coordinates,
            4 * min(set_length(made.format, number), 3),
        )


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _write_place(
    to: cython.p_float, corner: cython.pointer[Corner], view: cython.pointer[View]
) -> cython.void:
    """Unlike the corner's own vertex, this is neither clamped nor clipped."""
    rhw: cython.float = 1 / corner.place[3]
    to[0], to[1] = corner.place[0] * rhw, corner.place[1] * rhw
    to[2], to[3] = view.near + corner.place[2] * rhw * view.depth, rhw


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _has(buffer: cython.pointer[VerticesState], first: DWORD, count: DWORD) -> cython.bint:
    return first <= buffer.desc.dwNumVertices and count <= buffer.desc.dwNumVertices - first


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _to_clip_space(device: cython.pointer[DeviceState]) -> D3DMATRIX:
    transforms: cython.pointer[D3DMATRIX] = device.now.words.transforms
    whole: D3DMATRIX
    multiply(
        cython.address(whole),
        transforms + c.D3DTRANSFORMSTATE_WORLD,
        transforms + c.D3DTRANSFORMSTATE_VIEW,
    )
    multiply(
        cython.address(whole), cython.address(whole), transforms + c.D3DTRANSFORMSTATE_PROJECTION
    )
    return whole


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _model_planes(
    device: cython.pointer[DeviceState], planes: cython.p_float, version: cython.int
) -> DWORD:
    """The frustum's and the game's, in D3DCLIP's order. Returns the bits of those that count."""
    whole: D3DMATRIX = _to_clip_space(device)
    sides: cython.float[24] = [
        1,
        0,
        0,
        1,
        -1,
        0,
        0,
        1,
        0,
        -1,
        0,
        1,
        0,
        1,
        0,
        1,
        0,
        0,
        1,
        0,
        0,
        0,
        -1,
        1,
    ]
    world = cython.address(device.now.words.transforms[c.D3DTRANSFORMSTATE_WORLD])
    for number in range(6):
        carry_plane(planes + 4 * number, cython.address(whole), cython.address(sides[4 * number]))
        carry_plane(
            planes + 24 + 4 * number, world, cython.address(device.now.words.planes[4 * number])
        )
    return 0x3F | (
        device.now.words.render[c.D3DRENDERSTATE_CLIPPLANEENABLE] << 6 if version == 7 else 0
    )


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _as_visibility(touches: DWORD, outside: DWORD) -> DWORD:
    """Direct3D 6 has two bits for the whole frustum, and then for each side."""
    result: DWORD = (
        c.D3DVIS_OUTSIDE_FRUSTUM if outside else c.D3DVIS_INTERSECT_FRUSTUM if touches else 0
    )
    for side in range(6):
        result |= ((touches >> side & 1) + (outside >> side & 1)) << 2 + 2 * side
    return result
