"""Which monitor the game goes on, and where its window goes there."""

from __future__ import annotations

import _thread
import os
import sys
import time

from _core import ffi, lib

from freedirect.api.desktop import MONITORS
from freedirect.api.win32 import WIN32
from freedirect.desktop import modules, windows
from freedirect.desktop.windows import Area, corners
from freedirect.diagnostics import log
from freedirect.settings import settings

TYPE_CHECKING = False
if TYPE_CHECKING:
    from _core import CData

_PLACES = os.path.join(sys.prefix, "places.ini")
_SECTION = "windows"
# Seconds between writes, since a window that is being dragged has a new place all the time.
_SAVING_DELAY = 0.3


class Monitor:
    def __init__(self, handle: int) -> None:
        self.handle = handle
        facts = ffi.new("MONITORINFO *", {"cbSize": ffi.sizeof("MONITORINFO")})
        lib.GetMonitorInfoW(handle, facts)
        self.area, self.work_area = corners(facts.rcMonitor), corners(facts.rcWork)
        self.primary = bool(facts.dwFlags & WIN32.MONITORINFOF_PRIMARY)

    @classmethod
    def under(cls, window: int) -> Monitor:
        return cls(lib.MonitorFromWindow(window, WIN32.MONITOR_DEFAULTTONEAREST))

    @classmethod
    def chosen(cls) -> Monitor | None:
        """By the settings."""
        if not settings.monitor:
            return None
        found: CData = ffi.new("HANDLE[]", 1 + MONITORS.AT_ONCE)
        lib.EnumDisplayMonitors(0, ffi.NULL, lib.collect_monitor_address, found)
        ordered = sorted(map(cls, found[1 : 1 + found[0]]), key=lambda m: (not m.primary, m.area))
        if settings.monitor <= len(ordered):
            return ordered[settings.monitor - 1]
        log.write(f"There is no monitor {settings.monitor}: the last is number {len(ordered)}.")
        return None

    def largest_zoom(self, size: tuple[int, int], frame: Area) -> float:
        """At which an inside of this size still fits, with its frame."""
        width, height = windows.size_of(self.work_area)
        left, top, right, bottom = frame
        return min((width - left - right) / size[0], (height - top - bottom) / size[1])


class Place:
    """Where the player last had this program's window. It outlasts the program."""

    def __init__(self) -> None:
        text = ffi.new("wchar_t[]", 64)
        lib.GetPrivateProfileStringW(_SECTION, modules.program, "", text, len(text), _PLACES)
        self._area: Area | None = None
        self._unsaved = False
        try:
            left, top, right, bottom = map(int, ffi.string(text).split())
        except ValueError:
            return
        if -0x8000 <= left < right < 0x8000 and -0x8000 <= top < bottom < 0x8000:
            self._area = left, top, right, bottom

    def recall(self, monitor: Monitor | None) -> Area | None:
        """Unless it is on no monitor any more, or not on the one wanted."""
        if not self._area:
            return None
        found = lib.MonitorFromRect(ffi.new("RECT *", self._area), WIN32.MONITOR_DEFAULTTONULL)
        return self._area if found and (not monitor or monitor.handle == found) else None

    def remember(self, area: Area) -> None:
        if area != self._area:
            self._area = area
            if not self._unsaved:
                self._unsaved = True
                _thread.start_new_thread(self._save_soon, ())

    def save(self) -> None:
        if self._unsaved and self._area:
            self._unsaved = False
            text = " ".join(map(str, self._area))
            lib.WritePrivateProfileStringW(_SECTION, modules.program, text, _PLACES)

    def _save_soon(self) -> None:
        time.sleep(_SAVING_DELAY)
        self.save()
