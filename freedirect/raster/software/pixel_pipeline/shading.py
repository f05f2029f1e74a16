"""This module shades a batch of fragments and writes them, in the order of docs/renderers.md."""

from cython import address as addr
from cython import bint, cast, declare, float, inline, int, p_float, sizeof, void
from cython import pointer as ptr
from cython.cimports import c_api as c
from cython.cimports.c_api import BYTE, WORD, Fog
from cython.cimports.freedirect.raster.projection import HALF, clamped
from cython.cimports.freedirect.raster.software.pixel_pipeline.channel_maths import (
    COMPLEMENT,
    LERP,
    MULTIPLY_ADD,
    MULTIPLY_INVERSE_ADD,
    combine_channels,
    constant_channel,
)
from cython.cimports.freedirect.raster.software.pixel_pipeline.colour_buffer import (
    old_colour,
    read_old_pixels,
    write_colour,
)
from cython.cimports.freedirect.raster.software.pixel_pipeline.texture_stages import (
    combine_stages,
    discard_by_alpha,
)
from cython.cimports.freedirect.raster.software.scan_conversion.depth_stencil import test_batch
from cython.cimports.freedirect.raster.software.structs import (
    ALPHA,
    ColourChannels,
    Scratch,
    clear_batch,
    new_channel,
    round_up,
)
from cython.cimports.libc.math import exp, fabsf
from cython.cimports.libc.string import memset

# These tables give the fog factor, indexed by depth times density in 128ths.
_exp_fog_table = declare(BYTE[1024])
_exp2_fog_table = declare(BYTE[1024])
for _index in range(1024):
    _exp_fog_table[_index] = round(255 * exp(-_index / 128.0))
    _exp2_fog_table[_index] = round(255 * exp(-_index * _index / 16384.0))


def shade(scratch: ptr[Scratch]) -> void:
    """Shade, test, blend and write the batch's fragments, and then clear the batch."""
    plan, batch = scratch.plan, addr(scratch.batch)
    state = addr(plan.state)
    scratch.channel_pool_used = 0
    if plan.discards:
        memset(batch.keep_mask, 255, sizeof(batch.keep_mask))
    colour: ColourChannels = combine_stages(scratch)
    if state.alpha_test != c.D3DCMP_ALWAYS:
        discard_by_alpha(scratch, addr(colour), state.alpha_test, state.alpha_reference)
    if plan.tests_late:  # depth and stencil, which had to wait for the discards
        test_batch(scratch)
    for channel in range(3 if state.specular else 0):
        diffuse, specular = colour.channels[channel], addr(batch.colours[4 + channel][0])
        colour.channels[channel] = combine_channels(
            scratch, c.D3DTOP_ADD, diffuse, specular, specular
        )
    if state.fog.source != c.FOG_OFF:
        fog_factor = _fog_factors(scratch, addr(state.fog))
        for channel in range(3):
            fog = constant_channel(scratch, state.fog.colour >> 8 * channel)
            colour.channels[channel] = combine_channels(
                scratch, LERP, colour.channels[channel], fog, fog_factor
            )
    if plan.blends or plan.discards:
        read_old_pixels(scratch)
    if plan.blends:
        colour = _blend(scratch, colour, old_colour(scratch))
    if plan.writes_colour:
        write_colour(scratch, addr(colour))
    clear_batch(batch)


@inline
def _fog_factors(scratch: ptr[Scratch], fog: ptr[Fog]) -> ptr[WORD]:
    if fog.source == c.FOG_VERTEX:
        return scratch.batch.colours[4 + ALPHA]
    dest = new_channel(scratch)
    count: int = round_up(scratch.batch.count, 16)
    depths: p_float = scratch.batch.fog_depths
    one: float = 1
    for x in range(count if fog.source == c.FOG_BY_W else 0):
        depths[x] = one / depths[x]
    if fog.mode == c.D3DFOG_LINEAR:
        end, scale = fog.end, fog.scale * 255
        for x in range(count):
            dest[x] = cast(int, clamped((end - depths[x]) * scale + HALF, 0, 255))
        return dest
    squared: bint = fog.mode == c.D3DFOG_EXP2
    density: float = (fabsf(fog.density) if squared else fog.density) * 128
    for x in range(count):
        dest[x] = cast(int, clamped(depths[x] * density + HALF, 0, 1023))
    for x in range(count):
        dest[x] = _exp2_fog_table[dest[x]] if squared else _exp_fog_table[dest[x]]
    return dest


@inline
def _blend(scratch: ptr[Scratch], source: ColourChannels, dest: ColourChannels) -> ColourChannels:
    state = addr(scratch.plan.state)
    source_blend, dest_blend = state.source_blend, state.dest_blend
    result: ColourChannels = source
    for channel in range(4 if scratch.target.colour.format.alpha else 3):
        source_values, dest_values = source.channels[channel], dest.channels[channel]
        if source_blend == c.D3DBLEND_SRCALPHA and dest_blend == c.D3DBLEND_INVSRCALPHA:
            result.channels[channel] = combine_channels(
                scratch, LERP, source_values, dest_values, source.channels[ALPHA]
            )
        else:
            total = _add_term(
                scratch,
                scratch.zeros,
                source_values,
                source_blend,
                addr(source),
                addr(dest),
                channel,
            )
            result.channels[channel] = _add_term(
                scratch, total, dest_values, dest_blend, addr(source), addr(dest), channel
            )
    return result


def _add_term(
    scratch: ptr[Scratch],
    total: ptr[WORD],
    values: ptr[WORD],
    blend: int,
    source: ptr[ColourChannels],
    dest: ptr[ColourChannels],
    channel: int,
) -> ptr[WORD]:
    """Return `total` plus `values` times the D3DBLEND factor `blend`."""
    if blend == c.D3DBLEND_ZERO:
        return total
    if blend == c.D3DBLEND_ONE or (blend == c.D3DBLEND_SRCALPHASAT and channel == ALPHA):
        if total == addr(scratch.zeros[0]):
            return values
        return combine_channels(scratch, c.D3DTOP_ADD, total, values, values)
    if blend == c.D3DBLEND_SRCALPHASAT:
        return combine_channels(
            scratch, MULTIPLY_ADD, total, values, _source_alpha_saturate(scratch, source, dest)
        )
    colour = source if blend < c.D3DBLEND_DESTALPHA else dest
    by_alpha: bint = c.D3DBLEND_SRCALPHA <= blend <= c.D3DBLEND_INVDESTALPHA
    factor = colour.channels[ALPHA if by_alpha else channel]
    # Each blend factor has an odd number, and its inverse has the next number.
    return combine_channels(
        scratch, MULTIPLY_ADD if blend & 1 else MULTIPLY_INVERSE_ADD, total, values, factor
    )


@inline
def _source_alpha_saturate(
    scratch: ptr[Scratch], source: ptr[ColourChannels], dest: ptr[ColourChannels]
) -> ptr[WORD]:
    """Return the factor of D3DBLEND_SRCALPHASAT: min(source alpha, 1 - destination alpha)."""
    alpha, dest_alpha = source.channels[ALPHA], dest.channels[ALPHA]
    inverse_dest_alpha = combine_channels(scratch, COMPLEMENT, dest_alpha, dest_alpha, dest_alpha)
    excess = combine_channels(
        scratch, c.D3DTOP_SUBTRACT, alpha, inverse_dest_alpha, inverse_dest_alpha
    )
    return combine_channels(scratch, c.D3DTOP_SUBTRACT, alpha, excess, excess)
