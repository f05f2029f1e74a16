"""This module checks and binds a device's render target, and implements BeginScene and EndScene.

Resolving a surface brings the renderer's drawing into the surface's memory. A surface is exposed
if the screen shows it, or if the game may have kept a pointer to it from an earlier Lock.
"""

from cython import NULL, bint, cast, inline, void
from cython import address as addr
from cython import pointer as ptr
from cython.cimports import c_api as c
from cython.cimports.c_api import (
    BOOL,
    DWORD,
    HRESULT,
    RECT,
    DeviceState,
    InterfaceHandle,
    SurfaceState,
    ViewportState,
)
from cython.cimports.freedirect.com.references import set_reference
from cython.cimports.freedirect.d3d.draw.texture_decoding import note_new_scene
from cython.cimports.freedirect.d3d.state.device_state import target_of
from cython.cimports.freedirect.d3d.vertex.transforms import viewport_data_of
from cython.cimports.freedirect.ddraw.interop.render_target_sync import (
    bind_surfaces,
    resolve_surface,
)
from cython.cimports.freedirect.ddraw.surface.locking import surface_changed
from cython.cimports.freedirect.pixels.rect import intersect_rects


def check_render_target(surface: ptr[SurfaceState], accelerated: BOOL) -> HRESULT:
    caps: DWORD = surface.desc.ddsCaps.dwCaps
    if not caps & c.DDSCAPS_3DDEVICE or caps & c.DDSCAPS_ZBUFFER:
        return c.DDERR_INVALIDCAPS
    indexed: bint = surface.image.format.kind == c.KIND_INDEXED
    if indexed and not surface.palette and not surface.displayable:
        return c.DDERR_NOPALETTEATTACHED
    if accelerated and not caps & c.DDSCAPS_VIDEOMEMORY:
        return c.D3DERR_SURFACENOTINVIDMEM
    return (
        0 if _can_draw_on(surface) and not (accelerated and indexed) else c.DDERR_INVALIDPIXELFORMAT
    )


def device_set_render_target(
    self: ptr[DeviceState], target: ptr[InterfaceHandle], flags: DWORD
) -> HRESULT:
    if not target:
        return c.DDERR_INVALIDPARAMS
    surface = cast(ptr[SurfaceState], target.state)
    error: HRESULT = check_render_target(surface, self.accelerated and self.version == 7)
    if error == c.D3DERR_SURFACENOTINVIDMEM:
        return c.DDERR_INVALIDPARAMS
    if error == c.DDERR_INVALIDCAPS and surface.desc.ddsCaps.dwCaps & c.DDSCAPS_3DDEVICE:
        # The surface is a depth buffer. Windows reports an error, but still changes the target.
        error = (
            c.DDERR_INVALIDPIXELFORMAT
            if surface.desc.ddsCaps.dwCaps & c.DDSCAPS_VIDEOMEMORY or not self.accelerated
            else c.DDERR_INVALIDPARAMS
        )
    if error in (0, c.DDERR_INVALIDPIXELFORMAT):
        _resolve_if_exposed(self)
        set_reference(addr(self.target), target)
    return error


def device_begin_scene(self: ptr[DeviceState]) -> HRESULT:
    if self.in_scene:
        return c.D3DERR_SCENE_IN_SCENE
    target = target_of(self)
    if not target or target.lost:
        return c.DDERR_SURFACELOST
    self.in_scene = True
    note_new_scene(self)
    return 0


def device_end_scene(self: ptr[DeviceState]) -> HRESULT:
    if not self.in_scene:
        return c.D3DERR_SCENE_NOT_IN_SCENE
    self.in_scene = False
    _resolve_if_exposed(self)
    return 0


def finish_draw(device: ptr[DeviceState]) -> void:
    """Finish a draw call or a clear. Drivers allow these outside a scene, with no EndScene."""
    if not device.in_scene:
        _resolve_if_exposed(device)


def bind_render_target(target: ptr[SurfaceState]) -> HRESULT:
    """Bind a target and its depth buffer. Accept a lost surface, as it still has its memory."""
    if not target or not _can_draw_on(target):
        return c.DDERR_INVALIDOBJECT
    depth_buffer = depth_buffer_of(target)
    if target.lock_count or target.dc or (depth_buffer and depth_buffer.lock_count):
        return c.DDERR_SURFACEBUSY
    return 0 if bind_surfaces(target, depth_buffer) else c.DDERR_OUTOFVIDEOMEMORY


def depth_buffer_of(target: ptr[SurfaceState]) -> ptr[SurfaceState]:
    """Return the target's depth buffer, or null if it is unusable, as after SetSurfaceDesc."""
    depth_buffer = cast(ptr[SurfaceState], target.depth_buffer)
    if not depth_buffer or depth_buffer.image.format.kind != c.KIND_DEPTH:
        return NULL
    large_enough: bint = (
        depth_buffer.image.plane.width >= target.image.plane.width
        and depth_buffer.image.plane.height >= target.image.plane.height
    )
    return depth_buffer if large_enough else NULL


def scissor_of(
    device: ptr[DeviceState], viewport: ptr[ViewportState], target: ptr[SurfaceState]
) -> RECT:
    data = viewport_data_of(device, viewport)
    limit: DWORD = c.RASTER_MAX_SIZE
    left, top = min(data.dwX, limit), min(data.dwY, limit)
    rect: RECT = RECT(left, top, left + min(data.dwWidth, limit), top + min(data.dwHeight, limit))
    return intersect_rects(rect, RECT(0, 0, target.image.plane.width, target.image.plane.height))


def _resolve_if_exposed(device: ptr[DeviceState]) -> void:
    """Resolve the exposed buffers now, because no later call announces that they will be read."""
    target = target_of(device)
    if not target:
        return
    depth_buffer = depth_buffer_of(target)
    if depth_buffer and depth_buffer.pointer_exposed:
        resolve_surface(depth_buffer)
    if target.render_target.needs_resolve and (
        target.pointer_exposed or target.is_visible_primary or target.overlay_visible
    ):
        resolve_surface(target)
        if target.is_visible_primary or target.overlay_visible:
            surface_changed(target, addr(target.bounds))


@inline
def _can_draw_on(surface: ptr[SurfaceState]) -> bint:
    plane = addr(surface.image.plane)
    has_colour: bint = surface.image.format.kind in (c.KIND_RGB, c.KIND_INDEXED)
    return (
        has_colour and plane.bytes_per_pixel and max(plane.width, plane.height) <= c.RASTER_MAX_SIZE
    )
