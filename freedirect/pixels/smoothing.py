"""The filters that blend: each pixel is a mix of two source columns, and then of two source rows.

The target is drawn in upright strips, so that all buffers fit on the stack. Within a strip, each
source row is scaled across once, for all the target rows that show it. Weights are 256ths.
"""

import cython
from cython.cimports import table as c
from cython.cimports.freedirect.pixels import crt
from cython.cimports.freedirect.pixels.gathering import gather
from cython.cimports.freedirect.pixels.plane import STRIP, halves, no_key, row_of
from cython.cimports.freedirect.pixels.rect import common
from cython.cimports.freedirect.pixels.rows import copy
from cython.cimports.freedirect.pixels.scale2x import doubled_row
from cython.cimports.libc.stdint import uint16_t
from cython.cimports.table import BYTE, DWORD, RECT, Plane

# Each source pixel is repeated `repeat` times, and the result is scaled linearly to `size`.
Axis = cython.struct(source_size=cython.int, repeat=cython.int, size=cython.int)

# The two source pixels that make a target pixel, and the weight of the second.
Tap = cython.struct(first=cython.int, second=cython.int, weight=cython.int)

Scaler = cython.struct(
    frame=cython.pointer[Plane],
    filter=cython.int,
    across=Axis,
    down=Axis,
    scanline_depth=cython.int,
)

Row = cython.struct(y=cython.int, pixels=DWORD[STRIP])

