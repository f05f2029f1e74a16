"""This module makes enlarged copies of the fonts that the game's controls use."""

from __future__ import annotations

from _core import ffi, lib

from freedirect.api.win32 import WIN32

# Bitmap fonts come in a few sizes only, so TrueType fonts replace them.
_SCALABLE_SUBSTITUTES = {
    **dict.fromkeys(("system", "ms sans serif", "small fonts", "helv"), "Tahoma"),
    **dict.fromkeys(("fixedsys", "courier", "terminal"), "Courier New"),
    "ms serif": "Times New Roman",
}

_cache: dict[bytes, int] = {}


def scale_font(font: int, zoom: float) -> int:
    """Return a copy of the font, `zoom` times as large. Copies are shared, and never deleted."""
    logfont = ffi.new("LOGFONTW *")
    font_or_default = font or lib.GetStockObject(WIN32.SYSTEM_FONT)
    if zoom == 1 or not lib.GetObjectW(font_or_default, ffi.sizeof("LOGFONTW"), logfont):
        return font
    # Round down, so that text which fitted before still fits.
    logfont.lfHeight = int((logfont.lfHeight or 16) * zoom)
    logfont.lfWidth = 0
    face = ffi.string(logfont.lfFaceName)
    logfont.lfFaceName = _SCALABLE_SUBSTITUTES.get(face.lower(), face)[:31].ljust(32, "\0")
    key = ffi.buffer(logfont)[:]
    if key not in _cache:
        _cache[key] = lib.CreateFontIndirectW(logfont)
    return _cache[key]
