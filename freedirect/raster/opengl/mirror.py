"""What lies between a sheet's memory and the card. Only pixels that have changed cross it.

So those that Direct3D leaves alone keep all their bits, and those that 2D leaves keep their detail.
"""

import cython
from cython.cimports import table as c
from cython.cimports.freedirect.pixels import rows
from cython.cimports.freedirect.pixels.colours import palette_table
from cython.cimports.freedirect.pixels.marks import mark, mark_differences, marked_in_row, spread
from cython.cimports.freedirect.pixels.plane import no_key, part, row_of, store
from cython.cimports.freedirect.pixels.rect import around, is_empty
from cython.cimports.freedirect.raster.filling import fill_bits
from cython.cimports.freedirect.raster.opengl.words import dither, to_pixels, to_words
from cython.cimports.libc.stdlib import calloc, free
from cython.cimports.libc.string import memcmp, memcpy
from cython.cimports.table import BYTE, DWORD, RECT, Plane, Sheet

_row = cython.declare(DWORD[4096])  # RASTER.LARGEST


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def allocate(
    mirror: cython.pointer[Mirror], sheet: cython.pointer[Sheet], fineness: cython.int
) -> cython.bint:
    """Neither side, times the fineness, is above RASTER.LARGEST."""
    plane: Plane = sheet.image.plane
    width, height = plane.width, plane.height
    count: cython.int = width * height
    fine_size: cython.int = 4 * count * fineness * fineness
    block = cython.cast(cython.pointer[BYTE], calloc(fine_size + count * (4 + plane.depth + 1), 1))
    if not block:
        return False
    mirror.sheet, mirror.fineness = sheet, fineness
    mirror.fine = Plane(block, 4 * width * fineness, width * fineness, height * fineness, 4)
    block += fine_size
    mirror.samples = Plane(block, 4 * width, width, height, 4)
    block += 4 * count
    mirror.known = Plane(block, plane.depth * width, width, height, plane.depth)
    block += plane.depth * count
    mirror.marks = Plane(block, width, width, height, 1)
    mark(mirror.marks, whole(mirror), True)
    return True


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def release(mirror: cython.pointer[Mirror]) -> cython.void:
    free(mirror.fine.pixels)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def follow_palette(mirror: cython.pointer[Mirror]) -> cython.bint:
    """Says whether the same pixels now mean other colours."""
    table: DWORD[256]
    form = cython.address(mirror.sheet.image.format)
    if form.kind != c.KIND_INDEXED:
        return False
    palette_table(table, form, cython.NULL)
    if not memcmp(table, mirror.palette, cython.sizeof(table)):
        return False
    memcpy(mirror.palette, table, cython.sizeof(table))
    mark(mirror.marks, whole(mirror), True)
    return True


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def is_plain(mirror: cython.pointer[Mirror]) -> cython.bint:
    """Whether the sheet's memory is all of one value."""
    plane: Plane = mirror.sheet.image.plane
    length: cython.int = plane.width * plane.depth
    for y in range(1, plane.height):
        if memcmp(plane.pixels, plane.pixels + y * plane.pitch, length):
            return False
    return not memcmp(plane.pixels, plane.pixels + plane.depth, length - plane.depth)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def absorb(mirror: cython.pointer[Mirror]) -> RECT:
    """Take what has changed in the sheet's memory into `fine`, and say where that is."""
    memory: Plane = mirror.sheet.image.plane
    changed: RECT = RECT(0, 0, 0, 0)
    mark_differences(mirror.marks, memory, mirror.known)
    for y in range(memory.height):
        span: RECT = marked_in_row(cython.address(mirror.marks), y)
        if not is_empty(span):
            pixels = part(memory, span).pixels
            to_words(
                cython.address(_row[span.left]),
                pixels,
                span.right - span.left,
                mirror.sheet,
                mirror.palette,
            )
            spread(cython.address(mirror.samples), cython.address(mirror.marks), span, _row)
            spread(cython.address(mirror.fine), cython.address(mirror.marks), span, _row)
            changed = around(changed, span)
    _agree(mirror, changed)
    return changed


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def deliver(mirror: cython.pointer[Mirror], area: RECT) -> cython.void:
    """Put what has changed in this part of `fine` into the sheet's memory."""
    memory: Plane = mirror.sheet.image.plane
    fineness: cython.int = mirror.fineness
    for y in range(area.top, area.bottom):
        fine, samples = (
            row_of(cython.address(mirror.fine), y * fineness),
            row_of(cython.address(mirror.samples), y),
        )
        for x in range(area.left, area.right):
            _row[x] = fine[x * fineness]
        if mirror.dithers:
            dither(_row, area.left, area.right, y, mirror.sheet)
        to_pixels(cython.address(_row[area.left]), area.right - area.left, mirror.sheet)
        pixels = memory.pixels + y * memory.pitch
        for x in range(area.left, area.right):
            if samples[x] != fine[x * fineness]:
                samples[x] = fine[x * fineness]
                store(pixels + x * memory.depth, memory.depth, _row[x])
    mirror.dithers = False
    _agree(mirror, area)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def fill(mirror: cython.pointer[Mirror], area: RECT, value: DWORD, mask: DWORD) -> DWORD:
    """Returns the word for the card."""
    word: DWORD = 0
    to_words(
        cython.address(word),
        cython.cast(cython.pointer[BYTE], cython.address(value)),
        1,
        mirror.sheet,
        mirror.palette,
    )
    fill_bits(part(mirror.sheet.image.plane, area), value, mask)
    fill_bits(part(mirror.samples, area), word, mask << 8 | mask >> 24)
    return word


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _agree(mirror: cython.pointer[Mirror], area: RECT) -> cython.void:
    known, memory = part(mirror.known, area), part(mirror.sheet.image.plane, area)
    rows.copy(cython.address(known), cython.address(memory), no_key())
    mark(mirror.marks, area, False)
