"""This module wraps the GDI objects that DirectDraw needs: regions and the system palette."""

from __future__ import annotations

from _core import ffi, lib

from freedirect.api.win32 import WIN32
from freedirect.desktop.window.windows import Rect, rect_to_tuple

screen_dc: int = lib.GetDC(0)  # given to the game; valid while the importing thread lives


def system_palette() -> list[int]:
    """Return an 8-bit desktop's default palette: ten static colours at each end, and black."""
    entries = ffi.new("DWORD[20]")
    lib.GetPaletteEntries(lib.GetStockObject(WIN32.DEFAULT_PALETTE), 0, 20, entries)
    return [*entries[0:10], *[0] * 236, *entries[10:20]]


class Region:
    """A GDI region, which is deleted at the end of a `with` block."""

    def __init__(self, handle: int) -> None:
        self.handle = handle

    @classmethod
    def from_rect(cls, rect: Rect) -> Region:
        return cls(lib.CreateRectRgn(*rect))

    @classmethod
    def from_data(cls, data: bytes) -> Region:
        return cls(lib.ExtCreateRegion(ffi.NULL, len(data), data))

    @classmethod
    def from_window(cls, window: int) -> Region:
        """Return the visible part of a window's client area, in the game's screen coordinates."""
        if lib.scaling_role(window):  # we scale this window
            visible = lib.visible_region(window)
            return (
                cls(visible)
                if visible
                else cls.from_rect(rect_to_tuple(lib.visible_client_rect(window)))
            )
        region = cls.from_rect((0, 0, 0, 0))
        dc = lib.GetDC(window)
        lib.GetRandomRgn(dc, region.handle, WIN32.SYSRGN)
        lib.ReleaseDC(window, dc)
        return region

    def __enter__(self) -> Region:
        return self

    def __exit__(self, *_: object) -> None:
        lib.DeleteObject(self.handle)

    def intersect_with(self, rect: Rect) -> None:
        with Region.from_rect(rect) as other:
            lib.CombineRgn(self.handle, self.handle, other.handle, WIN32.RGN_AND)

    def data(self) -> bytes:
        """Return the region's RGNDATA: a header, and rectangles that do not overlap."""
        size = lib.GetRegionData(self.handle, 0, ffi.NULL)
        buffer = ffi.new("char[]", size)
        lib.GetRegionData(self.handle, size, buffer)
        return ffi.unpack(buffer, size)
