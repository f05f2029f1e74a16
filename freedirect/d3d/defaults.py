"""The states that a new device has, and those that each kind of state block takes."""

from __future__ import annotations

from _core import ffi

from freedirect.api.d3d import flags as f
from freedirect.api.d3d.flags import D3DRENDERSTATE, D3DTSS
from freedirect.api.d3d.state import MOST, STALE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from _core import CData

_ONE = 0x3F800000  # as a float
_ALL = 0xFFFFFFFF
_IDENTITY = [float(cell % 5 == 0) for cell in range(16)]

# The rest are zero.
_RENDER = {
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
    "STENCILMASK STENCILWRITEMASK TEXTUREFACTOR PLANEMASK": _ALL,
    "DIFFUSEMATERIALSOURCE": f.D3DMCS.COLOR1,
    "SPECULARMATERIALSOURCE": f.D3DMCS.COLOR2,
}
_STAGE = {
    "COLOROP ALPHAOP": f.D3DTOP.DISABLE,
    "COLORARG1 ALPHAARG1": f.D3DTA.TEXTURE,
    "COLORARG2 ALPHAARG2": f.D3DTA.CURRENT,
    "ADDRESS ADDRESSU ADDRESSV": f.D3DTADDRESS.WRAP,
    "MAGFILTER MINFILTER MIPFILTER MAXANISOTROPY": 1,
}
_LIGHT = {"COLORMODEL": f.COLOUR_MODEL.RGB, "FOGEND FOGDENSITY": _ONE, "COLORVERTEX": True}

# A block of pixel states takes all render states but the first of these, and all of each stage.
_VERTEX_ONLY = """CULLMODE FOGENABLE FOGCOLOR FOGTABLEMODE RANGEFOGENABLE CLIPPING LIGHTING EXTENTS
    AMBIENT FOGVERTEXMODE COLORVERTEX LOCALVIEWER NORMALIZENORMALS DIFFUSEMATERIALSOURCE
    SPECULARMATERIALSOURCE AMBIENTMATERIALSOURCE EMISSIVEMATERIALSOURCE VERTEXBLEND CLIPPLANEENABLE
    SPECULARENABLE"""
_BOTH = "SHADEMODE FOGSTART FOGEND FOGDENSITY"
_VERTEX_STAGE = "TEXCOORDINDEX TEXTURETRANSFORMFLAGS"


def _set(words: CData, family: type, values: dict[str, int], start: int = 0) -> None:
    for names, value in values.items():
        for name in names.split():
            words[start + getattr(family, name)] = value


def reset(device: CData, size: tuple[int, int], *, has_depth: bool) -> None:
    words, version = device.now.words, device.version
    by_version = {
        "ZENABLE": has_depth,
        "TEXTUREPERSPECTIVE": version >= 3,
        "SPECULARENABLE": version < 3,
        "COLORKEYENABLE": version == 1,
        "NORMALIZENORMALS": version < 7,
    }
    _set(words.render, D3DRENDERSTATE, _RENDER | by_version)
    for stage in range(MOST.STAGES):
        _set(words.stages, D3DTSS, _STAGE | {"TEXCOORDINDEX": stage}, stage * MOST.STAGE_STATES)
    _set(words.stages, D3DTSS, {"COLOROP": f.D3DTOP.MODULATE, "ALPHAOP": f.D3DTOP.SELECTARG1})
    _set(device.light_states, f.D3DLIGHTSTATE, _LIGHT)
    words.transforms = [_IDENTITY] * MOST.TRANSFORMS
    words.viewport = 0, 0, *size, 0, 1
    device.alpha_by_format = version < 7
    device.clip_status = 0, 0, 0, size[0], 0, size[1]
    device.stale = STALE.ALL


def choose(block: CData, kind: int) -> None:
    chosen = block.chosen
    if kind == f.D3DSBT.ALL:
        size = ffi.sizeof(chosen)
        ffi.memmove(ffi.addressof(chosen), b"\xff" * size, size)
        block.chosen_textures = _ALL
    elif kind == f.D3DSBT.PIXELSTATE:
        chosen.render, chosen.stages = [_ALL] * len(chosen.render), [_ALL] * len(chosen.stages)
        _set(chosen.render, D3DRENDERSTATE, {_VERTEX_ONLY: 0})
    else:
        _set(chosen.render, D3DRENDERSTATE, {_VERTEX_ONLY: _ALL, _BOTH: _ALL})
        for stage in range(MOST.STAGES):
            _set(chosen.stages, D3DTSS, {_VERTEX_STAGE: _ALL}, stage * MOST.STAGE_STATES)
