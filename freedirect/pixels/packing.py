"""Formats whose pixels share bytes are unpacked for a blit, and packed again.

An index of 1, 2 or 4 bits becomes a byte. YUY2, UYVY and YV12 become 0x00YYUUVV. DXT
becomes 0xAARRGGBB, and is the only one that loses anything.
"""

import cython
from cython.cimports import table as c
from cython.cimports.freedirect.pixels.blocks import compress, texel
from cython.cimports.freedirect.pixels.plane import (
    UNPACKED_BLOCKS,
    UNPACKED_YUV,
    load,
    row_of,
    store,
)
from cython.cimports.libc.stdlib import malloc
from cython.cimports.table import BYTE, DWORD, RECT, Image, Plane

# Where a row's first samples are, and the bytes from one to the next.
Samples = cython.struct(
    y=cython.pointer[BYTE],
    u=cython.pointer[BYTE],
    v=cython.pointer[BYTE],
    y_step=cython.int,
    chroma_step=cython.int,
)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def whole_cells(packed: cython.pointer[Image], area: RECT) -> RECT:
    """`area`, grown until it cuts no group of pixels that share their colour."""
    across: cython.int = packed.format.kind != c.KIND_INDEXED
    down: cython.int = packed.format.kind == c.KIND_YV12
    if packed.format.kind == c.KIND_BLOCKS:
        across = down = 3
    return RECT(
        area.left & ~across,
        area.top & ~down,
        (area.right + across) & ~across,
        (area.bottom + down) & ~down,
    )


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def unpack(packed: cython.pointer[Image], area: RECT) -> Image:
    """The caller frees the new image's pixels, which are null if there is no memory."""
    indexed: cython.bint = packed.format.kind == c.KIND_INDEXED
    bits: cython.int = packed.format.bits
    depth: cython.int = 1 if indexed else 4
    width: cython.int = area.right - area.left
    height: cython.int = area.bottom - area.top
    size: cython.longlong = cython.cast(cython.longlong, width * depth) * height
    pixels: cython.pointer[BYTE] = cython.cast(
        cython.pointer[BYTE], malloc(size) if size < 1 << 30 else cython.NULL
    )
    image: Image = Image(Plane(pixels, width * depth, width, height, depth), packed.format)
    compressed: cython.bint = packed.format.kind == c.KIND_BLOCKS
    if compressed:
        image.format.kind, image.format.id, image.format.bits = c.KIND_RGB, UNPACKED_BLOCKS, 32
        image.format.alpha = 0xFF000000
    elif not indexed:
        image.format.kind, image.format.id = c.KIND_YUV, UNPACKED_YUV
    if not indexed:
        image.format.red, image.format.green, image.format.blue = 0xFF0000, 0xFF00, 0xFF
    for y in range(area.top, area.bottom if pixels else area.top):
        row: cython.pointer[BYTE] = packed.plane.pixels + y * packed.plane.pitch
        samples: Samples = _samples(packed, y)
        if indexed:
            for x in range(width):
                at: cython.int = area.left + x
                pixels[x] = row[at * bits >> 3] >> _shift(at, bits) & ((1 << bits) - 1)
        elif compressed:
            for x in range(width):
                store(pixels + 4 * x, 4, texel(packed, area.left + x, y))
        else:
            _unpack_samples(
                cython.cast(cython.pointer[DWORD], pixels), samples, area.left, area.right
            )
        pixels += width * depth
    return image


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def pack(packed: cython.pointer[Image], area: RECT, unpacked: cython.pointer[Image]) -> cython.void:
    """`area` is of whole cells. The pixels of a cell get the mean of their colours."""
    if packed.format.kind == c.KIND_BLOCKS:
        _pack_blocks(packed, area, cython.address(unpacked.plane))
        return
    bits: cython.int = packed.format.bits
    pitch: cython.int = unpacked.plane.pitch
    tall: cython.bint = packed.format.kind == c.KIND_YV12
    for y in range(area.top, area.bottom):
        row: cython.pointer[BYTE] = packed.plane.pixels + y * packed.plane.pitch
        pixel: cython.pointer[BYTE] = unpacked.plane.pixels + (y - area.top) * pitch
        samples: Samples = _samples(packed, y)
        for x in range(area.left, area.right):
            if packed.format.kind == c.KIND_INDEXED:
                mask: BYTE = ((1 << bits) - 1) << _shift(x, bits)
                row[x * bits >> 3] = row[x * bits >> 3] & ~mask | pixel[0] << _shift(x, bits) & mask
            else:
                samples.y[x * samples.y_step] = load(pixel, 4) >> 16
                if not (x | (y & tall)) & 1:
                    at: cython.int = (x >> 1) * samples.chroma_step
                    samples.u[at] = _mean(pixel + 1, pitch * tall)
                    samples.v[at] = _mean(pixel, pitch * tall)
            pixel += unpacked.plane.depth


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _unpack_samples(
    to: cython.pointer[DWORD], samples: Samples, x: cython.int, end: cython.int
) -> cython.void:
    """Whole pairs of YUY2 or UYVY are a word each, and become vectors."""
    while x < end:
        if samples.y_step == 2 and not x & 1 and end - x > 1:
            pairs: cython.int = (end - x) // 2
            swap: cython.int = 8 if samples.u < samples.y else 0
            words = cython.cast(cython.pointer[DWORD], min(samples.y, samples.u) + 2 * x)
            for pair in range(pairs):
                lumas: DWORD = words[pair] >> swap
                chromas: DWORD = words[pair] << swap
                chromas = chromas & 0xFF00 | chromas >> 24
                to[2 * pair] = (lumas & 0xFF) << 16 | chromas
                to[2 * pair + 1] = lumas & 0xFF0000 | chromas
            to, x = to + 2 * pairs, x + 2 * pairs
        else:
            at: cython.int = (x >> 1) * samples.chroma_step
            to[0] = samples.y[x * samples.y_step] << 16 | samples.u[at] << 8 | samples.v[at]
            to, x = to + 1, x + 1


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _pack_blocks(
    packed: cython.pointer[Image], area: RECT, unpacked: cython.pointer[Plane]
) -> cython.void:
    """Where a block reaches past the image, the last row and column stand in."""
    texels: DWORD[16]
    for top in range(area.top, area.bottom, 4):
        for left in range(area.left, area.right, 4):
            for place in range(16):
                x: cython.int = min(left + place % 4, packed.plane.width - 1)
                y: cython.int = min(top + place // 4, packed.plane.height - 1)
                texels[place] = row_of(unpacked, y - area.top)[x - area.left]
            compress(packed, left, top, texels)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _shift(x: cython.int, bits: cython.int) -> cython.int:
    """The leftmost pixel has a byte's top bits."""
    return 8 - bits - (x * bits & 7)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _mean(sample: cython.pointer[BYTE], below: cython.int) -> BYTE:
    return (sample[0] + sample[4] + sample[below] + sample[below + 4] + 2) >> 2


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _samples(image: cython.pointer[Image], y: cython.int) -> Samples:
    plane: Plane = image.plane
    row: cython.pointer[BYTE] = plane.pixels + y * plane.pitch
    if image.format.kind == c.KIND_YUY2:
        return Samples(row, row + 1, row + 3, 2, 4)
    if image.format.kind == c.KIND_UYVY:
        return Samples(row + 1, row, row + 2, 2, 4)
    # YV12: all of Y, and then all of V and all of U, at half the size and pitch.
    v: cython.pointer[BYTE] = (
        plane.pixels + plane.height * plane.pitch + (y >> 1) * (plane.pitch >> 1)
    )
    return Samples(row, v + (plane.height >> 1) * (plane.pitch >> 1), v, 1, 1)
