"""This module matches pixel formats, and lays out a surface's rows.

A format's `engine` member describes it to the pixel engine, and `ddpf` is its DDPIXELFORMAT.
"""

from cython import NULL, cast, inline, int
from cython import address as addr
from cython import pointer as ptr
from cython.cimports import c_api as c
from cython.cimports.c_api import BOOL, DDPIXELFORMAT, DWORD, FormatInfo, adapter


def find_format(requested: ptr[DDPIXELFORMAT]) -> ptr[FormatInfo]:
    """Return the first best match, or null. Members that the flags do not name may hold garbage."""
    best: ptr[FormatInfo] = NULL
    best_score: int = 0
    for index in range(adapter.format_count):
        score: int = _match_score(addr(adapter.formats[index].ddpf), requested)
        if score > best_score:
            best, best_score = addr(adapter.formats[index]), score
    return best


@inline
def _match_score(candidate: ptr[DDPIXELFORMAT], requested: ptr[DDPIXELFORMAT]) -> int:
    small_palettes: DWORD = c.DDPF_PALETTEINDEXED1 | c.DDPF_PALETTEINDEXED2 | c.DDPF_PALETTEINDEXED4
    type_flags: DWORD = small_palettes | c.DDPF_PALETTEINDEXED8 | c.DDPF_ZBUFFER | c.DDPF_FOURCC
    if (candidate.dwFlags ^ requested.dwFlags) & type_flags:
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
    if requested.dwFlags & type_flags:
        return 1
    alpha: DWORD = requested.dwRGBAlphaBitMask if requested.dwFlags & c.DDPF_ALPHAPIXELS else 0
    return (
        requested.dwFlags & c.DDPF_RGB != 0
        and candidate.dwRBitMask == requested.dwRBitMask
        and candidate.dwGBitMask == requested.dwGBitMask
        and candidate.dwBBitMask == requested.dwBBitMask
        and candidate.dwRGBAlphaBitMask == alpha
    )


def row_size(format: ptr[FormatInfo], width: int) -> int:
    if format.engine.kind == c.KIND_COMPRESSED:
        return (width + 3) // 4 * 2 * format.engine.bits  # a 4x4 block has 2 * bits bytes
    return (width * format.engine.bits + 7) // 8


def row_count(format: ptr[FormatInfo], height: int) -> int:
    if format.engine.kind == c.KIND_COMPRESSED:
        return (height + 3) // 4
    return height * 3 // 2 if format.engine.kind == c.KIND_YV12 else height


def pitch_for(format: ptr[FormatInfo], width: int) -> int:
    """Return the pitch that games assume from period drivers: the row padded to 8 bytes."""
    row: int = row_size(format, width)
    return row if format.engine.kind == c.KIND_COMPRESSED else (row + 7) // 8 * 8


def is_valid_size(format: ptr[FormatInfo], width: DWORD, height: DWORD) -> BOOL:
    """Return whether a surface may have this size. YUV formats need whole groups of pixels."""
    kind: int = format.engine.kind
    if width % 2 and kind in (c.KIND_YUY2, c.KIND_UYVY, c.KIND_YV12):
        return False
    if height % 2 and kind == c.KIND_YV12:
        return False
    return width != 0 and height != 0 and max(width, height) <= cast(DWORD, c.ADAPTER_MAX_DIMENSION)
