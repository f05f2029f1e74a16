"""Larger copies of the fonts of the game's controls."""

from __future__ import annotations

from _core import ffi, lib

from freedirect.api.win32 import WIN32

# These are bitmaps, which come in a few sizes only.
_OUTLINE_FOR = {
    **dict.fromkeys(("system", "ms sans serif", "small fonts", "helv"), "Tahoma"),
    **dict.fromkeys(("fixedsys", "courier", "terminal"), "Courier New"),
    "ms serif": "Times New Roman",
}

_copies: dict[bytes, int] = {}


def scaled(font: int, zoom: float) -> int:
    """Copies are shared and kept: there is one for each size that a resized window has needed."""
    facts = ffi.new("LOGFONTW *")
    described = font or lib.GetStockObject(WIN32.SYSTEM_FONT)
    if zoom == 1 or not lib.GetObjectW(described, ffi.sizeof("LOGFONTW"), facts):
        return font
    # Rounded down, so that text which did fit still does.
    facts.lfHeight = int((facts.lfHeight or 16) * zoom)
    facts.lfWidth = 0
    face = ffi.string(facts.lfFaceName)
    facts.lfFaceName = _OUTLINE_FOR.get(face.lower(), face)[:31].ljust(32, "\0")
    key = ffi.buffer(facts)[:]
    if key not in _copies:
        _copies[key] = lib.CreateFontIndirectW(facts)
    return _copies[key]
