"""This module unpacks and repacks the formats whose pixels share bytes, for use in blits.

An index of 1, 2 or 4 bits becomes a byte. YUY2, UYVY and YV12 become 0x00YYUUVV. DXT becomes
0xAARRGGBB, and is the only format that loses information when it is packed again.
"""

from cython import NULL, bint, cast, declare, inline, int, longlong, void
from cython import address as addr
from cython import pointer as ptr
from cython.cimports import c_api as c
from cython.cimports.c_api import BYTE, DWORD, RECT, Image, Plane
from cython.cimports.freedirect.pixels.formats.dxt import compress_block, decode_texel
from cython.cimports.freedirect.pixels.formats.packing import Samples
from cython.cimports.freedirect.pixels.plane import (
    UNPACKED_DXT,
    UNPACKED_YUV,
    load_pixel,
    row_of,
    store_pixel,
)
from cython.cimports.libc.stdlib import malloc


def align_to_cells(packed: ptr[Image], rect: RECT) -> RECT:
    """Grow `rect` to whole cells. A cell is a DXT block, or the pixels that share YUV chroma."""
    # Each mask is a cell's width or height, minus one.
    x_mask: int = packed.format.kind != c.KIND_INDEXED
    y_mask: int = packed.format.kind == c.KIND_YV12
    if packed.format.kind == c.KIND_COMPRESSED:
        x_mask = y_mask = 3
    return RECT(
        rect.left & ~x_mask,
        rect.top & ~y_mask,
        (rect.right + x_mask) & ~x_mask,
        (rect.bottom + y_mask) & ~y_mask,
    )


def unpack(packed: ptr[Image], rect: RECT) -> Image:
    """Return an unpacked copy of `rect`. The caller frees its pixels, which are null on failure."""
    indexed: bint = packed.format.kind == c.KIND_INDEXED
    bits: int = packed.format.bits
    pixel_size: int = 1 if indexed else 4
    width: int = rect.right - rect.left
    height: int = rect.bottom - rect.top
    size: longlong = cast(longlong, width * pixel_size) * height
    pixels: ptr[BYTE] = cast(ptr[BYTE], malloc(size) if size < 1 << 30 else NULL)
    image: Image = Image(
        Plane(pixels, width * pixel_size, width, height, pixel_size), packed.format
    )
    compressed: bint = packed.format.kind == c.KIND_COMPRESSED
    if compressed:
        image.format.kind, image.format.id, image.format.bits = c.KIND_RGB, UNPACKED_DXT, 32
        image.format.alpha = 0xFF000000
    elif not indexed:
        image.format.kind, image.format.id = c.KIND_YUV, UNPACKED_YUV
    if not indexed:
        image.format.red, image.format.green, image.format.blue = 0xFF0000, 0xFF00, 0xFF
    for y in range(rect.top, rect.bottom if pixels else rect.top):
        row: ptr[BYTE] = packed.plane.pixels + y * packed.plane.pitch
        samples: Samples = _samples(packed, y)
        if indexed:
            for x in range(width):
                column: int = rect.left + x
                pixels[x] = row[column * bits >> 3] >> _shift(column, bits) & ((1 << bits) - 1)
        elif compressed:
            for x in range(width):
                store_pixel(pixels + 4 * x, 4, decode_texel(packed, rect.left + x, y))
        else:
            _unpack_samples(cast(ptr[DWORD], pixels), samples, rect.left, rect.right)
        pixels += width * pixel_size
    return image