Strip = cython.struct(
    width=cython.int,
    start=cython.int,  # the source columns that it shows, from an even one
    end=cython.int,
    firsts=cython.int[STRIP],  # its taps, in bytes from `start`
    seconds=cython.int[STRIP],
    weights=DWORD[STRIP],  # the same in both halves
    blends=cython.bint,  # some weight is not zero
    phosphors=DWORD[STRIP],
    rows=Row[2],  # the latest even and odd source rows, scaled across
)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def smooth(
    target: cython.pointer[Plane], frame: cython.pointer[Plane], changed: RECT, filter: cython.int
) -> RECT:
    """Redraw what depends on the part `changed` of the frame, and say where that is."""
    zoom: cython.int = 1
    if filter == c.FILTER_PIXEL_ART:
        zoom = 2
        changed = RECT(changed.left - 1, changed.top - 1, changed.right + 1, changed.bottom + 1)
    soft_down: cython.bint = filter == c.FILTER_LINEAR
    soft_across: cython.bint = soft_down or filter == c.FILTER_CRT
    across: Axis = _axis(zoom * frame.width, target.width, soft_across)
    down: Axis = _axis(zoom * frame.height, target.height, soft_down)
    depth: cython.int = (
        crt.scanline_depth(frame.height, target.height) if filter == c.FILTER_CRT else 0
    )
    scaler: Scaler = Scaler(frame, filter, across, down, depth)
    area: RECT = common(
        RECT(0, 0, target.width, target.height),
        RECT(
            _first_using(across, zoom * changed.left),
            _first_using(down, zoom * changed.top),
            _first_past(across, zoom * changed.right),
            _first_past(down, zoom * changed.bottom),
        ),
    )

    strip: Strip
    left: cython.int = area.left
    while left < area.right:
        _lay_out(cython.address(strip), cython.address(scaler), left, area.right)
        for y in range(area.top, area.bottom):
            _draw_row(row_of(target, y) + left, cython.address(strip), cython.address(scaler), y)
        left += strip.width
    return area


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _axis(source_size: cython.int, size: cython.int, soft: cython.bint) -> Axis:
    return Axis(source_size, 1 if soft else max(size // source_size, 1), size)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _tap(axis: Axis, n: cython.longlong) -> Tap:
    repeated: cython.int = axis.source_size * axis.repeat
    centre: cython.longlong = ((2 * n + 1) * repeated * 128 + axis.size // 2) // axis.size
    place: cython.longlong = max(0, min(centre - 128, (repeated - 1) * 256))
    first: cython.int = cython.cast(cython.int, place >> 8) // axis.repeat
    second: cython.int = cython.cast(cython.int, place + 255 >> 8) // axis.repeat
    return Tap(first, second, 0 if first == second else place & 255)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _first_using(axis: Axis, position: cython.longlong) -> cython.int:
    """The first target pixel that takes anything from `position` of the source, or from later."""
    repeated: cython.int = axis.source_size * axis.repeat
    return ((2 * position * axis.repeat - 1) * axis.size + repeated) // (2 * repeated)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _first_past(axis: Axis, position: cython.longlong) -> cython.int:
    """The first target pixel that takes nothing from before `position` of the source."""
    repeated: cython.int = axis.source_size * axis.repeat
    return ((2 * position * axis.repeat + 1) * axis.size + repeated - 1) // (2 * repeated)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _lay_out(
    strip: cython.pointer[Strip],
    scaler: cython.pointer[Scaler],
    left: cython.int,
    right: cython.int,
) -> cython.void:
    """Take as many columns from `left` on as the buffers hold, of the target and of the source."""
    strip.start = _tap(scaler.across, left).first & ~1
    strip.blends = False
    strip.rows[0].y = strip.rows[1].y = -1
    for x in range(min(right - left, STRIP)):
        tap: Tap = _tap(scaler.across, left + x)
        if tap.second - strip.start >= STRIP:
            break
        strip.width, strip.end = x + 1, tap.second + 1
        strip.firsts[x] = 4 * (tap.first - strip.start)
        strip.seconds[x] = 4 * (tap.second - strip.start)
        strip.weights[x] = tap.weight * 0x10001
        strip.blends |= tap.weight != 0
        strip.phosphors[x] = crt.phosphor(left + x, scaler.scanline_depth)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _draw_row(
    to: cython.pointer[DWORD],
    strip: cython.pointer[Strip],
    scaler: cython.pointer[Scaler],
    y: cython.int,
) -> cython.void:
    down: Axis = scaler.down
    tap: Tap = _tap(down, y)
    upper: cython.pointer[DWORD] = _scaled_row(strip, scaler, tap.first)
    lower: cython.pointer[DWORD] = _scaled_row(strip, scaler, tap.second)
    light: cython.int = crt.brightness(y, down.source_size, down.size, scaler.scanline_depth)
    if light == 256 and not tap.weight:
        target: Plane = _line(to, strip.width)
        source: Plane = _line(upper, strip.width)
        copy(cython.address(target), cython.address(source), no_key())
        return
    weight: uint16_t = tap.weight * light + 128 >> 8
    for x in range(2 * strip.width):
        halves(to)[x] = _mix(halves(upper)[x], halves(lower)[x], weight, light)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _scaled_row(
    strip: cython.pointer[Strip], scaler: cython.pointer[Scaler], y: cython.int
) -> cython.pointer[DWORD]:
    doubled: DWORD[STRIP]
    row: cython.pointer[Row] = cython.address(strip.rows[y & 1])
    if row.y == y:
        return row.pixels
    row.y = y
    if scaler.filter == c.FILTER_PIXEL_ART:
        doubled_row(doubled, scaler.frame, y, strip.start // 2, (strip.end + 1) // 2)
        _scale_across(row.pixels, doubled, strip)
    else:
        _scale_across(row.pixels, row_of(scaler.frame, y) + strip.start, strip)
    if scaler.filter == c.FILTER_CRT:
        crt.glow(row.pixels, strip.phosphors, strip.width)
    return row.pixels


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _scale_across(
    to: cython.pointer[DWORD], source: cython.pointer[DWORD], strip: cython.pointer[Strip]
) -> cython.void:
    seconds: DWORD[STRIP]
    line: Plane = _line(to, strip.width)
    gather(cython.address(line), cython.cast(cython.pointer[BYTE], source), strip.firsts)
    if strip.blends:
        line = _line(seconds, strip.width)
        gather(cython.address(line), cython.cast(cython.pointer[BYTE], source), strip.seconds)
        for x in range(2 * strip.width):
            halves(to)[x] = _mix(halves(to)[x], halves(seconds)[x], halves(strip.weights)[x], 256)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _mix(first: uint16_t, second: uint16_t, weight: uint16_t, total: uint16_t) -> uint16_t:
    """Both channels of half a pixel. `second` has `weight` of the `total`."""
    rest: uint16_t = total - weight
    low: uint16_t = (first & 255) * rest + (second & 255) * weight + 128
    high: uint16_t = (first >> 8) * rest + (second >> 8) * weight + 128
    return high & 0xFF00 | low >> 8


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _line(pixels: cython.pointer[DWORD], width: cython.int) -> Plane:
    return Plane(cython.cast(cython.pointer[BYTE], pixels), 0, width, 1, 4)
