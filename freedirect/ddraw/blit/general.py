"""This module implements Blt, BltFast and BltBatch in full, with all their errors.

Calls of Blt and BltFast try `fast_path` first. To resolve a surface is to fetch what a Direct3D
renderer has drawn into its memory.
"""

from cython import address as addr
from cython import bint, cast, declare, inline, int, sizeof, void
from cython import pointer as ptr
from cython.cimports import c_api as c
from cython.cimports.c_api import (
    DDBLTBATCH,
    DDBLTFX,
    DWORD,
    HANDLE,
    HRESULT,
    RECT,
    Effects,
    Plane,
    SurfaceState,
)
from cython.cimports.freedirect.ddraw.blit.effects import read_effects, surface_key
from cython.cimports.freedirect.ddraw.blit.general import TIMING_FLAGS
from cython.cimports.freedirect.ddraw.interop.high_res import track_blit_if_needed
from cython.cimports.freedirect.ddraw.interop.render_target_sync import (
    fill_in_renderer,
    resolve_surface,
)
from cython.cimports.freedirect.ddraw.surface.locking import (
    is_unavailable,
    surface_changed,
    usage_error,
)
from cython.cimports.freedirect.desktop.present.dirty_rects import (
    update_output_rects,
    visible_client_rect,
)
from cython.cimports.freedirect.desktop.timing.limiter import note_rect_drawn
from cython.cimports.freedirect.desktop.window.regions import visible_region
from cython.cimports.freedirect.pixels.blit import Clip, blit, colour_fill, move_plane
from cython.cimports.freedirect.pixels.plane import no_colour_key, no_effects, sub_plane
from cython.cimports.freedirect.pixels.rect import contains, intersect_rects, is_empty, same_size

# A buffer for an RGNDATA, whose header is as large as two rectangles.
_region_data = declare(RECT[2 + 256])


def blt_fast(
    self: ptr[SurfaceState],
    x: DWORD,
    y: DWORD,
    source: ptr[SurfaceState],
    optional_source_rect: ptr[RECT],
    flags: DWORD,
) -> HRESULT:
    if not source:
        return c.DDERR_INVALIDPARAMS
    if self.clipper:
        return c.DDERR_BLTFASTCANTCLIP
    source_rect: RECT = _rect_or_whole(optional_source_rect, source)
    error: HRESULT = _check_source(self, source, source_rect)
    if error:
        return error
    rect: RECT = RECT(
        x, y, x + source_rect.right - source_rect.left, y + source_rect.bottom - source_rect.top
    )
    if (x | y) > c.ADAPTER_MAX_DIMENSION or not contains(self.bounds, rect):
        return c.DDERR_INVALIDRECT
    effects: Effects = no_effects()
    if flags & c.DDBLTFAST_SRCCOLORKEY:
        effects.source_key = surface_key(source, c.DDSD_CKSRCBLT)
    if flags & c.DDBLTFAST_DESTCOLORKEY:
        effects.dest_key = surface_key(self, c.DDSD_CKDESTBLT)
    clip: Clip = Clip(rect, addr(rect), 1)
    return _draw(self, rect, addr(clip), source, source_rect, 0, addr(effects))


def blt(
    self: ptr[SurfaceState],
    optional_dest_rect: ptr[RECT],
    source: ptr[SurfaceState],
    optional_source_rect: ptr[RECT],
    flags: DWORD,
    fx: ptr[DDBLTFX],
    version: int,
) -> HRESULT:
    rect: RECT = _rect_or_whole(optional_dest_rect, self)
    source_rect: RECT = _rect_or_whole(optional_source_rect, source) if source else rect
    clip = declare(Clip)
    effects: Effects = no_effects()
    error: HRESULT = read_effects(addr(effects), self, source, flags, fx, version)
    if not error:
        error = _check_source(self, source, source_rect) if source else usage_error(self)
    if not error:
        error = _find_clip(self, rect, addr(clip))
    if error:
        return error
    if not source:
        is_fill: bint = flags & ~TIMING_FLAGS in (c.DDBLT_COLORFILL, c.DDBLT_DEPTHFILL)
        if is_fill and fill_in_renderer(self, rect, fx.dwFillColor):
            return 0
        resolve_surface(self)
    colour: DWORD = 0 if source else fx.dwFillColor
    return _draw(self, rect, addr(clip), source, source_rect, colour, addr(effects))


def surface_blt_batch(
    self: ptr[SurfaceState], batch: ptr[DDBLTBATCH], count: DWORD, flags: DWORD, version: int
) -> HRESULT:
    """Run the blits in order, and stop at the first that fails."""
    if not batch or flags:
        return c.DDERR_INVALIDPARAMS
    for index in range(count):
        c.counters.blits += 1
        entry: DDBLTBATCH = batch[index]
        handle = cast(ptr[c.InterfaceHandle], entry.lpDDSSrc)
        source = cast(ptr[SurfaceState], c.state_of(handle, c.STATE_SurfaceState))
        if entry.lpDDSSrc and not source:
            return c.DDERR_INVALIDOBJECT
        error: HRESULT = blt(
            self, entry.lprDest, source, entry.lprSrc, entry.dwFlags, entry.lpDDBltFx, version
        )
        if error:
            return error
    return 0


