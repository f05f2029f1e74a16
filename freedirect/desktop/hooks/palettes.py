"""GDI's palettes on an 8-bit screen. One that DirectDraw has set on the primary comes first."""

from __future__ import annotations

from _core import ffi, lib

from freedirect.api.win32 import OBJ, PC, WIN32
from freedirect.desktop.lock import Locked

_COLOUR = 0xFFFFFF
# How many colours Windows keeps for itself at either end.
_STATIC = {WIN32.SYSPAL_STATIC: 10, WIN32.SYSPAL_NOSTATIC: 1, WIN32.SYSPAL_NOSTATIC256: 0}

_screen = lib.screen
_use = WIN32.SYSPAL_STATIC
_realized = 0


def hook_realize_palette(dc: int) -> int:
    global _realized
    result: int = lib.RealizePalette(dc)
    palette = lib.GetCurrentObject(dc, OBJ.PAL)
    if not lib.WindowFromDC(dc) or palette == lib.GetStockObject(WIN32.DEFAULT_PALETTE):
        return result
    _realized = palette
    changed = _show(palette)
    return changed if lib.world.bits == 8 else result


def hook_animate_palette(palette: int, first: int, count: int, entries: int) -> int:
    result: int = lib.AnimatePalette(palette, first, count, entries)
    if result and palette == _realized:
        _show(palette)
    return result


def hook_get_system_palette_use(dc: int) -> int:
    return _use if lib.world.bits == 8 else int(lib.GetSystemPaletteUse(dc))


def hook_set_system_palette_use(dc: int, use: int) -> int:
    global _use
    before = hook_get_system_palette_use(dc)
    if use not in _STATIC:
        return 0
    _use = use
    return before


def _show(palette: int) -> int:
    """Returns how many of the screen's colours have changed."""
    entries = ffi.new("DWORD[256]")
    count = lib.GetPaletteEntries(palette, 0, 256, entries)
    with Locked():
        if _screen.has_palette:
            return 0
        before = list(_screen.colours.palette)
        after = _mapped(ffi.unpack(entries, count), before)
        changed = sum(old != new for old, new in zip(before, after, strict=True))
        if changed:
            _screen.colours.palette = after
            lib.screen_refresh()
            lib.palette_changed(changed)
    return changed


def _mapped(entries: list[int], before: list[int]) -> list[int]:
    """Each colour takes the next free place, unless the screen has it already."""
    kept = _STATIC[_use]
    own = list(_screen.system_palette)
    first, last = own[:kept], own[256 - kept :]
    present = {*first, *last}
    placed: list[int] = []
    for entry in entries:
        colour, flags = entry & _COLOUR, entry >> 24
        if flags & PC.EXPLICIT:
            continue
        if flags & (PC.RESERVED | PC.NOCOLLAPSE) or colour not in present:
            placed.append(colour)
        if not flags & PC.RESERVED:
            present.add(colour)
    middle = [*placed, *before[kept + len(placed) :]][: 256 - 2 * kept]
    return [*first, *middle, *last]
