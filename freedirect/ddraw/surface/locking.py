"""This module implements Lock, Unlock, IsLost and GetSurfaceDesc, which games call per sprite."""

from cython import NULL, bint, cast, inline, int, p_void, sizeof, void
from cython import address as addr
from cython import pointer as ptr
from cython.cimports import c_api as c
from cython.cimports.c_api import (
    BYTE,
    DDSURFACEDESC,
    DDSURFACEDESC2,
    DWORD,
    HRESULT,
    RECT,
    SurfaceState,
)
from cython.cimports.freedirect.ddraw.interop.render_target_sync import resolve_surface
from cython.cimports.freedirect.ddraw.surface.locking import count_change, is_desc_size
from cython.cimports.freedirect.desktop.present.dirty_rects import (
    mark_all_dirty,
    mark_screen_dirty,
    start_polling_screen,
    update_output_rects,
)
from cython.cimports.freedirect.desktop.present.movie import drop_movie_under
from cython.cimports.freedirect.desktop.timing.limiter import (
    note_screen_drawn,
    note_screen_locked,
    note_screen_unlocked,
)
from cython.cimports.freedirect.pixels.rect import contains, intersect_rects, is_empty


def surface_changed(surface: ptr[SurfaceState], rect: ptr[RECT]) -> void:
    """Count a change to the surface's pixels, and have the screen redrawn if it shows them."""
    count_change(surface, rect)
    if surface.is_visible_primary:
        mark_screen_dirty(rect)
        note_screen_drawn()
        # Drawing over a video that plays in the game's window removes the video's picture, unless
        # a clipper protects the child window that it plays in.
        if not is_empty(c.movie.rect) and not (surface.clipper and _is_movie_in_child()):
            drop_movie_under(rect[0])
    elif surface.overlay_visible:
        mark_all_dirty()


def surface_is_lost(self: ptr[SurfaceState]) -> HRESULT:
    return c.DDERR_SURFACELOST if self.lost else 0


def surface_get_surface_desc(
    self: ptr[SurfaceState], desc: ptr[DDSURFACEDESC], version: int
) -> HRESULT:
    if not desc or desc.dwSize != c.adapter.versions[version].desc_size:
        return c.DDERR_INVALIDPARAMS
    _write_desc(self, desc, version)
    return 0


@inline
def surface_lock(
    self: ptr[SurfaceState],
    requested_rect: ptr[RECT],
    desc: ptr[DDSURFACEDESC],
    flags: DWORD,
    event: p_void,
    version: int,
) -> HRESULT:
    if not desc:
        return c.DDERR_INVALIDPARAMS
    if not is_desc_size(desc.dwSize) and not self.unchecked_locks:
        return c.DDERR_INVALIDPARAMS
    rect: RECT = requested_rect[0] if requested_rect else self.bounds
    if requested_rect and not self.unchecked_locks and not _can_lock(self, rect):
        desc.lpSurface = NULL
        return c.DDERR_INVALIDPARAMS
    if self.lost:
        return c.DDERR_SURFACELOST
    if self.dc or self.lock_count == c.LOCKS_MAX:
        return c.DDERR_SURFACEBUSY
    for index in range(self.lock_count):
        if not is_empty(intersect_rects(rect, self.locks[index])):
            return c.DDERR_SURFACEBUSY

    if self.render_target.needs_resolve:
        resolve_surface(self)  # fetch what Direct3D has drawn
    if not flags & c.DDLOCK_READONLY:
        self.pointer_exposed = True
    _write_desc(self, desc, version)
    desc.lpSurface = _top_left_address(self, rect) if requested_rect else self.image.plane.pixels
    self.locks[self.lock_count] = rect
    self.lock_count += 1
    if self.displayable:
        start_polling_screen()
    if self.is_visible_primary:
        update_output_rects()
        note_screen_locked()
    return 0


@inline
def surface_unlock(self: ptr[SurfaceState], lock_id: p_void, version: int) -> HRESULT:
    """End a lock.

    `lock_id` is the lock's pointer or, from version 4, its rectangle. If `lock_id` is null or
    matches no lock, the first lock ends.
    """
    if not self.lock_count:
        return c.DDERR_NOTLOCKED
    index: int = self.lock_count - 1
    if index and lock_id and version >= 4:
        lock_id = _top_left_address(self, cast(ptr[RECT], lock_id)[0])
    while index and _top_left_address(self, self.locks[index]) != lock_id:
        index -= 1
    surface_changed(self, addr(self.locks[index]))
    rect: RECT = self.locks[index]
    self.lock_count -= 1
    if index != self.lock_count:
        self.locks[index] = self.locks[self.lock_count]
    if self.is_visible_primary:
        c.primary.is_locked = self.lock_count
        note_screen_unlocked(rect)
    return 0


def _is_movie_in_child() -> bint:
    return c.movie.window != c.game_window.handle and c.IsWindowVisible(c.movie.window)


@inline
def _write_desc(self: ptr[SurfaceState], desc: ptr[DDSURFACEDESC], version: int) -> void:
    size: DWORD = desc.dwSize
    if size >= sizeof(DDSURFACEDESC2):
        cast(ptr[DDSURFACEDESC2], desc)[0] = self.desc
    else:
        desc[0] = cast(ptr[DDSURFACEDESC], addr(self.desc))[0]
    desc.dwSize = size
    if version < 4 and self.image.format.kind == c.KIND_DEPTH:
        # The old interfaces report dwZBufferBitDepth, at dwMipMapCount's offset, and no format.
        desc.dwFlags ^= c.DDSD_PIXELFORMAT | c.DDSD_ZBUFFERBITDEPTH
        desc.dwMipMapCount = desc.ddpfPixelFormat.dwRGBBitCount


@inline
def _can_lock(self: ptr[SurfaceState], rect: RECT) -> bint:
    if rect.left > rect.right or rect.top > rect.bottom or not contains(self.bounds, rect):
        return False
    # Video memory must be locked in whole DXT blocks, or whole pairs of YUV pixels. The surface's
    # own right and bottom edges count as aligned.
    kind: int = self.image.format.kind
    x_mask: int = 3 if kind == c.KIND_COMPRESSED else kind in (c.KIND_YUY2, c.KIND_UYVY)
    y_mask: int = 3 if kind == c.KIND_COMPRESSED else 0
    right: int = rect.right if rect.right < self.bounds.right else 0
    bottom: int = rect.bottom if rect.bottom < self.bounds.bottom else 0
    misaligned: int = (rect.left | right) & x_mask | (rect.top | bottom) & y_mask
    return not (misaligned and self.desc.ddsCaps.dwCaps & c.DDSCAPS_VIDEOMEMORY)


@inline
def _top_left_address(self: ptr[SurfaceState], rect: RECT) -> ptr[BYTE]:
    bits: int = self.image.format.bits
    if self.image.format.kind == c.KIND_COMPRESSED:
        rect.top, rect.left, bits = rect.top >> 2, rect.left >> 2, 16 * bits
    return self.image.plane.pixels + rect.top * self.image.plane.pitch + (rect.left * bits >> 3)
