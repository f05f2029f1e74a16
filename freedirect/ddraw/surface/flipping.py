"""This module implements Flip, which moves memory between buffers. They keep their roles."""

from cython import NULL, bint, cast, inline, int, void
from cython import address as addr
from cython import pointer as ptr
from cython.cimports import c_api as c
from cython.cimports.c_api import DWORD, HRESULT, UINT_PTR, DirectDrawState, Reference, SurfaceState
from cython.cimports.freedirect.com.references import state_if_alive, weak_reference
from cython.cimports.freedirect.com.unknown import clear_output
from cython.cimports.freedirect.ddraw.interop.high_res import track_flip
from cython.cimports.freedirect.ddraw.interop.render_target_sync import resolve_surface
from cython.cimports.freedirect.ddraw.surface.flip_chain import (
    front_buffer_of,
    has_same_size,
    is_in_flip_chain,
    next_buffer,
)
from cython.cimports.freedirect.ddraw.surface.memory import release_memory, set_surface_memory
from cython.cimports.freedirect.ddraw.surface.overlay_images import publish_overlays
from cython.cimports.freedirect.ddraw.surface.primaries import update_screen_memory
from cython.cimports.freedirect.ddraw.surface.properties import return_surface
from cython.cimports.freedirect.desktop.timing.limiter import note_screen_flipped, signal_frame_end
from cython.cimports.freedirect.desktop.timing.time_scale import is_sped_up, next_blank, sleep_until
from cython.cimports.freedirect.pixels.rect import contains, same_size
from cython.cimports.libc.stdint import int64_t


def surface_flip(self: ptr[SurfaceState], target: ptr[SurfaceState], flags: DWORD) -> HRESULT:
    if not _can_flip(self, target):
        return c.DDERR_NOTFLIPPABLE
    uses_vsync: bint = c.limiter.has_vsync and not flags & c.DDFLIP_NOVSYNC
    if self.is_visible_primary or self.overlay_visible:
        # Other threads run during the waits, and may destroy or detach the buffers.
        this: Reference = weak_reference(addr(self.header))
        last_flip_done_at: int64_t = self.flip_done_at
        if self.is_visible_primary:
            signal_frame_end(c.FRAME_END_FLIP)
        if uses_vsync:
            sleep_until(last_flip_done_at)
        if not state_if_alive(addr(this)):
            return c.DDERR_INVALIDOBJECT
        if not _can_flip(self, target):
            return c.DDERR_NOTFLIPPABLE
        if uses_vsync:
            _schedule_completion(self, flags)
    return _check_buffers(self, target) or _rotate_memory(self, target, uses_vsync)


def directdraw_get_gdi_surface(
    self: ptr[DirectDrawState], out: ptr[UINT_PTR], version: int
) -> HRESULT:
    if not clear_output(out):
        return c.DDERR_INVALIDPARAMS
    surface = _gdi_surface(self)
    return return_surface(surface, version, out) if surface else c.DDERR_NOTFOUND


def directdraw_flip_to_gdi_surface(self: ptr[DirectDrawState]) -> HRESULT:
    surface = _gdi_surface(self)
    if not surface:
        return c.DDERR_NOTFOUND
    front = front_buffer_of(surface)
    is_shown: bint = surface == front and front.next_in_flip_chain != NULL
    return 0 if is_shown else surface_flip(front, surface, c.DDFLIP_NOVSYNC)


def _gdi_surface(directdraw: ptr[DirectDrawState]) -> ptr[SurfaceState]:
    """Return the buffer that now has the memory with which the primary was created, or null."""
    primary = buffer = cast(ptr[SurfaceState], directdraw.primary)
    while buffer != NULL and buffer.memory != directdraw.gdi_memory:
        buffer = next_buffer(primary, buffer)
    return buffer


def _can_flip(self: ptr[SurfaceState], target: ptr[SurfaceState]) -> bint:
    return (
        self.next_in_flip_chain != NULL
        and self.desc.ddsCaps.dwCaps & c.DDSCAPS_FRONTBUFFER != 0
        and (not target or (target != self and is_in_flip_chain(self, target)))
    )


def _schedule_completion(self: ptr[SurfaceState], flags: DWORD) -> void:
    """A flip returns at once, but lasts until a vertical blank, and the next flip waits for it."""
    interval: int64_t = min(max(flags >> 24, 1), 4)  # DDFLIP_INTERVAL2 to 4, in vertical blanks
    done_at: int64_t = next_blank() + (interval - 1) * c.REFRESH_PERIOD
    buffer = self
    while buffer:
        buffer.flip_done_at = done_at
        buffer = next_buffer(self, buffer)


def _check_buffers(self: ptr[SurfaceState], target: ptr[SurfaceState]) -> HRESULT:
    if self.lost:
        return c.DDERR_SURFACELOST
    is_primary: bint = self.desc.ddsCaps.dwCaps & c.DDSCAPS_PRIMARYSURFACE
    if is_primary and c.shared_display.exclusive_owner != self.directdraw:
        return c.DDERR_NOEXCLUSIVEMODE
    error: HRESULT = 0
    buffer = self
    while buffer:
        if buffer.lock_count or buffer.dc != NULL:
            return c.DDERR_SURFACEBUSY
        has_bounds: bint = contains(buffer.bounds, self.bounds) and same_size(
            buffer.bounds, self.bounds
        )
        if not has_bounds or not has_same_size(self, buffer) or buffer.format != self.format:
            error = c.DDERR_NOTFLIPPABLE  # SetSurfaceDesc has changed one of the buffers
        buffer = _next_flipped(self, target, buffer)
    return error


def _rotate_memory(self: ptr[SurfaceState], target: ptr[SurfaceState], uses_vsync: bint) -> HRESULT:
    """Move each buffer's memory one place towards the front."""
    shows_screen: bint = False  # any of the buffers may be a visible primary
    shows_overlay: bint = False
    buffer = self
    while buffer:
        resolve_surface(buffer)
        self.pointer_exposed |= buffer.pointer_exposed
        shows_screen |= buffer.is_visible_primary
        shows_overlay |= buffer.overlay_visible
        buffer = _next_flipped(self, target, buffer)
    saved_fpu_mode: DWORD = c.mask_fp_exceptions()
    track_flip(self, _next_flipped(self, target, self))
    c.restore_fp_mode(saved_fpu_mode)
    shown = self.memory
    shown.ref_count += 1
    buffer = self
    while buffer:
        following = _next_flipped(self, target, buffer)
        set_surface_memory(buffer, following.memory if following else shown)
        buffer.pointer_exposed = self.pointer_exposed
        buffer = following
    release_memory(shown)
    if shows_screen:
        update_screen_memory()
        note_screen_flipped(uses_vsync and not is_sped_up())
    if shows_overlay:
        publish_overlays()
    return 0


@inline
def _next_flipped(
    front: ptr[SurfaceState], target: ptr[SurfaceState], buffer: ptr[SurfaceState]
) -> ptr[SurfaceState]:
    """Return the next buffer that takes part in the flip. With a target, only two do."""
    if target:
        return target if buffer == front else NULL
    return next_buffer(front, buffer)
