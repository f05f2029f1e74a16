"""Gets the renderer ready for a device's primitives, working out only what has changed."""

import cython
from cython.cimports import table as c
from cython.cimports.freedirect.d3d.recipes import write_recipe, write_style
from cython.cimports.freedirect.d3d.scenes import aim_at, depth_of, scissor_of
from cython.cimports.freedirect.d3d.stages import see_through_keys, stages_in_use, write_stage
from cython.cimports.freedirect.d3d.states import target_of, viewport_of
from cython.cimports.freedirect.d3d.textures import bound, decoded
from cython.cimports.freedirect.d3d.vertices import space_of
from cython.cimports.freedirect.pixels.rect import is_empty
from cython.cimports.freedirect.raster import batch
from cython.cimports.libc.string import memset
from cython.cimports.table import (
    DWORD,
    HRESULT,
    Decoded,
    DeviceState,
    Recipe,
    SurfaceState,
)

# What the brush was made from, besides the device's states.
Basis = cython.struct(
    depth=cython.pointer[SurfaceState], width=cython.int, height=cython.int, serials=DWORD[2]
)

_brush = cython.declare(Brush)
_basis = cython.declare(Basis)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def take_up(
    device: cython.pointer[DeviceState], brush: cython.pointer[cython.pointer[Brush]]
) -> HRESULT:
    global _basis
    target = target_of(device)
    refusal: HRESULT = aim_at(target)
    viewport = viewport_of(device)
    if refusal:
        return refusal
    _brush.style.view = space_of(device).view
    brush[0] = cython.address(_brush)

    count: cython.int = min(stages_in_use(device), c.RASTER_STAGES)
    surfaces: cython.pointer[SurfaceState][2] = [cython.NULL, cython.NULL]
    copies: cython.pointer[Decoded][2] = [cython.NULL, cython.NULL]
    depth = depth_of(target)
    plane = target.image.plane
    same: cython.bint = (
        depth == _basis.depth and plane.width == _basis.width and plane.height == _basis.height
    )
    for stage in range(count):
        surfaces[stage] = bound(device, stage)
        if surfaces[stage]:
            copies[stage] = decoded(
                surfaces[stage], device.now.words.render[c.D3DRENDERSTATE_COLORKEYENABLE]
            )
            if not copies[stage]:
                return c.DDERR_OUTOFMEMORY
        same &= _basis.serials[stage] == (copies[stage].serial if copies[stage] else 0)
    if not same or device.stale & c.STALE_PIXELS:
        recipe: Recipe
        memset(cython.address(recipe), 0, cython.sizeof(recipe))
        recipe.scissor, recipe.stage_count = scissor_of(device, viewport, target), count
        write_recipe(cython.address(recipe), device, depth)
        for stage in range(count):
            write_stage(
                cython.address(recipe.stages[stage]), device, stage, surfaces[stage], copies[stage]
            )
            _basis.serials[stage] = copies[stage].serial if copies[stage] else 0
        see_through_keys(cython.address(recipe))
        write_style(cython.address(_brush.style), device, count)
        batch.follow(cython.address(recipe))
        _brush.stages, _brush.shows = count, not is_empty(recipe.scissor)
        _basis.depth, _basis.width, _basis.height = depth, plane.width, plane.height
        device.stale &= ~c.STALE_PIXELS
    # A target that is its own texture has just been taken back.
    return 0 if target.sheet.lent else aim_at(target)
