"""This module chooses the game's monitor, and remembers the position of the game's window."""

from __future__ import annotations

import _thread
import os
import sys
import time

from _core import ffi, lib

from freedirect.api.win32 import WIN32
from freedirect.desktop.process import modules
from freedirect.desktop.window import windows
from freedirect.desktop.window.windows import Rect, rect_to_tuple
from freedirect.diagnostics import log
from freedirect.settings import settings
from freedirect.state.desktop import MONITORS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from _core import CData

_INI_PATH = os.path.join(sys.prefix, "places.ini")
_SECTION = "windows"
# Writes are this many seconds apart, because a window that is being dragged moves all the time.
_SAVE_DELAY = 0.3


class Monitor:
    def __init__(self, handle: int) -> None:
        self.handle = handle
        info = ffi.new("MONITORINFO *", {"cbSize": ffi.sizeof("MONITORINFO")})
        lib.GetMonitorInfoW(handle, info)
        self.rect, self.work_area = rect_to_tuple(info.rcMonitor), rect_to_tuple(info.rcWork)
        self.is_primary = bool(info.dwFlags & WIN32.MONITORINFOF_PRIMARY)

    @classmethod
    def from_window(cls, window: int) -> Monitor:
        return cls(lib.MonitorFromWindow(window, WIN32.MONITOR_DEFAULTTONEAREST))

    @classmethod
    def from_settings(cls) -> Monitor | None:
        """Return the monitor that the settings name, if there is one."""
        if not settings.monitor:
            return None
        handles: CData = ffi.new("HANDLE[]", 1 + MONITORS.MAX)  # the count, and then the monitors
        lib.EnumDisplayMonitors(0, ffi.NULL, lib.collect_monitor_address, handles)
        ordered = sorted(
            map(cls, handles[1 : 1 + handles[0]]), key=lambda m: (not m.is_primary, m.rect)
        )
        if settings.monitor <= len(ordered):
            return ordered[settings.monitor - 1]
        log.write(f"There is no monitor {settings.monitor}: the last is number {len(ordered)}.")
        return None

    def max_zoom_to_fit(self, size: tuple[int, int], borders: Rect) -> float:
        """Return the largest scale at which a client area of this size fits, with its borders."""
        width, height = windows.rect_size(self.work_area)
        left, top, right, bottom = borders
        return min((width - left - right) / size[0], (height - top - bottom) / size[1])


class SavedPosition:
    """This class keeps the window rectangle that the player last chose, between runs."""

    def __init__(self) -> None:
        text = ffi.new("wchar_t[]", 64)
        lib.GetPrivateProfileStringW(_SECTION, modules.program, "", text, len(text), _INI_PATH)
        self._rect: Rect | None = None
        self._is_dirty = False
        try:
            left, top, right, bottom = map(int, ffi.string(text).split())
        except ValueError:
            return
        if -0x8000 <= left < right < 0x8000 and -0x8000 <= top < bottom < 0x8000:
            self._rect = left, top, right, bottom

    def get(self, monitor: Monitor | None) -> Rect | None:
        """Return the saved rectangle, unless it is on no monitor, or not on the monitor given."""
        if not self._rect:
            return None
        handle = lib.MonitorFromRect(ffi.new("RECT *", self._rect), WIN32.MONITOR_DEFAULTTONULL)
        return self._rect if handle and (not monitor or monitor.handle == handle) else None

    def update(self, rect: Rect) -> None:
        if rect != self._rect:
            self._rect = rect
            if not self._is_dirty:
                self._is_dirty = True
                _thread.start_new_thread(self._save_soon, ())

    def save(self) -> None:
        if self._is_dirty and self._rect:
            self._is_dirty = False
            text = " ".join(map(str, self._rect))
            lib.WritePrivateProfileStringW(_SECTION, modules.program, text, _INI_PATH)

    def _save_soon(self) -> None:
        time.sleep(_SAVE_DELAY)
        self.save()
