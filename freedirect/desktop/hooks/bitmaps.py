"""These hooks give device-dependent bitmaps the virtual depth, since games read their bits.

The virtual depth is the bits per pixel of the display mode that the game sees.
"""

from cython import NULL, cast, declare, int, p_void, sizeof
from cython import address as addr
from cython import pointer as ptr
from cython.cimports import c_api as c
from cython.cimports.c_api import BITMAP, DWORD, HANDLE, UINT_PTR, Format
from cython.cimports.freedirect.pixels.formats.colours import build_palette_table
from cython.cimports.libc.string import memset


def hook_create_bitmap(
    width: int, height: int, planes: DWORD, bits: DWORD, pixels: p_void
) -> HANDLE:
    """Create a bitmap of the virtual depth as a DIB section, which any real DC can select."""
    if (
        planes != 1
        or cast(int, bits) != c.virtual_mode.bits
        or not 0 < bits < 32
        or min(width, height) < 1
    ):
        return c.CreateBitmap(width, height, planes, bits, pixels)
    info = declare(DWORD[10 + 256])  # a BITMAPINFOHEADER, and the colours or masks
    memset(info, 0, sizeof(info))
    info[0], info[1], info[2], info[3] = 40, width, -height, 1 | bits << 16  # biPlanes, biBitCount
    if bits == 8:
        screen_format: Format = c.primary.image.format
        screen_format.palette, screen_format.index_map = c.screen_colours.palette, NULL
        build_palette_table(addr(info[10]), addr(screen_format), NULL)
        for index in range(10, 10 + 256):
            info[index] &= 0xFFFFFF
    elif bits == 16 and c.virtual_mode.green_bits == 6:
        info[4], info[10], info[11], info[12] = c.BI_BITFIELDS, 0xF800, 0x7E0, 0x1F
    memory = declare(p_void)
    bitmap: HANDLE = c.CreateDIBSection(0, info, 0, addr(memory), 0, 0)
    if bitmap and pixels:
        c.SetBitmapBits(bitmap, (width * bits + 15) // 16 * 2 * height, pixels)  # WORD-aligned rows
    return bitmap


def hook_create_bitmap_indirect(bitmap: ptr[BITMAP]) -> HANDLE:
    if not bitmap or bitmap.bmWidthBytes != (bitmap.bmWidth * bitmap.bmBitsPixel + 15) // 16 * 2:
        return c.CreateBitmapIndirect(bitmap)
    return hook_create_bitmap(
        bitmap.bmWidth, bitmap.bmHeight, bitmap.bmPlanes, bitmap.bmBitsPixel, bitmap.bmBits
    )


def hook_create_compatible_bitmap(dc: HANDLE, width: int, height: int) -> HANDLE:
    """Match the virtual depth, except at 8 bits, where a DIB section cannot follow the palette."""
    if c.virtual_mode.bits in (16, 24) and min(width, height) > 0 and c.WindowFromDC(dc):
        return hook_create_bitmap(width, height, 1, c.virtual_mode.bits, NULL)
    return c.CreateCompatibleBitmap(dc, width, height)


def hook_create_discardable_bitmap(dc: HANDLE, width: int, height: int) -> HANDLE:
    return hook_create_compatible_bitmap(dc, width, height)


def hook_create_di_bitmap(
    dc: HANDLE, header: UINT_PTR, flags: UINT_PTR, pixels: UINT_PTR, info: UINT_PTR, usage: UINT_PTR
) -> HANDLE:
    return _convert_to_virtual_depth(c.CreateDIBitmap(dc, header, flags, pixels, info, usage))


def hook_load_bitmap_a(module: HANDLE, name: UINT_PTR) -> HANDLE:
    return _convert_to_virtual_depth(c.LoadBitmapA(module, name))


def hook_load_bitmap_w(module: HANDLE, name: UINT_PTR) -> HANDLE:
    return _convert_to_virtual_depth(c.LoadBitmapW(module, name))


def hook_load_image_a(
    module: HANDLE,
    name: UINT_PTR,
    image_type: UINT_PTR,
    width: UINT_PTR,
    height: UINT_PTR,
    flags: UINT_PTR,
) -> HANDLE:
    image: HANDLE = c.LoadImageA(module, name, image_type, width, height, flags)
    return _convert_loaded_image(image, image_type, flags)


def hook_load_image_w(
    module: HANDLE,
    name: UINT_PTR,
    image_type: UINT_PTR,
    width: UINT_PTR,
    height: UINT_PTR,
    flags: UINT_PTR,
) -> HANDLE:
    image: HANDLE = c.LoadImageW(module, name, image_type, width, height, flags)
    return _convert_loaded_image(image, image_type, flags)


def _convert_loaded_image(image: HANDLE, image_type: UINT_PTR, flags: UINT_PTR) -> HANDLE:
    """Convert only a device-dependent bitmap (type 0) that is not shared."""
    if image_type or flags & (c.LR_CREATEDIBSECTION | c.LR_SHARED):
        return image
    return _convert_to_virtual_depth(image)


def _convert_to_virtual_depth(bitmap: HANDLE) -> HANDLE:
    """Replace a bitmap of the desktop's depth with a copy at the virtual display's depth."""
    info = declare(BITMAP)
    if c.virtual_mode.bits not in (16, 24) or not c.GetObjectW(bitmap, sizeof(info), addr(info)):
        return bitmap
    if info.bmBitsPixel != 32 or info.bmBits:
        return bitmap
    copy: HANDLE = hook_create_bitmap(info.bmWidth, info.bmHeight, 1, c.virtual_mode.bits, NULL)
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
