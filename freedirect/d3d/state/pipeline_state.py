"""This module turns a device's unchecked render states into a valid pipeline state."""

import cython
from cython import address as addr
from cython import bint, cast, declare, float, inline, int, p_float, void
from cython import pointer as ptr
from cython.cimports import c_api as c
from cython.cimports.c_api import (
    D3DMATRIX,
    DWORD,
    DeviceState,
    Fog,
    PipelineState,
    Stencil,
    SurfaceState,
)
from cython.cimports.freedirect.d3d.state.device_state import stage_states
from cython.cimports.freedirect.d3d.state.pipeline_state import enum_or_default, valid_comparison
from cython.cimports.freedirect.d3d.vertex.matrices import as_float
from cython.cimports.freedirect.raster.primitives import PrimitiveState
from cython.cimports.freedirect.raster.projection import clamped

# Direct3D defines no unit for D3DRENDERSTATE_ZBIAS, so we use one step of a 16-bit depth buffer.
Z_BIAS_UNIT = declare(cython.const[float], 1.0 / 65535)
# Fog with a greater end or a lower density would barely show in z's range of 0 to 1, so the game
# must mean it to be measured by w, the distance from the eye.
MAX_Z_FOG_END = declare(cython.const[float], 2)
MIN_Z_FOG_DENSITY = declare(cython.const[float], 0.1)


def make_fog(mode: DWORD, parameters: ptr[DWORD], empty_range_scale: float) -> Fog:
    """Return the fog for a mode.

    `parameters` holds start, end and density. If start equals end, the scale is
    `empty_range_scale`.
    """
    fog: Fog = Fog(0, mode if mode <= c.D3DFOG_LINEAR else c.D3DFOG_NONE, 0, 0, 0, 0)
    if fog.mode:
        start, end = as_float(parameters[0]), as_float(parameters[1])
        fog.end = clamped(end, -1e30, 1e30)
        fog.scale = clamped(1 / (end - start), -1e30, 1e30) if end != start else empty_range_scale
        fog.density = clamped(as_float(parameters[2]), 0, 1e18)
    return fog


def build_pipeline_state(
    pipeline: ptr[PipelineState], device: ptr[DeviceState], depth_buffer: ptr[SurfaceState]
) -> void:
    """Fill in a zeroed pipeline state, except for its scissor and texture stages."""
    states: ptr[DWORD] = device.current.values.render_states
    pipeline.texture_factor = states[c.D3DRENDERSTATE_TEXTUREFACTOR]
    pipeline.specular = states[c.D3DRENDERSTATE_SPECULARENABLE] != 0
    pipeline.dither = states[c.D3DRENDERSTATE_DITHERENABLE] != 0
    if states[c.D3DRENDERSTATE_FOGENABLE]:
        pipeline.fog = _pixel_fog(device)
    pipeline.alpha_test = pipeline.depth_test = c.D3DCMP_ALWAYS
    if states[c.D3DRENDERSTATE_ALPHATESTENABLE]:
        pipeline.alpha_test = valid_comparison(states[c.D3DRENDERSTATE_ALPHAFUNC])
        pipeline.alpha_reference = states[c.D3DRENDERSTATE_ALPHAREF] & 255
    if depth_buffer and states[c.D3DRENDERSTATE_ZENABLE]:
        pipeline.depth_test = valid_comparison(states[c.D3DRENDERSTATE_ZFUNC])
        pipeline.depth_write = states[c.D3DRENDERSTATE_ZWRITEENABLE] != 0
    if (
        depth_buffer
        and depth_buffer.render_target.stencil_mask
        and states[c.D3DRENDERSTATE_STENCILENABLE]
    ):
        pipeline.stencil = Stencil(
            valid_comparison(states[c.D3DRENDERSTATE_STENCILFUNC]),
            states[c.D3DRENDERSTATE_STENCILREF] & 255,
            states[c.D3DRENDERSTATE_STENCILMASK] & 255,
            states[c.D3DRENDERSTATE_STENCILWRITEMASK] & 255,
            _stencil_operation(states[c.D3DRENDERSTATE_STENCILFAIL]),
            _stencil_operation(states[c.D3DRENDERSTATE_STENCILZFAIL]),
            _stencil_operation(states[c.D3DRENDERSTATE_STENCILPASS]),
        )
    pipeline.source_blend, pipeline.dest_blend = c.D3DBLEND_ONE, c.D3DBLEND_ZERO
    if states[c.D3DRENDERSTATE_ALPHABLENDENABLE]:
        _set_blend_factors(
            pipeline, states[c.D3DRENDERSTATE_SRCBLEND], states[c.D3DRENDERSTATE_DESTBLEND]
        )


