"""Questions about windows and the real desktop."""

from __future__ import annotations

from _core import ffi, lib

from freedirect.api.win32 import GWL, SM, WIN32, WS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from _core import CData

Area = tuple[int, int, int, int]


def corners(rect: CData) -> Area:
    return rect.left, rect.top, rect.right, rect.bottom


def exists(window: int) -> bool:
    return bool(lib.IsWindow(window))


def is_child(window: int) -> bool:
    return bool(lib.GetWindowLongW(window, GWL.STYLE) & WS.CHILD)


def belongs_to_game(window: int) -> bool:
    process = ffi.new("DWORD *")
    lib.GetWindowThreadProcessId(window, process)
    return bool(process[0] == lib.GetCurrentProcessId())


def active() -> int:
    window: int = lib.GetActiveWindow()
    return window


def client_size(window: int) -> tuple[int, int]:
    area = ffi.new("RECT *")
    lib.GetClientRect(window, area)
    return area.right, area.bottom


def desktop_size() -> tuple[int, int]:
    return lib.GetSystemMetrics(SM.CXSCREEN), lib.GetSystemMetrics(SM.CYSCREEN)


def desktop_bits() -> int:
    dc = lib.GetDC(0)
    bits: int = lib.GetDeviceCaps(dc, WIN32.BITSPIXEL)
    lib.ReleaseDC(0, dc)
    return bits


def all_monitors() -> Area:
    left, top = lib.GetSystemMetrics(SM.XVIRTUALSCREEN), lib.GetSystemMetrics(SM.YVIRTUALSCREEN)
    width = lib.GetSystemMetrics(SM.CXVIRTUALSCREEN)
    return left, top, left + width, top + lib.GetSystemMetrics(SM.CYVIRTUALSCREEN)
