"""The screen's size and depth: the mode that the game has set."""

import cython
from cython.cimports import table as c
from cython.cimports.freedirect.desktop.geometry import has_screen
from cython.cimports.freedirect.pixels.colours import palette_table
from cython.cimports.libc.string import memset
from cython.cimports.table import BITMAP, BOOL, DWORD, HANDLE, Format, screen, world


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
def hook_create_bitmap(
    width: cython.int, height: cython.int, planes: DWORD, bits: DWORD, pixels: cython.p_void
) -> HANDLE:
    """A bitmap of the game's depth would fit no DC of the real desktop. A DIB section fits all."""
    if (
        planes != 1
        or cython.cast(cython.int, bits) != world.bits
        or not 0 < bits < 32
        or min(width, height) < 1
    ):
        return c.CreateBitmap(width, height, planes, bits, pixels)
    info: DWORD[10 + 256]  # a BITMAPINFOHEADER, and the colours or masks
    memset(info, 0, cython.sizeof(info))
    info[0], info[1], info[2], info[3] = 40, width, -height, 1 | bits << 16
    if bits == 8:
        screen_format: Format = screen.picture.format
        screen_format.palette, screen_format.places = screen.colours.palette, cython.NULL
        palette_table(cython.address(info[10]), cython.address(screen_format), cython.NULL)
        for index in range(10, 10 + 256):
            info[index] &= 0xFFFFFF
    elif bits == 16 and world.green_bits == 6:
        info[4], info[10], info[11], info[12] = c.BI_BITFIELDS, 0xF800, 0x7E0, 0x1F
    memory: cython.p_void
    bitmap: HANDLE = c.CreateDIBSection(0, info, 0, cython.address(memory), 0, 0)
    if bitmap and pixels:
        c.SetBitmapBits(bitmap, (width * bits + 15) // 16 * 2 * height, pixels)
    return bitmap


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def hook_create_bitmap_indirect(bitmap: cython.pointer[BITMAP]) -> HANDLE:
    if not bitmap or bitmap.bmWidthBytes != (bitmap.bmWidth * bitmap.bmBitsPixel + 15) // 16 * 2:
        return c.CreateBitmapIndirect(bitmap)
    return hook_create_bitmap(
        bitmap.bmWidth, bitmap.bmHeight, bitmap.bmPlanes, bitmap.bmBitsPixel, bitmap.bmBits
    )


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def hook_create_compatible_bitmap(dc: HANDLE, width: cython.int, height: cython.int) -> HANDLE:
    """At 8 bits it keeps the desktop's depth, since a DIB section cannot follow the palette."""
    if world.bits in (16, 24) and min(width, height) > 0 and c.WindowFromDC(dc):
        return hook_create_bitmap(width, height, 1, world.bits, cython.NULL)
    return c.CreateCompatibleBitmap(dc, width, height)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def hook_create_discardable_bitmap(dc: HANDLE, width: cython.int, height: cython.int) -> HANDLE:
    return hook_create_compatible_bitmap(dc, width, height)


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
