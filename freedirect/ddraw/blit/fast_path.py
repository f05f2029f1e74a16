"""This module is the fast path of Blt and BltFast, for plain tiles, sprites and fills.

It handles valid blits that involve neither the screen nor a Direct3D renderer. Everything else
falls back to `general`, which alone reports errors.
"""

from cython import NULL, bint, inline, int, sizeof
from cython import address as addr
from cython import pointer as ptr
from cython.cimports import c_api as c
from cython.cimports.c_api import DDBLTFX, DWORD, HRESULT, RECT, ColourKey, Plane, SurfaceState
from cython.cimports.freedirect.ddraw.blit.effects import surface_key
from cython.cimports.freedirect.ddraw.blit.general import TIMING_FLAGS, blt, blt_fast
from cython.cimports.freedirect.ddraw.surface.locking import count_change, is_unavailable
from cython.cimports.freedirect.pixels.blit import can_move_plane, planes_overlap
from cython.cimports.freedirect.pixels.plane import no_colour_key, sub_plane
from cython.cimports.freedirect.pixels.rect import contains, is_empty, same_size
from cython.cimports.freedirect.pixels.rows import copy_plane, fill_plane


@inline
def surface_blt_fast(
    self: ptr[SurfaceState],
    x: DWORD,
    y: DWORD,
    source: ptr[SurfaceState],
    optional_source_rect: ptr[RECT],
    flags: DWORD,
) -> HRESULT:
    c.counters.blits += 1
    if source and not flags & c.DDBLTFAST_DESTCOLORKEY:
        source_rect: ptr[RECT] = (
            optional_source_rect if optional_source_rect else addr(source.bounds)
        )
        if _try_copy(self, x, y, source, source_rect, flags & c.DDBLTFAST_SRCCOLORKEY):
            return 0
    return blt_fast(self, x, y, source, optional_source_rect, flags)


@inline
def surface_blt(
    self: ptr[SurfaceState],
    optional_dest_rect: ptr[RECT],
    source: ptr[SurfaceState],
    optional_source_rect: ptr[RECT],
    flags: DWORD,
    fx: ptr[DDBLTFX],
    version: int,
) -> HRESULT:
    c.counters.blits += 1
    rect: ptr[RECT] = optional_dest_rect if optional_dest_rect else addr(self.bounds)
    if not source:
        if flags & ~TIMING_FLAGS == c.DDBLT_COLORFILL and _try_fill(self, rect[0], fx):
            return 0
    # The only other flag allowed is DDBLT_KEYSRC, and only if the source has a colour key.
    elif flags & ~TIMING_FLAGS == (
        c.DDBLT_KEYSRC & flags if source.desc.dwFlags & c.DDSD_CKSRCBLT else 0
    ):
        source_rect: ptr[RECT] = (
            optional_source_rect if optional_source_rect else addr(source.bounds)
        )
        if same_size(rect[0], source_rect[0]) and _try_copy(
            self, rect.left, rect.top, source, source_rect, flags & c.DDBLT_KEYSRC
        ):
            return 0
    return blt(self, optional_dest_rect, source, optional_source_rect, flags, fx, version)


@inline
def _try_copy(
    self: ptr[SurfaceState],
    x: DWORD,
    y: DWORD,
    source: ptr[SurfaceState],
    requested_rect: ptr[RECT],
    keyed: bint,
) -> bint:
    if (x | y) > c.ADAPTER_MAX_DIMENSION:
        return False  # the right or bottom edge could overflow, and seem to fit
    if (
        not _is_plain_offscreen(self)
        or is_unavailable(source)
        or source.is_visible_primary
        or source.unseen_by_plugins
    ):
        return False
    source_rect: RECT = requested_rect[0]
    if is_empty(source_rect) or not contains(source.bounds, source_rect):
        return False
    source_plane: Plane = sub_plane(source.image.plane, source_rect)
    rect: RECT = RECT(x, y, x + source_plane.width, y + source_plane.height)
    if not contains(self.bounds, rect):
        return False
    key: ColourKey = surface_key(source, c.DDSD_CKSRCBLT) if keyed else no_colour_key()
    if not can_move_plane(addr(self.image), addr(source.image), key):
        return False
    dest_plane: Plane = sub_plane(self.image.plane, rect)
    if planes_overlap(addr(dest_plane), addr(source_plane)):
        return False
    count_change(self, addr(rect))
    copy_plane(addr(dest_plane), addr(source_plane), key)
    return True


@inline
def _try_fill(self: ptr[SurfaceState], rect: RECT, fx: ptr[DDBLTFX]) -> bint:
    if not fx or fx.dwSize != sizeof(DDBLTFX) or not _is_plain_offscreen(self):
        return False
    if is_empty(rect) or not contains(self.bounds, rect):
        return False
    dest_plane: Plane = sub_plane(self.image.plane, rect)
    if not dest_plane.bytes_per_pixel or self.image.format.kind == c.KIND_DEPTH:
        return False
    count_change(self, addr(rect))
    fill_plane(addr(dest_plane), fx.dwFillColor)
    return True


@inline
def _is_plain_offscreen(self: ptr[SurfaceState]) -> bint:
    """Return whether the surface is unclipped, and unused by the screen and the renderers."""
    is_displayed: bint = (
        self.is_visible_primary
        or self.overlay_visible
        or self.render_target.overdraw_mask.pixels != NULL
    )
    return not is_displayed and not self.clipper and not is_unavailable(self)
