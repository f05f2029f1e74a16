"""This module implements the bilinear filters, which blend two source columns and then two rows.

The destination is drawn in vertical strips, so that all buffers fit on the stack. Within a strip,
each source row is scaled horizontally once, for all the rows that show it. Weights are in 256ths.
"""

import cython
from cython.cimports import table as c
from cython.cimports.freedirect.pixels.gather import gather
from cython.cimports.freedirect.pixels.plane import STRIP_WIDTH, as_words, no_key, row_of
from cython.cimports.freedirect.pixels.rect import intersect_rects
from cython.cimports.freedirect.pixels.rows import copy_plane
from cython.cimports.freedirect.pixels.scaling import crt
from cython.cimports.freedirect.pixels.scaling.scale2x import scale2x_row
from cython.cimports.libc.stdint import uint16_t
from cython.cimports.table import BYTE, DWORD, RECT, Plane

# Each source pixel is repeated `repeat` times, and the result is scaled linearly to `size`.
Axis = cython.struct(source_size=cython.int, repeat=cython.int, size=cython.int)

# The two source pixels that make a destination pixel, and the weight of the second.
Tap = cython.struct(first=cython.int, second=cython.int, weight=cython.int)

Scaler = cython.struct(
    frame=cython.pointer[Plane],
    filter=cython.int,
    x_axis=Axis,
    y_axis=Axis,
    scanline_strength=cython.int,
)

Row = cython.struct(y=cython.int, pixels=DWORD[STRIP_WIDTH])

