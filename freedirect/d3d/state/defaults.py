"""This module sets a new device's states, and selects those that each type of state block holds."""

from __future__ import annotations

from _core import ffi, lib

from freedirect.api.d3d import flags as f
from freedirect.api.d3d.flags import D3DRENDERSTATE, D3DTSS
from freedirect.ddraw.formats import TEXTURE_FORMATS
from freedirect.state.d3d import D3D_MAX, STALE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from _core import CData

_ONE = 0x3F800000  # the bits of the float 1.0
_ALL_BITS = 0xFFFFFFFF
_IDENTITY = [float(cell % 5 == 0) for cell in range(16)]  # every fifth cell is on the diagonal

# Each key lists the states that start with that value. States that are not listed start at zero.
_RENDER_STATES = {
    "TEXTUREADDRESS TEXTUREADDRESSU TEXTUREADDRESSV": f.D3DTADDRESS.WRAP,
    "TEXTUREMAG TEXTUREMIN": f.D3DFILTER.NEAREST,
    "TEXTUREMAPBLEND": f.D3DTBLEND.MODULATE,
    "FILLMODE": f.D3DFILL.SOLID,
    "SHADEMODE": f.D3DSHADE.GOURAUD,
    "ZWRITEENABLE LASTPIXEL CLIPPING LIGHTING COLORVERTEX LOCALVIEWER ANISOTROPY": True,
    "SRCBLEND": f.D3DBLEND.ONE,
    "DESTBLEND": f.D3DBLEND.ZERO,
    "CULLMODE": f.D3DCULL.CCW,
    "ZFUNC": f.D3DCMP.LESSEQUAL,
    "ALPHAFUNC STENCILFUNC": f.D3DCMP.ALWAYS,
    "FOGEND FOGDENSITY": _ONE,
    "STENCILFAIL STENCILZFAIL STENCILPASS": f.D3DSTENCILOP.KEEP,
    "STENCILMASK STENCILWRITEMASK TEXTUREFACTOR PLANEMASK": _ALL_BITS,
    "DIFFUSEMATERIALSOURCE": f.D3DMCS.COLOR1,
    "SPECULARMATERIALSOURCE": f.D3DMCS.COLOR2,
}
_STAGE_STATES = {
    "COLOROP ALPHAOP": f.D3DTOP.DISABLE,
    "COLORARG1 ALPHAARG1": f.D3DTA.TEXTURE,
    "COLORARG2 ALPHAARG2": f.D3DTA.CURRENT,
    "ADDRESS ADDRESSU ADDRESSV": f.D3DTADDRESS.WRAP,
    "MAGFILTER MINFILTER MIPFILTER MAXANISOTROPY": 1,  # point filtering, without mipmaps
}
_LIGHT_STATES = {"COLORMODEL": f.COLOUR_MODEL.RGB, "FOGEND FOGDENSITY": _ONE, "COLORVERTEX": True}

# A D3DSBT_PIXELSTATE block holds every stage state, and every render state but these.
_VERTEX_ONLY = """CULLMODE FOGENABLE FOGCOLOR FOGTABLEMODE RANGEFOGENABLE CLIPPING LIGHTING EXTENTS
    AMBIENT FOGVERTEXMODE COLORVERTEX LOCALVIEWER NORMALIZENORMALS DIFFUSEMATERIALSOURCE
    SPECULARMATERIALSOURCE AMBIENTMATERIALSOURCE EMISSIVEMATERIALSOURCE VERTEXBLEND CLIPPLANEENABLE
    SPECULARENABLE"""
_VERTEX_AND_PIXEL = "SHADEMODE FOGSTART FOGEND FOGDENSITY"
_VERTEX_STAGE_STATES = "TEXCOORDINDEX TEXTURETRANSFORMFLAGS"


def _set_states(states: CData, enumeration: type, values: dict[str, int], start: int = 0) -> None:
    for names, value in values.items():
        for name in names.split():
            states[start + getattr(enumeration, name)] = value


def reset(device: CData, size: tuple[int, int], *, has_z_buffer: bool) -> None:
    values, version = device.current.values, device.version  # version 3 is Direct3D 6's device
    by_version = {
        "ZENABLE": has_z_buffer,
        "TEXTUREPERSPECTIVE": version >= 3,
        "SPECULARENABLE": version < 3,
        "COLORKEYENABLE": version == 1,
        "NORMALIZENORMALS": version < 7,
    }
    _set_states(values.render_states, D3DRENDERSTATE, _RENDER_STATES | by_version)
    for stage in range(D3D_MAX.STAGES):
        start = stage * D3D_MAX.STAGE_STATES
        _set_states(values.stage_states, D3DTSS, _STAGE_STATES | {"TEXCOORDINDEX": stage}, start)
    _set_states(
        values.stage_states, D3DTSS, {"COLOROP": f.D3DTOP.MODULATE, "ALPHAOP": f.D3DTOP.SELECTARG1}
    )
    _set_states(device.light_states, f.D3DLIGHTSTATE, _LIGHT_STATES)
    values.transforms = [_IDENTITY] * D3D_MAX.TRANSFORMS
    values.viewport = 0, 0, *size, 0, 1
    device.legacy_modulate = version < 7
    device.clip_status = 0, 0, 0, size[0], 0, size[1]
    device.stale = STALE.ALL


def publish_tables() -> None:
    """Write the lists that compiled methods read."""
    for index, pixel_format in enumerate(TEXTURE_FORMATS):
        lib.d3d_tables.texture_formats[index] = pixel_format.info
    masks = lib.d3d_tables.block_masks
    size = ffi.sizeof("StateValues")
    ffi.memmove(masks + f.D3DSBT.ALL, b"\xff" * size, size)
    pixel, vertex = masks[f.D3DSBT.PIXELSTATE], masks[f.D3DSBT.VERTEXSTATE]
    pixel.render_states = [_ALL_BITS] * len(pixel.render_states)
    pixel.stage_states = [_ALL_BITS] * len(pixel.stage_states)
    _set_states(pixel.render_states, D3DRENDERSTATE, {_VERTEX_ONLY: 0})
    selected = {_VERTEX_ONLY: _ALL_BITS, _VERTEX_AND_PIXEL: _ALL_BITS}
    _set_states(vertex.render_states, D3DRENDERSTATE, selected)
    for stage in range(D3D_MAX.STAGES):
        start = stage * D3D_MAX.STAGE_STATES
        _set_states(vertex.stage_states, D3DTSS, {_VERTEX_STAGE_STATES: _ALL_BITS}, start)
