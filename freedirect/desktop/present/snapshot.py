"""This module copies an output window's pixels under the display lock, and converts them later.

An output window is one that shows a part of the primary surface. Its snapshot has the `raw` copy,
the same pixels `converted` to 32 bits, and the `target` on which they are scaled. A Plane is a
block of pixels in memory, and an Image is a Plane with its format.
"""

from cython import NULL, bint, cast, inline, int, sizeof, void
from cython import address as addr
from cython import pointer as ptr
from cython.cimports import c_api as c
from cython.cimports.c_api import (
    BOOL,
    RECT,
    Effects,
    Format,
    Image,
    OutputWindow,
    OverlayImage,
    Plane,
    Snapshot,
)
from cython.cimports.freedirect.desktop.present.polling import may_have_unreported_writes
from cython.cimports.freedirect.pixels.blit import blit_clipped
from cython.cimports.freedirect.pixels.formats.colours import decode_row
from cython.cimports.freedirect.pixels.masks import (
    find_marked_span,
    mark_differences,
    upscale_marked,
)
from cython.cimports.freedirect.pixels.plane import (
    as_argb,
    no_colour_key,
    no_effects,
    row_of,
    sub_plane,
)
from cython.cimports.freedirect.pixels.rect import (
    intersect_rects,
    is_empty,
    offset_rect,
    scale_rect,
    union_rects,
)
from cython.cimports.freedirect.pixels.rows import copy_and_compare, copy_plane, fill_plane
from cython.cimports.freedirect.pixels.scaling.filters import map_to_viewport, scale_to_viewport
from cython.cimports.libc.string import memcmp


def take_snapshot(snapshot: ptr[Snapshot], output: ptr[OutputWindow], has_overlays: BOOL) -> BOOL:
    """Copy the pixels that may have changed, and return whether there is anything to show."""
    full_rect: RECT = RECT(0, 0, snapshot.raw.plane.width, snapshot.raw.plane.height)
    on_screen: RECT = intersect_rects(
        full_rect, offset_rect(c.primary.bounds, -output.rect.left, -output.rect.top)
    )
    maybe_changed: RECT = intersect_rects(
        on_screen,
        full_rect if snapshot.is_undrawn or may_have_unreported_writes() else output.dirty,
    )
    snapshot.changed = RECT(0, 0, 0, 0)
    if not is_empty(maybe_changed):
        copy: Plane = sub_plane(snapshot.raw.plane, maybe_changed)
        primary: Plane = sub_plane(
            c.primary.image.plane, offset_rect(maybe_changed, output.rect.left, output.rect.top)
        )
        snapshot.changed = offset_rect(
            copy_and_compare(addr(copy), addr(primary)), maybe_changed.left, maybe_changed.top
        )
    # Pixels that were drawn again unchanged are presented too: GDI may have painted over them.
    snapshot.present_rect = intersect_rects(on_screen, output.dirty)
    if not snapshot.is_undrawn:
        snapshot.present_rect = union_rects(snapshot.present_rect, snapshot.changed)
    output.ever_drawn = union_rects(output.ever_drawn, snapshot.present_rect)
    output.dirty = RECT(0, 0, 0, 0)
    snapshot.rect = output.rect

    if has_overlays or snapshot.has_overlays:
        snapshot.changed = union_rects(snapshot.changed, snapshot.present_rect)
    snapshot.has_overlays = has_overlays
    if (
        snapshot.is_undrawn
        or snapshot.raw.format.id != c.primary.image.format.id
        or memcmp(addr(snapshot.colours), addr(c.screen_colours), sizeof(snapshot.colours))
    ):
        snapshot.colours = c.screen_colours
        snapshot.raw.format = c.primary.image.format
        snapshot.raw.format.palette = snapshot.colours.palette
        snapshot.changed = full_rect
    if snapshot.has_editors and not is_empty(snapshot.present_rect):
        snapshot.changed = full_rect
    if snapshot.high_res.pixels:
        _copy_high_res(snapshot)
    return snapshot.is_undrawn or not is_empty(snapshot.present_rect)


def draw_snapshot(
    snapshot: ptr[Snapshot], overlays: ptr[OverlayImage], count: int, present_rect: ptr[RECT]
) -> void:
    """Draw the changes on the window surface, and set `present_rect` to the part to present."""
    snapshot.is_undrawn = False
    present_rect[0] = map_to_viewport(
        snapshot.viewport, addr(snapshot.raw.plane), snapshot.present_rect
    )
    changed: RECT = snapshot.changed
    if is_empty(changed):
        return
    is_scaled: bint = snapshot.converted.pixels != NULL
    frame: Image = as_argb(
        snapshot.converted if is_scaled else sub_plane(snapshot.target, snapshot.viewport)
    )
    effects: Effects = no_effects()
    effects.gamma = snapshot.colours.gamma if snapshot.colours.has_gamma else NULL
    blit_clipped(changed, frame, changed, snapshot.raw, changed, effects)

    for index in range(count):
        _draw_overlay(snapshot, addr(frame), addr(overlays[index]), overlays[index].effects.rop)

    if snapshot.has_editors:
        c.run_frame_editors(addr(frame.plane))
    if snapshot.high_res.pixels:
        present_rect[0] = union_rects(present_rect[0], _draw_high_res(snapshot, overlays, count))
    elif is_scaled:
        redrawn: RECT = scale_to_viewport(
            addr(snapshot.target),
            snapshot.viewport,
            addr(snapshot.converted),
            changed,
            snapshot.filter,
        )
        present_rect[0] = union_rects(present_rect[0], redrawn)