def pack(packed: ptr[Image], rect: RECT, unpacked: ptr[Image]) -> void:
    """Pack the pixels back into `rect`, which is whole cells. A YUV cell gets its mean chroma."""
    if packed.format.kind == c.KIND_COMPRESSED:
        _pack_blocks(packed, rect, addr(unpacked.plane))
        return
    bits: int = packed.format.bits
    pitch: int = unpacked.plane.pitch
    has_two_row_cells: bint = packed.format.kind == c.KIND_YV12
    for y in range(rect.top, rect.bottom):
        row: ptr[BYTE] = packed.plane.pixels + y * packed.plane.pitch
        pixel: ptr[BYTE] = unpacked.plane.pixels + (y - rect.top) * pitch
        samples: Samples = _samples(packed, y)
        for x in range(rect.left, rect.right):
            if packed.format.kind == c.KIND_INDEXED:
                mask: BYTE = ((1 << bits) - 1) << _shift(x, bits)
                row[x * bits >> 3] = row[x * bits >> 3] & ~mask | pixel[0] << _shift(x, bits) & mask
            else:
                samples.y[x * samples.y_step] = load_pixel(pixel, 4) >> 16
                if not (x | (y & has_two_row_cells)) & 1:  # the top left pixel of a cell
                    offset: int = (x >> 1) * samples.chroma_step
                    samples.u[offset] = _mean(pixel + 1, pitch * has_two_row_cells)
                    samples.v[offset] = _mean(pixel, pitch * has_two_row_cells)
            pixel += unpacked.plane.bytes_per_pixel


def _unpack_samples(dest: ptr[DWORD], samples: Samples, x: int, end: int) -> void:
    """Unpack a row of YUV. Pixels that share their chroma go together, which vectorizes."""
    while x < end:
        pairs: int = 0 if x & 1 else (end - x) // 2
        if pairs and samples.y_step == 1:
            for pair in range(pairs):
                chroma: DWORD = samples.u[x // 2 + pair] << 8 | samples.v[x // 2 + pair]
                dest[2 * pair] = samples.y[x + 2 * pair] << 16 | chroma
                dest[2 * pair + 1] = samples.y[x + 2 * pair + 1] << 16 | chroma
            dest, x = dest + 2 * pairs, x + 2 * pairs
        elif pairs:
            luma_shift: int = 8 if samples.u < samples.y else 0  # UYVY starts with chroma
            dwords = cast(ptr[DWORD], min(samples.y, samples.u) + 2 * x)
            for pair in range(pairs):
                lumas: DWORD = dwords[pair] >> luma_shift
                chromas: DWORD = dwords[pair] << luma_shift
                chromas = chromas & 0xFF00 | chromas >> 24
                dest[2 * pair] = (lumas & 0xFF) << 16 | chromas
                dest[2 * pair + 1] = lumas & 0xFF0000 | chromas
            dest, x = dest + 2 * pairs, x + 2 * pairs
        else:
            offset: int = (x >> 1) * samples.chroma_step
            dest[0] = (
                samples.y[x * samples.y_step] << 16 | samples.u[offset] << 8 | samples.v[offset]
            )
            dest, x = dest + 1, x + 1


def _pack_blocks(packed: ptr[Image], rect: RECT, unpacked: ptr[Plane]) -> void:
    """Compress `rect`. Where a block extends past the image, repeat the last row and column."""
    texels = declare(DWORD[16])
    for top in range(rect.top, rect.bottom, 4):
        for left in range(rect.left, rect.right, 4):
            for index in range(16):
                x: int = min(left + index % 4, packed.plane.width - 1)
                y: int = min(top + index // 4, packed.plane.height - 1)
                texels[index] = row_of(unpacked, y - rect.top)[x - rect.left]
            compress_block(packed, left, top, texels)


@inline
def _shift(x: int, bits: int) -> int:
    """Return the shift of pixel x within its byte. The leftmost pixel has the top bits."""
    return 8 - bits - (x * bits & 7)


@inline
def _mean(sample: ptr[BYTE], row_offset: int) -> BYTE:
    return (sample[0] + sample[4] + sample[row_offset] + sample[row_offset + 4] + 2) >> 2


@inline
def _samples(image: ptr[Image], y: int) -> Samples:
    plane: Plane = image.plane
    row: ptr[BYTE] = plane.pixels + y * plane.pitch
    if image.format.kind == c.KIND_YUY2:
        return Samples(row, row + 1, row + 3, 2, 4)
    if image.format.kind == c.KIND_UYVY:
        return Samples(row + 1, row, row + 2, 2, 4)
    # YV12 stores all of Y, and then all of V and all of U at half the size and pitch.
    v: ptr[BYTE] = plane.pixels + plane.height * plane.pitch + (y >> 1) * (plane.pitch >> 1)
    return Samples(row, v + (plane.height >> 1) * (plane.pitch >> 1), v, 1, 1)
