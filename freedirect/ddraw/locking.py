"""Lock and Unlock. Games call them for each sprite or pixel, so they never enter the interpreter."""

import cython
from cython.cimports import table as c
from cython.cimports.freedirect.desktop.screen import screen_follow_windows, screen_touch
from cython.cimports.freedirect.pixels.plane import part
from cython.cimports.freedirect.pixels.rect import common, contains, is_empty
from cython.cimports.libc.string import memcpy
from cython.cimports.table import (
    DDSURFACEDESC,
    DDSURFACEDESC2,
    DWORD,
    HRESULT,
    RECT,
    SurfaceState,
    screen,
)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def surface_lock(
    self: cython.pointer[SurfaceState],
    wanted: cython.pointer[RECT],
    desc: cython.pointer[DDSURFACEDESC],
    flags: DWORD,
    event: cython.p_void,
) -> HRESULT:
    if not desc:
        return c.DDERR_INVALIDPARAMS
    size: DWORD = desc.dwSize
    if size not in (cython.sizeof(DDSURFACEDESC), cython.sizeof(DDSURFACEDESC2)):
        return c.DDERR_INVALIDPARAMS
    area: RECT = wanted[0] if wanted else self.reach
    if area.left > area.right or area.top > area.bottom or not contains(self.reach, area):
        desc.lpSurface = cython.NULL
        return c.DDERR_INVALIDPARAMS
    if self.lost:
        return c.DDERR_SURFACELOST
    if self.has_dc or self.lock_count == c.LOCKS_AT_ONCE:
        return c.DDERR_SURFACEBUSY
    for index in range(self.lock_count):
        if not is_empty(common(area, self.locks[index])):
            return c.DDERR_SURFACEBUSY

    memcpy(desc, cython.address(self.desc), cython.sizeof(DDSURFACEDESC))
    if size == cython.sizeof(DDSURFACEDESC2):
        cython.cast(cython.pointer[DDSURFACEDESC2], desc)[0] = self.desc
    desc.dwSize = size
    desc.lpSurface = part(self.plane, area).pixels if wanted else self.plane.pixels
    self.locks[self.lock_count] = area
    self.lock_count += 1
    if self.on_screen and not screen.watched:
        # Games keep the pointer, and write through it without another call.
        screen.watched = True
        c.WakeConditionVariable(cython.address(screen.wake))
    if self.visible:
        screen_follow_windows()
    return 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def surface_unlock(self: cython.pointer[SurfaceState], pixels: cython.p_void) -> HRESULT:
    """End the lock that returned `pixels`. Games also pass null or junk: that ends the oldest."""
    if not self.lock_count:
        return c.DDERR_NOTLOCKED
    index: cython.int = self.lock_count - 1
    while index and part(self.plane, self.locks[index]).pixels != pixels:
        index -= 1
    if self.visible:
        screen_touch(cython.address(self.locks[index]))
    self.lock_count -= 1
    self.locks[index] = self.locks[self.lock_count]
    return 0
