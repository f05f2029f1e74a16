"""This module has the GDI objects that DirectDraw needs: a screen DC and the system palette."""

from __future__ import annotations

from _core import ffi, lib

from freedirect.api.win32 import WIN32

screen_dc: int = lib.GetDC(0)  # given to the game; valid while the importing thread lives


def system_palette() -> list[int]:
    """Return an 8-bit desktop's default palette: ten static colours at each end, and black."""
    entries = ffi.new("DWORD[20]")
    lib.GetPaletteEntries(lib.GetStockObject(WIN32.DEFAULT_PALETTE), 0, 20, entries)
    return [*entries[0:10], *[0] * 236, *entries[10:20]]
