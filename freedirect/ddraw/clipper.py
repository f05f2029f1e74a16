"""The DirectDraw clipper: a list of rectangles, or a window that supplies one."""

from __future__ import annotations

from _core import ffi

from freedirect.api.ddraw.errors import DDERR
from freedirect.api.ddraw.interfaces import IDirectDrawClipper
from freedirect.com.objects import ComObject
from freedirect.ddraw.display import display
from freedirect.desktop import windows
from freedirect.desktop.gdi import Region

TYPE_CHECKING = False
if TYPE_CHECKING:
    from _core import CData

    from freedirect.com.memory import Memory
    from freedirect.ddraw.surface import Surface

MOST_RECTANGLES = 1 << 16
_HEADER_SIZE = ffi.sizeof("RGNDATAHEADER")
_RECT_SIZE = ffi.sizeof("RECT")


class Clipper(ComObject):
    interfaces = (IDirectDrawClipper,)

    def __init__(self, flags: int | None = None) -> None:
        """COM makes one without flags, and the game then calls Initialize."""
        super().__init__()
        if flags:
            raise DDERR.INVALIDPARAMS
        self._initialized = flags is not None
        self.state = ffi.new("ClipperState *")
        self.users: set[Surface] = set()
        self._list: bytes | None = None
        self._last_reported: bytes | None = None

    def dispose(self) -> None:
        while self.users:
            self.users.pop().attach_clipper(None)

    def initialize(self) -> None:
        if self._initialized:
            raise DDERR.ALREADYINITIALIZED
        self._initialized = True

    def get_hwnd(self) -> int:
        window: int = self.state.window
        return window

    def set_hwnd(self, flags: int, window: int) -> None:
        if flags or (window and not windows.exists(window)):
            raise DDERR.INVALIDPARAMS
        self.state.window = window
        if self.users.intersection(display.primaries):
            display.update_windows()

    def get_clip_list(self, area: CData | None, region: Memory | None, size: Memory) -> None:
        room = size.read_dword()
        data = self._current(area)
        size.write_dword(len(data))
        if region:
            if room < len(data):
                raise DDERR.REGIONTOOSMALL
            region.write(data)
            self._last_reported = self._current(None)

    def set_clip_list(self, region: Memory | None, flags: int) -> None:
        if flags:
            raise DDERR.INVALIDPARAMS
        if self.state.window:
            raise DDERR.CLIPPERISUSINGHWND
        self._store(_tidied(region) if region else None)

    def is_clip_list_changed(self) -> bool:
        return bool(self.state.window) and self._current(None) != self._last_reported

    def clip_to(self, area: windows.Area) -> None:
        """In a replay, this stands for a window."""
        self._store(bytes(_HEADER_SIZE) + ffi.buffer(ffi.new("RECT *", area))[:])

    def _store(self, data: bytes | None) -> None:
        self._list = data
        self.state.rects = ffi.cast("RECT *", ffi.from_buffer(data) + _HEADER_SIZE if data else 0)
        self.state.count = (len(data) - _HEADER_SIZE) // _RECT_SIZE if data else 0

    def _current(self, area: CData | None) -> bytes:
        if self.state.window:
            if not windows.exists(self.state.window):
                raise DDERR.GENERIC
            region = Region.of_window(self.state.window)
        elif self._list:
            region = Region.of_data(self._list)
        else:
            raise DDERR.NOCLIPLIST
        with region:
            if area:
                region.cut_to(windows.corners(area))
            return region.data()


def _tidied(given: Memory) -> bytes:
    """The same region as rectangles that do not overlap, so that no pixel is drawn twice."""
    header = ffi.from_buffer("RGNDATAHEADER *", given.read(_HEADER_SIZE))
    if header.dwSize != _HEADER_SIZE or header.nCount > MOST_RECTANGLES:
        raise DDERR.INVALIDCLIPLIST
    with Region.of_data(given.read(_HEADER_SIZE + header.nCount * _RECT_SIZE)) as region:
        if not region.handle:
            raise DDERR.INVALIDCLIPLIST
        return region.data()
