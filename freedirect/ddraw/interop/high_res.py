"""This module picks a surface's render scale, and passes high-resolution frames to the screen.

Direct3D may render at a multiple of a surface's size, the render scale. A pixel that 2D drawing
overwrites loses its high-resolution version, and is set in `overdraw_mask`. Comparing the pixels
finds most of these, but not those that keep their colour, so blits also report their rectangles.
"""

from cython import NULL, bint, inline, int, void
from cython import address as addr
from cython import pointer as ptr
from cython.cimports import c_api as c
from cython.cimports.c_api import DWORD, RECT, Effects, Plane, SurfaceState
from cython.cimports.freedirect.desktop.present.dirty_rects import mark_screen_dirty
from cython.cimports.freedirect.desktop.present.high_res import (
    invalidate_high_res,
    render_scale_for,
    store_high_res,
)
from cython.cimports.freedirect.pixels.blit import Clip
from cython.cimports.freedirect.pixels.masks import fill_mask
from cython.cimports.freedirect.pixels.rect import intersect_rects, is_empty, scale_rect
from cython.cimports.freedirect.raster import batch
from cython.cimports.libc.stdint import int64_t
from cython.cimports.libc.string import memchr


def choose_render_scale(surface: ptr[SurfaceState]) -> void:
    plane: Plane = surface.image.plane
    stretch_percent: int = surface.stretch_percent
    # Until a surface has been blitted to the screen, its size is the only sign that it will be.
    if not stretch_percent and (surface.displayable or _matches_output_window(plane)):
        stretch_percent = 100
    unsuitable: bint = (
        surface.is_visible_primary
        or surface.desc.ddsCaps.dwCaps & c.DDSCAPS_TEXTURE
        or surface.image.format.kind != c.KIND_RGB
    )
    uses_high_res: bint = c.high_res.is_enabled and not unsuitable
    surface.render_target.render_scale = (
        render_scale_for(plane.width, plane.height, stretch_percent) if uses_high_res else 1
    )


def invalidate_presented_frame(surface: ptr[SurfaceState]) -> void:
    """Invalidate a presented frame after a flip, lock or DC, which probably began the next."""
    if surface.was_presented and surface.change_count != surface.change_count_at_present:
        fill_mask(surface.render_target.overdraw_mask, surface.bounds, True)


def track_flip(front: ptr[SurfaceState], back: ptr[SurfaceState]) -> void:
    """Present the high-resolution frame of `back`, whose memory is about to move to `front`."""
    if not front.is_visible_primary or not c.high_res.is_enabled:
        return
    high_res: Plane = _get_high_res_frame(back)
    if high_res.pixels:
        whole: RECT = RECT(0, 0, high_res.width, high_res.height)
        store_high_res(back.bounds, back.bounds, high_res, whole, back.image.plane)
        mark_screen_dirty(addr(back.bounds))
    else:
        invalidate_high_res(front.bounds)


def track_blit(
    dest: ptr[SurfaceState],
    rect: RECT,
    clip: ptr[Clip],
    source: ptr[SurfaceState],
    source_rect: RECT,
    effects: ptr[Effects],
) -> void:
    """Pass on or invalidate the high-resolution pixels that a blit affects.

    Call this after the blit has drawn, and before it is counted as a change.
    """
    dest.change_count_at_present += 1
    keyed: bint = effects.source_key.mask or effects.dest_key.mask
    if (
        keyed
        or effects.rop != c.ROP_COPY
        or not (dest.is_visible_primary or dest.render_target.overdraw_mask.pixels)
    ):
        return
    high_res: Plane = Plane(NULL, 0, 0, 0, 0)
    is_untransformed: bint = not (effects.mirror_x or effects.mirror_y or effects.angle)
    was_rendered: bint = source != NULL and source.render_target.render_scale != 0
    if (
        dest.is_visible_primary
        and was_rendered
        and is_untransformed
        and dest.image.format.kind == c.KIND_RGB
    ):
        source.stretch_percent = _stretch_percent(rect, source_rect)
        high_res = _get_high_res_frame(source)
    for index in range(clip.count):
        piece: RECT = intersect_rects(intersect_rects(rect, clip.bounds), clip.rects[index])
        if is_empty(piece):
            continue
        if high_res.pixels:
            render_scale: int = high_res.width // source.image.plane.width
            store_high_res(
                rect, piece, high_res, scale_rect(source_rect, render_scale), dest.image.plane
            )
        elif dest.is_visible_primary:
            invalidate_high_res(piece)
        else:
            fill_mask(dest.render_target.overdraw_mask, piece, True)


def _get_high_res_frame(surface: ptr[SurfaceState]) -> Plane:
    """Return the high-resolution frame.

    Its pixels are null if 2D drawing covers all of it, as in a menu.
    """
    invalidate_presented_frame(surface)
    covered: Plane = surface.render_target.overdraw_mask
    if not covered.pixels or not memchr(covered.pixels, 0, covered.pitch * covered.height):
        return Plane(NULL, 0, 0, 0, 0)
    surface.was_presented, surface.change_count_at_present = True, surface.change_count
    saved_fpu_mode: DWORD = c.mask_fp_exceptions()
    high_res: Plane = batch.high_res_frame(addr(surface.render_target))
    c.restore_fp_mode(saved_fpu_mode)
    return high_res


@inline
def _stretch_percent(rect: RECT, source_rect: RECT) -> int:
    width: int64_t = rect.right - rect.left
    height: int64_t = rect.bottom - rect.top
    percent = max(
        100 * width // (source_rect.right - source_rect.left),
        100 * height // (source_rect.bottom - source_rect.top),
    )
    return min(percent, 100 * c.RENDER_SCALE_MAX)


@inline
def _matches_output_window(plane: Plane) -> bint:
    """Return whether the pixels have the size of a window in which the game is shown."""
    for index in range(c.output_windows.count):
        rect: RECT = c.output_windows.items[index].rect
        if rect.right - rect.left == plane.width and rect.bottom - rect.top == plane.height:
            return True
    return False
