"""These hooks give device-dependent bitmaps the virtual depth, since games read their bits."""

import cython
from cython.cimports import table as c
from cython.cimports.freedirect.pixels.formats.colours import build_palette_table
from cython.cimports.libc.string import memset
from cython.cimports.table import BITMAP, DWORD, HANDLE, Format


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def hook_create_bitmap(
    width: cython.int, height: cython.int, planes: DWORD, bits: DWORD, pixels: cython.p_void
) -> HANDLE:
    """Create a bitmap of the virtual depth as a DIB section, which fits any real DC."""
    if (
        planes != 1
        or cython.cast(cython.int, bits) != c.virtual_mode.bits
        or not 0 < bits < 32
        or min(width, height) < 1
    ):
        return c.CreateBitmap(width, height, planes, bits, pixels)
    info: DWORD[10 + 256]  # a BITMAPINFOHEADER, and the colours or masks
    memset(info, 0, cython.sizeof(info))
    info[0], info[1], info[2], info[3] = 40, width, -height, 1 | bits << 16
    if bits == 8:
        screen_format: Format = c.primary.image.format
        screen_format.palette, screen_format.index_map = c.screen_colours.palette, cython.NULL
        build_palette_table(cython.address(info[10]), cython.address(screen_format), cython.NULL)
        for index in range(10, 10 + 256):
            info[index] &= 0xFFFFFF
    elif bits == 16 and c.virtual_mode.green_bits == 6:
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
    """Match the virtual depth, except at 8 bits, where a DIB section cannot follow the palette."""
    if c.virtual_mode.bits in (16, 24) and min(width, height) > 0 and c.WindowFromDC(dc):
        return hook_create_bitmap(width, height, 1, c.virtual_mode.bits, cython.NULL)
    return c.CreateCompatibleBitmap(dc, width, height)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def hook_create_discardable_bitmap(dc: HANDLE, width: cython.int, height: cython.int) -> HANDLE:
    return hook_create_compatible_bitmap(dc, width, height)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def hook_create_di_bitmap(
    dc: HANDLE, header: HANDLE, flags: HANDLE, pixels: HANDLE, info: HANDLE, usage: HANDLE
) -> HANDLE:
    return _convert_to_virtual_depth(c.CreateDIBitmap(dc, header, flags, pixels, info, usage))


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def hook_load_bitmap_a(module: HANDLE, name: HANDLE) -> HANDLE:
    return _convert_to_virtual_depth(c.LoadBitmapA(module, name))


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def hook_load_bitmap_w(module: HANDLE, name: HANDLE) -> HANDLE:
    return _convert_to_virtual_depth(c.LoadBitmapW(module, name))


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def hook_load_image_a(
    module: HANDLE, name: HANDLE, image_type: HANDLE, width: HANDLE, height: HANDLE, flags: HANDLE
) -> HANDLE:
    image: HANDLE = c.LoadImageA(module, name, image_type, width, height, flags)
    return (
        image
        if image_type or flags & (c.LR_CREATEDIBSECTION | c.LR_SHARED)
        else _convert_to_virtual_depth(image)
    )


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def hook_load_image_w(
    module: HANDLE, name: HANDLE, image_type: HANDLE, width: HANDLE, height: HANDLE, flags: HANDLE
) -> HANDLE:
    image: HANDLE = c.LoadImageW(module, name, image_type, width, height, flags)
    return (
        image
        if image_type or flags & (c.LR_CREATEDIBSECTION | c.LR_SHARED)
        else _convert_to_virtual_depth(image)
    )


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _convert_to_virtual_depth(bitmap: HANDLE) -> HANDLE:
    """Replace a bitmap of the desktop's depth with a copy at the virtual display's depth."""
    info: BITMAP
    if c.virtual_mode.bits not in (16, 24) or not c.GetObjectW(
        bitmap, cython.sizeof(info), cython.address(info)
    ):
        return bitmap
    if info.bmBitsPixel != 32 or info.bmBits:
        return bitmap
    copy: HANDLE = hook_create_bitmap(
        info.bmWidth, info.bmHeight, 1, c.virtual_mode.bits, cython.NULL
    )
    if not copy:
        return bitmap
    source_dc: HANDLE = c.CreateCompatibleDC(0)
    dest_dc: HANDLE = c.CreateCompatibleDC(0)
    c.SelectObject(source_dc, bitmap)
    c.SelectObject(dest_dc, copy)
    c.BitBlt(dest_dc, 0, 0, info.bmWidth, info.bmHeight, source_dc, 0, 0, c.SRCCOPY)
    c.DeleteDC(source_dc)
    c.DeleteDC(dest_dc)
    c.DeleteObject(bitmap)
    return copy
