"""Takes a batch of fragments to the target, in the order that docs/renderers.md gives."""

import cython
from cython.cimports import table as c
from cython.cimports.freedirect.raster.corners import HALF, clamped
from cython.cimports.freedirect.raster.software.arithmetic import (
    ADD_REST,
    ADD_SHARE,
    COMPLEMENT,
    MIX,
    calculate,
    constant,
)
from cython.cimports.freedirect.raster.software.stages import combine_stages, discard
from cython.cimports.freedirect.raster.software.target import fetch, old_colour, write
from cython.cimports.freedirect.raster.software.visibility import test_batch
from cython.cimports.freedirect.raster.software.work import (
    ALPHA,
    Bench,
    Colour,
    empty,
    new_channel,
    padded,
)
from cython.cimports.libc.math import exp, fabsf
from cython.cimports.libc.string import memset
from cython.cimports.table import BYTE, WORD, Fog

# How much of a colour each exponential fog leaves, by depth times density, in 128ths.
_exponential = cython.declare(BYTE[1024])
_squared = cython.declare(BYTE[1024])
for _index in range(1024):
    _exponential[_index] = round(255 * exp(-_index / 128.0))
    _squared[_index] = round(255 * exp(-_index * _index / 16384.0))


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def shade(bench: cython.pointer[Bench]) -> cython.void:
    """Empties the batch."""
    plan, batch = bench.plan, cython.address(bench.batch)
    recipe = cython.address(plan.recipe)
    bench.spare_used = 0
    if plan.discards:
        memset(batch.kept, 255, cython.sizeof(batch.kept))
    colour: Colour = combine_stages(bench)
    if recipe.alpha_test != c.D3DCMP_ALWAYS:
        discard(bench, cython.address(colour), recipe.alpha_test, recipe.alpha_reference)
    if plan.tests_late:
        test_batch(bench)
    for channel in range(3 if recipe.specular else 0):
        own, shine = colour.channels[channel], cython.address(batch.colours[4 + channel][0])
        colour.channels[channel] = calculate(bench, c.D3DTOP_ADD, own, shine, shine)
    if recipe.fog.source != c.FOG_OFF:
        clearness = _clearness(bench, cython.address(recipe.fog))
        for channel in range(3):
            fog = constant(bench, recipe.fog.colour >> 8 * channel)
            colour.channels[channel] = calculate(
                bench, MIX, colour.channels[channel], fog, clearness
            )
    if plan.blends or plan.discards:
        fetch(bench)
    if plan.blends:
        colour = _blended(bench, colour, old_colour(bench))
    if plan.paints:
        write(bench, cython.address(colour))
    empty(batch)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _clearness(bench: cython.pointer[Bench], fog: cython.pointer[Fog]) -> cython.pointer[WORD]:
    if fog.source == c.FOG_VERTEX:
        return bench.batch.colours[4 + ALPHA]
    to = new_channel(bench)
    count: cython.int = padded(bench.batch.count, 16)
    depths: cython.p_float = bench.batch.fog_depths
    one: cython.float = 1
    for x in range(count if fog.source == c.FOG_BY_W else 0):
        depths[x] = one / depths[x]
    if fog.curve == c.D3DFOG_LINEAR:
        end, scale = fog.end, fog.scale * 255
        for x in range(count):
            to[x] = cython.cast(cython.int, clamped((end - depths[x]) * scale + HALF, 0, 255))
        return to
    squared: cython.bint = fog.curve == c.D3DFOG_EXP2
    density: cython.float = (fabsf(fog.density) if squared else fog.density) * 128
    for x in range(count):
        to[x] = cython.cast(cython.int, clamped(depths[x] * density + HALF, 0, 1023))
    for x in range(count):
        to[x] = _squared[to[x]] if squared else _exponential[to[x]]
    return to


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _blended(bench: cython.pointer[Bench], new: Colour, old: Colour) -> Colour:
    recipe = cython.address(bench.plan.recipe)
    source, target = recipe.source_blend, recipe.target_blend
    result: Colour = new
    for channel in range(4 if bench.target.colour.format.alpha else 3):
        own, other = new.channels[channel], old.channels[channel]
        if source == c.D3DBLEND_SRCALPHA and target == c.D3DBLEND_INVSRCALPHA:
            result.channels[channel] = calculate(bench, MIX, own, other, new.channels[ALPHA])
        else:
            total = _add_term(
                bench, bench.zeros, own, source, cython.address(new), cython.address(old), channel
            )
            result.channels[channel] = _add_term(
                bench, total, other, target, cython.address(new), cython.address(old), channel
            )
    return result


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _add_term(
    bench: cython.pointer[Bench],
    total: cython.pointer[WORD],
    values: cython.pointer[WORD],
    blend: cython.int,
    new: cython.pointer[Colour],
    old: cython.pointer[Colour],
    channel: cython.int,
) -> cython.pointer[WORD]:
    if blend == c.D3DBLEND_ZERO:
        return total
    if blend == c.D3DBLEND_ONE or (blend == c.D3DBLEND_SRCALPHASAT and channel == ALPHA):
        if total == cython.address(bench.zeros[0]):
            return values
        return calculate(bench, c.D3DTOP_ADD, total, values, values)
    if blend == c.D3DBLEND_SRCALPHASAT:
        return calculate(bench, ADD_SHARE, total, values, _saturated(bench, new, old))
    colour = new if blend < c.D3DBLEND_DESTALPHA else old
    by_alpha: cython.bint = c.D3DBLEND_SRCALPHA <= blend <= c.D3DBLEND_INVDESTALPHA
    factor = colour.channels[ALPHA if by_alpha else channel]
    # Each factor has an odd number, and its inverse the next.
    return calculate(bench, ADD_SHARE if blend & 1 else ADD_REST, total, values, factor)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _saturated(
    bench: cython.pointer[Bench], new: cython.pointer[Colour], old: cython.pointer[Colour]
) -> cython.pointer[WORD]:
    """The new alpha, less what the old one leaves no room for."""
    alpha, taken = new.channels[ALPHA], old.channels[ALPHA]
    room = calculate(bench, COMPLEMENT, taken, taken, taken)
    excess = calculate(bench, c.D3DTOP_SUBTRACT, alpha, room, room)
    return calculate(bench, c.D3DTOP_SUBTRACT, alpha, excess, excess)
