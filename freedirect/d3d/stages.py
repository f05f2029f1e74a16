"""From a texture stage's states to what a renderer may trust."""

import cython
from cython.cimports import table as c
from cython.cimports.freedirect.d3d.matrices import as_float
from cython.cimports.freedirect.d3d.recipes import one_of
from cython.cimports.freedirect.d3d.states import stage_states
from cython.cimports.freedirect.d3d.textures import bound, has_alpha
from cython.cimports.freedirect.raster.corners import clamped
from cython.cimports.table import (
    DWORD,
    HRESULT,
    Decoded,
    DeviceState,
    Operation,
    Recipe,
    Stage,
    SurfaceState,
)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def stages_in_use(device: cython.pointer[DeviceState]) -> cython.int:
    """Those up to the first that is disabled. This may be more than can be drawn."""
    count: cython.int = 0
    while (
        count < c.MOST_STAGES and stage_states(device, count)[c.D3DTSS_COLOROP] > c.D3DTOP_DISABLE
    ):
        count += 1
    return count


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def write_stage(
    stage: cython.pointer[Stage],
    device: cython.pointer[DeviceState],
    index: cython.int,
    surface: cython.pointer[SurfaceState],
    copy: cython.pointer[Decoded],
) -> cython.void:
    """Into one of zeros. The surface and its copy are null if the stage has no texture."""
    states = stage_states(device, index)
    stage.colour = _operation(states + c.D3DTSS_COLOROP, surface != cython.NULL)
    stage.alpha = _operation(states + c.D3DTSS_ALPHAOP, surface != cython.NULL)
    if not surface:
        return
    translucent: cython.bint = has_alpha(surface)
    if index == 0 and device.alpha_by_format and not translucent:
        stage.alpha = _unchanged()
    stage.texture = cython.address(copy.texture)
    stage.address_u = one_of(states[c.D3DTSS_ADDRESSU], c.D3DTADDRESS_BORDER, c.D3DTADDRESS_WRAP)
    stage.address_v = one_of(states[c.D3DTSS_ADDRESSV], c.D3DTADDRESS_BORDER, c.D3DTADDRESS_WRAP)
    stage.border = states[c.D3DTSS_BORDERCOLOR]
    stage.smooth_larger = states[c.D3DTSS_MAGFILTER] > c.D3DTFG_POINT
    stage.smooth_smaller = states[c.D3DTSS_MINFILTER] > c.D3DTFN_POINT
    stage.mipmaps = one_of(states[c.D3DTSS_MIPFILTER], c.D3DTFP_LINEAR, c.D3DTFP_NONE)
    stage.level_bias = clamped(as_float(states[c.D3DTSS_MIPMAPLODBIAS]), -16, 16)
    first: DWORD = states[c.D3DTSS_MAXMIPLEVEL] if stage.mipmaps != c.D3DTFP_NONE else 0
    stage.first_level = min(
        max(first, surface.level_of_detail), cython.cast(DWORD, copy.texture.count - 1)
    )
    stage.projected = states[c.D3DTSS_TEXTURETRANSFORMFLAGS] & c.D3DTTFF_PROJECTED != 0
    if copy.key.mask:
        stage.least_alpha = 1 if translucent else 128


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def see_through_keys(recipe: cython.pointer[Recipe]) -> cython.void:
    """In a keyed texture an alpha of 0 has become 1, which a test against 0 must still drop."""
    keyed: cython.bint = recipe.stages[0].least_alpha == 1 or recipe.stages[1].least_alpha == 1
    test, reference = recipe.alpha_test, recipe.alpha_reference
    above_zero: cython.bint = test in (c.D3DCMP_GREATER, c.D3DCMP_NOTEQUAL) and reference == 0
    if keyed and (above_zero or (test == c.D3DCMP_GREATEREQUAL and reference == 1)):
        recipe.alpha_test, recipe.alpha_reference = c.D3DCMP_GREATER, 1


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def device_validate_device(
    self: cython.pointer[DeviceState], passes: cython.pointer[DWORD]
) -> HRESULT:
    if not passes:
        return c.DDERR_INVALIDPARAMS
    count: cython.int = stages_in_use(self)
    if count > c.RASTER_STAGES:
        return c.D3DERR_TOOMANYOPERATIONS
    for index in range(count):
        states, surface = stage_states(self, index), bound(self, index)
        if not _can_do(states[c.D3DTSS_COLOROP]):
            return c.D3DERR_UNSUPPORTEDCOLOROPERATION
        if not _can_do(states[c.D3DTSS_ALPHAOP]):
            return c.D3DERR_UNSUPPORTEDALPHAOPERATION
        if surface and surface.desc.ddsCaps.dwCaps2 & c.DDSCAPS2_CUBEMAP:
            return c.D3DERR_WRONGTEXTUREFORMAT
    passes[0] = 1
    return 0


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _can_do(code: DWORD) -> cython.bint:
    missing: cython.bint = code in (
        c.D3DTOP_PREMODULATE,
        c.D3DTOP_BUMPENVMAP,
        c.D3DTOP_BUMPENVMAPLUMINANCE,
    )
    return c.D3DTOP_DISABLE <= code <= c.D3DTOP_DOTPRODUCT3 and not missing


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _unchanged() -> Operation:
    return Operation(c.D3DTOP_SELECTARG1, c.D3DTA_CURRENT, c.D3DTA_CURRENT)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _operation(states: cython.pointer[DWORD], textured: cython.bint) -> Operation:
    """One that needs a texture, and has none, changes nothing."""
    code: DWORD = states[0]
    first: cython.int = _argument(states[2] if code == c.D3DTOP_SELECTARG2 else states[1])
    second: cython.int = (
        first if code in (c.D3DTOP_SELECTARG1, c.D3DTOP_SELECTARG2) else _argument(states[2])
    )
    reads_texture: cython.bint = (
        first & c.D3DTA_SELECTMASK == c.D3DTA_TEXTURE
        or second & c.D3DTA_SELECTMASK == c.D3DTA_TEXTURE
        or code in (c.D3DTOP_BLENDTEXTUREALPHA, c.D3DTOP_BLENDTEXTUREALPHAPM)
    )
    if code == c.D3DTOP_DISABLE or not _can_do(code) or (reads_texture and not textured):
        return _unchanged()
    return Operation(c.D3DTOP_SELECTARG1 if code == c.D3DTOP_SELECTARG2 else code, first, second)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _argument(value: DWORD) -> cython.int:
    source: DWORD = value & c.D3DTA_SELECTMASK
    changes: DWORD = value & (c.D3DTA_COMPLEMENT | c.D3DTA_ALPHAREPLICATE)
    return changes | (source if source <= c.D3DTA_SPECULAR else c.D3DTA_CURRENT)
