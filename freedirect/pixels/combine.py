"""Puts source pixels on a target, one for one: with conversion, keys and a raster operation."""

import cython
from cython.cimports import table as c
from cython.cimports.freedirect.pixels.colours import decode, encode, palette_table
from cython.cimports.freedirect.pixels.plane import STRIP, load, part, store
from cython.cimports.freedirect.pixels.rows import copy
from cython.cimports.table import BYTE, DWORD, RECT, Effects, Format, Image, Key, Plane


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def prepare(
    job: cython.pointer[Job],
    target: cython.pointer[Image],
    source: cython.pointer[Image],
    effects: cython.pointer[Effects],
) -> cython.void:
    job.target, job.source, job.effects = target, source, effects
    # Between indexed formats an index stays an index, whatever the palettes say.
    both_indexed: cython.bint = target.format.kind == source.format.kind == c.KIND_INDEXED
    differs: cython.bint = target.format.id != source.format.id and not both_indexed
    job.converts = differs or effects.tone != cython.NULL
    job.simple = not (
        job.converts
        or (source.format.places and source.format.id != target.format.id)
        or effects.rop != c.ROP_COPY
        or effects.target_key.mask
        or effects.source_key.low != effects.source_key.high
    )
    if job.converts and source.format.kind == c.KIND_INDEXED:
        palette_table(job.table, cython.address(source.format), effects.tone)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def combine(
    job: cython.pointer[Job], left: cython.int, top: cython.int, source: cython.pointer[Plane]
) -> cython.void:
    """Draw `source` with its corner here. With a pitch of zero, it is one row many times."""
    target: Plane = part(
        job.target.plane, RECT(left, top, left + source.width, top + source.height)
    )
    if job.simple:
        copy(cython.address(target), source, job.effects.source_key)
        return
    for y in range(source.height):
        x: cython.int = 0
        while x < source.width:
            origin: cython.pointer[BYTE] = source.pixels + y * source.pitch + x * source.depth
            _combine_strip(job, left + x, top + y, origin, min(source.width - x, STRIP))
            x += STRIP


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _combine_strip(
    job: cython.pointer[Job],
    left: cython.int,
    top: cython.int,
    origin: cython.pointer[BYTE],
    count: cython.int,
) -> cython.void:
    """Each step is a plain loop over 32-bit values, which the compiler makes into vectors."""
    over: DWORD[STRIP]
    under: DWORD[STRIP]
    kept: DWORD[STRIP]  # all ones where the target stays as it is
    effects: cython.pointer[Effects] = job.effects
    source: cython.pointer[Format] = cython.address(job.source.format)
    target: cython.pointer[Format] = cython.address(job.target.format)
    to: Plane = part(job.target.plane, RECT(left, top, left, top))
    keyed: cython.bint = effects.source_key.mask or effects.target_key.mask
    to_argb: cython.bint = target.alpha >> 24 == 0xFF and target.red == 0xFF0000
    if job.converts and to_argb and not keyed and effects.rop == c.ROP_COPY:
        decode(
            cython.cast(cython.pointer[DWORD], to.pixels),
            origin,
            count,
            source,
            job.table,
            effects.tone,
        )
        return

    for x in range(count if keyed else 0):
        kept[x] = 0
    if effects.source_key.mask or not job.converts:
        _widen(over, origin, count, job.source.plane.depth)
    if effects.source_key.mask:
        _mark(kept, over, count, effects.source_key, source, 0)
    if effects.target_key.mask:
        tested: cython.pointer[Image] = effects.stencil if effects.stencil else job.target
        there: Plane = part(tested.plane, RECT(left, top, left, top))
        _widen(under, there.pixels, count, there.depth)
        _mark(kept, under, count, effects.target_key, cython.address(tested.format), ~0)

    if job.converts:
        decode(over, origin, count, source, job.table, effects.tone)
        encode(over, count, target)
    elif source.places and source.id != target.id:
        for x in range(count):
            over[x] = source.places[over[x]]
    if keyed or effects.rop != c.ROP_COPY:
        _widen(under, to.pixels, count, to.depth)
    if effects.rop != c.ROP_COPY:
        _operate(over, under, count, effects.rop)
    for x in range(count if keyed else 0):
        over[x] = over[x] & ~kept[x] | under[x] & kept[x]
    _narrow(to.pixels, over, count, to.depth)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _mark(
    kept: cython.pointer[DWORD],
    pixels: cython.pointer[DWORD],
    count: cython.int,
    key: Key,
    format: cython.pointer[Format],
    unless: DWORD,
) -> cython.void:
    """Mark the pixels that match the key; or, with `unless` all ones, those that do not."""
    if key.low == key.high:
        for x in range(count):
            kept[x] |= -cython.cast(DWORD, (pixels[x] ^ key.low) & key.mask == 0) ^ unless
        return
    first: DWORD = format.red if format.red else key.mask
    second: DWORD = format.green
    third: DWORD = format.blue
    for x in range(count):
        pixel: DWORD = pixels[x]
        inside: DWORD = (
            _within(pixel, key, first) & _within(pixel, key, second) & _within(pixel, key, third)
        )
        kept[x] |= -inside ^ unless


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _within(pixel: DWORD, key: Key, channel: DWORD) -> DWORD:
    return (key.low & channel <= pixel & channel) & (pixel & channel <= key.high & channel)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _operate(
    over: cython.pointer[DWORD], under: cython.pointer[DWORD], count: cython.int, rop: cython.int
) -> cython.void:
    neither: DWORD = -(rop & 1)
    target_only: DWORD = -(rop >> 1 & 1)
    source_only: DWORD = -(rop >> 2 & 1)
    both: DWORD = -(rop >> 3 & 1)
    for x in range(count):
        if_source: DWORD = under[x] & both | ~under[x] & source_only
        otherwise: DWORD = under[x] & target_only | ~under[x] & neither
        over[x] = over[x] & if_source | ~over[x] & otherwise


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _widen(
    to: cython.pointer[DWORD], origin: cython.pointer[BYTE], count: cython.int, depth: cython.int
) -> cython.void:
    _by_depth(True, origin, to, count, depth)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _narrow(
    to: cython.pointer[BYTE], pixels: cython.pointer[DWORD], count: cython.int, depth: cython.int
) -> cython.void:
    _by_depth(False, to, pixels, count, depth)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _by_depth(
    widen: cython.bint,
    narrow: cython.pointer[BYTE],
    wide: cython.pointer[DWORD],
    count: cython.int,
    depth: cython.int,
) -> cython.void:
    """Each depth gets a vector loop of its own."""
    if depth == 1:
        _resize(widen, narrow, wide, count, 1)
    elif depth == 2:
        _resize(widen, narrow, wide, count, 2)
    elif depth == 3:
        _resize(widen, narrow, wide, count, 3)
    else:
        _resize(widen, narrow, wide, count, 4)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _resize(
    widen: cython.bint,
    narrow: cython.pointer[BYTE],
    wide: cython.pointer[DWORD],
    count: cython.int,
    depth: cython.int,
) -> cython.void:
    for x in range(count):
        if widen:
            wide[x] = load(narrow + depth * x, depth)
        else:
            store(narrow + depth * x, depth, wide[x])
