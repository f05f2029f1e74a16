"""This module implements the bilinear filters, which blend two source columns and then two rows.

The destination is drawn in vertical strips, so that all buffers fit on the stack. Within a strip,
each source row is scaled horizontally only once, and then cached. Weights are in 256ths.
"""

from cython import address as addr
from cython import bint, cast, declare, inline, int, longlong, void
from cython import pointer as ptr
from cython.cimports import c_api as c
from cython.cimports.c_api import BYTE, DWORD, RECT, Plane
from cython.cimports.freedirect.pixels.gather import gather
from cython.cimports.freedirect.pixels.plane import STRIP_WIDTH, as_words, no_colour_key, row_of
from cython.cimports.freedirect.pixels.rect import intersect_rects
from cython.cimports.freedirect.pixels.rows import copy_plane
from cython.cimports.freedirect.pixels.scaling import crt
from cython.cimports.freedirect.pixels.scaling.bilinear import Axis, Row, Scaler, Strip, Tap
from cython.cimports.freedirect.pixels.scaling.scale2x import scale2x_row
from cython.cimports.libc.stdint import uint16_t


def scale_bilinear(dest: ptr[Plane], frame: ptr[Plane], changed: RECT, filter: int) -> RECT:
    """Redraw what depends on the frame's rectangle `changed`, and return the redrawn rectangle."""
    prescale: int = 1
    if filter == c.FILTER_PIXEL_ART:
        prescale = 2  # Scale2x doubles the frame first
        changed = RECT(changed.left - 1, changed.top - 1, changed.right + 1, changed.bottom + 1)
    linear_y: bint = filter == c.FILTER_LINEAR
    linear_x: bint = linear_y or filter == c.FILTER_CRT
    x_axis: Axis = _new_axis(prescale * frame.width, dest.width, linear_x)
    y_axis: Axis = _new_axis(prescale * frame.height, dest.height, linear_y)
    strength: int = (
        crt.scanline_strength(frame.height, dest.height) if filter == c.FILTER_CRT else 0
    )
    scaler: Scaler = Scaler(frame, filter, x_axis, y_axis, strength)
    rect: RECT = intersect_rects(
        RECT(0, 0, dest.width, dest.height),
        RECT(
            _first_using(x_axis, prescale * changed.left),
            _first_using(y_axis, prescale * changed.top),
            _first_past(x_axis, prescale * changed.right),
            _first_past(y_axis, prescale * changed.bottom),
        ),
    )

    strip = declare(Strip)
    left: int = rect.left
    while left < rect.right:
        _set_up_strip(addr(strip), addr(scaler), left, rect.right)
        for y in range(rect.top, rect.bottom):
            _draw_row(row_of(dest, y) + left, addr(strip), addr(scaler), y)
        left += strip.width
    return rect


