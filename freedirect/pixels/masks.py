"""This module handles masks that say where a high-resolution copy of an image is out of date.

A mask is a Plane (a rectangle of pixels in memory) with one byte for each pixel of the image.
"""

from cython import address as addr
from cython import bint, int, void
from cython import pointer as ptr
from cython.cimports.c_api import BYTE, DWORD, RECT, Plane
from cython.cimports.freedirect.pixels.plane import load_pixel, row_of, sub_plane
from cython.cimports.freedirect.pixels.rect import intersect_rects, is_empty
from cython.cimports.freedirect.pixels.rows import fill_plane
from cython.cimports.libc.string import memcmp


def fill_mask(mask: Plane, rect: RECT, value: bint) -> void:
    rect = intersect_rects(rect, RECT(0, 0, mask.width, mask.height))
    if not is_empty(rect):
        mask = sub_plane(mask, rect)
        fill_plane(addr(mask), value)


def mark_differences(mask: Plane, a: Plane, b: Plane) -> void:
    """Mark the pixels that differ, and their neighbours to the left and above.

    A pixel is sampled at the top left corner of its high-resolution square. So the squares of those
    neighbours reach up to the changed sample, and may show part of what was there before.
    """
    pixel_size: int = a.bytes_per_pixel
    for y in range(mask.height):
        row_a, row_b = a.pixels + y * a.pitch, b.pixels + y * b.pitch
        row = mask.pixels + y * mask.pitch
        above = row - mask.pitch if y else row
        for x in range(mask.width if memcmp(row_a, row_b, mask.width * pixel_size) else 0):
            if not row[x] and load_pixel(row_a + x * pixel_size, pixel_size) != load_pixel(
                row_b + x * pixel_size, pixel_size
            ):
                left: int = max(x - 1, 0)
                row[left] = row[x] = above[left] = above[x] = 1


def find_marked_span(mask: ptr[Plane], y: int) -> RECT:
    """Return the span of row `y` from its first marked pixel to its last."""
    row = mask.pixels + y * mask.pitch
    span: RECT = RECT(0, y, 0, y + 1)
    any_marked: BYTE = 0
    for x in range(mask.width):
        any_marked |= row[x]
    if any_marked:
        span.right = mask.width
        while not row[span.left]:
            span.left += 1
        while not row[span.right - 1]:
            span.right -= 1
    return span


def upscale_marked(high_res: ptr[Plane], mask: ptr[Plane], span: RECT, row: ptr[DWORD]) -> void:
    """Fill the high-resolution square of each marked pixel in `span` with its colour in `row`."""
    render_scale: int = high_res.width // mask.width
    marked = mask.pixels + span.top * mask.pitch
    for y in range(span.top * render_scale, span.bottom * render_scale):
        dest = row_of(high_res, y)
        for step in range(render_scale):
            for x in range(span.left, span.right):
                if marked[x]:
                    dest[x * render_scale + step] = row[x]
