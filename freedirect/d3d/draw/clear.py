"""This module clears a render target and its depth buffer to a value or to a background image.

Resolving a surface brings the renderer's drawing into its memory, which a blit needs first.
"""

from cython import NULL, cast, double, float, p_void, void
from cython import address as addr
from cython import pointer as ptr
from cython.cimports import c_api as c
from cython.cimports.c_api import (
    D3DRECT,
    D3DVECTOR,
    DWORD,
    HRESULT,
    RECT,
    DeviceState,
    SurfaceState,
    ViewportState,
)
from cython.cimports.freedirect.com.references import state_if_alive
from cython.cimports.freedirect.d3d.draw.scenes import (
    bind_render_target,
    depth_buffer_of,
    finish_draw,
    scissor_of,
)
from cython.cimports.freedirect.d3d.state.device_state import target_of
from cython.cimports.freedirect.d3d.state.handle_lookup import (
    material_from_handle,
    texture_from_handle,
)
from cython.cimports.freedirect.d3d.vertex.lighting import pack_colour
from cython.cimports.freedirect.d3d.vertex.matrices import as_float
from cython.cimports.freedirect.ddraw.interop.render_target_sync import resolve_surface
from cython.cimports.freedirect.ddraw.surface.locking import surface_changed
from cython.cimports.freedirect.pixels.blit import blit_clipped
from cython.cimports.freedirect.pixels.formats.colours import encode_row
from cython.cimports.freedirect.pixels.plane import no_effects
from cython.cimports.freedirect.pixels.rect import intersect_rects, is_empty
from cython.cimports.freedirect.raster import batch
from cython.cimports.freedirect.raster.projection import clamped


def device_clear(
    self: ptr[DeviceState],
    count: DWORD,
    rects: ptr[D3DRECT],
    flags: DWORD,
    colour: DWORD,
    z_bits: DWORD,
    stencil: DWORD,
) -> HRESULT:
    whole_target: D3DRECT = D3DRECT(0, 0, c.RASTER_MAX_SIZE, c.RASTER_MAX_SIZE)
    return _clear(
        self,
        NULL,
        count if rects else 1,
        rects if rects else addr(whole_target),
        flags,
        colour,
        as_float(z_bits),
        stencil,
    )


def viewport_clear2(
    self: ptr[ViewportState],
    count: DWORD,
    rects: ptr[D3DRECT],
    flags: DWORD,
    colour: DWORD,
    z_bits: DWORD,
    stencil: DWORD,
) -> HRESULT:
    if not self.device:
        return c.D3DERR_VIEWPORTHASNODEVICE
    return _clear(
        self.device, self, count if rects else 0, rects, flags, colour, as_float(z_bits), stencil
    )


def viewport_clear(
    self: ptr[ViewportState], count: DWORD, rects: ptr[D3DRECT], flags: DWORD
) -> HRESULT:
    """Clear to the background's texture or diffuse colour, and to the background depth or z = 1."""
    material = material_from_handle(self.background)
    colour: DWORD = 0
    texture: p_void = NULL
    if material:
        colour = pack_colour(
            D3DVECTOR(material.diffuse.r, material.diffuse.g, material.diffuse.b),
            material.diffuse.a,
        )
        texture = texture_from_handle(material.hTexture)
    far_z: float = 1
    error: HRESULT = viewport_clear2(
        self, count, rects, flags, colour, cast(ptr[DWORD], addr(far_z))[0], 0
    )
    target = target_of(self.device) if not error and rects else NULL
    for index in range(count if target else 0):
        if flags & c.D3DCLEAR_TARGET:
            _draw_background(self, target, cast(ptr[SurfaceState], texture), rects + index)
        if flags & c.D3DCLEAR_ZBUFFER:
            _draw_background(
                self,
                depth_buffer_of(target),
                cast(ptr[SurfaceState], state_if_alive(addr(self.background_depth))),
                rects + index,
            )
    return error


def _clear(
    device: ptr[DeviceState],
    viewport: ptr[ViewportState],
    count: DWORD,
    rects: ptr[D3DRECT],
    flags: DWORD,
    colour: DWORD,
    z: float,
    stencil: DWORD,
) -> HRESULT:
    """Clear the buffers that exist, even if the flags also name a missing buffer."""
    target = target_of(device)
    error: HRESULT = bind_render_target(target)
    if error:
        return error
    depth_buffer = depth_buffer_of(target)
    depth_value: DWORD = 0
    write_mask: DWORD = 0
    if depth_buffer:
        depth_value = cast(
            DWORD, cast(double, clamped(z, 0, 1)) * depth_buffer.render_target.depth_mask + 0.5
        )
        depth_value |= stencil << 24 & depth_buffer.render_target.stencil_mask
        write_mask |= depth_buffer.render_target.depth_mask if flags & c.D3DCLEAR_ZBUFFER else 0
        write_mask |= depth_buffer.render_target.stencil_mask if flags & c.D3DCLEAR_STENCIL else 0
    encode_row(addr(colour), 1, addr(target.image.format))  # from ARGB to the target's format
    scissor: RECT = scissor_of(device, viewport, target)
    for index in range(count):
        rect: RECT = intersect_rects(scissor, cast(ptr[RECT], rects)[index])
        if flags & c.D3DCLEAR_TARGET and not is_empty(rect):
            batch.fill(addr(target.render_target), rect, colour, 0xFFFFFFFF)
        if write_mask and not is_empty(rect):
            batch.fill(addr(depth_buffer.render_target), rect, depth_value, write_mask)
    finish_draw(device)
    if flags & c.D3DCLEAR_ZBUFFER and not depth_buffer:
        return c.D3DERR_ZBUFFER_NOTPRESENT
    if flags & c.D3DCLEAR_STENCIL and not (
        depth_buffer and depth_buffer.render_target.stencil_mask
    ):
        return c.D3DERR_STENCILBUFFER_NOTPRESENT
    return 0


def _draw_background(
    viewport: ptr[ViewportState],
    surface: ptr[SurfaceState],
    background: ptr[SurfaceState],
    rect: ptr[D3DRECT],
) -> void:
    """Stretch a background over the viewport, and draw only the part that lies inside `rect`."""
    if not background or (background.image.format.kind == c.KIND_DEPTH) != (
        surface.image.format.kind == c.KIND_DEPTH
    ):
        return
    resolve_surface(surface)
    resolve_surface(background)
    viewport_rect: RECT = scissor_of(viewport.device, viewport, surface)
    clip_rect: RECT = intersect_rects(viewport_rect, cast(ptr[RECT], rect)[0])
    if not is_empty(viewport_rect):
        blit_clipped(
            clip_rect,
            surface.image,
            viewport_rect,
            background.image,
            background.bounds,
            no_effects(),
        )
        surface_changed(surface, addr(viewport_rect))
