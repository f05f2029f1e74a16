"""This module implements TransformVertices and ComputeSphereVisibility, which draw nothing."""

import cython
from cython.cimports import table as c
from cython.cimports.freedirect.d3d.vertex.matrices import (
    dot4,
    multiply,
    transform4,
    transform_plane,
)
from cython.cimports.freedirect.d3d.vertex.processing import (
    extent_of,
    make_clip_status,
    update_clip_status,
)
from cython.cimports.freedirect.d3d.vertex.transforms import Transforms, compute_transforms
from cython.cimports.freedirect.d3d.vertex.vertex_buffers import write_screen_position
from cython.cimports.freedirect.raster.projection import CLIP_FLAGS, ClipVertex, project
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

_transforms = cython.declare(Transforms)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def viewport_transform_vertices(
    self: cython.pointer[ViewportState],
    count: DWORD,
    data: cython.pointer[D3DTRANSFORMDATA],
    flags: DWORD,
    offscreen: cython.pointer[DWORD],
) -> HRESULT:
    if (
        not data
        or data.dwSize != cython.sizeof(D3DTRANSFORMDATA)
        or not offscreen
        or count > c.D3D_MAX_VERTICES
    ):
        return c.DDERR_INVALIDPARAMS
    if flags not in (c.D3DTRANSFORM_CLIPPED, c.D3DTRANSFORM_UNCLIPPED):
        return c.DDERR_INVALIDPARAMS
    if not self.device:
        return c.D3DERR_VIEWPORTHASNODEVICE
    compute_transforms(cython.address(_transforms), self.device, self)
    model_to_clip: D3DMATRIX = _model_to_clip(self.device)
    status: D3DCLIPSTATUS = make_clip_status(0, data.drExtent)
    intersection: DWORD = 0xFFFFFFFF if flags == c.D3DTRANSFORM_CLIPPED else 0
    clip_vertex: ClipVertex
    homogeneous: cython.float[4]
    for index in range(count):
        source = cython.cast(
            cython.p_float, cython.cast(cython.pointer[BYTE], data.lpIn) + index * data.dwInSize
        )
        dest = cython.cast(
            cython.p_float, cython.cast(cython.pointer[BYTE], data.lpOut) + index * data.dwOutSize
        )
        transform4(
            clip_vertex.position,
            cython.address(_transforms.model_to_screen),
            source[0],
            source[1],
            source[2],
            1,
        )
        project(cython.address(clip_vertex), cython.address(_transforms.view), 0)
        update_clip_status(
            cython.address(status), cython.address(clip_vertex), cython.address(_transforms.view)
        )
        if flags == c.D3DTRANSFORM_CLIPPED:
            transform4(
                homogeneous, cython.address(model_to_clip), source[0], source[1], source[2], 1
            )
            data.lpHOut[index] = D3DHVERTEX(
                clip_vertex.outcode & CLIP_FLAGS, homogeneous[0], homogeneous[1], homogeneous[2]
            )
            intersection &= clip_vertex.outcode & CLIP_FLAGS
        memmove(dest + 4, source + 4, 16)  # a D3DLVERTEX's colours and texture coordinates
        write_screen_position(dest, cython.address(clip_vertex), cython.address(_transforms.view))
    offscreen[0] = intersection
    data.dwClipIntersection, data.dwClipUnion = intersection, status.dwStatus & CLIP_FLAGS
    data.drExtent = extent_of(cython.address(status))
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
    enabled: DWORD = _planes_in_model_space(self, planes, version)
    for index in range(count):
        centre: cython.float[4] = [centres[index].x, centres[index].y, centres[index].z, 1]
        intersects: DWORD = 0
        outside: DWORD = 0
        for plane_index in range(12):
            plane: cython.p_float = cython.address(planes[4 * plane_index])
            scaled_radius = radii[index] * sqrtf(
                plane[0] * plane[0] + plane[1] * plane[1] + plane[2] * plane[2]
            )
            distance = dot4(centre, plane)
            if enabled >> plane_index & 1:
                intersects |= (
                    distance < scaled_radius or (version < 7 and distance == scaled_radius)
                ) << plane_index
                outside |= (distance < -scaled_radius) << plane_index
        results[index] = (
            intersects | outside * c.D3DSTATUS_CLIPINTERSECTIONLEFT
            if version == 7
            else _to_d3dvis(intersects, outside)
        )
    return 0


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _model_to_clip(device: cython.pointer[DeviceState]) -> D3DMATRIX:
    transforms: cython.pointer[D3DMATRIX] = device.current.values.transforms
    model_to_clip: D3DMATRIX
    multiply(
        cython.address(model_to_clip),
        transforms + c.D3DTRANSFORMSTATE_WORLD,
        transforms + c.D3DTRANSFORMSTATE_VIEW,
    )
    multiply(
        cython.address(model_to_clip),
        cython.address(model_to_clip),
        transforms + c.D3DTRANSFORMSTATE_PROJECTION,
    )
    return model_to_clip


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _planes_in_model_space(
    device: cython.pointer[DeviceState], planes: cython.p_float, version: cython.int
) -> DWORD:
    """Write the frustum's planes and the user clip planes in model space, in D3DCLIP's order.

    Return a mask of the enabled planes.
    """
    model_to_clip: D3DMATRIX = _model_to_clip(device)
    frustum: cython.float[24] = [
        1, 0, 0, 1,   -1, 0, 0, 1,
        0, -1, 0, 1,  0, 1, 0, 1,
        0, 0, 1, 0,   0, 0, -1, 1,
    ]  # fmt: skip
    world = cython.address(device.current.values.transforms[c.D3DTRANSFORMSTATE_WORLD])
    for plane_index in range(6):
        transform_plane(
            planes + 4 * plane_index,
            cython.address(model_to_clip),
            cython.address(frustum[4 * plane_index]),
        )
        transform_plane(
            planes + 24 + 4 * plane_index,
            world,
            cython.address(device.current.values.clip_planes[4 * plane_index]),
        )
    return 0x3F | (
        device.current.values.render[c.D3DRENDERSTATE_CLIPPLANEENABLE] << 6 if version == 7 else 0
    )


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _to_d3dvis(intersects: DWORD, outside: DWORD) -> DWORD:
    """Return Direct3D 6's D3DVIS flags: two bits for the whole frustum, then two for each side."""
    result: DWORD = (
        c.D3DVIS_OUTSIDE_FRUSTUM if outside else c.D3DVIS_INTERSECT_FRUSTUM if intersects else 0
    )
    for side in range(6):
        result |= ((intersects >> side & 1) + (outside >> side & 1)) << 2 + 2 * side
    return result
