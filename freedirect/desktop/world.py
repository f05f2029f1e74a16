"""Gives the game the display mode that it asks for, on a desktop that stays as it is."""

from __future__ import annotations

import os
import sys

from _core import ffi, lib

from freedirect.api.win32 import GWL, HWND, SWP, WIN32, WM, WS
from freedirect.desktop import windows
from freedirect.desktop.lock import Unlocked
from freedirect.settings import settings

# Period monitors showed these modes at 4:3, with pixels that were not square.
_TALL_PIXELS = {(320, 200), (640, 400)}
_FRAME = WS.CAPTION | WS.THICKFRAME
_PROCEDURE = b"freedirect.procedure"  # the window property in which window.py finds the game's
_MOST_MODULES = 1024

_world = lib.world


def set_mode(mode: tuple[int, int, int] | None) -> None:
    """Change the width, height and bits that the game is told of. None is the desktop's."""
    desktop = windows.desktop_size()
    _world.width, _world.height, _world.bits = mode or (*desktop, settings.desktop_depth)
    _world.replaced = bool(mode)
    _world.green_bits = 5 if settings.high_colour == 555 else 6
    _world.desktop = (0, 0, *desktop)
    _world.viewport = viewport((_world.width, _world.height), desktop)


def viewport(size: tuple[int, int], desktop: tuple[int, int]) -> windows.Area:
    """The largest area of the picture's shape, in the middle of the desktop."""
    across, down = (4, 3) if size in _TALL_PIXELS else size
    width = min(desktop[0], desktop[1] * across // down)
    height = min(desktop[1], desktop[0] * down // across)
    left, top = (desktop[0] - width) // 2, (desktop[1] - height) // 2
    return left, top, left + width, top + height


def intercept_imports() -> None:
    """Have the game, and the DLLs in its folder, ask us about the screen and the mouse."""
    modules = ffi.new("HANDLE[]", _MOST_MODULES)
    size = ffi.new("DWORD *")
    lib.K32EnumProcessModules(lib.GetCurrentProcess(), modules, ffi.sizeof(modules), size)
    runtime = os.path.normcase(sys.prefix)
    folder = os.path.join(os.path.dirname(runtime), "")
    system_folder = os.path.normcase(os.path.join(os.getenv("SYSTEMROOT", "C:\\Windows"), ""))
    name = ffi.new("wchar_t[]", 32768)
    for index in range(min(size[0] // 4, _MOST_MODULES)):
        length = lib.GetModuleFileNameW(modules[index], name, len(name))
        path = os.path.normcase(ffi.unpack(name, length))
        ours = os.path.dirname(path) == runtime or path == f"{folder}ddraw.dll"
        system = path.startswith(system_folder)
        if index == 0 or (path.startswith(folder) and not ours and not system):
            lib.install_hooks(modules[index])


class Fullscreen:
    """A window of the game's that covers the desktop, without a border."""

    def __init__(self, window: int) -> None:
        self.window = window
        if lib.IsWindowUnicode(window):
            self._get, self._set = lib.GetWindowLongW, lib.SetWindowLongW
            self._procedure = lib.window_procedure_wide_address
        else:
            self._get, self._set = lib.GetWindowLongA, lib.SetWindowLongA
            self._procedure = lib.window_procedure_ansi_address
        self._frame = self._get(window, GWL.STYLE) & _FRAME
        if not lib.GetPropA(window, _PROCEDURE):
            lib.SetPropA(window, _PROCEDURE, self._get(window, GWL.WNDPROC))
            self._set(window, GWL.WNDPROC, self._procedure)
        thread = lib.GetWindowThreadProcessId(window, ffi.NULL)
        self._hook = lib.SetWindowsHookExA(WIN32.WH_GETMESSAGE, lib.message_hook_address, 0, thread)
        _world.window = window

    def cover_desktop(self) -> None:
        size = _world.width | _world.height << 16
        bits = _world.bits or windows.desktop_bits()
        _world.window_area = (0, 0, _world.width, _world.height)
        with Unlocked():
            self._set(self.window, GWL.STYLE, self._get(self.window, GWL.STYLE) & ~_FRAME)
            flags = SWP.FRAMECHANGED | SWP.SHOWWINDOW | SWP.NOACTIVATE
            lib.SetWindowPos(self.window, HWND.TOPMOST, *windows.corners(_world.desktop), flags)
            lib.SetForegroundWindow(self.window)
            # The window's real size may be the same as before, but the game's has changed.
            lib.SendMessageW(self.window, WM.DISPLAYCHANGE, bits, size)
            lib.SendMessageW(self.window, WM.SIZE, 0, size)

    def leave(self) -> None:
        """The window gets its frame back, and stays where the game believes it to be."""
        _world.window = 0
        lib.UnhookWindowsHookEx(self._hook)
        if not windows.exists(self.window):
            return
        # If the game has put a procedure on top of ours, ours stays and passes messages on.
        if self._get(self.window, GWL.WNDPROC) == self._procedure:
            self._set(self.window, GWL.WNDPROC, lib.GetPropA(self.window, _PROCEDURE))
            lib.RemovePropA(self.window, _PROCEDURE)
        left, top, right, bottom = windows.corners(_world.window_area)
        with Unlocked():
            self._set(self.window, GWL.STYLE, self._get(self.window, GWL.STYLE) | self._frame)
            flags = SWP.FRAMECHANGED | SWP.NOACTIVATE
            lib.SetWindowPos(
                self.window, HWND.NOTOPMOST, left, top, right - left, bottom - top, flags
            )