def _draw(
    self: ptr[SurfaceState],
    rect: RECT,
    clip: ptr[Clip],
    source: ptr[SurfaceState],
    source_rect: RECT,
    colour: DWORD,
    effects: ptr[Effects],
) -> HRESULT:
    if self.image.format.kind == c.KIND_COMPRESSED and not _needs_recompression(
        self, rect, source, source_rect
    ):
        return _copy_blocks(self, rect, source, source_rect, effects)
    if self.is_visible_primary or (source and source.is_visible_primary):
        update_output_rects()
    succeeded: bint
    if source:
        saved_fpu_mode: DWORD = c.mask_fp_exceptions() if effects.angle else 0
        succeeded = blit(addr(self.image), rect, clip, addr(source.image), source_rect, effects)
        if effects.angle:
            c.restore_fp_mode(saved_fpu_mode)
    else:
        succeeded = colour_fill(addr(self.image), rect, clip, colour, effects)
    if not succeeded:
        return c.DDERR_OUTOFMEMORY
    track_blit_if_needed(self, rect, clip, source, source_rect, effects)
    rect = intersect_rects(rect, clip.bounds)
    surface_changed(self, addr(rect))
    if self.is_visible_primary:
        note_rect_drawn(rect, c.FRAME_END_BLIT if source else c.FRAME_END_WAIT)
    return 0


def _copy_blocks(
    self: ptr[SurfaceState],
    rect: RECT,
    source: ptr[SurfaceState],
    source_rect: RECT,
    effects: ptr[Effects],
) -> HRESULT:
    """Copy DXT blocks unchanged between surfaces of the same compressed format."""
    has_effects: bint = (
        effects.mirror_x or effects.mirror_y or effects.angle or effects.rop != c.ROP_COPY
    )
    keyed: bint = effects.source_key.mask or effects.dest_key.mask
    if not source or self.clipper or has_effects or keyed:
        return c.DDERR_UNSUPPORTED
    if (rect.left | rect.top | source_rect.left | source_rect.top) & 3:
        return c.DDERR_INVALIDRECT
    dest_plane: Plane = _block_bytes(self, rect)
    source_plane: Plane = _block_bytes(source, source_rect)
    if not move_plane(addr(dest_plane), addr(source_plane), no_colour_key()):
        return c.DDERR_OUTOFMEMORY
    surface_changed(self, addr(rect))
    return 0


@inline
def _needs_recompression(
    self: ptr[SurfaceState], rect: RECT, source: ptr[SurfaceState], source_rect: RECT
) -> bint:
    if not source:
        return False
    return source.image.format.id != self.image.format.id or not same_size(rect, source_rect)


@inline
def _block_bytes(surface: ptr[SurfaceState], rect: RECT) -> Plane:
    """Return the DXT blocks that cover `rect`, as a plane of bytes."""
    block_size: int = 2 * surface.image.format.bits  # in bytes, for 16 pixels
    as_bytes: Plane = surface.image.plane
    as_bytes.bytes_per_pixel = 1
    left: int = rect.left // 4 * block_size
    return sub_plane(
        as_bytes,
        RECT(left, rect.top // 4, (rect.right + 3) // 4 * block_size, (rect.bottom + 3) // 4),
    )


@inline
def _rect_or_whole(rect: ptr[RECT], surface: ptr[SurfaceState]) -> RECT:
    return rect[0] if rect else RECT(0, 0, surface.image.plane.width, surface.image.plane.height)


@inline
def _resolve_and_check(surface: ptr[SurfaceState]) -> HRESULT:
    """Fetch the surface's pixels from the renderer, and return an error if it is lost or locked."""
    if not is_unavailable(surface):
        return 0
    resolve_surface(surface)
    return usage_error(surface)


@inline
def _check_source(self: ptr[SurfaceState], source: ptr[SurfaceState], source_rect: RECT) -> HRESULT:
    if is_empty(source_rect) or not contains(source.bounds, source_rect):
        return c.DDERR_INVALIDRECT
    if source.image.format.id != self.image.format.id and (
        self.image.format.kind == c.KIND_DEPTH or source.image.format.kind == c.KIND_DEPTH
    ):
        return c.DDERR_UNSUPPORTED
    if source.unseen_by_plugins:
        c.offer_surface_to_plugins(source)
    return _resolve_and_check(self) or _resolve_and_check(source)


@inline
def _find_clip(self: ptr[SurfaceState], rect: RECT, clip: ptr[Clip]) -> HRESULT:
    """Work out the blit's clip list. Only with a clipper may `rect` extend past the surface."""
    limit: int = 1 << 29
    clip[0] = Clip(self.bounds, addr(self.bounds), 1)
    allowed: RECT = RECT(-limit, -limit, limit, limit) if self.clipper else self.bounds
    if is_empty(rect) or not contains(allowed, rect):
        return c.DDERR_INVALIDRECT
    if not self.clipper:
        return 0
    if self.clipper.window and c.RtlDllShutdownInProgress():
        clip.count = 0  # nothing is shown at exit, and a window query could wait for a dead thread
    elif self.clipper.window:
        # Ordinary windows on top need no clipping here: the screen is drawn through this window's
        # DC, which Windows clips.
        clip.bounds = intersect_rects(self.bounds, visible_client_rect(self.clipper.window))
        _exclude_covering_windows(self.clipper.window, clip)
    elif self.clipper.clip_list:
        clip.rects = cast(ptr[RECT], self.clipper.clip_list + 1)
        clip.count = self.clipper.clip_list.nCount
    else:
        return c.DDERR_NOCLIPLIST
    return 0


def _exclude_covering_windows(window: HANDLE, clip: ptr[Clip]) -> void:
    """Clip out the windows above `window` whose drawing is redirected to the primary surface."""
    region: HANDLE = visible_region(window)
    if region:
        if c.GetRegionData(region, sizeof(_region_data), _region_data):
            clip.rects = _region_data + 2
            clip.count = cast(ptr[c.RGNDATAHEADER], addr(_region_data[0])).nCount
        c.DeleteObject(region)
