"""Vertex buffers: locking them, and processing vertices into them."""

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
from cython.cimports.freedirect.d3d.vertices import Job, Processed, plan, process, tally
from cython.cimports.freedirect.raster.corners import Corner, View
from cython.cimports.libc.string import memcpy
from cython.cimports.table import (
    D3DDRAWPRIMITIVESTRIDEDDATA,
    DWORD,
    HRESULT,
    DeviceState,
    VerticesState,
)

_job = cython.declare(Job)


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
def write_place(
    to: cython.p_float, corner: cython.pointer[Corner], view: cython.pointer[View]
) -> cython.void:
    """Unlike the corner's own vertex, this is neither clamped nor clipped."""
    rhw: cython.float = 1 / corner.place[3]
    to[0], to[1] = corner.place[0] * rhw, corner.place[1] * rhw
    to[2], to[3] = view.near + corner.place[2] * rhw * view.depth, rhw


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
        write_place(place, cython.address(corner), cython.address(_job.space.view))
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
def _has(buffer: cython.pointer[VerticesState], first: DWORD, count: DWORD) -> cython.bint:
    return first <= buffer.desc.dwNumVertices and count <= buffer.desc.dwNumVertices - first
