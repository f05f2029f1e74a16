"""A device's target, and the scenes on it."""

import cython
from cython.cimports import table as c
from cython.cimports.freedirect.com.references import refer
from cython.cimports.freedirect.d3d.space import area_of
from cython.cimports.freedirect.d3d.states import target_of
from cython.cimports.freedirect.d3d.textures import next_scene
from cython.cimports.freedirect.ddraw.access import surface_changed
from cython.cimports.freedirect.ddraw.lending import lend, take_back
from cython.cimports.freedirect.pixels.rect import common
from cython.cimports.table import (
    BOOL,
    DWORD,
    HRESULT,
    RECT,
    DeviceState,
    InterfaceHandle,
    SurfaceState,
    ViewportState,
)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def check_target(surface: cython.pointer[SurfaceState], accelerated: BOOL) -> HRESULT:
    caps: DWORD = surface.desc.ddsCaps.dwCaps
    if not caps & c.DDSCAPS_3DDEVICE or caps & c.DDSCAPS_ZBUFFER:
        return c.DDERR_INVALIDCAPS
    indexed: cython.bint = surface.image.format.kind == c.KIND_INDEXED
    if indexed and not surface.palette and not surface.on_screen:
        return c.DDERR_NOPALETTEATTACHED
    if accelerated and not caps & c.DDSCAPS_VIDEOMEMORY:
        return c.D3DERR_SURFACENOTINVIDMEM
    return (
        0 if _can_draw_on(surface) and not (accelerated and indexed) else c.DDERR_INVALIDPIXELFORMAT
    )


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def device_set_render_target(
    self: cython.pointer[DeviceState], target: cython.pointer[InterfaceHandle], flags: DWORD
) -> HRESULT:
    if not target:
        return c.DDERR_INVALIDPARAMS
    surface = cython.cast(cython.pointer[SurfaceState], target.state)
    refusal: HRESULT = check_target(surface, self.accelerated and self.version == 7)
    if refusal == c.D3DERR_SURFACENOTINVIDMEM:
        return c.DDERR_INVALIDPARAMS
    if refusal == c.DDERR_INVALIDCAPS and surface.desc.ddsCaps.dwCaps & c.DDSCAPS_3DDEVICE:
        # A depth buffer. Windows reports an error, but has changed the target by then.
        refusal = (
            c.DDERR_INVALIDPIXELFORMAT
            if surface.desc.ddsCaps.dwCaps & c.DDSCAPS_VIDEOMEMORY or not self.accelerated
            else c.DDERR_INVALIDPARAMS
        )
    if refusal in (0, c.DDERR_INVALIDPIXELFORMAT):
        _settle(self)
        refer(cython.address(self.target), target)
    return refusal


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def device_begin_scene(self: cython.pointer[DeviceState]) -> HRESULT:
    if self.in_scene:
        return c.D3DERR_SCENE_IN_SCENE
    target = target_of(self)
    if not target or target.lost:
        return c.DDERR_SURFACELOST
    self.in_scene = True
    next_scene(self)
    return 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def device_end_scene(self: cython.pointer[DeviceState]) -> HRESULT:
    if not self.in_scene:
        return c.D3DERR_SCENE_NOT_IN_SCENE
    self.in_scene = False
    _settle(self)
    return 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def put_down(device: cython.pointer[DeviceState]) -> cython.void:
    """After drawing. Drivers let a game do that outside a scene."""
    if not device.in_scene:
        _settle(device)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def aim_at(target: cython.pointer[SurfaceState]) -> HRESULT:
    """A lost surface of ours has its pixels still, so it can be drawn on."""
    if not target or not _can_draw_on(target):
        return c.DDERR_INVALIDOBJECT
    depth = depth_of(target)
    if target.lock_count or target.easel or (depth and depth.lock_count):
        return c.DDERR_SURFACEBUSY
    return 0 if lend(target, depth) else c.DDERR_OUTOFVIDEOMEMORY


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def depth_of(target: cython.pointer[SurfaceState]) -> cython.pointer[SurfaceState]:
    """SetSurfaceDesc may have changed either since they were attached."""
    depth = cython.cast(cython.pointer[SurfaceState], target.depth)
    if not depth or depth.image.format.kind != c.KIND_DEPTH:
        return cython.NULL
    large: cython.bint = (
        depth.image.plane.width >= target.image.plane.width
        and depth.image.plane.height >= target.image.plane.height
    )
    return depth if large else cython.NULL


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def scissor_of(
    device: cython.pointer[DeviceState],
    viewport: cython.pointer[ViewportState],
    target: cython.pointer[SurfaceState],
) -> RECT:
    area = area_of(device, viewport)
    most: DWORD = c.RASTER_LARGEST
    left, top = min(area.dwX, most), min(area.dwY, most)
    wanted: RECT = RECT(left, top, left + min(area.dwWidth, most), top + min(area.dwHeight, most))
    return common(wanted, RECT(0, 0, target.image.plane.width, target.image.plane.height))


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _settle(device: cython.pointer[DeviceState]) -> cython.void:
    """The screen, and a game with a pointer, see a surface's memory without any further call."""
    target = target_of(device)
    if not target:
        return
    depth = depth_of(target)
    if depth and depth.exposed:
        take_back(depth)
    if target.sheet.lent and (target.exposed or target.visible or target.overlaid):
        take_back(target)
        if target.visible or target.overlaid:
            surface_changed(target, cython.address(target.reach))


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _can_draw_on(surface: cython.pointer[SurfaceState]) -> cython.bint:
    plane = cython.address(surface.image.plane)
    coloured: cython.bint = surface.image.format.kind in (c.KIND_RGB, c.KIND_INDEXED)
    return coloured and plane.depth and max(plane.width, plane.height) <= c.RASTER_LARGEST
