"""The presenter's two steps for a pane: copy it under the lock, then convert it at leisure."""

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
    snapshot: cython.pointer[Snapshot], pane: cython.pointer[Pane], layered: BOOL
) -> BOOL:
    """Copy what may have changed, and say whether there is anything to show."""
    whole: RECT = RECT(0, 0, snapshot.shadow.plane.width, snapshot.shadow.plane.height)
    exists: RECT = common(whole, moved(screen.reach, -pane.area.left, -pane.area.top))
    suspect: RECT = common(exists, whole if screen.watched or snapshot.fresh else pane.dirty)
    snapshot.changed = RECT(0, 0, 0, 0)
    if not is_empty(suspect):
        shadow: Plane = part(snapshot.shadow.plane, suspect)
        original: Plane = part(screen.picture.plane, moved(suspect, pane.area.left, pane.area.top))
        snapshot.changed = moved(
            update(cython.address(shadow), cython.address(original)), suspect.left, suspect.top
        )
    # Pixels that were drawn again unchanged still go out: GDI may have painted over them.
    snapshot.shown = common(exists, pane.dirty)
    if not snapshot.fresh:
        snapshot.shown = around(snapshot.shown, snapshot.changed)
    pane.drawn = around(pane.drawn, snapshot.shown)
    pane.dirty = RECT(0, 0, 0, 0)
    snapshot.area = pane.area

    if layered or snapshot.layered:
        snapshot.changed = around(snapshot.changed, snapshot.shown)
    snapshot.layered = layered
    if (
        snapshot.fresh
        or snapshot.shadow.format.id != screen.picture.format.id
        or memcmp(
            cython.address(snapshot.colours),
            cython.address(screen.colours),
            cython.sizeof(screen.colours),
        )
    ):
        snapshot.colours = screen.colours
        snapshot.shadow.format = screen.picture.format
        snapshot.shadow.format.palette = snapshot.colours.palette
        snapshot.changed = whole
    if snapshot.retouched and not is_empty(snapshot.shown):
        snapshot.changed = whole
    if snapshot.fine.pixels:
        _take_detail(snapshot)
    return snapshot.fresh or not is_empty(snapshot.shown)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def snapshot_draw(
    snapshot: cython.pointer[Snapshot],
    layers: cython.pointer[Layer],
    count: cython.int,
    shown: cython.pointer[RECT],
) -> cython.void:
    """Bring the canvas up to date, and say which part of it must go to the window."""
    snapshot.fresh = False
    shown[0] = showing(snapshot.viewport, cython.address(snapshot.shadow.plane), snapshot.shown)
    changed: RECT = snapshot.changed
    if is_empty(changed):
        return
    scaled: cython.bint = snapshot.frame.pixels != cython.NULL
    frame: Image = as_argb(snapshot.frame if scaled else part(snapshot.canvas, snapshot.viewport))
    effects: Effects = no_effects()
    effects.tone = snapshot.colours.tone if snapshot.colours.toned else cython.NULL
    blit_within(changed, frame, changed, snapshot.shadow, changed, effects)

    for index in range(count):
        _draw_layer(
            snapshot,
            cython.address(frame),
            cython.address(layers[index]),
            layers[index].effects.rop,
        )

    if snapshot.retouched:
        c.frame_converted(cython.address(frame.plane))
    if snapshot.fine.pixels:
        shown[0] = around(shown[0], _draw_detail(snapshot, layers, count))
    elif scaled:
        redrawn: RECT = enlarge(
            cython.address(snapshot.canvas),
            snapshot.viewport,
            cython.address(snapshot.frame),
            changed,
            snapshot.filter,
        )
        shown[0] = around(shown[0], redrawn)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def draw_layer_alone(target: cython.pointer[Plane], layer: cython.pointer[Layer]) -> cython.void:
    """Fill the plane with the layer. The pixels that its colour key leaves out are transparent."""
    whole: RECT = RECT(0, 0, target.width, target.height)
    fill(target, 0)
    blit_within(whole, as_argb(target[0]), whole, layer.image, layer.taken, layer.effects)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _draw_layer(
    snapshot: cython.pointer[Snapshot],
    target: cython.pointer[Image],
    layer: cython.pointer[Layer],
    rop: cython.int,
) -> cython.void:
    area: RECT = moved(layer.area, -snapshot.area.left, -snapshot.area.top)
    effects: Effects = layer.effects
    effects.stencil, effects.rop = cython.address(snapshot.shadow), rop
    blit_within(snapshot.changed, target[0], area, layer.image, layer.taken, effects)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _take_detail(snapshot: cython.pointer[Snapshot]) -> cython.void:
    """Detail may have changed wherever the game has drawn, and a difference marks the row above."""
    drawn: RECT = around(snapshot.changed, snapshot.shown)
    if is_empty(drawn):
        return
    coarse: Plane = snapshot.coarse
    rows: RECT = RECT(0, max(drawn.top - 1, 0), coarse.width, drawn.bottom)
    snapshot.changed = rows
    _copy(snapshot.fine, screen.detail.colours, times(rows, snapshot.fine.width // coarse.width))
    rows.bottom = min(rows.bottom + 1, coarse.height)
    _copy(coarse, screen.detail.covered, rows)
    mark_differences(
        part(coarse, rows), part(snapshot.shadow.plane, rows), part(screen.detail.expected, rows)
    )


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _copy(target: Plane, source: Plane, area: RECT) -> cython.void:
    target, source = part(target, area), part(source, area)
    copy(cython.address(target), cython.address(source), no_key())


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _draw_detail(
    snapshot: cython.pointer[Snapshot], layers: cython.pointer[Layer], count: cython.int
) -> RECT:
    """The frame's pixels replace the fine ones where the game or a layer has drawn over them."""
    marks: Image = Image(
        snapshot.coarse, Format(-4, c.KIND_RGB, 8, 0, 0, 0, 0, 0, cython.NULL, cython.NULL)
    )
    all_ones: cython.int = 0b1111
    for index in range(count):
        _draw_layer(snapshot, cython.address(marks), cython.address(layers[index]), all_ones)
    fine: Image = as_argb(snapshot.fine)
    changed: RECT = times(snapshot.changed, fine.plane.width // marks.plane.width)
    for y in range(changed.top, changed.bottom if snapshot.colours.toned else 0):
        row = row_of(cython.address(fine.plane), y)
        decode(
            row,
            cython.cast(cython.pointer[c.BYTE], row),
            fine.plane.width,
            cython.address(fine.format),
            cython.NULL,
            snapshot.colours.tone,
        )
    for y in range(snapshot.changed.top, snapshot.changed.bottom):
        span: RECT = marked_in_row(cython.address(marks.plane), y)
        spread(
            cython.address(fine.plane),
            cython.address(marks.plane),
            span,
            row_of(cython.address(snapshot.frame), y),
        )
    port: Plane = part(snapshot.canvas, snapshot.viewport)
    exact: cython.bint = port.width == fine.plane.width and port.height == fine.plane.height
    scaler: cython.int = c.FILTER_NEAREST if exact else c.FILTER_SHARP
    return enlarge(
        cython.address(snapshot.canvas),
        snapshot.viewport,
        cython.address(fine.plane),
        changed,
        scaler,
    )
