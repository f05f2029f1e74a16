"""The texture stages."""

import cython
from cython.cimports import table as c
from cython.cimports.freedirect.raster.software.arithmetic import (
    ADD_REST,
    ADD_SHARE,
    COMPLEMENT,
    MIX,
    calculate,
    constant,
    dot_product,
    split,
)
from cython.cimports.freedirect.raster.software.reckoning import passes
from cython.cimports.freedirect.raster.software.textures import read_texture
from cython.cimports.freedirect.raster.software.work import ALPHA, Bench, Colour, padded
from cython.cimports.table import WORD, Operation


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def combine_stages(bench: cython.pointer[Bench]) -> Colour:
    plan = bench.plan
    sources: Colour[5]  # by their D3DTA
    for channel in range(4):
        sources[c.D3DTA_DIFFUSE].channels[channel] = bench.batch.colours[channel]
        sources[c.D3DTA_SPECULAR].channels[channel] = bench.batch.colours[4 + channel]
        sources[c.D3DTA_TEXTURE].channels[channel] = bench.full
        sources[c.D3DTA_TFACTOR].channels[channel] = (
            constant(bench, plan.recipe.factor >> 8 * channel)
            if plan.reads_factor
            else cython.address(bench.full[0])
        )
    result: Colour = sources[c.D3DTA_DIFFUSE]
    for index in range(plan.recipe.stage_count):
        stage = cython.address(plan.recipe.stages[index])
        sources[c.D3DTA_CURRENT] = result
        if stage.texture:
            texture = cython.address(sources[c.D3DTA_TEXTURE])
            split(bench, texture, read_texture(bench, index), True)
            if stage.least_alpha > 0:
                discard(bench, texture, c.D3DCMP_GREATEREQUAL, stage.least_alpha)
        _operate(bench, cython.address(stage.colour), sources, 0, ALPHA, cython.address(result))
        if plan.channels > ALPHA and stage.colour.code != c.D3DTOP_DOTPRODUCT3:
            _operate(
                bench,
                cython.address(stage.alpha),
                sources,
                ALPHA,
                ALPHA + 1,
                cython.address(result),
            )
    return result


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def discard(
    bench: cython.pointer[Bench],
    colour: cython.pointer[Colour],
    test: cython.int,
    reference: cython.int,
) -> cython.void:
    """The fragments whose alpha fails the test."""
    alpha = colour.channels[ALPHA]
    kept: cython.pointer[cython.short] = bench.batch.kept
    limit: cython.short = reference
    for x in range(padded(bench.batch.count, 16)):
        value: cython.short = alpha[x]
        kept[x] &= passes(test, value < limit, value > limit)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _operate(
    bench: cython.pointer[Bench],
    operation: cython.pointer[Operation],
    sources: cython.pointer[Colour],
    first: cython.int,
    end: cython.int,
    result: cython.pointer[Colour],
) -> cython.void:
    """On the channels from `first`, and before `end`."""
    code = operation.code
    if code == c.D3DTOP_DOTPRODUCT3:
        one: Colour
        other: Colour
        for channel in range(3):
            one.channels[channel] = _argument(bench, sources, operation.first, channel)
            other.channels[channel] = _argument(bench, sources, operation.second, channel)
        product = dot_product(bench, cython.address(one), cython.address(other))
        for channel in range(first, 4):
            result.channels[channel] = product
        return
    for channel in range(first, end):
        if code in (c.D3DTOP_SELECTARG1, c.D3DTOP_SELECTARG2):
            chosen = operation.first if code == c.D3DTOP_SELECTARG1 else operation.second
            result.channels[channel] = _argument(bench, sources, chosen, channel)
        else:
            result.channels[channel] = _combined(bench, operation, sources, channel)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _combined(
    bench: cython.pointer[Bench],
    operation: cython.pointer[Operation],
    sources: cython.pointer[Colour],
    channel: cython.int,
) -> cython.pointer[WORD]:
    code = operation.code
    a = _argument(bench, sources, operation.first, channel)
    b = _argument(bench, sources, operation.second, channel)
    if code < c.D3DTOP_ADDSMOOTH:
        return calculate(bench, code, a, b, b)
    if code == c.D3DTOP_ADDSMOOTH:
        return calculate(bench, ADD_REST, a, b, a)
    if code <= c.D3DTOP_BLENDCURRENTALPHA:
        share = sources[_blended_by(code)].channels[ALPHA]
        return calculate(
            bench, ADD_REST if code == c.D3DTOP_BLENDTEXTUREALPHAPM else MIX, a, b, share
        )
    alpha = _argument(bench, sources, operation.first, ALPHA)
    adding: cython.int = ADD_REST if code >= c.D3DTOP_MODULATEINVALPHA_ADDCOLOR else ADD_SHARE
    if code in (c.D3DTOP_MODULATEALPHA_ADDCOLOR, c.D3DTOP_MODULATEINVALPHA_ADDCOLOR):
        return calculate(bench, adding, a, b, alpha)
    return calculate(bench, adding, alpha, b, a)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _blended_by(code: cython.int) -> cython.int:
    if code == c.D3DTOP_BLENDDIFFUSEALPHA:
        return c.D3DTA_DIFFUSE
    if code == c.D3DTOP_BLENDFACTORALPHA:
        return c.D3DTA_TFACTOR
    return c.D3DTA_CURRENT if code == c.D3DTOP_BLENDCURRENTALPHA else c.D3DTA_TEXTURE


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _argument(
    bench: cython.pointer[Bench],
    sources: cython.pointer[Colour],
    argument: cython.int,
    channel: cython.int,
) -> cython.pointer[WORD]:
    source = sources + (argument & c.D3DTA_SELECTMASK)
    values = source.channels[ALPHA if argument & c.D3DTA_ALPHAREPLICATE else channel]
    if argument & c.D3DTA_COMPLEMENT:
        return calculate(bench, COMPLEMENT, values, values, values)
    return values
