"""Lock, Unlock, IsLost and GetSurfaceDesc. Games call them for each sprite."""

import cython
from cython.cimports import table as c
from cython.cimports.freedirect.ddraw.lending import take_back
from cython.cimports.freedirect.desktop.limiter import frame_drawn_on, frame_locked, frame_unlocked
from cython.cimports.freedirect.desktop.movie import drop_movie_under
from cython.cimports.freedirect.desktop.screen import (
    screen_follow_windows,
    screen_refresh,
    screen_touch,
    screen_watch,
)
from cython.cimports.freedirect.pixels.rect import common, contains, is_empty
from cython.cimports.table import (
    BYTE,
    DDSURFACEDESC,
    DDSURFACEDESC2,
    DWORD,
    HRESULT,
    RECT,
    SurfaceState,
)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def surface_changed(
    surface: cython.pointer[SurfaceState], area: cython.pointer[RECT]
) -> cython.void:
    surface.changes += 1
    if surface.visible:
        screen_touch(area)
        frame_drawn_on()
        # A movie in a window of its own is one that the clipper may spare.
        if not is_empty(c.screen.movie.area) and not (surface.clipper and _is_movie_in_child()):
            drop_movie_under(area[0])
    elif surface.overlaid:
        screen_refresh()


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def surface_is_lost(self: cython.pointer[SurfaceState]) -> HRESULT:
    return c.DDERR_SURFACELOST if self.lost else 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def surface_get_surface_desc(
    self: cython.pointer[SurfaceState], desc: cython.pointer[DDSURFACEDESC], version: cython.int
) -> HRESULT:
    if not desc or desc.dwSize != c.card.versions[version].desc_size:
        return c.DDERR_INVALIDPARAMS
    _describe(self, desc, version)
    return 0


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def surface_lock(
    self: cython.pointer[SurfaceState],
    wanted: cython.pointer[RECT],
    desc: cython.pointer[DDSURFACEDESC],
    flags: DWORD,
    event: cython.p_void,
    version: cython.int,
) -> HRESULT:
    if not desc:
        return c.DDERR_INVALIDPARAMS
    sized: cython.bint = desc.dwSize in (
        cython.sizeof(DDSURFACEDESC),
        cython.sizeof(DDSURFACEDESC2),
    )
    if not sized and not self.unchecked_locks:
        return c.DDERR_INVALIDPARAMS
    area: RECT = wanted[0] if wanted else self.reach
    if wanted and not self.unchecked_locks and not _can_lock(self, area):
        desc.lpSurface = cython.NULL
        return c.DDERR_INVALIDPARAMS
    if self.lost:
        return c.DDERR_SURFACELOST
    if self.easel or self.lock_count == c.LOCKS_AT_ONCE:
        return c.DDERR_SURFACEBUSY
    for index in range(self.lock_count):
        if not is_empty(common(area, self.locks[index])):
            return c.DDERR_SURFACEBUSY

    if self.sheet.lent:
        take_back(self)
    if not flags & c.DDLOCK_READONLY:
        self.exposed = True
    _describe(self, desc, version)
    desc.lpSurface = _corner(self, area) if wanted else self.image.plane.pixels
    self.locks[self.lock_count] = area
    self.lock_count += 1
    if self.on_screen:
        screen_watch()
    if self.visible:
        screen_follow_windows()
        frame_locked()
    return 0


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def surface_unlock(
    self: cython.pointer[SurfaceState], which: cython.p_void, version: cython.int
) -> HRESULT:
    """`which` is the lock's pointer, or from version 4 its rectangle. Null or junk: the first."""
    if not self.lock_count:
        return c.DDERR_NOTLOCKED
    index: cython.int = self.lock_count - 1
    if index and which and version >= 4:
        which = _corner(self, cython.cast(cython.pointer[RECT], which)[0])
    while index and _corner(self, self.locks[index]) != which:
        index -= 1
    surface_changed(self, cython.address(self.locks[index]))
    area: RECT = self.locks[index]
    self.lock_count -= 1
    if index != self.lock_count:
        self.locks[index] = self.locks[self.lock_count]
    if self.visible:
        c.screen.locked = self.lock_count
        frame_unlocked(area)
    return 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _is_movie_in_child() -> cython.bint:
    return c.screen.movie.window != c.world.window and c.IsWindowVisible(c.screen.movie.window)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _describe(
    self: cython.pointer[SurfaceState], desc: cython.pointer[DDSURFACEDESC], version: cython.int
) -> cython.void:
    size: DWORD = desc.dwSize
    if size >= cython.sizeof(DDSURFACEDESC2):
        cython.cast(cython.pointer[DDSURFACEDESC2], desc)[0] = self.desc
    else:
        desc[0] = cython.cast(cython.pointer[DDSURFACEDESC], cython.address(self.desc))[0]
    desc.dwSize = size
    if version < 4 and self.image.format.kind == c.KIND_DEPTH:
        desc.dwFlags ^= c.DDSD_PIXELFORMAT | c.DDSD_ZBUFFERBITDEPTH
        desc.dwMipMapCount = desc.ddpfPixelFormat.dwRGBBitCount  # dwZBufferBitDepth's place


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _can_lock(self: cython.pointer[SurfaceState], area: RECT) -> cython.bint:
    if area.left > area.right or area.top > area.bottom or not contains(self.reach, area):
        return False
    # Video memory is locked in whole blocks, or pairs of pixels.
    kind: cython.int = self.image.format.kind
    across: cython.int = 3 if kind == c.KIND_BLOCKS else kind in (c.KIND_YUY2, c.KIND_UYVY)
    down: cython.int = 3 if kind == c.KIND_BLOCKS else 0
    right: cython.int = area.right if area.right < self.reach.right else 0
    bottom: cython.int = area.bottom if area.bottom < self.reach.bottom else 0
    split: cython.int = (area.left | right) & across | (area.top | bottom) & down
    return not (split and self.desc.ddsCaps.dwCaps & c.DDSCAPS_VIDEOMEMORY)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _corner(self: cython.pointer[SurfaceState], area: RECT) -> cython.pointer[BYTE]:
    bits: cython.int = self.image.format.bits
    if self.image.format.kind == c.KIND_BLOCKS:
        area.top, area.left, bits = area.top >> 2, area.left >> 2, 16 * bits
    return self.image.plane.pixels + area.top * self.image.plane.pitch + (area.left * bits >> 3)
