"""This module combines a device's transforms and viewport into the matrices that vertices need."""

import cython
from cython.cimports import table as c
from cython.cimports.freedirect.d3d.vertex.matrices import invert, multiply, transform_plane
from cython.cimports.freedirect.raster.projection import HALF, ViewportBounds, clamped
from cython.cimports.libc.string import memset
from cython.cimports.table import D3DMATRIX, D3DVIEWPORT7, DWORD, DeviceState, ViewportState


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def viewport_data_of(
    device: cython.pointer[DeviceState], viewport: cython.pointer[ViewportState]
) -> D3DVIEWPORT7:
    """Return the data of the viewport object, or the device's own viewport if there is no data."""
    if not viewport or not viewport.version:
        return device.current.values.viewport
    legacy = cython.address(viewport.viewport1)
    return D3DVIEWPORT7(legacy.dwX, legacy.dwY, legacy.dwWidth, legacy.dwHeight, 0, 1)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def compute_transforms(
    out: cython.pointer[Transforms],
    device: cython.pointer[DeviceState],
    viewport: cython.pointer[ViewportState],
) -> cython.void:
    transforms: cython.pointer[D3DMATRIX] = device.current.values.transforms
    render: cython.pointer[DWORD] = device.current.values.render
    data: D3DVIEWPORT7 = viewport_data_of(device, viewport)
    left, top = cython.cast(cython.float, data.dwX), cython.cast(cython.float, data.dwY)
    depth_range: cython.float = clamped(data.dvMaxZ - data.dvMinZ, 0.001, 1e30)  # as on Windows
    out.view = ViewportBounds(
        left, top, left + data.dwWidth, top + data.dwHeight, data.dvMinZ, depth_range
    )
    clip_to_screen: D3DMATRIX = _clip_to_screen(data, viewport)
    multiply(
        cython.address(out.eye_to_screen),
        transforms + c.D3DTRANSFORMSTATE_PROJECTION,
        cython.address(clip_to_screen),
    )

    blend: DWORD = render[c.D3DRENDERSTATE_VERTEXBLEND]
    out.world_count = blend + 1 if blend < 4 else 1
    for index in range(out.world_count):
        world: cython.int = (
            c.D3DTRANSFORMSTATE_WORLD1 + index - 1 if index else c.D3DTRANSFORMSTATE_WORLD
        )
        multiply(
            cython.address(out.model_to_eye[index]),
            transforms + world,
            transforms + c.D3DTRANSFORMSTATE_VIEW,
        )
    multiply(
        cython.address(out.model_to_screen), out.model_to_eye, cython.address(out.eye_to_screen)
    )
    out.has_normal_matrices = False

    out.clip_plane_mask = (
        render[c.D3DRENDERSTATE_CLIPPLANEENABLE] & (1 << c.D3D_MAX_CLIP_PLANES) - 1
    )
    if out.clip_plane_mask:
        eye_to_world: D3DMATRIX
        invert(cython.address(eye_to_world), transforms + c.D3DTRANSFORMSTATE_VIEW)
        for index in range(c.D3D_MAX_CLIP_PLANES):
            transform_plane(
                out.clip_planes[index],
                cython.address(eye_to_world),
                cython.address(device.current.values.clip_planes[4 * index]),
            )


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def compute_normal_matrices(
    out: cython.pointer[Transforms], device: cython.pointer[DeviceState]
) -> cython.void:
    """Compute the transposed inverses. Before Direct3D 7, only the upper 3x3 part is inverted."""
    for index in range(out.world_count):
        matrix: D3DMATRIX = out.model_to_eye[index]
        if device.version < 7:
            matrix._14 = matrix._24 = matrix._34 = 0
            matrix._44 = 1
        invert(cython.address(matrix), cython.address(matrix))
        cells, transposed = (
            cython.cast(cython.p_float, cython.address(matrix)),
            cython.cast(cython.p_float, cython.address(out.normal_matrices[index])),
        )
        for cell in range(16):
            transposed[cell] = cells[cell % 4 * 4 + cell // 4]
    out.has_normal_matrices = True


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _clip_to_screen(data: D3DVIEWPORT7, viewport: cython.pointer[ViewportState]) -> D3DMATRIX:
    """Return the matrix from clip space to the screen. Each viewport version defines its own."""
    matrix: D3DMATRIX
    memset(cython.address(matrix), 0, cython.sizeof(matrix))
    matrix._11, matrix._22 = HALF * data.dwWidth, -HALF * data.dwHeight
    matrix._41, matrix._42 = data.dwX + matrix._11, data.dwY - matrix._22
    matrix._33 = matrix._44 = 1
    if viewport and viewport.version == 1:
        matrix._11, matrix._22 = viewport.viewport1.dvScaleX, -viewport.viewport1.dvScaleY
    elif viewport and viewport.version == 2:
        volume = cython.address(viewport.viewport2)
        matrix._11 = data.dwWidth / volume.dvClipWidth
        matrix._22 = -(data.dwHeight / volume.dvClipHeight)
        matrix._41 = data.dwX - volume.dvClipX * matrix._11
        matrix._42 = data.dwY - volume.dvClipY * matrix._22
        if volume.dvMaxZ != volume.dvMinZ:
            matrix._33 = 1 / (volume.dvMaxZ - volume.dvMinZ)
            matrix._43 = -volume.dvMinZ * matrix._33
    return matrix
