"""The presenter's two steps for a pane: copy it under the lock, then convert it at leisure."""

import cython
from cython.cimports.freedirect.pixels.blit import Clip, blit
from cython.cimports.freedirect.pixels.plane import part
from cython.cimports.freedirect.pixels.rect import around, common, is_empty, moved
from cython.cimports.freedirect.pixels.show import expand, update
from cython.cimports.libc.string import memcmp
from cython.cimports.table import BOOL, RECT, Key, Pane, Plane, Snapshot, screen


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def snapshot_take(snapshot: cython.pointer[Snapshot], pane: cython.pointer[Pane]) -> BOOL:
    """Copy what may have changed, and say whether there is anything to show."""
    whole: RECT = RECT(0, 0, snapshot.shadow.width, snapshot.shadow.height)
    exists: RECT = common(whole, moved(screen.reach, -pane.area.left, -pane.area.top))
    suspect: RECT = common(exists, whole if screen.watched or snapshot.fresh else pane.dirty)
    snapshot.changed = RECT(0, 0, 0, 0)
    if not is_empty(suspect):
        copy: Plane = part(snapshot.shadow, suspect)
        original: Plane = part(screen.picture, moved(suspect, pane.area.left, pane.area.top))
        rows: RECT = update(cython.address(copy), cython.address(original))
        snapshot.changed = moved(rows, suspect.left, suspect.top)
    # Pixels that were drawn again unchanged still go out: GDI may have painted over them.
    snapshot.shown = common(exists, pane.dirty)
    if not snapshot.fresh:
        snapshot.shown = around(snapshot.shown, snapshot.changed)
    pane.drawn = around(pane.drawn, snapshot.shown)
    pane.dirty = RECT(0, 0, 0, 0)
    if snapshot.fresh or memcmp(
        cython.address(snapshot.colours),
        cython.address(screen.colours),
        cython.sizeof(screen.colours),
    ):
        snapshot.colours = screen.colours
        snapshot.changed = whole
    return snapshot.fresh or not is_empty(snapshot.shown)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def snapshot_draw(snapshot: cython.pointer[Snapshot], shown: cython.pointer[RECT]) -> cython.void:
    """Bring the canvas up to date, and say which part of it must go to the window."""
    snapshot.fresh = False
    shown[0] = _on_canvas(snapshot, snapshot.shown)
    if is_empty(snapshot.changed):
        return
    scaled: cython.bint = snapshot.frame.pixels != cython.NULL
    frame: Plane = snapshot.frame if scaled else part(snapshot.canvas, snapshot.viewport)
    source: Plane = part(snapshot.shadow, snapshot.changed)
    target: Plane = part(frame, snapshot.changed)
    expand(cython.address(target), cython.address(source), cython.address(snapshot.colours))
    if scaled:
        changed: RECT = _on_canvas(snapshot, snapshot.changed)
        clip: Clip = Clip(snapshot.viewport, cython.address(changed), 1)
        canvas: cython.pointer[Plane] = cython.address(snapshot.canvas)
        blit(canvas, snapshot.viewport, cython.address(clip), cython.address(frame), Key(0, 0))


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _on_canvas(snapshot: cython.pointer[Snapshot], area: RECT) -> RECT:
    port: RECT = snapshot.viewport
    width: cython.int = port.right - port.left
    height: cython.int = port.bottom - port.top
    return RECT(
        port.left + _first_showing(area.left, snapshot.shadow.width, width),
        port.top + _first_showing(area.top, snapshot.shadow.height, height),
        port.left + _first_showing(area.right, snapshot.shadow.width, width),
        port.top + _first_showing(area.bottom, snapshot.shadow.height, height),
    )


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _first_showing(position: cython.int, size: cython.int, scaled_size: cython.int) -> cython.int:
    """The first scaled pixel that shows the one at `position`, or a later one."""
    return (position * scaled_size + size - 1) // size
