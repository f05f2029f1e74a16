"""These hooks report the size, depth and palette of the virtual mode: the mode the game sees."""

from cython import bint, int, p_void
from cython import pointer as ptr
from cython.cimports import c_api as c
from cython.cimports.c_api import BOOL, DWORD, HANDLE
from cython.cimports.freedirect.desktop.window.geometry import has_virtual_screen


def hook_get_system_metrics(index: int) -> int:
    real: int = c.GetSystemMetrics(index)
    if not has_virtual_screen():
        return real
    if index in (c.SM_CXSCREEN, c.SM_CXFULLSCREEN, c.SM_CXVIRTUALSCREEN):
        return c.virtual_mode.width
    if index in (c.SM_CYSCREEN, c.SM_CYVIRTUALSCREEN):
        return c.virtual_mode.height
    if index == c.SM_CYFULLSCREEN:
        return c.virtual_mode.height - c.GetSystemMetrics(c.SM_CYCAPTION)
    if index in (c.SM_XVIRTUALSCREEN, c.SM_YVIRTUALSCREEN):
        return 0
    # These metrics are the screen's size plus a window frame, whose thickness is not scaled.
    if index in (c.SM_CXMAXIMIZED, c.SM_CXMAXTRACK):
        return (
            c.virtual_mode.width
            + c.GetSystemMetrics(c.SM_CXMAXTRACK)
            - c.GetSystemMetrics(c.SM_CXVIRTUALSCREEN)
        )
    if index in (c.SM_CYMAXIMIZED, c.SM_CYMAXTRACK):
        return (
            c.virtual_mode.height
            + c.GetSystemMetrics(c.SM_CYMAXTRACK)
            - c.GetSystemMetrics(c.SM_CYVIRTUALSCREEN)
        )
    return 1 if index == c.SM_CMONITORS else real


def hook_get_device_caps(dc: HANDLE, index: int) -> int:
    real: int = c.GetDeviceCaps(dc, index)
    if c.GetDeviceCaps(dc, c.TECHNOLOGY) != c.DT_RASDISPLAY:
        return real
    if index in (c.LOGPIXELSX, c.LOGPIXELSY):
        # We scale the whole image, so the game must not scale its fonts.
        return c.USER_DEFAULT_SCREEN_DPI
    if not c.virtual_mode.bits:
        return real
    if index == c.BITSPIXEL:
        return c.virtual_mode.bits
    if c.virtual_mode.is_set and index in (c.HORZRES, c.DESKTOPHORZRES):
        return c.virtual_mode.width
    if c.virtual_mode.is_set and index in (c.VERTRES, c.DESKTOPVERTRES):
        return c.virtual_mode.height
    if c.virtual_mode.is_set and index == c.VREFRESH:
        return c.REFRESH_RATE
    if c.virtual_mode.bits == 8:
        if index == c.RASTERCAPS:
            return real | c.RC_PALETTE
        if index == c.SIZEPALETTE:
            return 256
        if index in (c.NUMCOLORS, c.NUMRESERVED):
            return 20
        if index == c.COLORRES:
            return 24
    return real


def hook_enum_display_settings_a(device: p_void, mode_number: DWORD, mode: ptr[DWORD]) -> BOOL:
    return hook_enum_display_settings_ex_a(device, mode_number, mode, 0)


def hook_enum_display_settings_w(device: p_void, mode_number: DWORD, mode: ptr[DWORD]) -> BOOL:
    return hook_enum_display_settings_ex_w(device, mode_number, mode, 0)


def hook_enum_display_settings_ex_a(
    device: p_void, mode_number: DWORD, mode: ptr[DWORD], flags: DWORD
) -> BOOL:
    real_number: DWORD = _real_mode_number(mode_number)
    return c.EnumDisplaySettingsExA(device, real_number, mode, flags) and _report_mode(
        mode_number, real_number, mode + 26
    )


def hook_enum_display_settings_ex_w(
    device: p_void, mode_number: DWORD, mode: ptr[DWORD], flags: DWORD
) -> BOOL:
    real_number: DWORD = _real_mode_number(mode_number)
    return c.EnumDisplaySettingsExW(device, real_number, mode, flags) and _report_mode(
        mode_number, real_number, mode + 42
    )


def _real_mode_number(mode_number: DWORD) -> DWORD:
    """Return the mode number to pass to Windows.

    For a mode from our list, the desktop's mode fills in the members that we do not know.
    """
    is_ours: bint = mode_number < c.ENUM_REGISTRY_SETTINGS and c.lists_virtual_modes()
    return c.ENUM_CURRENT_SETTINGS if is_ours else mode_number


def _report_mode(mode_number: DWORD, real_number: DWORD, members: ptr[DWORD]) -> BOOL:
    """Overwrite a DEVMODE with the virtual mode.

    `members` points to dmBitsPerPel: DWORD 26 of a DEVMODEA, or 42 of a DEVMODEW. The width,
    height, flags and frequency follow.
    """
    if real_number != c.ENUM_CURRENT_SETTINGS or not (
        c.virtual_mode.is_set or c.lists_virtual_modes()
    ):
        return True
    members[4] = c.REFRESH_RATE
    if mode_number != real_number:
        return c.get_listed_mode(mode_number, members)
    if c.virtual_mode.bits:
        members[0] = c.virtual_mode.bits
    if c.virtual_mode.is_set:
        members[1], members[2] = c.virtual_mode.width, c.virtual_mode.height
    return True


def hook_get_system_palette_entries(
    dc: HANDLE, first: DWORD, count: DWORD, entries: ptr[DWORD]
) -> DWORD:
    if c.virtual_mode.bits != 8:
        return c.GetSystemPaletteEntries(dc, first, count, entries)
    if not entries:
        return 256
    count = min(count, 256 - min(first, 256))
    for index in range(count):
        entries[index] = c.screen_colours.palette[first + index] & 0xFFFFFF
    return count
