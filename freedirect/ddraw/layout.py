"""How the pixels of each format lie in memory."""

import cython
from cython.cimports import table as c
from cython.cimports.libc.stdint import int64_t
from cython.cimports.libc.stdlib import calloc, free
from cython.cimports.table import (
    BOOL,
    BYTE,
    DDPIXELFORMAT,
    DWORD,
    HANDLE,
    RECT,
    KnownFormat,
    Pixels,
    card,
)

# Games write a few rows past either end, and got away with it in video memory.
SPARE_ROWS = cython.declare(cython.const[cython.int], 8)
CACHE_LINE = cython.declare(cython.const[cython.int], 64)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def find_format(wanted: cython.pointer[DDPIXELFORMAT]) -> cython.pointer[KnownFormat]:
    """The first that fits best, or null. Members that the flags do not name may be junk."""
    best: cython.pointer[KnownFormat] = cython.NULL
    best_likeness: cython.int = 0
    for index in range(card.format_count):
        likeness: cython.int = _likeness(cython.address(card.formats[index].fields), wanted)
        if likeness > best_likeness:
            best, best_likeness = cython.address(card.formats[index]), likeness
    return best


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _likeness(
    known: cython.pointer[DDPIXELFORMAT], wanted: cython.pointer[DDPIXELFORMAT]
) -> cython.int:
    small: DWORD = c.DDPF_PALETTEINDEXED1 | c.DDPF_PALETTEINDEXED2 | c.DDPF_PALETTEINDEXED4
    kinds: DWORD = small | c.DDPF_PALETTEINDEXED8 | c.DDPF_ZBUFFER | c.DDPF_FOURCC
    if (known.dwFlags ^ wanted.dwFlags) & kinds:
        return 0
    if wanted.dwFlags & c.DDPF_FOURCC:
        return known.dwFourCC == wanted.dwFourCC
    if known.dwRGBBitCount != wanted.dwRGBBitCount:
        return 0
    if wanted.dwFlags & c.DDPF_ZBUFFER:
        # Games often leave the masks out, and then any depth buffer of the size will do.
        return 1 + 2 * (known.dwFlags == wanted.dwFlags) + (known.dwGBitMask == wanted.dwGBitMask)
    if wanted.dwFlags & kinds:
        return 1
    alpha: DWORD = wanted.dwRGBAlphaBitMask if wanted.dwFlags & c.DDPF_ALPHAPIXELS else 0
    return (
        wanted.dwFlags & c.DDPF_RGB != 0
        and known.dwRBitMask == wanted.dwRBitMask
        and known.dwGBitMask == wanted.dwGBitMask
        and known.dwBBitMask == wanted.dwBBitMask
        and known.dwRGBAlphaBitMask == alpha
    )


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def row_size(format: cython.pointer[KnownFormat], width: cython.int) -> cython.int:
    if format.engine.kind == c.KIND_BLOCKS:
        return (width + 3) // 4 * 2 * format.engine.bits
    return (width * format.engine.bits + 7) // 8


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def row_count(format: cython.pointer[KnownFormat], height: cython.int) -> cython.int:
    if format.engine.kind == c.KIND_BLOCKS:
        return (height + 3) // 4
    return height * 3 // 2 if format.engine.kind == c.KIND_YV12 else height


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def pitch_for(format: cython.pointer[KnownFormat], width: cython.int) -> cython.int:
    """Games assume the pitch that period drivers gave: rows padded to 8 bytes and no further."""
    row: cython.int = row_size(format, width)
    return row if format.engine.kind == c.KIND_BLOCKS else (row + 7) // 8 * 8


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def is_valid_size(format: cython.pointer[KnownFormat], width: DWORD, height: DWORD) -> BOOL:
    """Pixels that share their colour come in pairs."""
    kind: cython.int = format.engine.kind
    if width % 2 and kind in (c.KIND_YUY2, c.KIND_UYVY, c.KIND_YV12):
        return False
    if height % 2 and kind == c.KIND_YV12:
        return False
    return (
        width != 0 and height != 0 and max(width, height) <= cython.cast(DWORD, c.CARD_LONGEST_SIDE)
    )


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def allocate_pixels(
    pixels: cython.pointer[Pixels], reach: RECT, format: cython.pointer[KnownFormat]
) -> cython.bint:
    if not _measure(
        pixels, pitch_for(format, reach.right - reach.left), reach.bottom - reach.top, format
    ):
        return False
    margin: cython.int = SPARE_ROWS * pixels.pitch + CACHE_LINE
    pixels.block_size = pixels.size + 2 * margin
    pixels.block = cython.cast(cython.pointer[BYTE], calloc(1, pixels.block_size))
    first: cython.pointer[BYTE] = pixels.block + margin
    first -= cython.cast(HANDLE, first) % CACHE_LINE
    pixels.origin = first - reach.top * pixels.pitch - reach.left * format.depth
    return pixels.block != cython.NULL


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def borrow_pixels(
    pixels: cython.pointer[Pixels],
    origin: cython.p_void,
    pitch: cython.int,
    height: cython.int,
    format: cython.pointer[KnownFormat],
) -> BOOL:
    """The game's own memory. Only its start is checked: games describe more than they use."""
    pixels.origin, pixels.block = cython.cast(cython.pointer[BYTE], origin), cython.NULL
    if pitch <= 0 or pitch % 4 or not _measure(pixels, pitch, height, format):
        return False
    return origin != cython.NULL and c.can_access(cython.cast(HANDLE, origin), 1, False)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def free_block(block: cython.p_void) -> cython.void:
    free(block)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _measure(
    pixels: cython.pointer[Pixels],
    pitch: cython.int,
    height: cython.int,
    format: cython.pointer[KnownFormat],
) -> cython.bint:
    size: int64_t = cython.cast(int64_t, pitch) * row_count(format, height)
    pixels.pitch, pixels.size = pitch, size
    return size <= c.CARD_LARGEST_SURFACE
