"""The short way for most blits: a tile, sprite or fill that is right, and that nobody need hear of.

Whatever it declines goes to `blitting`, which alone knows the errors.
"""

import cython
from cython.cimports import table as c
from cython.cimports.freedirect.ddraw.access import is_engaged
from cython.cimports.freedirect.ddraw.blitting import TIMING, blt, blt_fast
from cython.cimports.freedirect.ddraw.effects import surface_key
from cython.cimports.freedirect.pixels.blit import can_move, overlap
from cython.cimports.freedirect.pixels.plane import no_key, part
from cython.cimports.freedirect.pixels.rect import contains, is_empty, same_size
from cython.cimports.freedirect.pixels.rows import copy, fill
from cython.cimports.table import DDBLTFX, DWORD, HRESULT, RECT, Key, Plane, SurfaceState


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def surface_blt_fast(
    self: cython.pointer[SurfaceState],
    x: DWORD,
    y: DWORD,
    source: cython.pointer[SurfaceState],
    source_area: cython.pointer[RECT],
    flags: DWORD,
) -> HRESULT:
    c.screen.blits += 1
    if source and not flags & c.DDBLTFAST_DESTCOLORKEY:
        taken: cython.pointer[RECT] = source_area if source_area else cython.address(source.reach)
        if _copies(self, x, y, source, taken, flags & c.DDBLTFAST_SRCCOLORKEY):
            return 0
    return blt_fast(self, x, y, source, source_area, flags)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def surface_blt(
    self: cython.pointer[SurfaceState],
    target_area: cython.pointer[RECT],
    source: cython.pointer[SurfaceState],
    source_area: cython.pointer[RECT],
    flags: DWORD,
    extras: cython.pointer[DDBLTFX],
    version: cython.int,
) -> HRESULT:
    c.screen.blits += 1
    area: cython.pointer[RECT] = target_area if target_area else cython.address(self.reach)
    if not source:
        if flags & ~TIMING == c.DDBLT_COLORFILL and _fills(self, area[0], extras):
            return 0
    elif flags & ~TIMING == (
        c.DDBLT_KEYSRC & flags if source.desc.dwFlags & c.DDSD_CKSRCBLT else 0
    ):
        taken: cython.pointer[RECT] = source_area if source_area else cython.address(source.reach)
        if same_size(area[0], taken[0]) and _copies(
            self, area.left, area.top, source, taken, flags & c.DDBLT_KEYSRC
        ):
            return 0
    return blt(self, target_area, source, source_area, flags, extras, version)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _copies(
    self: cython.pointer[SurfaceState],
    x: DWORD,
    y: DWORD,
    source: cython.pointer[SurfaceState],
    given: cython.pointer[RECT],
    keyed: cython.bint,
) -> cython.bint:
    if (x | y) > c.CARD_LONGEST_SIDE:
        return False  # the far corner could wrap round, and seem to fit
    if not _is_private(self) or is_engaged(source) or source.visible or source.unseen:
        return False
    taken: RECT = given[0]
    if is_empty(taken) or not contains(source.reach, taken):
        return False
    origin: Plane = part(source.image.plane, taken)
    area: RECT = RECT(x, y, x + origin.width, y + origin.height)
    if not contains(self.reach, area):
        return False
    key: Key = surface_key(source, c.DDSD_CKSRCBLT) if keyed else no_key()
    if not can_move(cython.address(self.image), cython.address(source.image), key):
        return False
    to: Plane = part(self.image.plane, area)
    if overlap(cython.address(to), cython.address(origin)):
        return False
    self.changes += 1
    copy(cython.address(to), cython.address(origin), key)
    return True


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _fills(
    self: cython.pointer[SurfaceState], area: RECT, extras: cython.pointer[DDBLTFX]
) -> cython.bint:
    if not extras or extras.dwSize != cython.sizeof(DDBLTFX) or not _is_private(self):
        return False
    if is_empty(area) or not contains(self.reach, area):
        return False
    to: Plane = part(self.image.plane, area)
    if not to.depth or self.image.format.kind == c.KIND_DEPTH:
        return False
    self.changes += 1
    fill(cython.address(to), extras.dwFillColor)
    return True


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _is_private(self: cython.pointer[SurfaceState]) -> cython.bint:
    """All of it may be drawn on, and neither the screen nor a renderer has a share in it."""
    shown: cython.bint = self.visible or self.overlaid or self.sheet.covered.pixels != cython.NULL
    return not shown and not self.clipper and not is_engaged(self)
