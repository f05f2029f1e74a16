"""This module combines a device's transforms and viewport into the matrices that vertices need."""

from cython import address as addr
from cython import cast, declare, float, inline, int, p_float, sizeof, void
from cython import pointer as ptr
from cython.cimports import c_api as c
from cython.cimports.c_api import D3DMATRIX, D3DVIEWPORT7, DWORD, DeviceState, ViewportState
from cython.cimports.freedirect.d3d.vertex.matrices import invert, multiply, transform_plane
from cython.cimports.freedirect.d3d.vertex.transforms import Transforms
from cython.cimports.freedirect.raster.projection import HALF, ViewportBounds, clamped
from cython.cimports.libc.string import memset


def viewport_data_of(device: ptr[DeviceState], viewport: ptr[ViewportState]) -> D3DVIEWPORT7:
    """Return the viewport object's rectangle if the game has set one, or else the device's."""
    if not viewport or viewport.data_type == c.VIEWPORT_DATA_NOT_SET:
        return device.current.values.viewport
    legacy = addr(viewport.viewport1)
    return D3DVIEWPORT7(legacy.dwX, legacy.dwY, legacy.dwWidth, legacy.dwHeight, 0, 1)


def compute_transforms(
    out: ptr[Transforms], device: ptr[DeviceState], viewport: ptr[ViewportState]
) -> void:
    transforms: ptr[D3DMATRIX] = device.current.values.transforms
    states: ptr[DWORD] = device.current.values.render_states
    data: D3DVIEWPORT7 = viewport_data_of(device, viewport)
    left, top = cast(float, data.dwX), cast(float, data.dwY)
    # Windows too widens an empty or reversed depth range to 0.001.
    depth_range: float = clamped(data.dvMaxZ - data.dvMinZ, 0.001, 1e30)
    out.viewport = ViewportBounds(
        left, top, left + data.dwWidth, top + data.dwHeight, data.dvMinZ, depth_range
    )
    clip_to_screen: D3DMATRIX = _clip_to_screen(data, viewport)
    multiply(
        addr(out.eye_to_screen), transforms + c.D3DTRANSFORMSTATE_PROJECTION, addr(clip_to_screen)
    )

    weight_count: DWORD = states[c.D3DRENDERSTATE_VERTEXBLEND]
    out.world_count = weight_count + 1 if weight_count < 4 else 1
    for index in range(out.world_count):
        world: int = c.D3DTRANSFORMSTATE_WORLD1 + index - 1 if index else c.D3DTRANSFORMSTATE_WORLD
        multiply(
            addr(out.model_to_eye[index]), transforms + world, transforms + c.D3DTRANSFORMSTATE_VIEW
        )
    multiply(addr(out.model_to_screen), out.model_to_eye, addr(out.eye_to_screen))
    out.has_normal_matrices = False

    out.clip_plane_mask = (
        states[c.D3DRENDERSTATE_CLIPPLANEENABLE] & (1 << c.D3D_MAX_CLIP_PLANES) - 1
    )
    if out.clip_plane_mask:
        eye_to_world = declare(D3DMATRIX)
        invert(addr(eye_to_world), transforms + c.D3DTRANSFORMSTATE_VIEW)
        for index in range(c.D3D_MAX_CLIP_PLANES):
            transform_plane(
                out.clip_planes[index],
                addr(eye_to_world),
                addr(device.current.values.clip_planes[4 * index]),
            )


def compute_normal_matrices(out: ptr[Transforms], device: ptr[DeviceState]) -> void:
    """Compute the transposed inverses. Before Direct3D 7, only the upper 3x3 part is inverted."""
    for index in range(out.world_count):
        matrix: D3DMATRIX = out.model_to_eye[index]
        if device.version < 7:
            matrix._14 = matrix._24 = matrix._34 = 0
            matrix._44 = 1
        invert(addr(matrix), addr(matrix))
        cells = cast(p_float, addr(matrix))
        transposed = cast(p_float, addr(out.normal_matrices[index]))
        for cell in range(16):
            transposed[cell] = cells[cell % 4 * 4 + cell // 4]
    out.has_normal_matrices = True


@inline
def _clip_to_screen(data: D3DVIEWPORT7, viewport: ptr[ViewportState]) -> D3DMATRIX:
    """Return the matrix from clip space to the screen, which differs for each viewport struct."""
    matrix = declare(D3DMATRIX)
    memset(addr(matrix), 0, sizeof(matrix))
    matrix._11, matrix._22 = HALF * data.dwWidth, -HALF * data.dwHeight
    matrix._41, matrix._42 = data.dwX + matrix._11, data.dwY - matrix._22
    matrix._33 = matrix._44 = 1
    if viewport and viewport.data_type == c.VIEWPORT_DATA_D3DVIEWPORT:
        matrix._11, matrix._22 = viewport.viewport1.dvScaleX, -viewport.viewport1.dvScaleY
    elif viewport and viewport.data_type == c.VIEWPORT_DATA_D3DVIEWPORT2:
        volume = addr(viewport.viewport2)
        matrix._11 = data.dwWidth / volume.dvClipWidth
        matrix._22 = -(data.dwHeight / volume.dvClipHeight)
        matrix._41 = data.dwX - volume.dvClipX * matrix._11
        matrix._42 = data.dwY - volume.dvClipY * matrix._22
        if volume.dvMaxZ != volume.dvMinZ:
            matrix._33 = 1 / (volume.dvMaxZ - volume.dvMinZ)
            matrix._43 = -volume.dvMinZ * matrix._33
    return matrix
