"""From a device's render states, in which a game may put anything, to what a renderer may trust."""

import cython
from cython.cimports import table as c
from cython.cimports.freedirect.d3d.matrices import as_float
from cython.cimports.freedirect.d3d.states import stage_states
from cython.cimports.freedirect.raster.corners import clamped
from cython.cimports.freedirect.raster.primitives import Style
from cython.cimports.table import D3DMATRIX, DWORD, DeviceState, Fog, Recipe, Stencil, SurfaceState

# D3DRENDERSTATE_ZBIAS has no unit. This is a step of a 16-bit depth buffer.
BIAS_STEP = cython.declare(cython.const[cython.float], 1.0 / 65535)
# Fog beyond these limits would be thin everywhere between z = 0 and z = 1, so it is meant for w.
LARGEST_Z_FOG_END = cython.declare(cython.const[cython.float], 2)
LEAST_Z_FOG_DENSITY = cython.declare(cython.const[cython.float], 0.1)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def fog_of(curve: DWORD, numbers: cython.pointer[DWORD], steepest: cython.float) -> Fog:
    """The numbers are start, end and density. If start is end, the scale is `steepest`."""
    fog: Fog = Fog(0, curve if curve <= c.D3DFOG_LINEAR else c.D3DFOG_NONE, 0, 0, 0, 0)
    if fog.curve:
        start, end = as_float(numbers[0]), as_float(numbers[1])
        fog.end = clamped(end, -1e30, 1e30)
        fog.scale = clamped(1 / (end - start), -1e30, 1e30) if end != start else steepest
        fog.density = clamped(as_float(numbers[2]), 0, 1e18)
    return fog


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def write_recipe(
    recipe: cython.pointer[Recipe],
    device: cython.pointer[DeviceState],
    depth: cython.pointer[SurfaceState],
) -> cython.void:
    """All but the scissor and the stages, in a recipe of zeros."""
    render: cython.pointer[DWORD] = device.now.words.render
    recipe.factor = render[c.D3DRENDERSTATE_TEXTUREFACTOR]
    recipe.specular = render[c.D3DRENDERSTATE_SPECULARENABLE] != 0
    recipe.dither = render[c.D3DRENDERSTATE_DITHERENABLE] != 0
    if render[c.D3DRENDERSTATE_FOGENABLE]:
        recipe.fog = _fog(device)
    recipe.alpha_test = recipe.depth_test = c.D3DCMP_ALWAYS
    if render[c.D3DRENDERSTATE_ALPHATESTENABLE]:
        recipe.alpha_test = _comparison(render[c.D3DRENDERSTATE_ALPHAFUNC])
        recipe.alpha_reference = render[c.D3DRENDERSTATE_ALPHAREF] & 255
    if depth and render[c.D3DRENDERSTATE_ZENABLE]:
        recipe.depth_test = _comparison(render[c.D3DRENDERSTATE_ZFUNC])
        recipe.depth_write = render[c.D3DRENDERSTATE_ZWRITEENABLE] != 0
    if depth and depth.sheet.stencil_mask and render[c.D3DRENDERSTATE_STENCILENABLE]:
        recipe.stencil = Stencil(
            _comparison(render[c.D3DRENDERSTATE_STENCILFUNC]),
            render[c.D3DRENDERSTATE_STENCILREF] & 255,
            render[c.D3DRENDERSTATE_STENCILMASK] & 255,
            render[c.D3DRENDERSTATE_STENCILWRITEMASK] & 255,
            _stencil_step(render[c.D3DRENDERSTATE_STENCILFAIL]),
            _stencil_step(render[c.D3DRENDERSTATE_STENCILZFAIL]),
            _stencil_step(render[c.D3DRENDERSTATE_STENCILPASS]),
        )
    recipe.source_blend, recipe.target_blend = c.D3DBLEND_ONE, c.D3DBLEND_ZERO
    if render[c.D3DRENDERSTATE_ALPHABLENDENABLE]:
        _blend(recipe, render[c.D3DRENDERSTATE_SRCBLEND], render[c.D3DRENDERSTATE_DESTBLEND])


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def write_style(
    style: cython.pointer[Style], device: cython.pointer[DeviceState], stages: cython.int
) -> cython.void:
    """All but the view."""
    render: cython.pointer[DWORD] = device.now.words.render
    style.cull = render[c.D3DRENDERSTATE_CULLMODE]
    style.fill = one_of(render[c.D3DRENDERSTATE_FILLMODE], c.D3DFILL_SOLID, c.D3DFILL_SOLID)
    style.flat = render[c.D3DRENDERSTATE_SHADEMODE] == c.D3DSHADE_FLAT
    style.last_pixel = render[c.D3DRENDERSTATE_LASTPIXEL] != 0
    style.bias = cython.cast(cython.int, render[c.D3DRENDERSTATE_ZBIAS] & 0xFFFF) * BIAS_STEP
    style.wraps = 0
    for stage in range(stages):
        number: DWORD = stage_states(device, stage)[c.D3DTSS_TEXCOORDINDEX] & 7
        style.wraps |= (render[c.D3DRENDERSTATE_WRAP0 + number] & 3) << 3 * stage


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _fog(device: cython.pointer[DeviceState]) -> Fog:
    render: cython.pointer[DWORD] = device.now.words.render
    fog: Fog = fog_of(
        render[c.D3DRENDERSTATE_FOGTABLEMODE], render + c.D3DRENDERSTATE_FOGSTART, 1e20
    )
    by_w: cython.bint = _fog_uses_w(device, fog)
    fog.source = c.FOG_VERTEX if not fog.curve else c.FOG_BY_W if by_w else c.FOG_BY_Z
    fog.colour = render[c.D3DRENDERSTATE_FOGCOLOR]
    return fog


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _fog_uses_w(device: cython.pointer[DeviceState], fog: Fog) -> cython.bint:
    """Return whether table fog measures the distance from the eye instead of z.

    Windows uses w only if the projection matrix has perspective. Some drivers of the period also
    used it for games that project their own vertices and set no matrix. Such a game gives a fog
    range that lies far outside z's range of 0 to 1, so both rules can be kept.
    """
    matrix = cython.address(device.now.words.transforms[c.D3DTRANSFORMSTATE_PROJECTION])
    if matrix._14 != 0 or matrix._24 != 0 or matrix._34 != 0 or matrix._44 != 1:
        return True
    if device.table_fog != c.TABLE_FOG_AUTO:
        return device.table_fog == c.TABLE_FOG_W
    if not _is_identity(matrix):
        return False
    if fog.curve == c.D3DFOG_LINEAR:
        return fog.end > LARGEST_Z_FOG_END
    return fog.density < LEAST_Z_FOG_DENSITY


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _is_identity(matrix: cython.pointer[D3DMATRIX]) -> cython.bint:
    cells = cython.cast(cython.p_float, matrix)
    wrong: cython.int = 0
    for cell in range(16):
        wrong += cells[cell] != (cell % 5 == 0)
    return not wrong


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _blend(recipe: cython.pointer[Recipe], source: DWORD, target: DWORD) -> cython.void:
    if source == c.D3DBLEND_BOTHSRCALPHA:
        source, target = c.D3DBLEND_SRCALPHA, c.D3DBLEND_INVSRCALPHA
    elif source == c.D3DBLEND_BOTHINVSRCALPHA:
        source, target = c.D3DBLEND_INVSRCALPHA, c.D3DBLEND_SRCALPHA
    recipe.source_blend = one_of(source, c.D3DBLEND_SRCALPHASAT, c.D3DBLEND_ONE)
    recipe.target_blend = one_of(target, c.D3DBLEND_SRCALPHASAT, c.D3DBLEND_ZERO)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _comparison(value: DWORD) -> cython.int:
    return one_of(value, c.D3DCMP_ALWAYS, c.D3DCMP_ALWAYS)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _stencil_step(value: DWORD) -> cython.int:
    return one_of(value, c.D3DSTENCILOP_DECR, c.D3DSTENCILOP_KEEP)
