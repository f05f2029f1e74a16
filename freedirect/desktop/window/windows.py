"""This module has helpers for rectangles, and wraps Win32's calls in the desktop's coordinates."""

from __future__ import annotations

from _core import ffi, lib

from freedirect.api.model import signed
from freedirect.api.win32 import GWL, RDW, SM, SWP, WIN32, WS
from freedirect.desktop.lock import Unlocked

TYPE_CHECKING = False
if TYPE_CHECKING:
    from _core import CData

Rect = tuple[int, int, int, int]

_SEND_TIMEOUT_MS = 5000


def rect_to_tuple(rect: CData) -> Rect:
    return rect.left, rect.top, rect.right, rect.bottom


def rect_size(rect: Rect) -> tuple[int, int]:
    return rect[2] - rect[0], rect[3] - rect[1]


def offset_rect(rect: Rect, x: int, y: int) -> Rect:
    return rect[0] + x, rect[1] + y, rect[2] + x, rect[3] + y


def rect_is_within(inner: Rect, outer: Rect) -> bool:
    return (
        outer[0] <= inner[0] < inner[2] <= outer[2] and outer[1] <= inner[1] < inner[3] <= outer[3]
    )


def centre_in(size: tuple[int, int], outer: Rect) -> Rect:
    width, height = rect_size(outer)
    return offset_rect(
        (0, 0, *size), outer[0] + (width - size[0]) // 2, outer[1] + (height - size[1]) // 2
    )


def add_frame(rect: Rect, frame: Rect, sign: int = 1) -> Rect:
    """Grow a rectangle by a window frame's thickness on each side. A `sign` of -1 shrinks it."""
    left, top, right, bottom = (sign * side for side in frame)
    return rect[0] - left, rect[1] - top, rect[2] + right, rect[3] + bottom


def exists(window: int) -> bool:
    return bool(lib.IsWindow(window))


def is_child(window: int) -> bool:
    return bool(lib.GetWindowLongW(window, GWL.STYLE) & WS.CHILD)


def root_window(window: int) -> int:
    return int(lib.GetAncestor(window, WIN32.GA_ROOT))


def children(window: int) -> list[int]:
    handles = [0]
    while child := lib.FindWindowExW(window, handles[-1], 0, 0):
        handles.append(child)
    return handles[1:]


def class_name(window: int) -> str:
    name = ffi.new("wchar_t[]", 256)
    return str(ffi.unpack(name, lib.GetClassNameW(window, name, len(name))))


def window_rect(window: int) -> Rect:
    rect = ffi.new("RECT *")
    lib.GetWindowRect(window, rect)
    return rect_to_tuple(rect)


def window_rect_relative_to(window: int, ancestor: int) -> Rect:
    client = lib.real_client_rect(ancestor)
    return offset_rect(window_rect(window), -client.left, -client.top)


def frame_thickness(window: int, style: int) -> Rect:
    """Return how thick each side of the window's frame would be with this style."""
    rect = ffi.new("RECT *")
    ex_style = lib.GetWindowLongW(window, GWL.EXSTYLE)
    lib.AdjustWindowRectEx(rect, style, bool(lib.GetMenu(window)), ex_style)
    return -rect.left, -rect.top, rect.right, rect.bottom


def repaint(window: int) -> None:
    """Invalidate the window and its children, which repaint when they next read messages."""
    lib.RedrawWindow(window, ffi.NULL, 0, RDW.INVALIDATE | RDW.ERASE | RDW.FRAME | RDW.ALLCHILDREN)


def belongs_to_game(window: int) -> bool:
    process = ffi.new("DWORD *")
    lib.GetWindowThreadProcessId(window, process)
    return bool(process[0] == lib.GetCurrentProcessId())


def top_level_windows() -> list[int]:
    """Return the process's top-level windows, from the front to the back."""
    return [window for window in children(0) if belongs_to_game(window)]


