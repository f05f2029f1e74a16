"""This module implements TransformVertices and ComputeSphereVisibility, which draw nothing."""

from cython import address as addr
from cython import cast, declare, float, inline, int, p_float, sizeof
from cython import pointer as ptr
from cython.cimports import c_api as c
from cython.cimports.c_api import (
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

_transforms = declare(Transforms)


def viewport_transform_vertices(
    self: ptr[ViewportState],
    count: DWORD,
    data: ptr[D3DTRANSFORMDATA],
    flags: DWORD,
    offscreen: ptr[DWORD],
) -> HRESULT:
    if (
        not data
        or data.dwSize != sizeof(D3DTRANSFORMDATA)
        or not offscreen
        or count > c.D3D_MAX_VERTICES
    ):
        return c.DDERR_INVALIDPARAMS
    if flags not in (c.D3DTRANSFORM_CLIPPED, c.D3DTRANSFORM_UNCLIPPED):
        return c.DDERR_INVALIDPARAMS
    if not self.device:
        return c.D3DERR_VIEWPORTHASNODEVICE
    compute_transforms(addr(_transforms), self.device, self)
    model_to_clip: D3DMATRIX = _model_to_clip(self.device)
    status: D3DCLIPSTATUS = make_clip_status(0, data.drExtent)
    intersection: DWORD = 0xFFFFFFFF if flags == c.D3DTRANSFORM_CLIPPED else 0
    clip_vertex = declare(ClipVertex)
    homogeneous = declare(float[4])
    for index in range(count):
        source = cast(p_float, cast(ptr[BYTE], data.lpIn) + index * data.dwInSize)
        dest = cast(p_float, cast(ptr[BYTE], data.lpOut) + index * data.dwOutSize)
        transform4(
            clip_vertex.position,
            addr(_transforms.model_to_screen),
            source[0],
            source[1],
            source[2],
            1,
        )
        project(addr(clip_vertex), addr(_transforms.viewport), 0)
        update_clip_status(addr(status), addr(clip_vertex), addr(_transforms.viewport))
        if flags == c.D3DTRANSFORM_CLIPPED:
            transform4(homogeneous, addr(model_to_clip), source[0], source[1], source[2], 1)
            data.lpHOut[index] = D3DHVERTEX(
                clip_vertex.outcode & CLIP_FLAGS, homogeneous[0], homogeneous[1], homogeneous[2]
            )
            intersection &= clip_vertex.outcode & CLIP_FLAGS
        memmove(dest + 4, source + 4, 16)  # a D3DLVERTEX's colours and texture coordinates
        write_screen_position(dest, addr(clip_vertex), addr(_transforms.viewport))
    offscreen[0] = intersection
    data.dwClipIntersection, data.dwClipUnion = intersection, status.dwStatus & CLIP_FLAGS
    data.drExtent = extent_of(addr(status))
    return 0


def device_compute_sphere_visibility(
    self: ptr[DeviceState],
    centres: ptr[D3DVECTOR],
    radii: p_float,
    count: DWORD,
    flags: DWORD,
    results: ptr[DWORD],
    version: int,
) -> HRESULT:
    if not centres or not radii or not results:
        return c.DDERR_INVALIDPARAMS
    planes = declare(float[12 * 4])  # six sides of the frustum, and six user clip planes
    enabled_mask: DWORD = _planes_in_model_space(self, planes, version)
    for index in range(count):
        centre = declare(float[4], [centres[index].x, centres[index].y, centres[index].z, 1])
        intersects: DWORD = 0
        outside: DWORD = 0
        for plane_index in range(12):
            plane: p_float = addr(planes[4 * plane_index])
            scaled_radius = radii[index] * sqrtf(
                plane[0] * plane[0] + plane[1] * plane[1] + plane[2] * plane[2]
            )
            distance = dot4(centre, plane)
            if enabled_mask >> plane_index & 1:
                intersects |= (
                    distance < scaled_radius or (version < 7 and distance == scaled_radius)
                ) << plane_index
                outside |= (distance < -scaled_radius) << plane_index
        # The multiplication shifts `outside` to the position of the intersection flags.
        results[index] = (
            intersects | outside * c.D3DSTATUS_CLIPINTERSECTIONLEFT
            if version == 7
            else _to_d3dvis(intersects, outside)
        )
    return 0


@inline
def _model_to_clip(device: ptr[DeviceState]) -> D3DMATRIX:
    transforms: ptr[D3DMATRIX] = device.current.values.transforms
    model_to_clip = declare(D3DMATRIX)
    multiply(
        addr(model_to_clip),
        transforms + c.D3DTRANSFORMSTATE_WORLD,
        transforms + c.D3DTRANSFORMSTATE_VIEW,
    )
    multiply(addr(model_to_clip), addr(model_to_clip), transforms + c.D3DTRANSFORMSTATE_PROJECTION)
    return model_to_clip


@inline
def _planes_in_model_space(device: ptr[DeviceState], planes: p_float, version: int) -> DWORD:
    """Write the frustum's planes and the user clip planes in model space, in D3DCLIP's order.

    Return a mask of the enabled planes.
    """
    model_to_clip: D3DMATRIX = _model_to_clip(device)
    frustum = declare(float[24], [
        1, 0, 0, 1,   -1, 0, 0, 1,
        0, -1, 0, 1,  0, 1, 0, 1,
        0, 0, 1, 0,   0, 0, -1, 1,
    ])  # fmt: skip
    world = addr(device.current.values.transforms[c.D3DTRANSFORMSTATE_WORLD])
    for plane_index in range(6):
        transform_plane(
            planes + 4 * plane_index, addr(model_to_clip), addr(frustum[4 * plane_index])
        )
        transform_plane(
            planes + 24 + 4 * plane_index,
            world,
            addr(device.current.values.clip_planes[4 * plane_index]),
        )
    return 0x3F | (
        device.current.values.render_states[c.D3DRENDERSTATE_CLIPPLANEENABLE] << 6
        if version == 7
        else 0
    )


@inline
def _to_d3dvis(intersects: DWORD, outside: DWORD) -> DWORD:
    """Return Direct3D 6's D3DVIS flags: two bits for the whole frustum, then two for each side."""
    result: DWORD = (
        c.D3DVIS_OUTSIDE_FRUSTUM if outside else c.D3DVIS_INTERSECT_FRUSTUM if intersects else 0
    )
    for side in range(6):
        result |= ((intersects >> side & 1) + (outside >> side & 1)) << 2 + 2 * side
    return result
