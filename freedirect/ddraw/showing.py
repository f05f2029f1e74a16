"""Decides how finely Direct3D draws on a surface, and takes that detail along to the screen.

A pixel that 2D paints over loses its detail. Comparing finds most of them, but not those that get
the colour that they had, so blits say where they have been.
"""

import cython
from cython.cimports import table as c
from cython.cimports.freedirect.desktop.detail import cover_detail, fineness_for, show_detail
from cython.cimports.freedirect.desktop.screen import screen_touch
from cython.cimports.freedirect.pixels.blit import Clip
from cython.cimports.freedirect.pixels.marks import mark
from cython.cimports.freedirect.pixels.rect import common, is_empty, times
from cython.cimports.freedirect.raster import batch
from cython.cimports.libc.stdint import int64_t
from cython.cimports.libc.string import memchr
from cython.cimports.table import DWORD, RECT, Effects, Plane, SurfaceState, screen


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def choose_fineness(surface: cython.pointer[SurfaceState]) -> cython.void:
    plane: Plane = surface.image.plane
    stretch: cython.int = surface.stretch
    # Until a surface has been seen to go to the screen, its size is the only sign that it will.
    if not stretch and (surface.on_screen or _is_size_of_a_pane(plane)):
        stretch = 100
    unfit: cython.bint = (
        surface.visible
        or surface.desc.ddsCaps.dwCaps & c.DDSCAPS_TEXTURE
        or surface.image.format.kind != c.KIND_RGB
    )
    fine: cython.bint = screen.detail.wanted and not unfit
    surface.sheet.fineness = fineness_for(plane.width, plane.height, stretch) if fine else 1


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def cover_last_frame(surface: cython.pointer[SurfaceState]) -> cython.void:
    """A flip, a lock or a DC after a frame was shown is likely to begin the next one."""
    if surface.shown and surface.changes != surface.changes_shown:
        mark(surface.sheet.covered, surface.reach, True)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def note_flip(
    front: cython.pointer[SurfaceState], back: cython.pointer[SurfaceState]
) -> cython.void:
    """The memory of `back` is about to become that of `front`."""
    if not front.visible or not screen.detail.wanted:
        return
    fine: Plane = _take_detail(back)
    if fine.pixels:
        whole: RECT = RECT(0, 0, fine.width, fine.height)
        show_detail(back.reach, back.reach, fine, whole, back.image.plane)
        screen_touch(cython.address(back.reach))
    else:
        cover_detail(front.reach)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def follow_blit(
    target: cython.pointer[SurfaceState],
    area: RECT,
    clip: cython.pointer[Clip],
    source: cython.pointer[SurfaceState],
    taken: RECT,
    effects: cython.pointer[Effects],
) -> cython.void:
    """After its pixels are drawn, and before they count as a change."""
    target.changes_shown += 1
    keyed: cython.bint = effects.source_key.mask or effects.target_key.mask
    if keyed or effects.rop != c.ROP_COPY or not (target.visible or target.sheet.covered.pixels):
        return
    fine: Plane = Plane(cython.NULL, 0, 0, 0, 0)
    upright: cython.bint = not (effects.mirror_x or effects.mirror_y or effects.angle)
    was_drawn_on: cython.bint = source != cython.NULL and source.sheet.fineness != 0
    if target.visible and was_drawn_on and upright and target.image.format.kind == c.KIND_RGB:
        source.stretch = _stretch(area, taken)
        fine = _take_detail(source)
    for index in range(clip.count):
        piece: RECT = common(common(area, clip.bounds), clip.rects[index])
        if is_empty(piece):
            continue
        if fine.pixels:
            fineness: cython.int = fine.width // source.image.plane.width
            show_detail(area, piece, fine, times(taken, fineness), target.image.plane)
        elif target.visible:
            cover_detail(piece)
        else:
            mark(target.sheet.covered, piece, True)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _take_detail(surface: cython.pointer[SurfaceState]) -> Plane:
    """Null pixels if there is none left, as in a menu that is all 2D."""
    cover_last_frame(surface)
    covered: Plane = surface.sheet.covered
    if not covered.pixels or not memchr(covered.pixels, 0, covered.pitch * covered.height):
        return Plane(cython.NULL, 0, 0, 0, 0)
    surface.shown, surface.changes_shown = True, surface.changes
    game: DWORD = c.mask_floats()
    fine: Plane = batch.detail(cython.address(surface.sheet))
    c.restore_floats(game)
    return fine


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _stretch(area: RECT, taken: RECT) -> cython.int:
    width: int64_t = area.right - area.left
    height: int64_t = area.bottom - area.top
    percent = max(
        100 * width // (taken.right - taken.left), 100 * height // (taken.bottom - taken.top)
    )
    return min(percent, 100 * c.FINENESS_MOST)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _is_size_of_a_pane(plane: Plane) -> cython.bint:
    for index in range(screen.pane_count):
        area: RECT = screen.panes[index].area
        if area.right - area.left == plane.width and area.bottom - area.top == plane.height:
            return True
    return False
