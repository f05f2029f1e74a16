"""This module lists the device types and their capabilities. All types share one pipeline."""

from __future__ import annotations

from _core import ffi

from freedirect.api.d3d import caps as f
from freedirect.api.d3d import interfaces as i
from freedirect.api.d3d.errors import D3DERR
from freedirect.api.d3d.flags import COLOUR_MODEL
from freedirect.api.ddraw.flags import DDBD
from freedirect.api.model import all_flags
from freedirect.com.memory import bytes_of
from freedirect.state.d3d import D3D_MAX
from freedirect.state.raster import RASTER

TYPE_CHECKING = False
if TYPE_CHECKING:
    from _core import CData

    from freedirect.api.model import Guid

D3DENUMRET_OK = 1  # an enumeration callback returns this to continue

_HARDWARE_ONLY = (
    f.D3DDEVCAPS.HWTRANSFORMANDLIGHT | f.D3DDEVCAPS.HWRASTERIZATION | f.D3DDEVCAPS.DRAWPRIMITIVES2EX
)
_PRIMITIVE_CAPS = {
    "dwSize": ffi.sizeof("D3DPRIMCAPS"),
    "dwMiscCaps": all_flags(f.D3DPMISCCAPS),
    "dwRasterCaps": all_flags(f.D3DPRASTERCAPS),
    "dwZCmpCaps": all_flags(f.D3DPCMPCAPS),
    "dwSrcBlendCaps": all_flags(f.D3DPBLENDCAPS),
    "dwDestBlendCaps": all_flags(f.D3DPBLENDCAPS) - all_flags(f.D3DPBLENDCAPS, "BOTH"),
    "dwAlphaCmpCaps": all_flags(f.D3DPCMPCAPS),
    "dwShadeCaps": all_flags(f.D3DPSHADECAPS),
    "dwTextureCaps": all_flags(f.D3DPTEXTURECAPS),
    "dwTextureFilterCaps": all_flags(f.D3DPTFILTERCAPS),
    "dwTextureBlendCaps": all_flags(f.D3DPTBLENDCAPS),
    "dwTextureAddressCaps": all_flags(f.D3DPTADDRESSCAPS),
}
# The reported guard band only tells a game what it need not clip. We clip what lies beyond it.
_GUARD_BAND = RASTER.GUARD_BAND // 2
_COMMON_CAPS = {
    "dwDeviceZBufferBitDepth": DDBD._16 | DDBD._24 | DDBD._32,
    "dwMinTextureWidth": 1,
    "dwMinTextureHeight": 1,
    "dwMaxTextureWidth": RASTER.MAX_SIZE,
    "dwMaxTextureHeight": RASTER.MAX_SIZE,
    "dwMaxTextureRepeat": RASTER.MAX_TEXTURE_REPEAT // 2,
    "dwMaxTextureAspectRatio": RASTER.MAX_SIZE,
    "dwMaxAnisotropy": 1,
    "dvGuardBandLeft": -_GUARD_BAND,
    "dvGuardBandTop": -_GUARD_BAND,
    "dvGuardBandRight": _GUARD_BAND,
    "dvGuardBandBottom": _GUARD_BAND,
    "dwStencilCaps": all_flags(f.D3DSTENCILCAPS),
    "dwFVFCaps": D3D_MAX.STAGES,
    "dwTextureOpCaps": all_flags(f.D3DTEXOPCAPS),
    "wMaxTextureBlendStages": RASTER.STAGES,
    "wMaxSimultaneousTextures": RASTER.STAGES,
}


class DeviceType:
    """A device type never frees its strings, because games keep the pointers and write to them."""

    def __init__(self, guid: Guid, name: str, versions: tuple[int, ...]) -> None:
        self.guid_bytes = guid.raw
        self.guid = ffi.new("char[]", guid.raw)
        self.name = ffi.new("char[64]", name.encode())
        self.description = ffi.new("char[128]", f"freedirect {name}".encode())
        self.versions = versions  # of the IDirect3D interfaces that enumerate this type
        self.colour_model = COLOUR_MODEL.MONO if guid is i.RAMP else COLOUR_MODEL.RGB
        self.accelerated = guid in (i.HAL, i.TNL_HAL)

    def caps(self, size: int) -> tuple[CData, CData]:
        """Return the hardware's and the emulation's descriptions. Only one has drawing caps."""
        active, inactive = (ffi.new("D3DDEVICEDESC *", {"dwSize": size}) for _ in range(2))
        self._fill_common_caps(active)
        active.dwFlags = all_flags(f.D3DDD)
        active.dcmColorModel = self.colour_model
        active.dwMaxVertexCount = 0xFFFF
        for desc in (active, inactive) if self.accelerated else (active,):
            desc.dwFlags |= f.D3DDD.TRANSFORMCAPS | f.D3DDD.LIGHTINGCAPS | f.D3DDD.BCLIPPING
            desc.bClipping = True
            desc.dtcTransformCaps = ffi.sizeof("D3DTRANSFORMCAPS"), f.TRANSFORMCAPS.CLIP
            desc.dlcLightingCaps = (
                ffi.sizeof("D3DLIGHTINGCAPS"),
                all_flags(f.D3DLIGHTCAPS),
                f.D3DLIGHTINGMODEL.RGB,
                D3D_MAX.ACTIVE_LIGHTS,
            )
        return (active, inactive) if self.accelerated else (inactive, active)

    def caps7(self) -> CData:
        desc = ffi.new("D3DDEVICEDESC7 *")
        self._fill_common_caps(desc)
        if self.guid_bytes != i.TNL_HAL.raw:
            desc.dwDevCaps &= ~f.D3DDEVCAPS.HWTRANSFORMANDLIGHT
        ffi.memmove(ffi.addressof(desc.deviceGUID), self.guid_bytes, len(self.guid_bytes))
        desc.dwMaxActiveLights, desc.dvMaxVertexW = D3D_MAX.ACTIVE_LIGHTS, 1e10
        desc.wMaxUserClipPlanes, desc.wMaxVertexBlendMatrices = D3D_MAX.CLIP_PLANES, 4
        desc.dwVertexProcessingCaps = all_flags(f.D3DVTXPCAPS)
        return desc

    def _fill_common_caps(self, desc: CData) -> None:
        for name, value in _COMMON_CAPS.items():
            setattr(desc, name, value)
        desc.dwDevCaps = all_flags(f.D3DDEVCAPS) & ~(0 if self.accelerated else _HARDWARE_ONLY)
        desc.dwDeviceRenderBitDepth = (
            DDBD._16 | DDBD._24 | DDBD._32 | (0 if self.accelerated else DDBD._8)
        )
        desc.dpcLineCaps = desc.dpcTriCaps = _PRIMITIVE_CAPS


# The order is that of Windows. A type with no versions can be created, but is not enumerated.
DEVICE_TYPES = [
    DeviceType(i.RAMP, "Ramp Emulation", (1, 2)),
    DeviceType(i.RGB, "RGB Emulation", (1, 2, 3, 7)),
    DeviceType(i.MMX, "MMX Emulation", (2,)),
    DeviceType(i.HAL, "Direct3D HAL", (1, 2, 3, 7)),
    DeviceType(i.TNL_HAL, "Direct3D T&L HAL", (7,)),
    DeviceType(i.REFERENCE, "Reference Rasterizer", ()),
]


def device_type_of(guid: CData) -> DeviceType:
    for device_type in DEVICE_TYPES:
        if device_type.guid_bytes == bytes_of(guid):
            return device_type
    raise D3DERR.INVALID_DEVICE
