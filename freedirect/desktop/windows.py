"""Questions about windows and the real desktop."""

from __future__ import annotations

from _core import ffi, lib

from freedirect.api.win32 import GWL, SM, WIN32, WS
from freedirect.desktop.lock import Unlocked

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


def frontmost() -> int:
    """The game's visible window that is nearest to the player, or zero."""
    window = 0
    while window := lib.FindWindowExW(0, window, 0, 0):
        if lib.IsWindowVisible(window) and belongs_to_game(window) and all(client_size(window)):
            return int(window)
    return 0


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


def create_device_window() -> int:
    """The window that DirectDraw makes for a game that asks it to."""
    name = ffi.new("char[]", b"DirectDrawDeviceWnd")
    procedure = lib.GetProcAddress(lib.GetModuleHandleA(b"user32"), b"DefWindowProcA")
    lib.RegisterClassA(ffi.new("WNDCLASSA *", {"lpfnWndProc": procedure, "lpszClassName": name}))
    with Unlocked():
        window: int = lib.CreateWindowExA(
            0, name, name, WS.POPUP, 0, 0, *desktop_size(), 0, 0, 0, 0
        )
    return window


def destroy(window: int) -> None:
    with Unlocked():
        lib.DestroyWindow(window)
