"""This module keeps the high-resolution frame: Direct3D's output at the size that is displayed.

The primary surface holds only the game's own resolution. Callers hold the display lock.
"""

import cython
from cython.cimports import table as c
from cython.cimports.freedirect.desktop.screen import screen_refresh
from cython.cimports.freedirect.pixels.blit import blit_within
from cython.cimports.freedirect.pixels.marks import mark
from cython.cimports.freedirect.pixels.plane import as_argb, no_effects, no_key, part
from cython.cimports.freedirect.pixels.rect import common, contains, is_empty, moved, times
from cython.cimports.freedirect.pixels.rows import copy
from cython.cimports.libc.stdint import int64_t
from cython.cimports.libc.stdlib import calloc, free
from cython.cimports.table import BYTE, RECT, Pane, Plane, screen, world


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def fineness_for(width: cython.int, height: cython.int, percent: cython.int) -> cython.int:
    """Return the render scale for a target that is stretched by `percent` onto the screen."""
    total_percent: int64_t = percent
    if world.window:
        viewport, visible_rect = world.viewport, world.shown
        total_percent = max(
            total_percent
            * (viewport.right - viewport.left)
            // max(visible_rect.right - visible_rect.left, 1),
            total_percent
            * (viewport.bottom - viewport.top)
            // max(visible_rect.bottom - visible_rect.top, 1),
        )
    # Round up to a whole scale, unless the excess is less than an eighth.
    render_scale: cython.int = min((total_percent + 87) // 100, c.FINENESS_MOST)
    while render_scale > 1 and (
        render_scale * max(width, height) > c.RASTER_LARGEST
        or render_scale * width * render_scale * height > c.FINENESS_PIXELS
    ):
        render_scale -= 1
    return max(render_scale, 1)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def detail_in(output: cython.pointer[Pane]) -> cython.int:
    """Return the render scale of the window's high-resolution frame, or 0 if it has none."""
    fits: cython.bint = output.window == screen.detail.window and _matches_window(output)
    return screen.detail.render_scale if fits else 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def show_detail(
    dest_rect: RECT, clip: RECT, source: Plane, source_rect: RECT, low_res: Plane
) -> cython.void:
    """Copy `source_rect` of a high-resolution plane to `dest_rect` of the virtual screen.

    Only the part inside `clip` is copied. `low_res` is the primary surface's memory, or the memory
    that is about to be flipped to it.
    """
    output = _find_output_window(clip)
    if not output or not _prepare_frame(output):
        cover_detail(clip)
        return
    high_res = cython.address(screen.detail)
    clip = common(clip, output.area)
    local_rect: RECT = moved(clip, -output.area.left, -output.area.top)
    saved, current = part(high_res.low_res, local_rect), part(low_res, clip)
    copy(cython.address(saved), cython.address(current), no_key())
    mark(high_res.stale_mask, local_rect, False)

    local_rect = times(local_rect, high_res.render_scale)
    dest_rect = times(moved(dest_rect, -output.area.left, -output.area.top), high_res.render_scale)
    blit_within(
        local_rect, as_argb(high_res.colours), dest_rect, as_argb(source), source_rect, no_effects()
    )


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def cover_detail(rect: RECT) -> cython.void:
    """Mark high-resolution pixels as stale, since the game has drawn over that rectangle."""
    for index in range(screen.pane_count):
        output = cython.address(screen.panes[index])
        if not detail_in(output):
            continue
        if contains(rect, common(output.area, screen.reach)):
            screen.detail.render_scale = 0
        else:
            mark(screen.detail.stale_mask, moved(rect, -output.area.left, -output.area.top), True)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def free_detail() -> cython.void:
    free(screen.detail.colours.pixels)
    screen.detail.colours = screen.detail.low_res = Plane(cython.NULL, 0, 0, 0, 0)
    screen.detail.render_scale = 0


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _matches_window(output: cython.pointer[Pane]) -> cython.bint:
    low_res: Plane = screen.detail.low_res
    return (
        low_res.width == output.area.right - output.area.left
        and low_res.height == output.area.bottom - output.area.top
        and low_res.depth == screen.picture.plane.depth
    )


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _find_output_window(rect: RECT) -> cython.pointer[Pane]:
    """Return the first output window that overlaps `rect`. The game window is listed first."""
    for index in range(screen.pane_count):
        if not is_empty(common(rect, screen.panes[index].area)):
            return cython.address(screen.panes[index])
    return cython.NULL


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _prepare_frame(output: cython.pointer[Pane]) -> cython.bint:
    """Give the window a high-resolution frame at the current scale. Return False without memory."""
    high_res = cython.address(screen.detail)
    width: cython.int = output.area.right - output.area.left
    height: cython.int = output.area.bottom - output.area.top
    render_scale: cython.int = (
        fineness_for(width, height, 100) if output.window == world.window else 1
    )
    if detail_in(output) == render_scale:
        return True
    screen_refresh()
    if not _matches_window(output) or high_res.colours.width != render_scale * width:
        free_detail()
        bytes_per_pixel: cython.int = screen.picture.plane.depth
        block = cython.cast(
            cython.pointer[BYTE],
            calloc(width * height, 4 * render_scale * render_scale + bytes_per_pixel + 1),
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
    mark(high_res.stale_mask, RECT(0, 0, width, height), True)
    return True