def build_primitive_state(
    primitive_state: ptr[PrimitiveState], device: ptr[DeviceState], stage_count: int
) -> void:
    """Set how primitives are culled, filled, shaded and wrapped. Leave the viewport bounds."""
    states: ptr[DWORD] = device.current.values.render_states
    primitive_state.cull = states[c.D3DRENDERSTATE_CULLMODE]
    primitive_state.fill = enum_or_default(
        states[c.D3DRENDERSTATE_FILLMODE], c.D3DFILL_SOLID, c.D3DFILL_SOLID
    )
    primitive_state.flat = states[c.D3DRENDERSTATE_SHADEMODE] == c.D3DSHADE_FLAT
    primitive_state.last_pixel = states[c.D3DRENDERSTATE_LASTPIXEL] != 0
    primitive_state.z_bias = cast(int, states[c.D3DRENDERSTATE_ZBIAS] & 0xFFFF) * Z_BIAS_UNIT
    primitive_state.wrap_flags = 0
    for stage in range(stage_count):
        texcoord_set: DWORD = stage_states(device, stage)[c.D3DTSS_TEXCOORDINDEX] & 7
        # Each stage has three bits, of which the low two are D3DWRAP_U and D3DWRAP_V.
        primitive_state.wrap_flags |= (
            states[c.D3DRENDERSTATE_WRAP0 + texcoord_set] & 3
        ) << 3 * stage


@inline
def _pixel_fog(device: ptr[DeviceState]) -> Fog:
    states: ptr[DWORD] = device.current.values.render_states
    fog: Fog = make_fog(
        states[c.D3DRENDERSTATE_FOGTABLEMODE], states + c.D3DRENDERSTATE_FOGSTART, 1e20
    )
    by_w: bint = _fog_uses_w(device, fog)
    fog.source = c.FOG_VERTEX if not fog.mode else c.FOG_BY_W if by_w else c.FOG_BY_Z
    fog.colour = states[c.D3DRENDERSTATE_FOGCOLOR]
    return fog


@inline
def _fog_uses_w(device: ptr[DeviceState], fog: Fog) -> bint:
    """Return whether table (per-pixel) fog is measured by w, the distance from the eye, or by z.

    Windows uses w only if the projection matrix has perspective. Some old drivers also used w for
    games that project their own vertices and set no matrix. Unless the player's setting decides,
    we recognise such a game by a fog range that lies far outside z's range of 0 to 1.
    """
    matrix = addr(device.current.values.transforms[c.D3DTRANSFORMSTATE_PROJECTION])
    if matrix._14 != 0 or matrix._24 != 0 or matrix._34 != 0 or matrix._44 != 1:
        return True
    if device.table_fog_setting != c.TABLE_FOG_AUTO:
        return device.table_fog_setting == c.TABLE_FOG_W
    if not _is_identity(matrix):
        return False
    if fog.mode == c.D3DFOG_LINEAR:
        return fog.end > MAX_Z_FOG_END
    return fog.density < MIN_Z_FOG_DENSITY


@inline
def _is_identity(matrix: ptr[D3DMATRIX]) -> bint:
    cells = cast(p_float, matrix)
    mismatches: int = 0
    for cell in range(16):
        mismatches += cells[cell] != (cell % 5 == 0)  # every fifth cell is on the diagonal
    return not mismatches


@inline
def _set_blend_factors(pipeline: ptr[PipelineState], source: DWORD, dest: DWORD) -> void:
    if source == c.D3DBLEND_BOTHSRCALPHA:
        source, dest = c.D3DBLEND_SRCALPHA, c.D3DBLEND_INVSRCALPHA
    elif source == c.D3DBLEND_BOTHINVSRCALPHA:
        source, dest = c.D3DBLEND_INVSRCALPHA, c.D3DBLEND_SRCALPHA
    pipeline.source_blend = enum_or_default(source, c.D3DBLEND_SRCALPHASAT, c.D3DBLEND_ONE)
    pipeline.dest_blend = enum_or_default(dest, c.D3DBLEND_SRCALPHASAT, c.D3DBLEND_ZERO)


@inline
def _stencil_operation(value: DWORD) -> int:
    return enum_or_default(value, c.D3DSTENCILOP_DECR, c.D3DSTENCILOP_KEEP)