def is_showing(window: int) -> bool:
    is_overlay = lib.GetWindowLongW(window, GWL.EXSTYLE) & WIN32.WS_EX_NOACTIVATE
    has_client_area = all(client_size(window)) or lib.IsIconic(window)
    return bool(lib.IsWindowVisible(window) and has_client_area and not is_overlay)


def frontmost_window() -> int:
    """Return the game's frontmost visible window, or 0."""
    return next(
        (
            window
            for window in top_level_windows()
            if is_showing(window) and not lib.IsIconic(window)
        ),
        0,
    )


def send_message(window: int, message: int, wparam: int = 0, lparam: int = 0) -> int:
    """Send a message, and return 0 if the window's thread does not answer.

    Unlike SendMessage, this never lets a C++ exception of the game's into Python's frames.
    """
    result = ffi.new("LONG *")
    flags = WIN32.SMTO_ABORTIFHUNG
    lib.SendMessageTimeoutW(
        window, message, wparam & 0xFFFFFFFF, signed(lparam), flags, _SEND_TIMEOUT_MS, result
    )
    return int(result[0])


def move_onto_screen(window: int) -> None:
    rect = window_rect(window)
    is_off_screen = not lib.MonitorFromRect(ffi.new("RECT *", rect), WIN32.MONITOR_DEFAULTTONULL)
    if is_off_screen and not lib.IsIconic(window):
        left, top, _, _ = centre_in(rect_size(rect), (0, 0, *desktop_size()))
        flags = SWP.NOSIZE | SWP.NOZORDER | SWP.NOACTIVATE
        with Unlocked():
            lib.SetWindowPos(window, 0, max(left, 0), max(top, 0), 0, 0, flags)


def client_size(window: int) -> tuple[int, int]:
    rect = ffi.new("RECT *")
    lib.GetClientRect(window, rect)
    return rect.right, rect.bottom


def desktop_size() -> tuple[int, int]:
    return lib.GetSystemMetrics(SM.CXSCREEN), lib.GetSystemMetrics(SM.CYSCREEN)


def desktop_bits() -> int:
    return _desktop_capability(WIN32.BITSPIXEL)


def dpi_scale() -> float:
    """Return the desktop's DPI as a multiple of 96."""
    return _desktop_capability(WIN32.LOGPIXELSX) / WIN32.USER_DEFAULT_SCREEN_DPI


def _desktop_capability(index: int) -> int:
    dc = lib.GetDC(0)
    value: int = lib.GetDeviceCaps(dc, index)
    lib.ReleaseDC(0, dc)
    return value


def all_monitors_rect() -> Rect:
    left, top = lib.GetSystemMetrics(SM.XVIRTUALSCREEN), lib.GetSystemMetrics(SM.YVIRTUALSCREEN)
    width = lib.GetSystemMetrics(SM.CXVIRTUALSCREEN)
    return left, top, left + width, top + lib.GetSystemMetrics(SM.CYVIRTUALSCREEN)


def create_device_window() -> int:
    """Create the window that DirectDraw provides for DDSCL_CREATEDEVICEWINDOW."""
    with Unlocked():
        return create_hidden(b"DirectDrawDeviceWnd", desktop_size())


def create_hidden(
    title: bytes, size: tuple[int, int], class_style: int = 0, ex_style: int = 0
) -> int:
    name = ffi.new("char[]", title)
    procedure = lib.GetProcAddress(lib.GetModuleHandleA(b"user32"), b"DefWindowProcA")
    window_class = ffi.new("WNDCLASSA *", {"lpfnWndProc": procedure, "lpszClassName": name})
    window_class.style = class_style
    lib.RegisterClassA(window_class)
    return lib.CreateWindowExA(ex_style, name, name, WS.POPUP, 0, 0, *size, 0, 0, 0, 0)


def destroy(window: int) -> None:
    with Unlocked():
        lib.DestroyWindow(window)
