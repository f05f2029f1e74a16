"""Win32 functions as the game sees them: they speak of its display mode, not of the desktop."""

import cython
from cython.cimports import table as c
from cython.cimports.freedirect.pixels.colours import palette_table
from cython.cimports.freedirect.pixels.rect import moved
from cython.cimports.libc.string import memset
from cython.cimports.table import BOOL, DWORD, HANDLE, LONG, POINT, RECT, Format, screen, world


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def to_game(point: POINT) -> POINT:
    """The game's pixel under a point of the desktop; beside the picture, the nearest one."""
    port: RECT = world.viewport
    x: cython.int = min(max(point.x, port.left), port.right - 1) - port.left
    y: cython.int = min(max(point.y, port.top), port.bottom - 1) - port.top
    return POINT(
        x * world.width // (port.right - port.left), y * world.height // (port.bottom - port.top)
    )


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _to_desktop(x: cython.int, y: cython.int) -> POINT:
    """The first point of the desktop that shows one of the game's pixels."""
    port: RECT = world.viewport
    x = min(max(x, 0), world.width) * (port.right - port.left)
    y = min(max(y, 0), world.height) * (port.bottom - port.top)
    return POINT(
        port.left + (x + world.width - 1) // world.width,
        port.top + (y + world.height - 1) // world.height,
    )


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def hook_get_cursor_pos(point: cython.pointer[POINT]) -> BOOL:
    if not c.GetCursorPos(point):
        return False
    if world.window:
        point[0] = to_game(point[0])
    return True


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def hook_set_cursor_pos(x: cython.int, y: cython.int) -> BOOL:
    point: POINT = _to_desktop(x, y) if world.window else POINT(x, y)
    return c.SetCursorPos(point.x, point.y)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def hook_clip_cursor(area: cython.pointer[RECT]) -> BOOL:
    if not area or not world.window:
        return c.ClipCursor(area)
    first: POINT = _to_desktop(area.left, area.top)
    last: POINT = _to_desktop(area.right, area.bottom)
    scaled: RECT = RECT(first.x, first.y, last.x, last.y)
    return c.ClipCursor(cython.address(scaled))


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _shrink_to_mode(window: HANDLE, area: cython.pointer[RECT]) -> BOOL:
    if window == world.window:
        area[0] = world.window_area
    elif world.replaced and window == c.GetDesktopWindow():
        area[0] = RECT(0, 0, world.width, world.height)
    return True


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def hook_get_client_rect(window: HANDLE, area: cython.pointer[RECT]) -> BOOL:
    if not c.GetClientRect(window, area):
        return False
    _shrink_to_mode(window, area)
    area[0] = moved(area[0], -area.left, -area.top)
    return True


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def hook_get_window_rect(window: HANDLE, area: cython.pointer[RECT]) -> BOOL:
    return c.GetWindowRect(window, area) and _shrink_to_mode(window, area)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def hook_get_system_metrics(index: cython.int) -> cython.int:
    if world.replaced and index in (c.SM_CXSCREEN, c.SM_CXVIRTUALSCREEN):
        return world.width
    if world.replaced and index in (c.SM_CYSCREEN, c.SM_CYVIRTUALSCREEN):
        return world.height
    return c.GetSystemMetrics(index)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def hook_get_device_caps(dc: HANDLE, index: cython.int) -> cython.int:
    real: cython.int = c.GetDeviceCaps(dc, index)
    if not world.bits or c.GetDeviceCaps(dc, c.TECHNOLOGY) != c.DT_RASDISPLAY:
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
def hook_get_clip_cursor(area: cython.pointer[RECT]) -> BOOL:
    if not c.GetClipCursor(area):
        return False
    if world.replaced:
        first: POINT = to_game(POINT(area.left, area.top))
        last: POINT = to_game(POINT(area.right - 1, area.bottom - 1))
        area[0] = RECT(first.x, first.y, last.x + 1, last.y + 1)
    return True


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def hook_set_window_pos(
    window: HANDLE,
    after: LONG,
    x: cython.int,
    y: cython.int,
    width: cython.int,
    height: cython.int,
    flags: DWORD,
) -> BOOL:
    """The fullscreen window goes on covering the desktop; the game is told what it asked for."""
    if world.window and window == world.window:
        believed: RECT = world.window_area
        left: cython.int = believed.left if flags & c.SWP_NOMOVE else x
        top: cython.int = believed.top if flags & c.SWP_NOMOVE else y
        across: cython.int = believed.right - believed.left if flags & c.SWP_NOSIZE else width
        down: cython.int = believed.bottom - believed.top if flags & c.SWP_NOSIZE else height
        world.window_area = RECT(left, top, left + across, top + down)
    return c.SetWindowPos(window, after, x, y, width, height, flags)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def hook_move_window(
    window: HANDLE,
    x: cython.int,
    y: cython.int,
    width: cython.int,
    height: cython.int,
    repaint: BOOL,
) -> BOOL:
    if world.window and window == world.window:
        world.window_area = RECT(x, y, x + width, y + height)
    return c.MoveWindow(window, x, y, width, height, repaint)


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
