"""The screen's size and depth: the mode that the game has set."""

import cython
from cython.cimports import table as c
from cython.cimports.freedirect.pixels.colours import palette_table
from cython.cimports.libc.string import memset
from cython.cimports.table import BOOL, DWORD, HANDLE, Format, screen, world


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def hook_get_system_metrics(index: cython.int) -> cython.int:
    if world.replaced and index in (c.SM_CXSCREEN, c.SM_CXFULLSCREEN, c.SM_CXVIRTUALSCREEN):
        return world.width
    if world.replaced and index in (c.SM_CYSCREEN, c.SM_CYVIRTUALSCREEN):
        return world.height
    if world.replaced and index == c.SM_CYFULLSCREEN:
        return world.height - c.GetSystemMetrics(c.SM_CYCAPTION)
    if world.replaced and index in (c.SM_XVIRTUALSCREEN, c.SM_YVIRTUALSCREEN):
        return 0
    return c.GetSystemMetrics(index)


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
    if world.replaced and index in (c.HORZRES, c.VERTRES):
        return world.width if index == c.HORZRES else world.height
    if world.bits == 8:
        if index == c.RASTERCAPS:
            return real | c.RC_PALETTE
        if index == c.SIZEPALETTE:
            return 256
        if index in (c.NUMCOLORS, c.NUMRESERVED):
            return 20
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
def hook_enum_display_settings_a(
    device: cython.p_void, which: DWORD, mode: cython.pointer[DWORD]
) -> BOOL:
    return c.EnumDisplaySettingsA(device, which, mode) and _tell_mode(which, mode + 26)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def hook_enum_display_settings_w(
    device: cython.p_void, which: DWORD, mode: cython.pointer[DWORD]
) -> BOOL:
    return c.EnumDisplaySettingsW(device, which, mode) and _tell_mode(which, mode + 42)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _tell_mode(which: DWORD, members: cython.pointer[DWORD]) -> BOOL:
    """`members` is a DEVMODE's dmBitsPerPel, and after it width, height, flags and frequency."""
    if which == c.ENUM_CURRENT_SETTINGS:
        members[4] = c.REFRESH_RATE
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
