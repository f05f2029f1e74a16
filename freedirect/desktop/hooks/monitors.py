"""While the game has the screen, it finds one monitor, which has the size of its display mode."""

import cython
from cython.cimports import table as c
from cython.cimports.freedirect.desktop.geometry import has_screen, outside, role_of, screen_area
from cython.cimports.freedirect.pixels.rect import common, is_empty
from cython.cimports.table import BOOL, DWORD, HANDLE, MONITORINFO, POINT, RECT


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def hook_monitor_from_rect(area: cython.pointer[RECT], otherwise: DWORD) -> HANDLE:
    if not has_screen() or not area:
        return c.MonitorFromRect(area, otherwise)
    # Windows takes an empty rectangle for its corner.
    right, bottom = max(area.right, area.left + 1), max(area.bottom, area.top + 1)
    is_off: cython.bint = is_empty(common(RECT(area.left, area.top, right, bottom), screen_area()))
    return 0 if is_off and otherwise == c.MONITOR_DEFAULTTONULL else _primary()


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def hook_monitor_from_point(point: POINT, otherwise: DWORD) -> HANDLE:
    area: RECT = RECT(point.x, point.y, point.x + 1, point.y + 1)
    return hook_monitor_from_rect(cython.address(area), otherwise)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def hook_monitor_from_window(window: HANDLE, otherwise: DWORD) -> HANDLE:
    if not (has_screen() or role_of(window)) or not c.IsWindow(window):
        return c.MonitorFromWindow(window, otherwise)
    area: RECT = outside(window)
    return hook_monitor_from_rect(cython.address(area), otherwise)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def hook_get_monitor_info_a(monitor: HANDLE, info: cython.pointer[MONITORINFO]) -> BOOL:
    return c.GetMonitorInfoA(monitor, info) and _describe(info)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def hook_get_monitor_info_w(monitor: HANDLE, info: cython.pointer[MONITORINFO]) -> BOOL:
    return c.GetMonitorInfoW(monitor, info) and _describe(info)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def hook_enum_display_monitors(
    dc: HANDLE, within: cython.pointer[RECT], callback: HANDLE, context: cython.p_void
) -> BOOL:
    if not has_screen() or not callback:
        return c.EnumDisplayMonitors(dc, within, callback, context)
    area: RECT = common(screen_area(), within[0]) if within else screen_area()
    if is_empty(area):
        return True
    words: HANDLE[4] = [
        _primary(),
        dc,
        cython.cast(HANDLE, cython.address(area)),
        cython.cast(HANDLE, context),
    ]
    result: c.LONG = 0
    c.call_game(callback, words, 4, cython.address(result))
    return result != 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def hook_enum_display_devices_a(
    adapter: HANDLE, index: DWORD, device: cython.pointer[DWORD], flags: DWORD
) -> BOOL:
    return _enumerate_devices(False, adapter, index, device, flags)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def hook_enum_display_devices_w(
    adapter: HANDLE, index: DWORD, device: cython.pointer[DWORD], flags: DWORD
) -> BOOL:
    return _enumerate_devices(True, adapter, index, device, flags)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def hook_system_parameters_info_a(
    action: DWORD, number: DWORD, value: cython.p_void, flags: DWORD
) -> BOOL:
    return c.SystemParametersInfoA(action, number, value, flags) and _tell_work_area(action, value)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def hook_system_parameters_info_w(
    action: DWORD, number: DWORD, value: cython.p_void, flags: DWORD
) -> BOOL:
    return c.SystemParametersInfoW(action, number, value, flags) and _tell_work_area(action, value)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _enumerate_devices(
    is_wide: cython.bint, adapter: HANDLE, index: DWORD, device: cython.pointer[DWORD], flags: DWORD
) -> BOOL:
    """On the game's screen, the primary adapter is the only one."""
    lists_one: cython.bint = has_screen() and not adapter
    if lists_one and index:
        return False
    # A DISPLAY_DEVICE has its size, 160 characters, and then its StateFlags.
    state_at: cython.int = 1 + 160 * (2 if is_wide else 1) // 4
    while (
        c.EnumDisplayDevicesW(adapter, index, device, flags)
        if is_wide
        else c.EnumDisplayDevicesA(adapter, index, device, flags)
    ):
        has_state: cython.bint = device[0] > cython.cast(DWORD, 4 * state_at)
        if not (lists_one and has_state) or device[state_at] & c.DISPLAY_DEVICE_PRIMARY_DEVICE:
            return True
        index += 1
    return False


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _tell_work_area(action: DWORD, value: cython.p_void) -> BOOL:
    if action == c.SPI_GETWORKAREA and has_screen():
        cython.cast(cython.pointer[RECT], value)[0] = screen_area()
    return True


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _describe(info: cython.pointer[MONITORINFO]) -> BOOL:
    if has_screen():
        info.rcMonitor = info.rcWork = screen_area()
        info.dwFlags = c.MONITORINFOF_PRIMARY
    return True


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _primary() -> HANDLE:
    return c.MonitorFromPoint(POINT(0, 0), c.MONITOR_DEFAULTTOPRIMARY)
