"""This module turns a texture stage's unchecked states into a valid stage for the renderer."""

from cython import NULL, bint, cast, inline, int, void
from cython import address as addr
from cython import pointer as ptr
from cython.cimports import c_api as c
from cython.cimports.c_api import (
    DWORD,
    HRESULT,
    DecodedTexture,
    DeviceState,
    Operation,
    PipelineState,
    Stage,
    SurfaceState,
)
from cython.cimports.freedirect.d3d.draw.texture_decoding import bound_texture, has_alpha
from cython.cimports.freedirect.d3d.state.device_state import stage_states
from cython.cimports.freedirect.d3d.state.pipeline_state import enum_or_default
from cython.cimports.freedirect.d3d.vertex.matrices import as_float
from cython.cimports.freedirect.raster.projection import clamped


def count_enabled_stages(device: ptr[DeviceState]) -> int:
    """Count the stages before the first disabled stage. The renderer may support fewer."""
    count: int = 0
    while (
        count < c.D3D_MAX_STAGES
        and stage_states(device, count)[c.D3DTSS_COLOROP] > c.D3DTOP_DISABLE
    ):
        count += 1
    return count


def build_stage(
    stage: ptr[Stage],
    device: ptr[DeviceState],
    index: int,
    surface: ptr[SurfaceState],
    decoded: ptr[DecodedTexture],
) -> void:
    """Fill in a zeroed stage. `surface` and `decoded` are null if the stage has no texture."""
    states = stage_states(device, index)
    stage.colour = _operation(states + c.D3DTSS_COLOROP, surface != NULL)
    stage.alpha = _operation(states + c.D3DTSS_ALPHAOP, surface != NULL)
    if not surface:
        return
    texture_has_alpha: bint = has_alpha(surface)
    if index == 0 and device.legacy_modulate and not texture_has_alpha:
        stage.alpha = _pass_through()  # D3DTBLEND_MODULATE then uses the vertex's alpha
    stage.texture = addr(decoded.texture)
    stage.address_u = enum_or_default(
        states[c.D3DTSS_ADDRESSU], c.D3DTADDRESS_BORDER, c.D3DTADDRESS_WRAP
    )
    stage.address_v = enum_or_default(
        states[c.D3DTSS_ADDRESSV], c.D3DTADDRESS_BORDER, c.D3DTADDRESS_WRAP
    )
    stage.border = states[c.D3DTSS_BORDERCOLOR]
    stage.mag_linear = states[c.D3DTSS_MAGFILTER] > c.D3DTFG_POINT
    stage.min_linear = states[c.D3DTSS_MINFILTER] > c.D3DTFN_POINT
    stage.mip_filter = enum_or_default(states[c.D3DTSS_MIPFILTER], c.D3DTFP_LINEAR, c.D3DTFP_NONE)
    stage.lod_bias = clamped(as_float(states[c.D3DTSS_MIPMAPLODBIAS]), -16, 16)
    max_level: DWORD = states[c.D3DTSS_MAXMIPLEVEL] if stage.mip_filter != c.D3DTFP_NONE else 0
    stage.base_level = min(
        max(max_level, surface.level_of_detail), cast(DWORD, decoded.texture.count - 1)
    )
    stage.projected = states[c.D3DTSS_TEXTURETRANSFORMFLAGS] & c.D3DTTFF_PROJECTED != 0
    if decoded.key.mask:
        # Colour-keyed texels have alpha 0. In an opaque texture, cut their filtered edge halfway.
        stage.min_alpha = 1 if texture_has_alpha else 128


def adjust_alpha_test_for_colour_keys(pipeline: ptr[PipelineState]) -> void:
    """Make an alpha test that rejects alpha 0 reject alpha 1 too, if a texture is colour-keyed.

    Such a texture reserves alpha 0 for its keyed texels, and stores any other alpha 0 as 1.
    """
    keyed: bint = pipeline.stages[0].min_alpha == 1 or pipeline.stages[1].min_alpha == 1
    test, reference = pipeline.alpha_test, pipeline.alpha_reference
    above_zero: bint = test in (c.D3DCMP_GREATER, c.D3DCMP_NOTEQUAL) and reference == 0
    if keyed and (above_zero or (test == c.D3DCMP_GREATEREQUAL and reference == 1)):
        pipeline.alpha_test, pipeline.alpha_reference = c.D3DCMP_GREATER, 1


def device_validate_device(self: ptr[DeviceState], passes: ptr[DWORD]) -> HRESULT:
    if not passes:
        return c.DDERR_INVALIDPARAMS
    count: int = count_enabled_stages(self)
    if count > c.RASTER_STAGES:
        return c.D3DERR_TOOMANYOPERATIONS
    for index in range(count):
        states, surface = stage_states(self, index), bound_texture(self, index)
        if not _is_supported(states[c.D3DTSS_COLOROP]):
            return c.D3DERR_UNSUPPORTEDCOLOROPERATION
        if not _is_supported(states[c.D3DTSS_ALPHAOP]):
            return c.D3DERR_UNSUPPORTEDALPHAOPERATION
        if surface and surface.desc.ddsCaps.dwCaps2 & c.DDSCAPS2_CUBEMAP:
            return c.D3DERR_WRONGTEXTUREFORMAT
    passes[0] = 1
    return 0


@inline
def _is_supported(operation: DWORD) -> bint:
    unsupported: bint = operation in (
        c.D3DTOP_PREMODULATE,
        c.D3DTOP_BUMPENVMAP,
        c.D3DTOP_BUMPENVMAPLUMINANCE,
    )
    return c.D3DTOP_DISABLE <= operation <= c.D3DTOP_DOTPRODUCT3 and not unsupported


@inline
def _pass_through() -> Operation:
    return Operation(c.D3DTOP_SELECTARG1, c.D3DTA_CURRENT, c.D3DTA_CURRENT)


@inline
def _operation(states: ptr[DWORD], textured: bint) -> Operation:
    """Return a valid operation from `states`, which holds a D3DTOP and then its two arguments.

    An operation whose texture is missing passes its input through.
    """
    operation: DWORD = states[0]
    first: int = _argument(states[2] if operation == c.D3DTOP_SELECTARG2 else states[1])
    second: int = (
        first if operation in (c.D3DTOP_SELECTARG1, c.D3DTOP_SELECTARG2) else _argument(states[2])
    )
    reads_texture: bint = (
        first & c.D3DTA_SELECTMASK == c.D3DTA_TEXTURE
        or second & c.D3DTA_SELECTMASK == c.D3DTA_TEXTURE
        or operation in (c.D3DTOP_BLENDTEXTUREALPHA, c.D3DTOP_BLENDTEXTUREALPHAPM)
    )
    if (
        operation == c.D3DTOP_DISABLE
        or not _is_supported(operation)
        or (reads_texture and not textured)
    ):
        return _pass_through()
    return Operation(
        c.D3DTOP_SELECTARG1 if operation == c.D3DTOP_SELECTARG2 else operation, first, second
    )


@inline
def _argument(value: DWORD) -> int:
    source: DWORD = value & c.D3DTA_SELECTMASK
    modifiers: DWORD = value & (c.D3DTA_COMPLEMENT | c.D3DTA_ALPHAREPLICATE)
    return modifiers | (source if source <= c.D3DTA_SPECULAR else c.D3DTA_CURRENT)
