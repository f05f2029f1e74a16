"""These hooks show a fullscreen game a single monitor, which has the size of its display mode.

The virtual screen is that monitor. `scaling_role` is 0 for a window that we do not scale.
"""

from cython import address as addr
from cython import bint, cast, declare, int, p_void
from cython import pointer as ptr
from cython.cimports import c_api as c
from cython.cimports.c_api import BOOL, DWORD, HANDLE, MONITORINFO, POINT, RECT, UINT_PTR
from cython.cimports.freedirect.desktop.window.geometry import (
    has_virtual_screen,
    scaling_role,
    virtual_screen_rect,
    virtual_window_rect,
)
from cython.cimports.freedirect.pixels.rect import intersect_rects, is_empty


def hook_monitor_from_rect(rect: ptr[RECT], flags: DWORD) -> HANDLE:
    if not has_virtual_screen() or not rect:
        return c.MonitorFromRect(rect, flags)
    # Windows treats an empty rectangle as the point at its top left corner.
    right, bottom = max(rect.right, rect.left + 1), max(rect.bottom, rect.top + 1)
    is_off_screen: bint = is_empty(
        intersect_rects(RECT(rect.left, rect.top, right, bottom), virtual_screen_rect())
    )
    return 0 if is_off_screen and flags == c.MONITOR_DEFAULTTONULL else _primary_monitor()


def hook_monitor_from_point(point: POINT, flags: DWORD) -> HANDLE:
    rect: RECT = RECT(point.x, point.y, point.x + 1, point.y + 1)
    return hook_monitor_from_rect(addr(rect), flags)


def hook_monitor_from_window(window: HANDLE, flags: DWORD) -> HANDLE:
    if not (has_virtual_screen() or scaling_role(window)) or not c.IsWindow(window):
        return c.MonitorFromWindow(window, flags)
    rect: RECT = virtual_window_rect(window)
    return hook_monitor_from_rect(addr(rect), flags)


def hook_get_monitor_info_a(monitor: HANDLE, info: ptr[MONITORINFO]) -> BOOL:
    return c.GetMonitorInfoA(monitor, info) and _report_virtual_monitor(info)


def hook_get_monitor_info_w(monitor: HANDLE, info: ptr[MONITORINFO]) -> BOOL:
    return c.GetMonitorInfoW(monitor, info) and _report_virtual_monitor(info)


def hook_enum_display_monitors(
    dc: HANDLE, clip: ptr[RECT], callback: UINT_PTR, context: p_void
) -> BOOL:
    if not has_virtual_screen() or not callback:
        return c.EnumDisplayMonitors(dc, clip, callback, context)
    rect: RECT = intersect_rects(virtual_screen_rect(), clip[0]) if clip else virtual_screen_rect()
    if is_empty(rect):
        return True
    arguments = declare(
        UINT_PTR[4], [_primary_monitor(), dc, cast(UINT_PTR, addr(rect)), cast(UINT_PTR, context)]
    )
    result: c.LONG = 0
    c.call_game(callback, arguments, 4, addr(result))
    return result != 0


def hook_enum_display_devices_a(
    adapter: UINT_PTR, index: DWORD, device: ptr[DWORD], flags: DWORD
) -> BOOL:
    return _enumerate_devices(False, adapter, index, device, flags)


def hook_enum_display_devices_w(
    adapter: UINT_PTR, index: DWORD, device: ptr[DWORD], flags: DWORD
) -> BOOL:
    return _enumerate_devices(True, adapter, index, device, flags)


def hook_system_parameters_info_a(
    action: DWORD, parameter: DWORD, value: p_void, flags: DWORD
) -> BOOL:
    return c.SystemParametersInfoA(action, parameter, value, flags) and _report_work_area(
        action, value
    )


def hook_system_parameters_info_w(
    action: DWORD, parameter: DWORD, value: p_void, flags: DWORD
) -> BOOL:
    return c.SystemParametersInfoW(action, parameter, value, flags) and _report_work_area(
        action, value
    )


def _enumerate_devices(
    is_wide: bint, adapter: UINT_PTR, index: DWORD, device: ptr[DWORD], flags: DWORD
) -> BOOL:
    """Call EnumDisplayDevices. On the virtual screen, list only the primary adapter."""
    is_primary_only: bint = has_virtual_screen() and not adapter
    if is_primary_only and index:
        return False
    # A DISPLAY_DEVICE has its size, 160 characters, and then its StateFlags.
    state_index: int = 1 + 160 * (2 if is_wide else 1) // 4
    while (
        c.EnumDisplayDevicesW(adapter, index, device, flags)
        if is_wide
        else c.EnumDisplayDevicesA(adapter, index, device, flags)
    ):
        has_state: bint = device[0] > cast(DWORD, 4 * state_index)
        if (
            not (is_primary_only and has_state)
            or device[state_index] & c.DISPLAY_DEVICE_PRIMARY_DEVICE
        ):
            return True
        index += 1
    return False


def _report_work_area(action: DWORD, value: p_void) -> BOOL:
    if action == c.SPI_GETWORKAREA and has_virtual_screen():
        cast(ptr[RECT], value)[0] = virtual_screen_rect()
    return True


def _report_virtual_monitor(info: ptr[MONITORINFO]) -> BOOL:
    if has_virtual_screen():
        info.rcMonitor = info.rcWork = virtual_screen_rect()
        info.dwFlags = c.MONITORINFOF_PRIMARY
    return True


def _primary_monitor() -> HANDLE:
    return c.MonitorFromPoint(POINT(0, 0), c.MONITOR_DEFAULTTOPRIMARY)
