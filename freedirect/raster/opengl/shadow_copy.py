"""This module keeps a shadow copy of a render target, between the surface's memory and the GPU.

Only changed pixels are copied in either direction. So pixels that Direct3D does not draw keep all
their bits, and pixels that 2D drawing does not touch keep their high resolution, which is
`render_scale` times the game's. A Plane is a 2D array of pixels.
"""

from cython import NULL, bint, cast, declare, int, sizeof, void
from cython import address as addr
from cython import pointer as ptr
from cython.cimports import c_api as c
from cython.cimports.c_api import BYTE, DWORD, RECT, Plane, RenderTarget
from cython.cimports.freedirect.pixels import rows
from cython.cimports.freedirect.pixels.formats.colours import build_palette_table
from cython.cimports.freedirect.pixels.masks import (
    fill_mask,
    find_marked_span,
    mark_differences,
    upscale_marked,
)
from cython.cimports.freedirect.pixels.plane import no_colour_key, row_of, store_pixel, sub_plane
from cython.cimports.freedirect.pixels.rect import is_empty, union_rects
from cython.cimports.freedirect.raster.filling import fill_bits
from cython.cimports.freedirect.raster.opengl.shadow_copy import ShadowCopy, full_rect
from cython.cimports.freedirect.raster.opengl.transfer import dither, to_gl_pixels, to_target_pixels
from cython.cimports.libc.stdlib import calloc, free
from cython.cimports.libc.string import memcmp, memcpy

_row = declare(DWORD[4096])  # RASTER.MAX_SIZE


def allocate(shadow: ptr[ShadowCopy], target: ptr[RenderTarget], render_scale: int) -> bint:
    """Allocate the copy. Neither side, times the render scale, may exceed RASTER.MAX_SIZE."""
    plane: Plane = target.image.plane
    width, height = plane.width, plane.height
    count: int = width * height
    high_res_size: int = 4 * count * render_scale * render_scale
    allocation = cast(ptr[BYTE], calloc(high_res_size + count * (4 + plane.bytes_per_pixel + 1), 1))
    if not allocation:
        return False
    shadow.target, shadow.render_scale = target, render_scale
    shadow.high_res = Plane(
        allocation, 4 * width * render_scale, width * render_scale, height * render_scale, 4
    )
    allocation += high_res_size
    shadow.low_res = Plane(allocation, 4 * width, width, height, 4)
    allocation += 4 * count
    shadow.last_synced = Plane(
        allocation, plane.bytes_per_pixel * width, width, height, plane.bytes_per_pixel
    )
    allocation += plane.bytes_per_pixel * count
    shadow.dirty_mask = Plane(allocation, width, width, height, 1)
    fill_mask(shadow.dirty_mask, full_rect(shadow), True)
    return True


def release(shadow: ptr[ShadowCopy]) -> void:
    free(shadow.high_res.pixels)


def update_palette(shadow: ptr[ShadowCopy]) -> bint:
    """Copy the target's palette, and return whether it has changed."""
    table = declare(DWORD[256])
    format = addr(shadow.target.image.format)
    if format.kind != c.KIND_INDEXED:
        return False
    build_palette_table(table, format, NULL)
    if not memcmp(table, shadow.palette, sizeof(table)):
        return False
    memcpy(shadow.palette, table, sizeof(table))
    fill_mask(shadow.dirty_mask, full_rect(shadow), True)
    return True


def is_uniform(shadow: ptr[ShadowCopy]) -> bint:
    """Return whether every pixel in the target's memory has the same value."""
    plane: Plane = shadow.target.image.plane
    length: int = plane.width * plane.bytes_per_pixel
    for y in range(1, plane.height):
        if memcmp(plane.pixels, plane.pixels + y * plane.pitch, length):
            return False
    return not memcmp(
        plane.pixels, plane.pixels + plane.bytes_per_pixel, length - plane.bytes_per_pixel
    )


def read_memory_changes(shadow: ptr[ShadowCopy]) -> RECT:
    """Copy changed pixels from the target's memory to `high_res`, and return their bounds."""
    memory: Plane = shadow.target.image.plane
    changed: RECT = RECT(0, 0, 0, 0)
    mark_differences(shadow.dirty_mask, memory, shadow.last_synced)
    for y in range(memory.height):
        span: RECT = find_marked_span(addr(shadow.dirty_mask), y)
        if not is_empty(span):
            pixels = sub_plane(memory, span).pixels
            to_gl_pixels(
                addr(_row[span.left]), pixels, span.right - span.left, shadow.target, shadow.palette
            )
            upscale_marked(addr(shadow.low_res), addr(shadow.dirty_mask), span, _row)
            upscale_marked(addr(shadow.high_res), addr(shadow.dirty_mask), span, _row)
            changed = union_rects(changed, span)
    _mark_synced(shadow, changed)
    return changed


def write_memory_changes(shadow: ptr[ShadowCopy], rect: RECT) -> void:
    """Copy the changed pixels in a rectangle from `high_res` to the target's memory."""
    memory: Plane = shadow.target.image.plane
    render_scale: int = shadow.render_scale
    for y in range(rect.top, rect.bottom):
        high_res = row_of(addr(shadow.high_res), y * render_scale)
        low_res = row_of(addr(shadow.low_res), y)
        for x in range(rect.left, rect.right):
            _row[x] = high_res[x * render_scale]
        if shadow.dithers:
            dither(_row, rect.left, rect.right, y, shadow.target)
        to_target_pixels(addr(_row[rect.left]), rect.right - rect.left, shadow.target)
        pixels = memory.pixels + y * memory.pitch
        for x in range(rect.left, rect.right):
            if low_res[x] != high_res[x * render_scale]:
                low_res[x] = high_res[x * render_scale]
                store_pixel(pixels + x * memory.bytes_per_pixel, memory.bytes_per_pixel, _row[x])
    shadow.dithers = False
    _mark_synced(shadow, rect)


def fill(shadow: ptr[ShadowCopy], rect: RECT, value: DWORD, mask: DWORD) -> DWORD:
    """Fill a rectangle of the target's memory, and return the value as OpenGL stores it."""
    gl_pixel: DWORD = 0
    to_gl_pixels(addr(gl_pixel), cast(ptr[BYTE], addr(value)), 1, shadow.target, shadow.palette)
    fill_bits(sub_plane(shadow.target.image.plane, rect), value, mask)
    # OpenGL keeps the stencil in the low byte, so the mask is rotated.
    fill_bits(sub_plane(shadow.low_res, rect), gl_pixel, mask << 8 | mask >> 24)
    return gl_pixel


def _mark_synced(shadow: ptr[ShadowCopy], rect: RECT) -> void:
    last_synced = sub_plane(shadow.last_synced, rect)
    memory = sub_plane(shadow.target.image.plane, rect)
    rows.copy_plane(addr(last_synced), addr(memory), no_colour_key())
    fill_mask(shadow.dirty_mask, rect, False)
