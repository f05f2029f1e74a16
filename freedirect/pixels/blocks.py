"""DXT1 to DXT5: blocks of 4x4 pixels, each a choice among blends of two colours."""

import cython
from cython.cimports.freedirect.pixels.colours import decode, encode
from cython.cimports.freedirect.pixels.plane import load, store
from cython.cimports.table import BYTE, DWORD, KIND_RGB, Format, Image


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def texel(image: cython.pointer[Image], x: cython.int, y: cython.int) -> DWORD:
    """As 0xAARRGGBB."""
    variant: cython.int = (image.format.fourcc >> 24) - ord("0")
    place: cython.int = (y & 3) * 4 + (x & 3)
    block: cython.pointer[BYTE] = (
        image.plane.pixels + (y >> 2) * image.plane.pitch + (x >> 2) * 2 * image.format.bits
    )
    if variant == 1:
        return _colour(block, place, load(block, 2) > load(block + 2, 2))
    alpha: DWORD = (
        (block[place >> 1] >> 4 * (place & 1) & 15) * 17 if variant < 4 else _alpha(block, place)
    )
    return _colour(block + 8, place, True) & 0xFFFFFF | alpha << 24


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _colour(block: cython.pointer[BYTE], place: cython.int, four_colours: cython.bint) -> DWORD:
    ends: DWORD[2]
    rgb565: Format = _rgb565()
    decode(ends, block, 2, cython.address(rgb565), cython.NULL, cython.NULL)
    choice: cython.int = load(block + 4, 4) >> 2 * place & 3
    if choice == 3 and not four_colours:
        return 0
    colour: DWORD = 0
    for shift in range(0, 32, 8):
        first: cython.int = ends[0] >> shift & 255
        colour |= _blend(first, ends[1] >> shift & 255, choice, 3 if four_colours else 2) << shift
    return colour


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _alpha(block: cython.pointer[BYTE], place: cython.int) -> DWORD:
    choice: cython.int = load(block + 2 + 3 * (place >> 3), 3) >> 3 * (place & 7) & 7
    if block[0] > block[1]:
        return _blend(block[0], block[1], choice, 7)
    return _blend(block[0], block[1], choice, 5) if choice < 6 else 255 * (choice - 6)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _blend(first: cython.int, second: cython.int, choice: cython.int, steps: cython.int) -> DWORD:
    """Choices 0 and 1 are the two ends; the rest lie evenly between them."""
    weight: cython.int = choice - 1 if choice > 1 else choice * steps
    return (first * (steps - weight) + second * weight + steps // 2) // steps


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def compress(
    image: cython.pointer[Image], left: cython.int, top: cython.int, texels: cython.pointer[DWORD]
) -> cython.void:
    """Writes the block with this corner. Its ends are the two colours that differ most, roughly."""
    variant: cython.int = (image.format.fourcc >> 24) - ord("0")
    block: cython.pointer[BYTE] = (
        image.plane.pixels + (top >> 2) * image.plane.pitch + (left >> 2) * 2 * image.format.bits
    )
    holes: DWORD = 0
    for place in range(16 if variant == 1 else 0):
        holes |= (texels[place] >> 31 == 0) << place
    if variant > 1:
        _compress_alpha(block, texels, variant > 3)
        block += 8
    ends: DWORD[2]
    ends[0] = _farthest(texels, holes, _farthest(texels, holes, 0))
    ends[1] = _farthest(texels, holes, ends[0])
    rgb565: Format = _rgb565()
    encode(ends, 2, cython.address(rgb565))
    # The order of the ends says whether choice 3 is a colour or a hole.
    first: cython.int = (ends[0] > ends[1]) == (holes != 0)
    store(block, 4, ends[first] | ends[1 - first] << 16)
    four_colours: cython.bint = variant > 1 or ends[first] > ends[1 - first]
    store(block + 4, 4, 0b11100100)
    colours: DWORD[4]
    for choice in range(4):
        colours[choice] = _colour(block, choice, four_colours)
    choices: DWORD = 0
    for place in range(16):
        best: DWORD = 0
        for choice in range(1, 3 + four_colours):
            if _distance(colours[choice], texels[place]) < _distance(colours[best], texels[place]):
                best = choice
        choices |= (3 if holes >> place & 1 else best) << 2 * place
    store(block + 4, 4, choices)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _compress_alpha(
    block: cython.pointer[BYTE], texels: cython.pointer[DWORD], graded: cython.bint
) -> cython.void:
    high: cython.int = 0
    low: cython.int = 255
    for place in range(16):
        alpha: cython.int = texels[place] >> 24
        high, low = max(high, alpha), min(low, alpha)
    bits: cython.ulonglong = high | low << 8 if graded else 0
    for place in range(16):
        alpha = texels[place] >> 24
        step: cython.ulonglong = (alpha + 8) // 17
        if graded:
            step = (14 * (high - alpha) // (high - low) + 1) // 2 if high > low else 0
            step = 1 if step == 7 else step + (step != 0)
        bits |= step << (16 + 3 * place if graded else 4 * place)
    cython.cast(cython.p_ulonglong, block)[0] = bits


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _farthest(texels: cython.pointer[DWORD], holes: DWORD, colour: DWORD) -> DWORD:
    found: DWORD = colour
    most: cython.int = -1
    for place in range(16):
        if not holes >> place & 1 and _distance(texels[place], colour) > most:
            found, most = texels[place], _distance(texels[place], colour)
    return found


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _distance(one: cython.int, other: cython.int) -> cython.int:
    total: cython.int = 0
    for shift in range(0, 24, 8):
        difference: cython.int = (one >> shift & 255) - (other >> shift & 255)
        total += difference * difference
    return total


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _rgb565() -> Format:
    return Format(0, KIND_RGB, 16, 0xF800, 0x7E0, 0x1F, 0, 0, cython.NULL, cython.NULL)
