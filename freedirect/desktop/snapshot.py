"""The presenter's two steps for a pane: copy it under the lock, then convert it at leisure."""

import cython
from cython.cimports import table as c
from cython.cimports.freedirect.pixels.blit import Clip, blit
from cython.cimports.freedirect.pixels.filters import enlarge, showing
from cython.cimports.freedirect.pixels.plane import no_effects, part
from cython.cimports.freedirect.pixels.rect import around, common, is_empty, moved
from cython.cimports.freedirect.pixels.rows import update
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
        copy: Plane = part(snapshot.shadow.plane, suspect)
        original: Plane = part(screen.picture.plane, moved(suspect, pane.area.left, pane.area.top))
        snapshot.changed = moved(
            update(cython.address(copy), cython.address(original)), suspect.left, suspect.top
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
    argb: Format = Format(
        -2, c.KIND_RGB, 32, 0xFF0000, 0xFF00, 0xFF, 0xFF000000, 0, cython.NULL, cython.NULL
    )
    scaled: cython.bint = snapshot.frame.pixels != cython.NULL
    frame: Image = Image(
        snapshot.frame if scaled else part(snapshot.canvas, snapshot.viewport), argb
    )
    clip: Clip = Clip(changed, cython.address(changed), 1)
    effects: Effects = no_effects()
    effects.tone = snapshot.colours.tone if snapshot.colours.toned else cython.NULL
    blit(
        cython.address(frame),
        changed,
        cython.address(clip),
        cython.address(snapshot.shadow),
        changed,
        cython.address(effects),
    )

    for index in range(count):
        layer: cython.pointer[Layer] = cython.address(layers[index])
        area: RECT = moved(layer.area, -snapshot.area.left, -snapshot.area.top)
        layer.effects.stencil = cython.address(snapshot.shadow)
        blit(
            cython.address(frame),
            area,
            cython.address(clip),
            cython.address(layer.image),
            layer.taken,
            cython.address(layer.effects),
        )

    if scaled:
        redrawn: RECT = enlarge(
            cython.address(snapshot.canvas),
            snapshot.viewport,
            cython.address(snapshot.frame),
            changed,
            snapshot.filter,
        )
        shown[0] = around(shown[0], redrawn)
