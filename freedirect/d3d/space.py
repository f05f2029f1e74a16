"""From a device's matrices and viewport, to the few matrices that each vertex goes through."""

import cython
from cython.cimports import table as c
from cython.cimports.freedirect.d3d.matrices import carry_plane, invert, multiply
from cython.cimports.freedirect.raster.corners import HALF, View, clamped
from cython.cimports.libc.string import memset
from cython.cimports.table import D3DMATRIX, D3DVIEWPORT7, DWORD, DeviceState, ViewportState


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def area_of(
    device: cython.pointer[DeviceState], viewport: cython.pointer[ViewportState]
) -> D3DVIEWPORT7:
    """Without a viewport object that has data, it is the device's own."""
    if not viewport or not viewport.version:
        return device.now.words.viewport
    old = cython.address(viewport.first)
    return D3DVIEWPORT7(old.dwX, old.dwY, old.dwWidth, old.dwHeight, 0, 1)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def measure(
    space: cython.pointer[Space],
    device: cython.pointer[DeviceState],
    viewport: cython.pointer[ViewportState],
) -> cython.void:
    transforms: cython.pointer[D3DMATRIX] = device.now.words.transforms
    render: cython.pointer[DWORD] = device.now.words.render
    area: D3DVIEWPORT7 = area_of(device, viewport)
    left, top = cython.cast(cython.float, area.dwX), cython.cast(cython.float, area.dwY)
    depth: cython.float = clamped(area.dvMaxZ - area.dvMinZ, 0.001, 1e30)  # as on Windows
    space.view = View(left, top, left + area.dwWidth, top + area.dwHeight, area.dvMinZ, depth)
    onto: D3DMATRIX = _onto_screen(area, viewport)
    multiply(
        cython.address(space.eye_to_screen),
        transforms + c.D3DTRANSFORMSTATE_PROJECTION,
        cython.address(onto),
    )

    blend: DWORD = render[c.D3DRENDERSTATE_VERTEXBLEND]
    space.worlds = blend + 1 if blend < 4 else 1
    for index in range(space.worlds):
        world: cython.int = (
            c.D3DTRANSFORMSTATE_WORLD1 + index - 1 if index else c.D3DTRANSFORMSTATE_WORLD
        )
        multiply(
            cython.address(space.to_eye[index]),
            transforms + world,
            transforms + c.D3DTRANSFORMSTATE_VIEW,
        )
    multiply(cython.address(space.to_screen), space.to_eye, cython.address(space.eye_to_screen))
    space.has_normals = False

    space.plane_bits = render[c.D3DRENDERSTATE_CLIPPLANEENABLE] & (1 << c.MOST_PLANES) - 1
    if space.plane_bits:
        to_world: D3DMATRIX
        invert(cython.address(to_world), transforms + c.D3DTRANSFORMSTATE_VIEW)
        for index in range(c.MOST_PLANES):
            carry_plane(
                space.planes[index],
                cython.address(to_world),
                cython.address(device.now.words.planes[4 * index]),
            )


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def measure_normals(
    space: cython.pointer[Space], device: cython.pointer[DeviceState]
) -> cython.void:
    """The transposed inverse. Before Direct3D 7, of the upper three by three alone."""
    for index in range(space.worlds):
        matrix: D3DMATRIX = space.to_eye[index]
        if device.version < 7:
            matrix._14 = matrix._24 = matrix._34 = 0
            matrix._44 = 1
        invert(cython.address(matrix), cython.address(matrix))
        cells, turned = (
            cython.cast(cython.p_float, cython.address(matrix)),
            cython.cast(cython.p_float, cython.address(space.normals[index])),
        )
        for cell in range(16):
            turned[cell] = cells[cell % 4 * 4 + cell // 4]
    space.has_normals = True


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _onto_screen(area: D3DVIEWPORT7, viewport: cython.pointer[ViewportState]) -> D3DMATRIX:
    """The old viewports each have a way of their own to say what they show."""
    matrix: D3DMATRIX
    memset(cython.address(matrix), 0, cython.sizeof(matrix))
    matrix._11, matrix._22 = HALF * area.dwWidth, -HALF * area.dwHeight
    matrix._41, matrix._42 = area.dwX + matrix._11, area.dwY - matrix._22
    matrix._33 = matrix._44 = 1
    if viewport and viewport.version == 1:
        matrix._11, matrix._22 = viewport.first.dvScaleX, -viewport.first.dvScaleY
    elif viewport and viewport.version == 2:
        volume = cython.address(viewport.second)
        matrix._11 = area.dwWidth / volume.dvClipWidth
        matrix._22 = -(area.dwHeight / volume.dvClipHeight)
        matrix._41 = area.dwX - volume.dvClipX * matrix._11
        matrix._42 = area.dwY - volume.dvClipY * matrix._22
        if volume.dvMaxZ != volume.dvMinZ:
            matrix._33 = 1 / (volume.dvMaxZ - volume.dvMinZ)
            matrix._43 = -volume.dvMinZ * matrix._33
    return matrix
