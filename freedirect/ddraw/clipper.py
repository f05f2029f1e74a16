"""This module implements the clipper, which has a clip list or takes one from a window."""

from __future__ import annotations

from _core import ffi, lib

from freedirect.api.ddraw.errors import DDERR
from freedirect.api.ddraw.interfaces import IDirectDrawClipper
from freedirect.com.objects import ComObject
from freedirect.ddraw.device.display import display
from freedirect.desktop.gdi.gdi_objects import Region
from freedirect.desktop.window import windows

TYPE_CHECKING = False
if TYPE_CHECKING:
    from _core import CData

    from freedirect.com.memory import Memory

MAX_CLIP_RECTS = 1 << 16
_HEADER_SIZE = ffi.sizeof("RGNDATAHEADER")
_RECT_SIZE = ffi.sizeof("RECT")


class Clipper(ComObject):
    interfaces = (IDirectDrawClipper,)
    embeds_header = True

    def __init__(self, flags: int | None = None) -> None:
        """Create a clipper. COM creates it without flags, and the game then calls Initialize."""
        super().__init__()
        if flags:
            raise DDERR.INVALIDPARAMS
        self._initialized = flags is not None
        self.state = ffi.new("ClipperState *")
        self._clip_list: bytes | None = None
        self._last_reported: bytes | None = None

    def dispose(self) -> None:
        while attachment := self.state.surfaces.next:
            lib.attach_clipper(ffi.cast("SurfaceState *", attachment.surface), ffi.NULL)

    def initialize(self) -> None:
        if self._initialized:
            raise DDERR.ALREADYINITIALIZED
        self._initialized = True

    def set_hwnd(self, flags: int, window: int) -> None:
        if flags or (window and not windows.exists(window)):
            raise DDERR.INVALIDPARAMS
        self.state.window = window
        if any(primary.state.clipper == self.state for primary in display.primaries):
            display.update_windows()

    def get_clip_list(self, rect: CData | None, region: Memory | None, size: Memory) -> None:
        capacity = size.read_dword()
        data = self._region_data(rect)
        size.write_dword(len(data))
        if region:
            if capacity < len(data):
                raise DDERR.REGIONTOOSMALL
            region.write(data)
            self._last_reported = self._region_data(None)

    def set_clip_list(self, region: Memory | None, flags: int) -> None:
        if flags:
            raise DDERR.INVALIDPARAMS
        if self.state.window:
            raise DDERR.CLIPPERISUSINGHWND
        self._set_clip_data(_normalize_region(region) if region else None)

    def is_clip_list_changed(self) -> bool:
        return bool(self.state.window) and self._region_data(None) != self._last_reported

    def clip_to(self, rect: windows.Rect) -> None:
        """Set the clip list to one rectangle. In a replay, it stands in for the recorded window."""
        self._set_clip_data(bytes(_HEADER_SIZE) + ffi.buffer(ffi.new("RECT *", rect))[:])

    def _set_clip_data(self, data: bytes | None) -> None:
        self._clip_list = data
        self.state.rects = ffi.cast("RECT *", ffi.from_buffer(data) + _HEADER_SIZE if data else 0)
        self.state.count = (len(data) - _HEADER_SIZE) // _RECT_SIZE if data else 0

    def _region_data(self, rect: CData | None) -> bytes:
        if self.state.window:
            if not windows.exists(self.state.window):
                raise DDERR.GENERIC
            region = Region.from_window(self.state.window)
        elif self._clip_list:
            region = Region.from_data(self._clip_list)
        else:
            raise DDERR.NOCLIPLIST
        with region:
            if rect:
                region.intersect_with(windows.rect_to_tuple(rect))
            return region.data()


def _normalize_region(data: Memory) -> bytes:
    """Return the region as rectangles that do not overlap, so that no pixel is drawn twice."""
    header = ffi.from_buffer("RGNDATAHEADER *", data.read(_HEADER_SIZE))
    if header.dwSize != _HEADER_SIZE or header.nCount > MAX_CLIP_RECTS:
        raise DDERR.INVALIDCLIPLIST
    with Region.from_data(data.read(_HEADER_SIZE + header.nCount * _RECT_SIZE)) as region:
        if not region.handle:
            raise DDERR.INVALIDCLIPLIST
        return region.data()
