"""These hooks emulate GDI's palettes when the game sees an 8-bit display.

A palette that DirectDraw has set on the primary surface takes precedence.
"""

from __future__ import annotations

from _core import ffi, lib

from freedirect.api.win32 import OBJ, PC, WIN32
from freedirect.desktop.lock import Locked

_RGB_MASK = 0xFFFFFF
# Windows reserves this many static colours at each end of the system palette.
_STATIC_COLOURS = {WIN32.SYSPAL_STATIC: 10, WIN32.SYSPAL_NOSTATIC: 1, WIN32.SYSPAL_NOSTATIC256: 0}

_palette_use = WIN32.SYSPAL_STATIC
_realized_palette = 0


def hook_realize_palette(dc: int) -> int:
    global _realized_palette
    result: int = lib.RealizePalette(dc)
    palette = lib.GetCurrentObject(dc, OBJ.PAL)
    if not lib.WindowFromDC(dc) or palette == lib.GetStockObject(WIN32.DEFAULT_PALETTE):
        return result
    _realized_palette = palette
    changed = _realize(palette)
    return changed if lib.virtual_mode.bits == 8 else result


def hook_animate_palette(palette: int, first: int, count: int, entries: int) -> int:
    result: int = lib.AnimatePalette(palette, first, count, entries)
    if result and palette == _realized_palette:
        _realize(palette)
    return result


def hook_get_system_palette_use(dc: int) -> int:
    return _palette_use if lib.virtual_mode.bits == 8 else int(lib.GetSystemPaletteUse(dc))


def hook_set_system_palette_use(dc: int, use: int) -> int:
    global _palette_use
    old_use = hook_get_system_palette_use(dc)
    if use not in _STATIC_COLOURS:
        return 0
    _palette_use = use
    return old_use


def _realize(palette: int) -> int:
    """Load a logical palette into the system palette. Return how many colours have changed."""
    entries = ffi.new("DWORD[256]")
    count = lib.GetPaletteEntries(palette, 0, 256, entries)
    with Locked():
        if lib.palettes.has_directdraw_palette:
            return 0
        before = list(lib.screen_colours.palette)
        after = _map_to_system_palette(ffi.unpack(entries, count), before)
        changed = sum(old != new for old, new in zip(before, after, strict=True))
        if changed:
            lib.screen_colours.palette = after
            lib.mark_all_dirty()
            lib.note_palette_change(changed)
    return changed


def _map_to_system_palette(entries: list[int], before: list[int]) -> list[int]:
    """Return the new system palette. A colour that is not yet in it takes the next free entry."""
    static_count = _STATIC_COLOURS[_palette_use]
    defaults = list(lib.palettes.system)
    low_static, high_static = defaults[:static_count], defaults[256 - static_count :]
    present = {*low_static, *high_static}
    added: list[int] = []
    for entry in entries:
        colour, flags = entry & _RGB_MASK, entry >> 24
        if flags & PC.EXPLICIT:
            continue
        if flags & (PC.RESERVED | PC.NOCOLLAPSE) or colour not in present:
            added.append(colour)
        if not flags & PC.RESERVED:
            present.add(colour)
    middle = [*added, *before[static_count + len(added) :]][: 256 - 2 * static_count]
    return [*low_static, *middle, *high_static]
