"""This module works out, once for many pixels, the targets' formats and a plan of the steps."""

import cython
from cython import NULL, bint, cast, declare, inline, int, sizeof, void
from cython import address as addr
from cython import pointer as ptr
from cython.cimports import c_api as c
from cython.cimports.c_api import Operation, PipelineState, RenderTarget
from cython.cimports.freedirect.pixels.formats.colours import build_palette_table
from cython.cimports.freedirect.raster.software.intrinsics import count_ones
from cython.cimports.freedirect.raster.software.structs import DrawPlan, TargetInfo
from cython.cimports.libc.string import memset

# A mask of a texture stage's inputs has a bit for each D3DTA, and this bit if any alpha is read.
READS_ALPHA = declare(cython.const[int], 1 << 16)


def describe_targets(
    target: ptr[TargetInfo], colour: ptr[RenderTarget], depth: ptr[RenderTarget]
) -> void:
    memset(target, 0, sizeof(TargetInfo))
    target.colour = colour.image[0]
    format = addr(target.colour.format)
    if format.kind == c.KIND_RGB and format.red < format.blue:
        target.red_blue_swapped, format.red, format.blue = True, format.blue, format.red
    if format.bits == 16 and format.red in (0xF800, 0x7C00, 0xF00):
        target.green_bits = count_ones(format.green)
    if format.kind == c.KIND_INDEXED:
        # Copy the palette, because the game may change it while workers draw.
        for index in range(256 if format.palette else 0):
            target.palette[index] = format.palette[
                format.index_map[index] if format.index_map else index
            ]
        format.palette, format.index_map, format.alpha = target.palette, NULL, 0
        build_palette_table(target.palette_colours, format, NULL)
    if depth:
        target.depth, target.depth_mask = depth.image.plane, depth.depth_mask
        target.depth_spare_bits = 32 - count_ones(depth.depth_mask)
        target.has_stencil = depth.stencil_mask != 0


def make_plan(plan: ptr[DrawPlan], state: ptr[PipelineState], target: ptr[TargetInfo]) -> void:
    plan.state = state[0]
    source, dest = state.source_blend, state.dest_blend
    plan.writes_colour = source != c.D3DBLEND_ZERO or dest != c.D3DBLEND_ONE
    plan.blends = source != c.D3DBLEND_ONE or dest != c.D3DBLEND_ZERO
    plan.dithers = state.dither and target.green_bits != 0
    plan.discards = state.alpha_test != c.D3DCMP_ALWAYS
    for index in range(c.RASTER_STAGES):
        stage = addr(state.stages[index])
        plan.reads_texture[index] = index < state.stage_count and stage.texture != NULL
        plan.chooses_level[index] = False
        if plan.reads_texture[index]:
            plan.discards |= stage.min_alpha > 0
            plan.lod_bias[index] = cast(int, stage.lod_bias * 256)
            plan.chooses_level[index] = (not stage.mag_linear) != (not stage.min_linear) or (
                stage.mip_filter != c.D3DTFP_NONE and stage.base_level < stage.texture.count - 1
            )
    needs_alpha: bint = plan.discards or target.colour.format.alpha
    _find_inputs(plan, needs_alpha or _uses_alpha(source) or _uses_alpha(dest))

    plan.uses_stencil = state.stencil.test and target.has_stencil
    writes_depth_stencil: bint = target.depth_mask and (state.depth_write or plan.uses_stencil)
    has_tests: bint = writes_depth_stencil or (
        target.depth_mask and state.depth_test != c.D3DCMP_ALWAYS
    )
    # Early tests come before shading, and late tests after it. A discarded pixel changes nothing,
    # while one that fails a test may change the stencil.
    plan.tests_early = has_tests and not (plan.discards and plan.uses_stencil)
    plan.tests_late = writes_depth_stencil and plan.discards


@inline
def _uses_alpha(blend: int) -> bint:
    return blend in (c.D3DBLEND_SRCALPHA, c.D3DBLEND_INVSRCALPHA, c.D3DBLEND_SRCALPHASAT)


@inline
def _find_inputs(plan: ptr[DrawPlan], needs_alpha: bint) -> void:
    state = addr(plan.state)
    inputs: int = 0 if state.stage_count else 1 << c.D3DTA_DIFFUSE
    for index in range(state.stage_count):
        inputs |= _operation_inputs(addr(state.stages[index].colour), index)
    plan.channel_count = 4 if needs_alpha or inputs & READS_ALPHA else 3
    for index in range(state.stage_count if plan.channel_count == 4 else 0):
        inputs |= _operation_inputs(addr(state.stages[index].alpha), index)
    plan.reads_diffuse = inputs >> c.D3DTA_DIFFUSE & 1
    plan.reads_factor = inputs >> c.D3DTA_TFACTOR & 1
    plan.reads_specular = (
        inputs >> c.D3DTA_SPECULAR & 1 or state.specular or state.fog.source == c.FOG_VERTEX
    )


def _operation_inputs(operation: ptr[Operation], stage: int) -> int:
    code = operation.code
    inputs: int = 0
    if code != c.D3DTOP_SELECTARG2:
        inputs |= _argument_inputs(operation.arg1)
    if code != c.D3DTOP_SELECTARG1:
        inputs |= _argument_inputs(operation.arg2)
    if c.D3DTOP_BLENDDIFFUSEALPHA <= code < c.D3DTOP_DOTPRODUCT3:
        inputs |= READS_ALPHA
        inputs |= (code == c.D3DTOP_BLENDDIFFUSEALPHA) << c.D3DTA_DIFFUSE
        inputs |= (code == c.D3DTOP_BLENDCURRENTALPHA) << c.D3DTA_CURRENT
        inputs |= (code == c.D3DTOP_BLENDFACTORALPHA) << c.D3DTA_TFACTOR
    if stage == 0 and inputs >> c.D3DTA_CURRENT & 1:
        inputs |= 1 << c.D3DTA_DIFFUSE
    return inputs


@inline
def _argument_inputs(argument: int) -> int:
    source: int = 1 << (argument & c.D3DTA_SELECTMASK)
    return source | READS_ALPHA if argument & c.D3DTA_ALPHAREPLICATE else source