def draw_overlay_alone(target: ptr[Plane], overlay: ptr[OverlayImage]) -> void:
    """Fill the plane with the overlay. Pixels that match its colour key become transparent."""
    full_rect: RECT = RECT(0, 0, target.width, target.height)
    fill_plane(target, 0)
    blit_clipped(
        full_rect,
        as_argb(target[0]),
        full_rect,
        overlay.image,
        overlay.source_rect,
        overlay.effects,
    )


def _draw_overlay(
    snapshot: ptr[Snapshot], target: ptr[Image], overlay: ptr[OverlayImage], rop: int
) -> void:
    rect: RECT = offset_rect(overlay.rect, -snapshot.rect.left, -snapshot.rect.top)
    effects: Effects = overlay.effects
    effects.dest_key_image, effects.rop = addr(snapshot.raw), rop
    blit_clipped(snapshot.changed, target[0], rect, overlay.image, overlay.source_rect, effects)


def _copy_high_res(snapshot: ptr[Snapshot]) -> void:
    """Copy the high-resolution rows in which the game has drawn, and mark their stale pixels.

    One more row is included, since a pixel that differs also marks the row above it.
    """
    drawn: RECT = union_rects(snapshot.changed, snapshot.present_rect)
    if is_empty(drawn):
        return
    stale_mask: Plane = snapshot.stale_mask
    rows: RECT = RECT(0, max(drawn.top - 1, 0), stale_mask.width, drawn.bottom)
    snapshot.changed = rows
    _copy_rect(
        snapshot.high_res,
        c.high_res.colours,
        scale_rect(rows, snapshot.high_res.width // stale_mask.width),
    )
    rows.bottom = min(rows.bottom + 1, stale_mask.height)
    _copy_rect(stale_mask, c.high_res.stale_mask, rows)
    mark_differences(
        sub_plane(stale_mask, rows),
        sub_plane(snapshot.raw.plane, rows),
        sub_plane(c.high_res.low_res, rows),
    )


@inline
def _copy_rect(target: Plane, source: Plane, rect: RECT) -> void:
    target, source = sub_plane(target, rect), sub_plane(source, rect)
    copy_plane(addr(target), addr(source), no_colour_key())


def _draw_high_res(snapshot: ptr[Snapshot], overlays: ptr[OverlayImage], count: int) -> RECT:
    """Draw the high-resolution frame, but ordinary pixels where it is stale or overlaid."""
    # Mark the overlaid pixels as stale too. The mask's format ID is negative, unlike a surface's.
    mask_image: Image = Image(
        snapshot.stale_mask, Format(-4, c.KIND_RGB, 8, 0, 0, 0, 0, 0, NULL, NULL)
    )
    whiteness_rop: int = 0b1111
    for index in range(count):
        _draw_overlay(snapshot, addr(mask_image), addr(overlays[index]), whiteness_rop)
    high_res: Image = as_argb(snapshot.high_res)
    changed: RECT = scale_rect(snapshot.changed, high_res.plane.width // mask_image.plane.width)
    for y in range(changed.top, changed.bottom if snapshot.colours.has_gamma else 0):
        row = row_of(addr(high_res.plane), y)
        decode_row(
            row,
            cast(ptr[c.BYTE], row),
            high_res.plane.width,
            addr(high_res.format),
            NULL,
            snapshot.colours.gamma,
        )
    for y in range(snapshot.changed.top, snapshot.changed.bottom):
        span: RECT = find_marked_span(addr(mask_image.plane), y)
        upscale_marked(
            addr(high_res.plane), addr(mask_image.plane), span, row_of(addr(snapshot.converted), y)
        )
    viewport_plane: Plane = sub_plane(snapshot.target, snapshot.viewport)
    is_same_size: bint = (
        viewport_plane.width == high_res.plane.width
        and viewport_plane.height == high_res.plane.height
    )
    scaling_filter: int = c.FILTER_NEAREST if is_same_size else c.FILTER_SHARP
    return scale_to_viewport(
        addr(snapshot.target), snapshot.viewport, addr(high_res.plane), changed, scaling_filter
    )
