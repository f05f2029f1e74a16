"""This module gets and sets palette entries. Games fade and cycle colours in every frame."""

from cython import bint, cast, declare, inline, int, p_void, sizeof, void
from cython import pointer as ptr
from cython.cimports import c_api as c
from cython.cimports.c_api import BYTE, DWORD, HRESULT, PaletteState
from cython.cimports.freedirect.desktop.present.dirty_rects import mark_all_dirty
from cython.cimports.freedirect.desktop.timing.limiter import note_palette_change
from cython.cimports.libc.string import memcmp, memcpy


def palette_get_caps(self: ptr[PaletteState], caps: ptr[DWORD]) -> HRESULT:
    if not caps:
        return c.DDERR_INVALIDPARAMS
    caps[0] = self.flags | (c.DDPCAPS_PRIMARYSURFACE if self.on_screen else 0)
    return 0


def palette_get_entries(
    self: ptr[PaletteState], flags: DWORD, first: DWORD, count: DWORD, entries: p_void
) -> HRESULT:
    if flags or not entries or not _is_valid_range(self, first, count):
        return c.DDERR_INVALIDPARAMS
    memcpy(entries, _entry_address(self, first), count * self.entry_size)
    return 0


def palette_set_entries(
    self: ptr[PaletteState], flags: DWORD, first: DWORD, count: DWORD, entries: p_void
) -> HRESULT:
    if flags or not entries or not _is_valid_range(self, first, count):
        return c.DDERR_INVALIDPARAMS
    # Copy the entries first, so that a fault on a bad pointer changes nothing.
    new_entries = declare(DWORD[256])
    memcpy(new_entries, entries, count * self.entry_size)
    self.change_count += (
        memcmp(_entry_address(self, first), new_entries, count * self.entry_size) != 0
    )
    changed_count: int = 0
    for index in range(count if self.on_screen else 0):
        changed_count += (new_entries[index] ^ self.entries[first + index]) & 0xFFFFFF != 0
    memcpy(_entry_address(self, first), new_entries, count * self.entry_size)
    if self.reserves_black_and_white:
        self.entries[0] &= ~0xFFFFFF
        self.entries[255] |= 0xFFFFFF
    if self.on_screen:
        palette_show(self)
        note_palette_change(changed_count)
    return 0


def palette_show(palette: ptr[PaletteState]) -> void:
    """Make this palette the screen's palette."""
    memcpy(c.screen_colours.palette, palette.entries, sizeof(palette.entries))
    # A windowed game uses PC_EXPLICIT entries to refer to the system palette by index.
    for index in range(0 if c.primary.is_exclusive else 256):
        entry: DWORD = palette.entries[index]
        if entry >> 24 & c.PC_EXPLICIT:  # the top byte is peFlags
            c.screen_colours.palette[index] = c.palettes.system[entry & 0xFF]
    if c.primary.image.plane.bytes_per_pixel == 1:
        mark_all_dirty()


@inline
def _is_valid_range(palette: ptr[PaletteState], first: DWORD, count: DWORD) -> bint:
    return first < palette.length and count <= palette.length - first


@inline
def _entry_address(palette: ptr[PaletteState], index: DWORD) -> ptr[BYTE]:
    return cast(ptr[BYTE], palette.entries) + index * palette.entry_size
