"""Tells the game where its points would be on the screen, and whether its spheres would show."""

import cython
from cython.cimports import table as c
from cython.cimports.freedirect.d3d.matrices import carry, carry_plane, dot4, multiply
from cython.cimports.freedirect.d3d.processing import write_place
from cython.cimports.freedirect.d3d.space import Space, measure
from cython.cimports.freedirect.d3d.vertices import extent_of, status_of, tally
from cython.cimports.freedirect.raster.corners import CLIP_FLAGS, Corner, project
from cython.cimports.libc.math import sqrtf
from cython.cimports.libc.string import memmove
from cython.cimports.table import (
    BYTE,
    D3DCLIPSTATUS,
    D3DHVERTEX,
    D3DMATRIX,
    D3DTRANSFORMDATA,
    D3DVECTOR,
    DWORD,
    HRESULT,
    DeviceState,
    ViewportState,
)

_space = cython.declare(Space)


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
    status: D3DCLIPSTATUS = status_of(0, job.drExtent)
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
        write_place(made, cython.address(corner), cython.address(_space.view))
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
        1, 0, 0, 1,   -1, 0, 0, 1,
        0, -1, 0, 1,  0, 1, 0, 1,
        0, 0, 1, 0,   0, 0, -1, 1,
    ]  # fmt: skip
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
