"""The devices that we present. All of them are one pipeline, which claims only what it does."""

from __future__ import annotations

from _core import ffi

from freedirect.api.d3d import caps as f
from freedirect.api.d3d import interfaces as i
from freedirect.api.d3d.errors import D3DERR
from freedirect.api.d3d.flags import COLOUR_MODEL
from freedirect.api.d3d.state import MOST
from freedirect.api.ddraw.flags import DDBD
from freedirect.api.model import every
from freedirect.api.raster import RASTER
from freedirect.com.memory import bytes_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from _core import CData

    from freedirect.api.model import Guid

GO_ON = 1  # what a callback answers to hear more

_HARDWARE_ONLY = (
    f.D3DDEVCAPS.HWTRANSFORMANDLIGHT | f.D3DDEVCAPS.HWRASTERIZATION | f.D3DDEVCAPS.DRAWPRIMITIVES2EX
)
_PRIMITIVES = {
    "dwSize": ffi.sizeof("D3DPRIMCAPS"),
    "dwMiscCaps": every(f.D3DPMISCCAPS),
    "dwRasterCaps": every(f.D3DPRASTERCAPS),
    "dwZCmpCaps": every(f.D3DPCMPCAPS),
    "dwSrcBlendCaps": every(f.D3DPBLENDCAPS),
    "dwDestBlendCaps": every(f.D3DPBLENDCAPS) - every(f.D3DPBLENDCAPS, "BOTH"),
    "dwAlphaCmpCaps": every(f.D3DPCMPCAPS),
    "dwShadeCaps": every(f.D3DPSHADECAPS),
    "dwTextureCaps": every(f.D3DPTEXTURECAPS),
    "dwTextureFilterCaps": every(f.D3DPTFILTERCAPS),
    "dwTextureBlendCaps": every(f.D3DPTBLENDCAPS),
    "dwTextureAddressCaps": every(f.D3DPTADDRESSCAPS),
}
# Beyond this the pipeline clips, so it only tells a game when it need not.
_GUARD_BAND = RASTER.GUARD // 2
_COMMON = {
    "dwDeviceZBufferBitDepth": DDBD._16 | DDBD._24 | DDBD._32,
    "dwMinTextureWidth": 1,
    "dwMinTextureHeight": 1,
    "dwMaxTextureWidth": RASTER.LARGEST,
    "dwMaxTextureHeight": RASTER.LARGEST,
    "dwMaxTextureRepeat": RASTER.REPEATS // 2,
    "dwMaxTextureAspectRatio": RASTER.LARGEST,
    "dwMaxAnisotropy": 1,
    "dvGuardBandLeft": -_GUARD_BAND,
    "dvGuardBandTop": -_GUARD_BAND,
    "dvGuardBandRight": _GUARD_BAND,
    "dvGuardBandBottom": _GUARD_BAND,
    "dwStencilCaps": every(f.D3DSTENCILCAPS),
    "dwFVFCaps": MOST.STAGES,
    "dwTextureOpCaps": every(f.D3DTEXOPCAPS),
    "wMaxTextureBlendStages": RASTER.STAGES,
    "wMaxSimultaneousTextures": RASTER.STAGES,
}


class Kind:
    """Games keep the texts that a callback gets, and write to them, so they last."""

    def __init__(self, guid: Guid, name: str, versions: tuple[int, ...]) -> None:
        self.raw = guid.raw
        self.guid = ffi.new("char[]", guid.raw)
        self.name = ffi.new("char[64]", name.encode())
        self.description = ffi.new("char[128]", f"freedirect {name}".encode())
        self.versions = versions
        self.colour_model = COLOUR_MODEL.MONO if guid is i.RAMP else COLOUR_MODEL.RGB
        self.accelerated = guid in (i.HAL, i.TNL_HAL)

    def caps(self, size: int) -> tuple[CData, CData]:
        """Of the hardware and of the emulation. One of them does not draw."""
        own, other = (ffi.new("D3DDEVICEDESC *", {"dwSize": size}) for _ in range(2))
        self._describe(own)
        own.dwFlags = every(f.D3DDD)
        own.dcmColorModel = self.colour_model
        own.dwMaxVertexCount = 0xFFFF
        for desc in (own, other) if self.accelerated else (own,):
            desc.dwFlags |= f.D3DDD.TRANSFORMCAPS | f.D3DDD.LIGHTINGCAPS | f.D3DDD.BCLIPPING
            desc.bClipping = True
            desc.dtcTransformCaps = ffi.sizeof("D3DTRANSFORMCAPS"), f.TRANSFORMCAPS.CLIP
            desc.dlcLightingCaps = (
                ffi.sizeof("D3DLIGHTINGCAPS"),
                every(f.D3DLIGHTCAPS),
                f.D3DLIGHTINGMODEL.RGB,
                MOST.ACTIVE_LIGHTS,
            )
        return (own, other) if self.accelerated else (other, own)

    def caps7(self) -> CData:
        desc = ffi.new("D3DDEVICEDESC7 *")
        self._describe(desc)
        if self.raw != i.TNL_HAL.raw:
            desc.dwDevCaps &= ~f.D3DDEVCAPS.HWTRANSFORMANDLIGHT
        ffi.memmove(ffi.addressof(desc.deviceGUID), self.raw, len(self.raw))
        desc.dwMaxActiveLights, desc.dvMaxVertexW = MOST.ACTIVE_LIGHTS, 1e10
        desc.wMaxUserClipPlanes, desc.wMaxVertexBlendMatrices = MOST.PLANES, 4
        desc.dwVertexProcessingCaps = every(f.D3DVTXPCAPS)
        return desc

    def _describe(self, desc: CData) -> None:
        for name, value in _COMMON.items():
            setattr(desc, name, value)
        desc.dwDevCaps = every(f.D3DDEVCAPS) & ~(0 if self.accelerated else _HARDWARE_ONLY)
        desc.dwDeviceRenderBitDepth = (
            DDBD._16 | DDBD._24 | DDBD._32 | (0 if self.accelerated else DDBD._8)
        )
        desc.dpcLineCaps = desc.dpcTriCaps = _PRIMITIVES


# In Windows' order. One with no versions can be made, but is not listed.
KINDS = [
    Kind(i.RAMP, "Ramp Emulation", (1, 2)),
    Kind(i.RGB, "RGB Emulation", (1, 2, 3, 7)),
    Kind(i.MMX, "MMX Emulation", (2,)),
    Kind(i.HAL, "Direct3D HAL", (1, 2, 3, 7)),
    Kind(i.TNL_HAL, "Direct3D T&L HAL", (7,)),
    Kind(i.REFERENCE, "Reference Rasterizer", ()),
]


def kind_of(guid: CData) -> Kind:
    for kind in KINDS:
        if kind.raw == bytes_of(guid):
            return kind
    raise D3DERR.INVALID_DEVICE