Strip = cython.struct(
    width=cython.int,
    start=cython.int,  # the source columns that the strip shows; `start` is even
    end=cython.int,
    first_offsets=cython.int[STRIP_WIDTH],  # the taps, in bytes from `start`
    second_offsets=cython.int[STRIP_WIDTH],
    weights=DWORD[STRIP_WIDTH],  # each weight is in both 16-bit words
    blends=cython.bint,  # some weight is not zero
    grille_gains=DWORD[STRIP_WIDTH],
    rows=Row[2],  # the latest even and odd source rows, scaled horizontally
)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def scale_bilinear(
    dest: cython.pointer[Plane], frame: cython.pointer[Plane], changed: RECT, filter: cython.int
) -> RECT:
    """Redraw what depends on the frame's rectangle `changed`, and return the redrawn rectangle."""
    zoom: cython.int = 1
    if filter == c.FILTER_PIXEL_ART:
        zoom = 2
        changed = RECT(changed.left - 1, changed.top - 1, changed.right + 1, changed.bottom + 1)
    linear_y: cython.bint = filter == c.FILTER_LINEAR
    linear_x: cython.bint = linear_y or filter == c.FILTER_CRT
    x_axis: Axis = _new_axis(zoom * frame.width, dest.width, linear_x)
    y_axis: Axis = _new_axis(zoom * frame.height, dest.height, linear_y)
    strength: cython.int = (
        crt.scanline_strength(frame.height, dest.height) if filter == c.FILTER_CRT else 0
    )
    scaler: Scaler = Scaler(frame, filter, x_axis, y_axis, strength)
    rect: RECT = intersect_rects(
        RECT(0, 0, dest.width, dest.height),
        RECT(
            _first_using(x_axis, zoom * changed.left),
            _first_using(y_axis, zoom * changed.top),
            _first_past(x_axis, zoom * changed.right),
            _first_past(y_axis, zoom * changed.bottom),
        ),
    )

    strip: Strip
    left: cython.int = rect.left
    while left < rect.right:
        _set_up_strip(cython.address(strip), cython.address(scaler), left, rect.right)
        for y in range(rect.top, rect.bottom):
            _draw_row(row_of(dest, y) + left, cython.address(strip), cython.address(scaler), y)
        left += strip.width
    return rect


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _new_axis(source_size: cython.int, size: cython.int, linear: cython.bint) -> Axis:
    return Axis(source_size, 1 if linear else max(size // source_size, 1), size)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _find_tap(axis: Axis, n: cython.longlong) -> Tap:
    repeated: cython.int = axis.source_size * axis.repeat
    centre: cython.longlong = ((2 * n + 1) * repeated * 128 + axis.size // 2) // axis.size
    position: cython.longlong = max(0, min(centre - 128, (repeated - 1) * 256))
    first: cython.int = cython.cast(cython.int, position >> 8) // axis.repeat
    second: cython.int = cython.cast(cython.int, position + 255 >> 8) // axis.repeat
    return Tap(first, second, 0 if first == second else position & 255)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _first_using(axis: Axis, position: cython.longlong) -> cython.int:
    """Return the first destination pixel that uses source pixel `position` or a later one."""
    repeated: cython.int = axis.source_size * axis.repeat
    return ((2 * position * axis.repeat - 1) * axis.size + repeated) // (2 * repeated)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _first_past(axis: Axis, position: cython.longlong) -> cython.int:
    """Return the first destination pixel that uses no source pixel before `position`."""
    repeated: cython.int = axis.source_size * axis.repeat
    return ((2 * position * axis.repeat + 1) * axis.size + repeated - 1) // (2 * repeated)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _set_up_strip(
    strip: cython.pointer[Strip],
    scaler: cython.pointer[Scaler],
    left: cython.int,
    right: cython.int,
) -> cython.void:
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
        strip.weights[x] = tap.weight * 0x10001
        strip.blends |= tap.weight != 0
        strip.grille_gains[x] = crt.grille_gain(left + x, scaler.scanline_strength)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _draw_row(
    dest: cython.pointer[DWORD],
    strip: cython.pointer[Strip],
    scaler: cython.pointer[Scaler],
    y: cython.int,
) -> cython.void:
    y_axis: Axis = scaler.y_axis
    tap: Tap = _find_tap(y_axis, y)
    upper: cython.pointer[DWORD] = _scaled_row(strip, scaler, tap.first)
    lower: cython.pointer[DWORD] = _scaled_row(strip, scaler, tap.second)
    brightness: cython.int = crt.brightness(
        y, y_axis.source_size, y_axis.size, scaler.scanline_strength
    )
    if brightness == 256 and not tap.weight:
        dest_line: Plane = _as_plane(dest, strip.width)
        source_line: Plane = _as_plane(upper, strip.width)
        copy_plane(cython.address(dest_line), cython.address(source_line), no_key())
        return
    weight: uint16_t = tap.weight * brightness + 128 >> 8
    for x in range(2 * strip.width):
        as_words(dest)[x] = _mix(as_words(upper)[x], as_words(lower)[x], weight, brightness)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _scaled_row(
    strip: cython.pointer[Strip], scaler: cython.pointer[Scaler], y: cython.int
) -> cython.pointer[DWORD]:
    doubled: DWORD[STRIP_WIDTH]
    row: cython.pointer[Row] = cython.address(strip.rows[y & 1])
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


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _scale_horizontally(
    dest: cython.pointer[DWORD], source: cython.pointer[DWORD], strip: cython.pointer[Strip]
) -> cython.void:
    second_pixels: DWORD[STRIP_WIDTH]
    line: Plane = _as_plane(dest, strip.width)
    gather(cython.address(line), cython.cast(cython.pointer[BYTE], source), strip.first_offsets)
    if strip.blends:
        line = _as_plane(second_pixels, strip.width)
        gather(
            cython.address(line), cython.cast(cython.pointer[BYTE], source), strip.second_offsets
        )
        for x in range(2 * strip.width):
            as_words(dest)[x] = _mix(
                as_words(dest)[x], as_words(second_pixels)[x], as_words(strip.weights)[x], 256
            )


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _mix(first: uint16_t, second: uint16_t, weight: uint16_t, total: uint16_t) -> uint16_t:
    """Blend both channels of a 16-bit word. `second` gets `weight` out of `total`."""
    rest: uint16_t = total - weight
    low: uint16_t = (first & 255) * rest + (second & 255) * weight + 128
    high: uint16_t = (first >> 8) * rest + (second >> 8) * weight + 128
    return high & 0xFF00 | low >> 8


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _as_plane(pixels: cython.pointer[DWORD], width: cython.int) -> Plane:
    return Plane(cython.cast(cython.pointer[BYTE], pixels), 0, width, 1, 4)
