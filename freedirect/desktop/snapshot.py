"""This module copies an output window's pixels under the lock, and converts them outside it."""

import cython
from cython.cimports import table as c
from cython.cimports.freedirect.pixels.blit import blit_within
from cython.cimports.freedirect.pixels.colours import decode
from cython.cimports.freedirect.pixels.filters import enlarge, showing
from cython.cimports.freedirect.pixels.marks import mark_differences, marked_in_row, spread
from cython.cimports.freedirect.pixels.plane import as_argb, no_effects, no_key, part, row_of
from cython.cimports.freedirect.pixels.rect import around, common, is_empty, moved, times
from cython.cimports.freedirect.pixels.rows import copy, fill, update
from cython.cimports.libc.string import memcmp
from cython.cimports.table import (
    BOOL,
    RECT,
    Effects,
    Format,
    Image,
    Layer,
    Pane,
    Plane,
    Snapshot,
    screen,
)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def snapshot_take(
    snapshot: cython.pointer[Snapshot], output: cython.pointer[Pane], has_overlays: BOOL
) -> BOOL:
    """Copy the pixels that may have changed, and return whether there is anything to show."""
    full_rect: RECT = RECT(0, 0, snapshot.shadow.plane.width, snapshot.shadow.plane.height)
    on_screen: RECT = common(full_rect, moved(screen.reach, -output.area.left, -output.area.top))
    maybe_changed: RECT = common(
        on_screen, full_rect if screen.watched or snapshot.is_fresh else output.dirty
    )
    snapshot.changed = RECT(0, 0, 0, 0)
    if not is_empty(maybe_changed):
        shadow: Plane = part(snapshot.shadow.plane, maybe_changed)
        original: Plane = part(
            screen.picture.plane, moved(maybe_changed, output.area.left, output.area.top)
        )
        snapshot.changed = moved(
            update(cython.address(shadow), cython.address(original)),
            maybe_changed.left,
            maybe_changed.top,
        )
    # Pixels that were drawn again unchanged are presented too: GDI may have painted over them.
    snapshot.shown = common(on_screen, output.dirty)
    if not snapshot.is_fresh:
        snapshot.shown = around(snapshot.shown, snapshot.changed)
    output.drawn = around(output.drawn, snapshot.shown)
    output.dirty = RECT(0, 0, 0, 0)
    snapshot.area = output.area

    if has_overlays or snapshot.has_overlays:
        snapshot.changed = around(snapshot.changed, snapshot.shown)
    snapshot.has_overlays = has_overlays
    if (
        snapshot.is_fresh
        or snapshot.shadow.format.id != screen.picture.format.id
        or memcmp(
            cython.address(snapshot.colours),
            cython.address(screen.colours),
            cython.sizeof(snapshot.colours),
        )
    ):
        snapshot.colours = screen.colours
        snapshot.shadow.format = screen.picture.format
        snapshot.shadow.format.palette = snapshot.colours.palette
        snapshot.changed = full_rect
    if snapshot.is_edited and not is_empty(snapshot.shown):
        snapshot.changed = full_rect
    if snapshot.high_res.pixels:
        _copy_high_res(snapshot)
    return snapshot.is_fresh or not is_empty(snapshot.shown)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def snapshot_draw(
    snapshot: cython.pointer[Snapshot],
    overlays: cython.pointer[Layer],
    count: cython.int,
    present_rect: cython.pointer[RECT],
) -> cython.void:
    """Draw the changes on the window surface, and set `present_rect` to the part to present."""
    snapshot.is_fresh = False
    present_rect[0] = showing(
        snapshot.viewport, cython.address(snapshot.shadow.plane), snapshot.shown
    )
    changed: RECT = snapshot.changed
    if is_empty(changed):
        return
    is_scaled: cython.bint = snapshot.frame.pixels != cython.NULL
    frame: Image = as_argb(
        snapshot.frame if is_scaled else part(snapshot.target, snapshot.viewport)
    )
    effects: Effects = no_effects()
    effects.tone = snapshot.colours.gamma if snapshot.colours.has_gamma else cython.NULL
    blit_within(changed, frame, changed, snapshot.shadow, changed, effects)

    for index in range(count):
        _draw_overlay(
            snapshot,
            cython.address(frame),
            cython.address(overlays[index]),
            overlays[index].effects.rop,
        )

    if snapshot.is_edited:
        c.frame_converted(cython.address(frame.plane))
    if snapshot.high_res.pixels:
        present_rect[0] = around(present_rect[0], _draw_high_res(snapshot, overlays, count))
    elif is_scaled:
        redrawn: RECT = enlarge(
            cython.address(snapshot.target),
            snapshot.viewport,
            cython.address(snapshot.frame),
            changed,
            snapshot.filter,
        )
        present_rect[0] = around(present_rect[0], redrawn)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def draw_layer_alone(target: cython.pointer[Plane], overlay: cython.pointer[Layer]) -> cython.void:
    """Fill the plane with the overlay. Pixels that match its colour key become transparent."""
    full_rect: RECT = RECT(0, 0, target.width, target.height)
    fill(target, 0)
    blit_within(
        full_rect,
        as_argb(target[0]),
        full_rect,
        overlay.image,
        overlay.source_rect,
        overlay.effects,
    )


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _draw_overlay(
    snapshot: cython.pointer[Snapshot],
    target: cython.pointer[Image],
    overlay: cython.pointer[Layer],
    rop: cython.int,
) -> cython.void:
    rect: RECT = moved(overlay.area, -snapshot.area.left, -snapshot.area.top)
    effects: Effects = overlay.effects
    effects.stencil, effects.rop = cython.address(snapshot.shadow), rop
    blit_within(snapshot.changed, target[0], rect, overlay.image, overlay.source_rect, effects)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _copy_high_res(snapshot: cython.pointer[Snapshot]) -> cython.void:
    """Copy the high-resolution rows in which the game has drawn, and mark their stale pixels.

    One more row is included, since a pixel that differs also marks the row above it.
    """
    drawn: RECT = around(snapshot.changed, snapshot.shown)
    if is_empty(drawn):
        return
    stale_mask: Plane = snapshot.stale_mask
    rows: RECT = RECT(0, max(drawn.top - 1, 0), stale_mask.width, drawn.bottom)
    snapshot.changed = rows
    _copy_rect(
        snapshot.high_res,
        screen.detail.colours,
        times(rows, snapshot.high_res.width // stale_mask.width),
    )
    rows.bottom = min(rows.bottom + 1, stale_mask.height)
    _copy_rect(stale_mask, screen.detail.stale_mask, rows)
    mark_differences(
        part(stale_mask, rows), part(snapshot.shadow.plane, rows), part(screen.detail.low_res, rows)
    )


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _copy_rect(target: Plane, source: Plane, rect: RECT) -> cython.void:
    target, source = part(target, rect), part(source, rect)
    copy(cython.address(target), cython.address(source), no_key())


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _draw_high_res(
    snapshot: cython.pointer[Snapshot], overlays: cython.pointer[Layer], count: cython.int
) -> RECT:
    """Draw the high-resolution frame, but ordinary pixels where it is stale or overlaid."""
    mask_image: Image = Image(
        snapshot.stale_mask, Format(-4, c.KIND_RGB, 8, 0, 0, 0, 0, 0, cython.NULL, cython.NULL)
    )
    whiteness_rop: cython.int = 0b1111
    for index in range(count):
        _draw_overlay(
            snapshot, cython.address(mask_image), cython.address(overlays[index]), whiteness_rop
        )
    high_res: Image = as_argb(snapshot.high_res)
    changed: RECT = times(snapshot.changed, high_res.plane.width // mask_image.plane.width)
    for y in range(changed.top, changed.bottom if snapshot.colours.has_gamma else 0):
        row = row_of(cython.address(high_res.plane), y)
        decode(
            row,
            cython.cast(cython.pointer[c.BYTE], row),
            high_res.plane.width,
            cython.address(high_res.format),
            cython.NULL,
            snapshot.colours.gamma,
        )
    for y in range(snapshot.changed.top, snapshot.changed.bottom):
        span: RECT = marked_in_row(cython.address(mask_image.plane), y)
        spread(
            cython.address(high_res.plane),
            cython.address(mask_image.plane),
            span,
            row_of(cython.address(snapshot.frame), y),
        )
    viewport_plane: Plane = part(snapshot.target, snapshot.viewport)
    is_same_size: cython.bint = (
        viewport_plane.width == high_res.plane.width
        and viewport_plane.height == high_res.plane.height
    )
    scaling_filter: cython.int = c.FILTER_NEAREST if is_same_size else c.FILTER_SHARP
    return enlarge(
        cython.address(snapshot.target),
        snapshot.viewport,
        cython.address(high_res.plane),
        changed,
        scaling_filter,
    )