def _new_axis(source_size: int, size: int, linear: bint) -> Axis:
    return Axis(source_size, 1 if linear else max(size // source_size, 1), size)


def _find_tap(axis: Axis, n: longlong) -> Tap:
    """Return the two source pixels around the centre of destination pixel `n`, and their blend."""
    repeated: int = axis.source_size * axis.repeat
    centre: longlong = ((2 * n + 1) * repeated * 128 + axis.size // 2) // axis.size
    position: longlong = max(0, min(centre - 128, (repeated - 1) * 256))
    first: int = cast(int, position >> 8) // axis.repeat
    second: int = cast(int, position + 255 >> 8) // axis.repeat
    return Tap(first, second, 0 if first == second else position & 255)


def _first_using(axis: Axis, position: longlong) -> int:
    """Return the first destination pixel that uses source pixel `position` or a later one."""
    repeated: int = axis.source_size * axis.repeat
    return ((2 * position * axis.repeat - 1) * axis.size + repeated) // (2 * repeated)


def _first_past(axis: Axis, position: longlong) -> int:
    """Return the first destination pixel that uses no source pixel before `position`."""
    repeated: int = axis.source_size * axis.repeat
    return ((2 * position * axis.repeat + 1) * axis.size + repeated - 1) // (2 * repeated)


def _set_up_strip(strip: ptr[Strip], scaler: ptr[Scaler], left: int, right: int) -> void:
    """Set up a strip from column `left`, as wide as the destination and source buffers allow."""
    strip.start = _find_tap(scaler.x_axis, left).first & ~1
    strip.blends = False
    strip.rows[0].y = strip.rows[1].y = -1
    for x in range(min(right - left, STRIP_WIDTH)):
        tap: Tap = _find_tap(scaler.x_axis, left + x)
        if tap.second - strip.start >= STRIP_WIDTH:
            break
        strip.width, strip.end = x + 1, tap.second + 1
        strip.first_offsets[x] = 4 * (tap.first - strip.start)
        strip.second_offsets[x] = 4 * (tap.second - strip.start)
        strip.weights[x] = tap.weight * 0x10001  # the same in both 16-bit words
        strip.blends |= tap.weight != 0
        strip.grille_gains[x] = crt.grille_gain(left + x, scaler.scanline_strength)


def _draw_row(dest: ptr[DWORD], strip: ptr[Strip], scaler: ptr[Scaler], y: int) -> void:
    y_axis: Axis = scaler.y_axis
    tap: Tap = _find_tap(y_axis, y)
    upper: ptr[DWORD] = _scaled_row(strip, scaler, tap.first)
    lower: ptr[DWORD] = _scaled_row(strip, scaler, tap.second)
    brightness: int = crt.brightness(y, y_axis.source_size, y_axis.size, scaler.scanline_strength)
    if brightness == 256 and not tap.weight:
        dest_line: Plane = _as_plane(dest, strip.width)
        source_line: Plane = _as_plane(upper, strip.width)
        copy_plane(addr(dest_line), addr(source_line), no_colour_key())
        return
    weight: uint16_t = tap.weight * brightness + 128 >> 8
    for x in range(2 * strip.width):
        as_words(dest)[x] = _mix(as_words(upper)[x], as_words(lower)[x], weight, brightness)


def _scaled_row(strip: ptr[Strip], scaler: ptr[Scaler], y: int) -> ptr[DWORD]:
    doubled = declare(DWORD[STRIP_WIDTH])
    row: ptr[Row] = addr(strip.rows[y & 1])
    if row.y == y:
        return row.pixels
    row.y = y
    if scaler.filter == c.FILTER_PIXEL_ART:
        scale2x_row(doubled, scaler.frame, y, strip.start // 2, (strip.end + 1) // 2)
        _scale_horizontally(row.pixels, doubled, strip)
    else:
        _scale_horizontally(row.pixels, row_of(scaler.frame, y) + strip.start, strip)
    if scaler.filter == c.FILTER_CRT:
        crt.apply_grille(row.pixels, strip.grille_gains, strip.width)
    return row.pixels


def _scale_horizontally(dest: ptr[DWORD], source: ptr[DWORD], strip: ptr[Strip]) -> void:
    second_pixels = declare(DWORD[STRIP_WIDTH])
    line: Plane = _as_plane(dest, strip.width)
    gather(addr(line), cast(ptr[BYTE], source), strip.first_offsets)
    if strip.blends:
        line = _as_plane(second_pixels, strip.width)
        gather(addr(line), cast(ptr[BYTE], source), strip.second_offsets)
        for x in range(2 * strip.width):
            as_words(dest)[x] = _mix(
                as_words(dest)[x], as_words(second_pixels)[x], as_words(strip.weights)[x], 256
            )


@inline
def _mix(first: uint16_t, second: uint16_t, weight: uint16_t, total: uint16_t) -> uint16_t:
    """Blend both channels of a 16-bit word. `second` gets `weight` out of `total`."""
    rest: uint16_t = total - weight
    low: uint16_t = (first & 255) * rest + (second & 255) * weight + 128
    high: uint16_t = (first >> 8) * rest + (second >> 8) * weight + 128
    return high & 0xFF00 | low >> 8


@inline
def _as_plane(pixels: ptr[DWORD], width: int) -> Plane:
    return Plane(cast(ptr[BYTE], pixels), 0, width, 1, 4)
