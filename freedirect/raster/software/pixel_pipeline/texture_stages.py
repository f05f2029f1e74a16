"""This module runs the texture stages, which combine textures with the vertex colours."""

from cython import address as addr
from cython import declare, inline, int, short, void
from cython import pointer as ptr
from cython.cimports import c_api as c
from cython.cimports.c_api import WORD, Operation
from cython.cimports.freedirect.pixels.vectors import Lanes16, splat16
from cython.cimports.freedirect.raster.software.lanes import compare_words, load_words, store_words
from cython.cimports.freedirect.raster.software.pixel_pipeline.channel_maths import (
    COMPLEMENT,
    LERP,
    MULTIPLY_ADD,
    MULTIPLY_INVERSE_ADD,
    combine_channels,
    constant_channel,
    dot_product,
    split_channels,
)
from cython.cimports.freedirect.raster.software.pixel_pipeline.sampling import read_texture
from cython.cimports.freedirect.raster.software.structs import ALPHA, ColourChannels, Scratch


def combine_stages(scratch: ptr[Scratch]) -> ColourChannels:
    """Return the colours of the batch, which holds the fragments that are being shaded."""
    plan = scratch.plan
    sources = declare(ColourChannels[5])  # indexed by D3DTA
    for channel in range(4):
        sources[c.D3DTA_DIFFUSE].channels[channel] = scratch.batch.colours[channel]
        sources[c.D3DTA_SPECULAR].channels[channel] = scratch.batch.colours[4 + channel]
        sources[c.D3DTA_TEXTURE].channels[channel] = scratch.all_255
        sources[c.D3DTA_TFACTOR].channels[channel] = (
            constant_channel(scratch, plan.state.texture_factor >> 8 * channel)
            if plan.reads_factor
            else addr(scratch.all_255[0])
        )
    result: ColourChannels = sources[c.D3DTA_DIFFUSE]
    for index in range(plan.state.stage_count):
        stage = addr(plan.state.stages[index])
        sources[c.D3DTA_CURRENT] = result
        if stage.texture:
            texture = addr(sources[c.D3DTA_TEXTURE])
            split_channels(scratch, texture, read_texture(scratch, index), True)
            if stage.min_alpha > 0:  # the colour key
                discard_by_alpha(scratch, texture, c.D3DCMP_GREATEREQUAL, stage.min_alpha)
        _apply_operation(scratch, addr(stage.colour), sources, 0, ALPHA, addr(result))
        if plan.channel_count > ALPHA and stage.colour.code != c.D3DTOP_DOTPRODUCT3:
            _apply_operation(scratch, addr(stage.alpha), sources, ALPHA, ALPHA + 1, addr(result))
    return result


def discard_by_alpha(
    scratch: ptr[Scratch], colour: ptr[ColourChannels], test: int, reference: int
) -> void:
    """Discard the fragments whose alpha fails the test."""
    alpha = colour.channels[ALPHA]
    keep_mask: ptr[short] = scratch.batch.keep_mask
    limit: Lanes16 = splat16(reference)
    for x in range(0, scratch.batch.count, 8):
        passing: Lanes16 = compare_words(test, load_words(alpha + x), limit)
        store_words(keep_mask + x, load_words(keep_mask + x) & passing)


def _apply_operation(
    scratch: ptr[Scratch],
    operation: ptr[Operation],
    sources: ptr[ColourChannels],
    first: int,
    end: int,
    result: ptr[ColourChannels],
) -> void:
    """Apply a stage's operation to the channels in range(first, end)."""
    code = operation.code
    if code == c.D3DTOP_DOTPRODUCT3:
        arg1 = declare(ColourChannels)
        arg2 = declare(ColourChannels)
        for channel in range(3):
            arg1.channels[channel] = _argument(scratch, sources, operation.arg1, channel)
            arg2.channels[channel] = _argument(scratch, sources, operation.arg2, channel)
        product = dot_product(scratch, addr(arg1), addr(arg2))
        for channel in range(first, 4):
            result.channels[channel] = product
        return
    for channel in range(first, end):
        if code in (c.D3DTOP_SELECTARG1, c.D3DTOP_SELECTARG2):
            chosen = operation.arg1 if code == c.D3DTOP_SELECTARG1 else operation.arg2
            result.channels[channel] = _argument(scratch, sources, chosen, channel)
        else:
            result.channels[channel] = _combine_channel(scratch, operation, sources, channel)


@inline
def _combine_channel(
    scratch: ptr[Scratch], operation: ptr[Operation], sources: ptr[ColourChannels], channel: int
) -> ptr[WORD]:
    code = operation.code
    a = _argument(scratch, sources, operation.arg1, channel)
    b = _argument(scratch, sources, operation.arg2, channel)
    if code < c.D3DTOP_ADDSMOOTH:
        return combine_channels(scratch, code, a, b, b)
    if code == c.D3DTOP_ADDSMOOTH:
        return combine_channels(scratch, MULTIPLY_INVERSE_ADD, a, b, a)
    if code <= c.D3DTOP_BLENDCURRENTALPHA:
        blend_factor = sources[_blend_alpha_source(code)].channels[ALPHA]
        return combine_channels(
            scratch,
            MULTIPLY_INVERSE_ADD if code == c.D3DTOP_BLENDTEXTUREALPHAPM else LERP,
            a,
            b,
            blend_factor,
        )
    alpha = _argument(scratch, sources, operation.arg1, ALPHA)
    add_code: int = (
        MULTIPLY_INVERSE_ADD if code >= c.D3DTOP_MODULATEINVALPHA_ADDCOLOR else MULTIPLY_ADD
    )
    if code in (c.D3DTOP_MODULATEALPHA_ADDCOLOR, c.D3DTOP_MODULATEINVALPHA_ADDCOLOR):
        return combine_channels(scratch, add_code, a, b, alpha)
    return combine_channels(scratch, add_code, alpha, b, a)


@inline
def _blend_alpha_source(code: int) -> int:
    if code == c.D3DTOP_BLENDDIFFUSEALPHA:
        return c.D3DTA_DIFFUSE
    if code == c.D3DTOP_BLENDFACTORALPHA:
        return c.D3DTA_TFACTOR
    return c.D3DTA_CURRENT if code == c.D3DTOP_BLENDCURRENTALPHA else c.D3DTA_TEXTURE


@inline
def _argument(
    scratch: ptr[Scratch], sources: ptr[ColourChannels], argument: int, channel: int
) -> ptr[WORD]:
    source = sources + (argument & c.D3DTA_SELECTMASK)
    values = source.channels[ALPHA if argument & c.D3DTA_ALPHAREPLICATE else channel]
    if argument & c.D3DTA_COMPLEMENT:
        return combine_channels(scratch, COMPLEMENT, values, values, values)
    return values
