"""The screen's size and depth: the mode that the game has set."""

import cython
from cython.cimports import table as c
from cython.cimports.freedirect.desktop.geometry import has_screen
from cython.cimports.table import BOOL, DWORD, HANDLE, screen, world


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def hook_get_system_metrics(index: cython.int) -> cython.int:
    real: cython.int = c.GetSystemMetrics(index)
    if not has_screen():
        return real
    if index in (c.SM_CXSCREEN, c.SM_CXFULLSCREEN, c.SM_CXVIRTUALSCREEN):
        return world.width
    if index in (c.SM_CYSCREEN, c.SM_CYVIRTUALSCREEN):
        return world.height
    if index == c.SM_CYFULLSCREEN:
        return world.height - c.GetSystemMetrics(c.SM_CYCAPTION)
    if index in (c.SM_XVIRTUALSCREEN, c.SM_YVIRTUALSCREEN):
        return 0
    # These are the screen's size and a frame, whose thickness stays as it is.
    if index in (c.SM_CXMAXIMIZED, c.SM_CXMAXTRACK):
        return (
            world.width
            + c.GetSystemMetrics(c.SM_CXMAXTRACK)
            - c.GetSystemMetrics(c.SM_CXVIRTUALSCREEN)
        )
    if index in (c.SM_CYMAXIMIZED, c.SM_CYMAXTRACK):
        return (
            world.height
            + c.GetSystemMetrics(c.SM_CYMAXTRACK)
            - c.GetSystemMetrics(c.SM_CYVIRTUALSCREEN)
        )
    return 1 if index == c.SM_CMONITORS else real


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def hook_get_device_caps(dc: HANDLE, index: cython.int) -> cython.int:
    real: cython.int = c.GetDeviceCaps(dc, index)
    if c.GetDeviceCaps(dc, c.TECHNOLOGY) != c.DT_RASDISPLAY:
        return real
    if index in (c.LOGPIXELSX, c.LOGPIXELSY):
        # We scale the picture, so the game must not scale its fonts.
        return c.USER_DEFAULT_SCREEN_DPI
    if not world.bits:
        return real
    if index == c.BITSPIXEL:
        return world.bits
    if world.replaced and index in (c.HORZRES, c.DESKTOPHORZRES):
        return world.width
    if world.replaced and index in (c.VERTRES, c.DESKTOPVERTRES):
        return world.height
    if world.replaced and index == c.VREFRESH:
        return c.REFRESH_RATE
    if world.bits == 8:
        if index == c.RASTERCAPS:
            return real | c.RC_PALETTE
        if index == c.SIZEPALETTE:
            return 256
        if index in (c.NUMCOLORS, c.NUMRESERVED):
            return 20
        if index == c.COLORRES:
            return 24
    return real


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def hook_enum_display_settings_a(
    device: cython.p_void, which: DWORD, mode: cython.pointer[DWORD]
) -> BOOL:
    return hook_enum_display_settings_ex_a(device, which, mode, 0)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def hook_enum_display_settings_w(
    device: cython.p_void, which: DWORD, mode: cython.pointer[DWORD]
) -> BOOL:
    return hook_enum_display_settings_ex_w(device, which, mode, 0)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def hook_enum_display_settings_ex_a(
    device: cython.p_void, which: DWORD, mode: cython.pointer[DWORD], flags: DWORD
) -> BOOL:
    asked: DWORD = _real_question(which)
    return c.EnumDisplaySettingsExA(device, asked, mode, flags) and _tell_mode(
        which, asked, mode + 26
    )


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def hook_enum_display_settings_ex_w(
    device: cython.p_void, which: DWORD, mode: cython.pointer[DWORD], flags: DWORD
) -> BOOL:
    asked: DWORD = _real_question(which)
    return c.EnumDisplaySettingsExW(device, asked, mode, flags) and _tell_mode(
        which, asked, mode + 42
    )


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _real_question(which: DWORD) -> DWORD:
    """For a mode of our list, the desktop's mode fills in the members that we do not know."""
    is_ours: cython.bint = which < c.ENUM_REGISTRY_SETTINGS and c.lists_own_modes()
    return c.ENUM_CURRENT_SETTINGS if is_ours else which


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _tell_mode(which: DWORD, asked: DWORD, members: cython.pointer[DWORD]) -> BOOL:
    """`members` is a DEVMODE's dmBitsPerPel, and after it width, height, flags and frequency."""
    if asked != c.ENUM_CURRENT_SETTINGS or not (world.replaced or c.lists_own_modes()):
        return True
    members[4] = c.REFRESH_RATE
    if which != asked:
        return c.listed_mode(which, members)
    if world.bits:
        members[0] = world.bits
    if world.replaced:
        members[1], members[2] = world.width, world.height
    return True


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def hook_get_system_palette_entries(
    dc: HANDLE, first: DWORD, count: DWORD, entries: cython.pointer[DWORD]
) -> DWORD:
    if world.bits != 8:
        return c.GetSystemPaletteEntries(dc, first, count, entries)
    if not entries:
        return 256
    count = min(count, 256 - min(first, 256))
    for index in range(count):
        entries[index] = screen.colours.palette[first + index] & 0xFFFFFF
    return count
