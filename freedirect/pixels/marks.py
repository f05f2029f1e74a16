"""Marks, a byte for each pixel of a picture, say where a finer copy of it is out of date."""

import cython
from cython.cimports.freedirect.pixels.plane import load, part, row_of
from cython.cimports.freedirect.pixels.rect import common, is_empty
from cython.cimports.freedirect.pixels.rows import fill
from cython.cimports.libc.string import memcmp
from cython.cimports.table import BYTE, DWORD, RECT, Plane


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def mark(marks: Plane, area: RECT, on: cython.bint) -> cython.void:
    area = common(area, RECT(0, 0, marks.width, marks.height))
    if not is_empty(area):
        marks = part(marks, area)
        fill(cython.address(marks), on)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def mark_differences(marks: Plane, one: Plane, other: Plane) -> cython.void:
    """Also to the left and above: the fine pixels there lead up to the one that differs."""
    depth: cython.int = one.depth
    for y in range(marks.height):
        first, second = one.pixels + y * one.pitch, other.pixels + y * other.pitch
        row = marks.pixels + y * marks.pitch
        above = row - marks.pitch if y else row
        for x in range(marks.width if memcmp(first, second, marks.width * depth) else 0):
            if not row[x] and load(first + x * depth, depth) != load(second + x * depth, depth):
                left: cython.int = max(x - 1, 0)
                row[left] = row[x] = above[left] = above[x] = 1


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def marked_in_row(marks: cython.pointer[Plane], y: cython.int) -> RECT:
    """From its first mark to its last."""
    row = marks.pixels + y * marks.pitch
    span: RECT = RECT(0, y, 0, y + 1)
    some: BYTE = 0
    for x in range(marks.width):
        some |= row[x]
    if some:
        span.right = marks.width
        while not row[span.left]:
            span.left += 1
        while not row[span.right - 1]:
            span.right -= 1
    return span


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def spread(
    fine: cython.pointer[Plane],
    marks: cython.pointer[Plane],
    span: RECT,
    row: cython.pointer[DWORD],
) -> cython.void:
    """Each marked pixel in a span of the row replaces its square of fine ones."""
    fineness: cython.int = fine.width // marks.width
    marked = marks.pixels + span.top * marks.pitch
    for y in range(span.top * fineness, span.bottom * fineness):
        to = row_of(fine, y)
        for step in range(fineness):
            for x in range(span.left, span.right):
                if marked[x]:
                    to[x * fineness + step] = row[x]
