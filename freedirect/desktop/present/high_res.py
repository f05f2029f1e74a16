"""This module keeps the high-resolution frame: Direct3D's output at the size that is displayed.

The primary surface holds only the game's own resolution, and the render scale is the factor between
the two. An output window is one that shows a part of the primary surface. A Plane is a block of
pixels in memory. Callers hold the display lock.
"""

from cython import NULL, bint, cast, inline, int, void
from cython import address as addr
from cython import pointer as ptr
from cython.cimports import c_api as c
from cython.cimports.c_api import BYTE, RECT, OutputWindow, Plane
from cython.cimports.freedirect.desktop.present.dirty_rects import mark_all_dirty
from cython.cimports.freedirect.pixels.blit import blit_clipped
from cython.cimports.freedirect.pixels.masks import fill_mask
from cython.cimports.freedirect.pixels.plane import as_argb, no_colour_key, no_effects, sub_plane
from cython.cimports.freedirect.pixels.rect import (
    contains,
    intersect_rects,
    is_empty,
    offset_rect,
    scale_rect,
)
from cython.cimports.freedirect.pixels.rows import copy_plane
from cython.cimports.libc.stdint import int64_t
from cython.cimports.libc.stdlib import calloc, free


def render_scale_for(width: int, height: int, percent: int) -> int:
    """Return the render scale for a target that is stretched to `percent` on the screen."""
    total_percent: int64_t = percent
    if c.game_window.handle:
        viewport, visible_rect = c.game_window.viewport, c.game_window.visible_rect
        total_percent = max(
            total_percent
            * (viewport.right - viewport.left)
            // max(visible_rect.right - visible_rect.left, 1),
            total_percent
            * (viewport.bottom - viewport.top)
            // max(visible_rect.bottom - visible_rect.top, 1),
        )
    # Round up to a whole scale, unless the excess is less than an eighth.
    render_scale: int = min((total_percent + 87) // 100, c.RENDER_SCALE_MAX)
    while render_scale > 1 and (
        render_scale * max(width, height) > c.RASTER_MAX_SIZE
        or render_scale * width * render_scale * height > c.RENDER_SCALE_MAX_PIXELS
    ):
        render_scale -= 1
    return max(render_scale, 1)


def high_res_scale_of(output: ptr[OutputWindow]) -> int:
    """Return the render scale of the window's high-resolution frame, or 0 if it has none."""
    has_frame: bint = output.window == c.high_res.window and _matches_window(output)
    return c.high_res.render_scale if has_frame else 0


def store_high_res(
    dest_rect: RECT, clip: RECT, source: Plane, source_rect: RECT, low_res: Plane
) -> void:
    """Copy `source_rect` of a high-resolution plane to `dest_rect` of the game's screen.

    Only the part inside `clip` is copied. `low_res` is the primary surface's memory, or the memory
    that is about to be flipped to it.
    """
    output = _find_output_window(clip)
    if not output or not _prepare_frame(output):
        invalidate_high_res(clip)
        return
    high_res = addr(c.high_res)
    clip = intersect_rects(clip, output.rect)
    local_rect: RECT = offset_rect(clip, -output.rect.left, -output.rect.top)
    saved, current = sub_plane(high_res.low_res, local_rect), sub_plane(low_res, clip)
    copy_plane(addr(saved), addr(current), no_colour_key())
    fill_mask(high_res.stale_mask, local_rect, False)

    local_rect = scale_rect(local_rect, high_res.render_scale)
    dest_rect = scale_rect(
        offset_rect(dest_rect, -output.rect.left, -output.rect.top), high_res.render_scale
    )
    blit_clipped(
        local_rect, as_argb(high_res.colours), dest_rect, as_argb(source), source_rect, no_effects()
    )


def invalidate_high_res(rect: RECT) -> void:
    """Mark high-resolution pixels as stale, since the game has drawn over that rectangle."""
    for index in range(c.output_windows.count):
        output = addr(c.output_windows.items[index])
        if not high_res_scale_of(output):
            continue
        if contains(rect, intersect_rects(output.rect, c.primary.bounds)):
            c.high_res.render_scale = 0
        else:
            fill_mask(
                c.high_res.stale_mask, offset_rect(rect, -output.rect.left, -output.rect.top), True
            )


def free_high_res() -> void:
    free(c.high_res.colours.pixels)
    c.high_res.colours = c.high_res.low_res = Plane(NULL, 0, 0, 0, 0)
    c.high_res.render_scale = 0


@inline
def _matches_window(output: ptr[OutputWindow]) -> bint:
    low_res: Plane = c.high_res.low_res
    return (
        low_res.width == output.rect.right - output.rect.left
        and low_res.height == output.rect.bottom - output.rect.top
        and low_res.bytes_per_pixel == c.primary.image.plane.bytes_per_pixel
    )


def _find_output_window(rect: RECT) -> ptr[OutputWindow]:
    """Return the first output window that overlaps `rect`. The game window is listed first."""
    for index in range(c.output_windows.count):
        if not is_empty(intersect_rects(rect, c.output_windows.items[index].rect)):
            return addr(c.output_windows.items[index])
    return NULL


def _prepare_frame(output: ptr[OutputWindow]) -> bint:
    """Give the window a high-resolution frame at the current scale. Return False if that fails."""
    high_res = addr(c.high_res)
    width: int = output.rect.right - output.rect.left
    height: int = output.rect.bottom - output.rect.top
    render_scale: int = (
        render_scale_for(width, height, 100) if output.window == c.game_window.handle else 1
    )
    if high_res_scale_of(output) == render_scale:
        return True
    mark_all_dirty()
    if not _matches_window(output) or high_res.colours.width != render_scale * width:
        free_high_res()
        bytes_per_pixel: int = c.primary.image.plane.bytes_per_pixel
        block = cast(
            ptr[BYTE], calloc(width * height, 4 * render_scale * render_scale + bytes_per_pixel + 1)
        )
        if not block:
            return False
        high_res.colours = Plane(
            block, 4 * render_scale * width, render_scale * width, render_scale * height, 4
        )
        block += high_res.colours.pitch * high_res.colours.height
        high_res.low_res = Plane(block, bytes_per_pixel * width, width, height, bytes_per_pixel)
        block += bytes_per_pixel * width * height
        high_res.stale_mask = Plane(block, width, width, height, 1)
    high_res.window, high_res.render_scale = output.window, render_scale
    fill_mask(high_res.stale_mask, RECT(0, 0, width, height), True)
    return True
