"""Works out, once for many pixels, what the sheets are like and which steps a recipe needs."""

import cython
from cython.cimports import table as c
from cython.cimports.freedirect.pixels.colours import palette_table
from cython.cimports.freedirect.raster.software.intrinsics import count_ones
from cython.cimports.freedirect.raster.software.work import Plan, Target
from cython.cimports.libc.string import memset
from cython.cimports.table import Operation, Recipe, Sheet

# What an operation reads has a bit for each D3DTA, and this one for any alpha.
SOME_ALPHA = cython.declare(cython.const[cython.int], 1 << 16)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def describe(
    target: cython.pointer[Target], colour: cython.pointer[Sheet], depth: cython.pointer[Sheet]
) -> cython.void:
    memset(target, 0, cython.sizeof(Target))
    target.colour = colour.image[0]
    format = cython.address(target.colour.format)
    if format.kind == c.KIND_RGB and format.red < format.blue:
        target.swapped, format.red, format.blue = True, format.blue, format.red
    if format.bits == 16 and format.red in (0xF800, 0x7C00, 0xF00):
        target.green_bits = count_ones(format.green)
    if format.kind == c.KIND_INDEXED:
        # A copy, since the game may change its palette while workers draw.
        for index in range(256 if format.palette else 0):
            target.palette[index] = format.palette[format.places[index] if format.places else index]
        format.palette, format.places, format.alpha = target.palette, cython.NULL, 0
        palette_table(target.palette_colours, format, cython.NULL)
    if depth:
        target.depth, target.depth_mask = depth.image.plane, depth.depth_mask
        target.depth_spare = 32 - count_ones(depth.depth_mask)
        target.has_stencil = depth.stencil_mask != 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def make_plan(
    plan: cython.pointer[Plan], recipe: cython.pointer[Recipe], target: cython.pointer[Target]
) -> cython.void:
    plan.recipe = recipe[0]
    source, other = recipe.source_blend, recipe.target_blend
    plan.paints = source != c.D3DBLEND_ZERO or other != c.D3DBLEND_ONE
    plan.blends = source != c.D3DBLEND_ONE or other != c.D3DBLEND_ZERO
    plan.dithers = recipe.dither and target.green_bits != 0
    plan.discards = recipe.alpha_test != c.D3DCMP_ALWAYS
    for index in range(c.RASTER_STAGES):
        stage = cython.address(recipe.stages[index])
        plan.reads_texture[index] = index < recipe.stage_count and stage.texture != cython.NULL
        plan.chooses_level[index] = False
        if plan.reads_texture[index]:
            plan.discards |= stage.least_alpha > 0
            plan.level_bias[index] = cython.cast(cython.int, stage.level_bias * 256)
            plan.chooses_level[index] = (not stage.smooth_larger) != (not stage.smooth_smaller) or (
                stage.mipmaps != c.D3DTFP_NONE and stage.first_level < stage.texture.count - 1
            )
    needs_alpha: cython.bint = plan.discards or target.colour.format.alpha
    _find_inputs(plan, needs_alpha or _uses_alpha(source) or _uses_alpha(other))

    plan.stencils = recipe.stencil.test and target.has_stencil
    changes: cython.bint = target.depth_mask and (recipe.depth_write or plan.stencils)
    tests: cython.bint = changes or (target.depth_mask and recipe.depth_test != c.D3DCMP_ALWAYS)
    # A discarded pixel changes nothing, while one that fails a test may change the stencil.
    plan.tests_early = tests and not (plan.discards and plan.stencils)
    plan.tests_late = changes and plan.discards


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _uses_alpha(blend: cython.int) -> cython.bint:
    return blend in (c.D3DBLEND_SRCALPHA, c.D3DBLEND_INVSRCALPHA, c.D3DBLEND_SRCALPHASAT)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _find_inputs(plan: cython.pointer[Plan], needs_alpha: cython.bint) -> cython.void:
    recipe = cython.address(plan.recipe)
    read: cython.int = 0 if recipe.stage_count else 1 << c.D3DTA_DIFFUSE
    for index in range(recipe.stage_count):
        read |= _inputs(cython.address(recipe.stages[index].colour), index)
    plan.channels = 4 if needs_alpha or read & SOME_ALPHA else 3
    for index in range(recipe.stage_count if plan.channels == 4 else 0):
        read |= _inputs(cython.address(recipe.stages[index].alpha), index)
    plan.reads_diffuse = read >> c.D3DTA_DIFFUSE & 1
    plan.reads_factor = read >> c.D3DTA_TFACTOR & 1
    plan.reads_specular = (
        read >> c.D3DTA_SPECULAR & 1 or recipe.specular or recipe.fog.source == c.FOG_VERTEX
    )


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _inputs(operation: cython.pointer[Operation], stage: cython.int) -> cython.int:
    code = operation.code
    read: cython.int = 0
    if code != c.D3DTOP_SELECTARG2:
        read |= _input(operation.first)
    if code != c.D3DTOP_SELECTARG1:
        read |= _input(operation.second)
    if c.D3DTOP_BLENDDIFFUSEALPHA <= code < c.D3DTOP_DOTPRODUCT3:
        read |= SOME_ALPHA
        read |= (code == c.D3DTOP_BLENDDIFFUSEALPHA) << c.D3DTA_DIFFUSE
        read |= (code == c.D3DTOP_BLENDCURRENTALPHA) << c.D3DTA_CURRENT
        read |= (code == c.D3DTOP_BLENDFACTORALPHA) << c.D3DTA_TFACTOR
    if stage == 0 and read >> c.D3DTA_CURRENT & 1:
        read |= 1 << c.D3DTA_DIFFUSE
    return read


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _input(argument: cython.int) -> cython.int:
    source: cython.int = 1 << (argument & c.D3DTA_SELECTMASK)
    return source | SOME_ALPHA if argument & c.D3DTA_ALPHAREPLICATE else source
