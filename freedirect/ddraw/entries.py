"""This module gets and sets palette entries. Games fade and cycle them in every frame."""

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
    if flags or not entries or not _is_valid_range(self, first, count):
        return c.DDERR_INVALIDPARAMS
    memcpy(entries, _entry_address(self, first), count * self.entry_size)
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
    if flags or not entries or not _is_valid_range(self, first, count):
        return c.DDERR_INVALIDPARAMS
    # Copy the entries first, so that a fault on a bad pointer changes nothing.
    new_entries: DWORD[256]
    memcpy(new_entries, entries, count * self.entry_size)
    self.changes += memcmp(_entry_address(self, first), new_entries, count * self.entry_size) != 0
    changed: cython.int = 0
    for index in range(count if self.on_screen else 0):
        changed += (new_entries[index] ^ self.entries[first + index]) & 0xFFFFFF != 0
    memcpy(_entry_address(self, first), new_entries, count * self.entry_size)
    if self.reserves_black_and_white:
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
    """Make this palette the screen's palette."""
    memcpy(screen.colours.palette, palette.entries, cython.sizeof(palette.entries))
    # A windowed game uses PC_EXPLICIT entries to refer to the system palette by index.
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
def _is_valid_range(
    palette: cython.pointer[PaletteState], first: DWORD, count: DWORD
) -> cython.bint:
    return first < palette.length and count <= palette.length - first


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _entry_address(palette: cython.pointer[PaletteState], index: DWORD) -> cython.pointer[BYTE]:
    return cython.cast(cython.pointer[BYTE], palette.entries) + index * palette.entry_size
