"""GDI's part in DirectDraw: regions, and the system palette."""

from __future__ import annotations

from _core import ffi, lib

from freedirect.api.win32 import WIN32
from freedirect.desktop.windows import Area, corners

screen_dc: int = lib.GetDC(0)  # for the game; it lasts only as long as the first thread does


def system_palette() -> list[int]:
    """What an 8-bit desktop starts with: Windows' ten colours at either end, and black between."""
    entries = ffi.new("DWORD[20]")
    lib.GetPaletteEntries(lib.GetStockObject(WIN32.DEFAULT_PALETTE), 0, 20, entries)
    return [*entries[0:10], *[0] * 236, *entries[10:20]]


class Region:
    """A GDI region, for the length of a `with` block."""

    def __init__(self, handle: int) -> None:
        self.handle = handle

    @classmethod
    def of_area(cls, area: Area) -> Region:
        return cls(lib.CreateRectRgn(*area))

    @classmethod
    def of_data(cls, data: bytes) -> Region:
        return cls(lib.ExtCreateRegion(ffi.NULL, len(data), data))

    @classmethod
    def of_window(cls, window: int) -> Region:
        """The visible part of a window's inside, on the game's screen."""
        if lib.role_of(window):
            visible = lib.visible_region(window)
            return cls(visible) if visible else cls.of_area(corners(lib.client_area(window)))
        region = cls.of_area((0, 0, 0, 0))
        dc = lib.GetDC(window)
        lib.GetRandomRgn(dc, region.handle, WIN32.SYSRGN)
        lib.ReleaseDC(window, dc)
        return region

    def __enter__(self) -> Region:
        return self

    def __exit__(self, *_: object) -> None:
        lib.DeleteObject(self.handle)

    def cut_to(self, area: Area) -> None:
        with Region.of_area(area) as other:
            lib.CombineRgn(self.handle, self.handle, other.handle, WIN32.RGN_AND)

    def data(self) -> bytes:
        """Its RGNDATA: a header, and rectangles that do not overlap."""
        size = lib.GetRegionData(self.handle, 0, ffi.NULL)
        buffer = ffi.new("char[]", size)
        lib.GetRegionData(self.handle, size, buffer)
        data: bytes = ffi.unpack(buffer, size)
        return data
