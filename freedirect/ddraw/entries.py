"""A palette's entries. Games fade and cycle them in each frame, so this is compiled."""

import cython
from cython.cimports import table as c
from cython.cimports.freedirect.desktop.limiter import palette_changed
from cython.cimports.freedirect.desktop.screen import screen_refresh
from cython.cimports.libc.string import memcmp, memcpy
from cython.cimports.table import BYTE, DWORD, HRESULT, PaletteState, screen


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def palette_get_entries(
    self: cython.pointer[PaletteState],
    flags: DWORD,
    first: DWORD,
    count: DWORD,
    entries: cython.p_void,
) -> HRESULT:
    if flags or not entries or not _has(self, first, count):
        return c.DDERR_INVALIDPARAMS
    memcpy(entries, _entry(self, first), count * self.entry_size)
    return 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def palette_set_entries(
    self: cython.pointer[PaletteState],
    flags: DWORD,
    first: DWORD,
    count: DWORD,
    entries: cython.p_void,
) -> HRESULT:
    if flags or not entries or not _has(self, first, count):
        return c.DDERR_INVALIDPARAMS
    # Through a copy, so that a bad pointer changes nothing.
    given: DWORD[256]
    memcpy(given, entries, count * self.entry_size)
    self.changes += memcmp(_entry(self, first), given, count * self.entry_size) != 0
    changed: cython.int = 0
    for index in range(count if self.on_screen else 0):
        changed += (given[index] ^ self.entries[first + index]) & 0xFFFFFF != 0
    memcpy(_entry(self, first), given, count * self.entry_size)
    if self.fixed_ends:
        self.entries[0] &= ~0xFFFFFF
        self.entries[255] |= 0xFFFFFF
    if self.on_screen:
        palette_show(self)
        palette_changed(changed)
    return 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def palette_show(palette: cython.pointer[PaletteState]) -> cython.void:
    memcpy(screen.colours.palette, palette.entries, cython.sizeof(palette.entries))
    # A game in a window names Windows' own colours by their place in the palette.
    for index in range(0 if screen.exclusive else 256):
        entry: DWORD = palette.entries[index]
        if entry >> 24 & c.PC_EXPLICIT:
            screen.colours.palette[index] = screen.system_palette[entry & 0xFF]
    if screen.picture.plane.depth == 1:
        screen_refresh()


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _has(palette: cython.pointer[PaletteState], first: DWORD, count: DWORD) -> cython.bint:
    return first < palette.length and count <= palette.length - first


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _entry(palette: cython.pointer[PaletteState], index: DWORD) -> cython.pointer[BYTE]:
    return cython.cast(cython.pointer[BYTE], palette.entries) + index * palette.entry_size
