"""This module matches pixel formats, and lays out and allocates a surface's memory."""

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
    FormatInfo,
    PixelMemory,
    adapter,
)

# Games write a few rows past either end of a surface, which was harmless in video memory.
GUARD_ROWS = cython.declare(cython.const[cython.int], 8)
CACHE_LINE = cython.declare(cython.const[cython.int], 64)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def find_format(requested: cython.pointer[DDPIXELFORMAT]) -> cython.pointer[FormatInfo]:
    """Return the first best match, or null. Members that the flags do not name may hold garbage."""
    best: cython.pointer[FormatInfo] = cython.NULL
    best_score: cython.int = 0
    for index in range(adapter.format_count):
        score: cython.int = _match_score(cython.address(adapter.formats[index].ddpf), requested)
        if score > best_score:
            best, best_score = cython.address(adapter.formats[index]), score
    return best


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _match_score(
    candidate: cython.pointer[DDPIXELFORMAT], requested: cython.pointer[DDPIXELFORMAT]
) -> cython.int:
    small_palettes: DWORD = c.DDPF_PALETTEINDEXED1 | c.DDPF_PALETTEINDEXED2 | c.DDPF_PALETTEINDEXED4
    kinds: DWORD = small_palettes | c.DDPF_PALETTEINDEXED8 | c.DDPF_ZBUFFER | c.DDPF_FOURCC
    if (candidate.dwFlags ^ requested.dwFlags) & kinds:
        return 0
    if requested.dwFlags & c.DDPF_FOURCC:
        return candidate.dwFourCC == requested.dwFourCC
    if candidate.dwRGBBitCount != requested.dwRGBBitCount:
        return 0
    if requested.dwFlags & c.DDPF_ZBUFFER:
        # Games often omit the masks, and then any depth format with this bit count will do.
        return (
            1
            + 2 * (candidate.dwFlags == requested.dwFlags)
            + (candidate.dwGBitMask == requested.dwGBitMask)
        )
    if requested.dwFlags & kinds:
        return 1
    alpha: DWORD = requested.dwRGBAlphaBitMask if requested.dwFlags & c.DDPF_ALPHAPIXELS else 0
    return (
        requested.dwFlags & c.DDPF_RGB != 0
        and candidate.dwRBitMask == requested.dwRBitMask
        and candidate.dwGBitMask == requested.dwGBitMask
        and candidate.dwBBitMask == requested.dwBBitMask
        and candidate.dwRGBAlphaBitMask == alpha
    )


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def row_size(format: cython.pointer[FormatInfo], width: cython.int) -> cython.int:
    if format.engine.kind == c.KIND_COMPRESSED:
        return (width + 3) // 4 * 2 * format.engine.bits
    return (width * format.engine.bits + 7) // 8


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def row_count(format: cython.pointer[FormatInfo], height: cython.int) -> cython.int:
    if format.engine.kind == c.KIND_COMPRESSED:
        return (height + 3) // 4
    return height * 3 // 2 if format.engine.kind == c.KIND_YV12 else height


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def pitch_for(format: cython.pointer[FormatInfo], width: cython.int) -> cython.int:
    """Return the pitch that games assume from period drivers: the row padded to 8 bytes."""
    row: cython.int = row_size(format, width)
    return row if format.engine.kind == c.KIND_COMPRESSED else (row + 7) // 8 * 8


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def is_valid_size(format: cython.pointer[FormatInfo], width: DWORD, height: DWORD) -> BOOL:
    """Return whether a surface may have this size. YUV formats need whole groups of pixels."""
    kind: cython.int = format.engine.kind
    if width % 2 and kind in (c.KIND_YUY2, c.KIND_UYVY, c.KIND_YV12):
        return False
    if height % 2 and kind == c.KIND_YV12:
        return False
    return (
        width != 0
        and height != 0
        and max(width, height) <= cython.cast(DWORD, c.ADAPTER_MAX_DIMENSION)
    )


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def allocate_pixels(
    pixels: cython.pointer[PixelMemory], bounds: RECT, format: cython.pointer[FormatInfo]
) -> cython.bint:
    if not _set_pitch_and_size(
        pixels, pitch_for(format, bounds.right - bounds.left), bounds.bottom - bounds.top, format
    ):
        return False
    margin: cython.int = GUARD_ROWS * pixels.pitch + CACHE_LINE
    pixels.block_size = pixels.size + 2 * margin
    pixels.block = cython.cast(cython.pointer[BYTE], calloc(1, pixels.block_size))
    first: cython.pointer[BYTE] = pixels.block + margin
    first -= cython.cast(HANDLE, first) % CACHE_LINE
    pixels.origin = first - bounds.top * pixels.pitch - bounds.left * format.bytes_per_pixel
    return pixels.block != cython.NULL


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def use_client_memory(
    pixels: cython.pointer[PixelMemory],
    origin: cython.p_void,
    pitch: cython.int,
    height: cython.int,
    format: cython.pointer[FormatInfo],
) -> BOOL:
    """Use memory that the game supplies.

    Check only its start: games describe more than they use.
    """
    pixels.origin, pixels.block = cython.cast(cython.pointer[BYTE], origin), cython.NULL
    if pitch <= 0 or pitch % 4 or not _set_pitch_and_size(pixels, pitch, height, format):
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
def _set_pitch_and_size(
    pixels: cython.pointer[PixelMemory],
    pitch: cython.int,
    height: cython.int,
    format: cython.pointer[FormatInfo],
) -> cython.bint:
    size: int64_t = cython.cast(int64_t, pitch) * row_count(format, height)
    pixels.pitch, pixels.size = pitch, size
    return size <= c.ADAPTER_MAX_SURFACE_SIZE
