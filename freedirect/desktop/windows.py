"""Questions about windows and the real desktop."""

from __future__ import annotations

from _core import ffi, lib

from freedirect.api.model import signed
from freedirect.api.win32 import GWL, RDW, SM, SWP, WIN32, WS
from freedirect.desktop.lock import Unlocked

TYPE_CHECKING = False
if TYPE_CHECKING:
    from _core import CData

Area = tuple[int, int, int, int]

_LONGEST_ANSWER = 5000  # milliseconds


def corners(rect: CData) -> Area:
    return rect.left, rect.top, rect.right, rect.bottom


def size_of(area: Area) -> tuple[int, int]:
    return area[2] - area[0], area[3] - area[1]


def moved(area: Area, x: int, y: int) -> Area:
    return area[0] + x, area[1] + y, area[2] + x, area[3] + y


def lies_in(inner: Area, outer: Area) -> bool:
    return (
        outer[0] <= inner[0] < inner[2] <= outer[2] and outer[1] <= inner[1] < inner[3] <= outer[3]
    )


def centred(size: tuple[int, int], around: Area) -> Area:
    width, height = size_of(around)
    return moved(
        (0, 0, *size), around[0] + (width - size[0]) // 2, around[1] + (height - size[1]) // 2
    )


def framed(area: Area, frame: Area, times: int = 1) -> Area:
    """`frame` is each side's thickness. Minus one times takes it off."""
    left, top, right, bottom = (times * side for side in frame)
    return area[0] - left, area[1] - top, area[2] + right, area[3] + bottom


def exists(window: int) -> bool:
    return bool(lib.IsWindow(window))


def is_child(window: int) -> bool:
    return bool(lib.GetWindowLongW(window, GWL.STYLE) & WS.CHILD)


def root_of(window: int) -> int:
    return int(lib.GetAncestor(window, WIN32.GA_ROOT))


def children(window: int) -> list[int]:
    found = [0]
    while child := lib.FindWindowExW(window, found[-1], 0, 0):
        found.append(child)
    return found[1:]


def class_of(window: int) -> str:
    name = ffi.new("wchar_t[]", 256)
    return str(ffi.unpack(name, lib.GetClassNameW(window, name, len(name))))


def area_of(window: int) -> Area:
    area = ffi.new("RECT *")
    lib.GetWindowRect(window, area)
    return corners(area)


def area_within(window: int, ancestor: int) -> Area:
    inside = lib.real_inside(ancestor)
    return moved(area_of(window), -inside.left, -inside.top)


def frame_for(window: int, style: int) -> Area:
    """How thick each side would be with this style."""
    area = ffi.new("RECT *")
    extra = lib.GetWindowLongW(window, GWL.EXSTYLE)
    lib.AdjustWindowRectEx(area, style, bool(lib.GetMenu(window)), extra)
    return -area.left, -area.top, area.right, area.bottom


def repaint(window: int) -> None:
    """When its thread next reads its messages."""
    lib.RedrawWindow(window, ffi.NULL, 0, RDW.INVALIDATE | RDW.ERASE | RDW.FRAME | RDW.ALLCHILDREN)


def belongs_to_game(window: int) -> bool:
    process = ffi.new("DWORD *")
    lib.GetWindowThreadProcessId(window, process)
    return bool(process[0] == lib.GetCurrentProcessId())


def of_game() -> list[int]:
    """Return the process's top-level windows, from the front to the back."""
    return [window for window in children(0) if belongs_to_game(window)]


def is_showing(window: int) -> bool:
    is_overlay = lib.GetWindowLongW(window, GWL.EXSTYLE) & WIN32.WS_EX_NOACTIVATE
    has_inside = all(client_size(window)) or lib.IsIconic(window)
    return bool(lib.IsWindowVisible(window) and has_inside and not is_overlay)


def frontmost() -> int:
    """The game's visible window that is nearest to the player, or zero."""
    return next((one for one in of_game() if is_showing(one) and not lib.IsIconic(one)), 0)


def send(window: int, message: int, wparam: int = 0, lparam: int = 0) -> int:
    """Send a message, and return 0 if the window's thread does not answer.

    Unlike SendMessage, this never lets a C++ exception of the game's into Python's frames.
    """
    result = ffi.new("LONG *")
    flags = WIN32.SMTO_ABORTIFHUNG
    lib.SendMessageTimeoutW(
        window, message, wparam & 0xFFFFFFFF, signed(lparam), flags, _LONGEST_ANSWER, result
    )
    return int(result[0])


def bring_onto_a_monitor(window: int) -> None:
    area = area_of(window)
    is_lost = not lib.MonitorFromRect(ffi.new("RECT *", area), WIN32.MONITOR_DEFAULTTONULL)
    if is_lost and not lib.IsIconic(window):
        left, top, _, _ = centred(size_of(area), (0, 0, *desktop_size()))
        flags = SWP.NOSIZE | SWP.NOZORDER | SWP.NOACTIVATE
        with Unlocked():
            lib.SetWindowPos(window, 0, max(left, 0), max(top, 0), 0, 0, flags)


def client_size(window: int) -> tuple[int, int]:
    area = ffi.new("RECT *")
    lib.GetClientRect(window, area)
    return area.right, area.bottom


def desktop_size() -> tuple[int, int]:
    return lib.GetSystemMetrics(SM.CXSCREEN), lib.GetSystemMetrics(SM.CYSCREEN)


def desktop_bits() -> int:
    return _desktop_capability(WIN32.BITSPIXEL)


def desktop_zoom() -> float:
    """How much larger than at 96 dots an inch the player wants things."""
    return _desktop_capability(WIN32.LOGPIXELSX) / WIN32.USER_DEFAULT_SCREEN_DPI


def _desktop_capability(index: int) -> int:
    dc = lib.GetDC(0)
    value: int = lib.GetDeviceCaps(dc, index)
    lib.ReleaseDC(0, dc)
    return value


def all_monitors() -> Area:
    left, top = lib.GetSystemMetrics(SM.XVIRTUALSCREEN), lib.GetSystemMetrics(SM.YVIRTUALSCREEN)
    width = lib.GetSystemMetrics(SM.CXVIRTUALSCREEN)
    return left, top, left + width, top + lib.GetSystemMetrics(SM.CYVIRTUALSCREEN)


def create_device_window() -> int:
    """The window that DirectDraw makes for a game that asks it to."""
    with Unlocked():
        return create_hidden(b"DirectDrawDeviceWnd", desktop_size())


def create_hidden(
    title: bytes, size: tuple[int, int], class_style: int = 0, extra_style: int = 0
) -> int:
    name = ffi.new("char[]", title)
    procedure = lib.GetProcAddress(lib.GetModuleHandleA(b"user32"), b"DefWindowProcA")
    kind = ffi.new("WNDCLASSA *", {"lpfnWndProc": procedure, "lpszClassName": name})
    kind.style = class_style
    lib.RegisterClassA(kind)
    window: int = lib.CreateWindowExA(extra_style, name, name, WS.POPUP, 0, 0, *size, 0, 0, 0, 0)
    return window


def destroy(window: int) -> None:
    with Unlocked():
        lib.DestroyWindow(window)
