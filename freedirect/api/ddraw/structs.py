"""This module declares DirectDraw's structs."""

from freedirect.api.com import BYTE, DWORD, GUID, LONG, RECT, WORD
from freedirect.api.ddraw import flags as f
from freedirect.api.model import Array, Pointer, Struct, UncheckedConstants, Union

PALETTEENTRY = Struct("PALETTEENTRY", peRed=BYTE, peGreen=BYTE, peBlue=BYTE, peFlags=BYTE)
RGNDATAHEADER = Struct(
    "RGNDATAHEADER", dwSize=DWORD, iType=DWORD, nCount=DWORD, nRgnSize=DWORD, rcBound=RECT
)

DDCOLORKEY = Struct("DDCOLORKEY", dwColorSpaceLowValue=DWORD, dwColorSpaceHighValue=DWORD)
SURFACE_CAPS = Struct("DDSCAPS", dwCaps=f.DDSCAPS)
SURFACE_CAPS2 = Struct(
    "DDSCAPS2", dwCaps=f.DDSCAPS, dwCaps2=f.DDSCAPS2, dwCaps3=DWORD, dwCaps4=DWORD
)

DDPIXELFORMAT = Struct(
    "DDPIXELFORMAT",
    dwSize=DWORD,
    dwFlags=f.DDPF,
    dwFourCC=DWORD,
    dwRGBBitCount=DWORD,
    dwRBitMask=DWORD,
    dwGBitMask=DWORD,
    dwBBitMask=DWORD,
    dwRGBAlphaBitMask=DWORD,
)

DDSURFACEDESC = Struct(
    "DDSURFACEDESC",
    dwSize=DWORD,
    dwFlags=f.DDSD,
    dwHeight=DWORD,
    dwWidth=DWORD,
    lPitch=Union(LONG, dwLinearSize=DWORD),
    dwBackBufferCount=DWORD,
    dwMipMapCount=Union(DWORD, dwRefreshRate=DWORD, dwZBufferBitDepth=DWORD),
    dwAlphaBitDepth=DWORD,
    dwReserved=DWORD,
    lpSurface=Pointer(),
    ddckCKDestOverlay=DDCOLORKEY,
    ddckCKDestBlt=DDCOLORKEY,
    ddckCKSrcOverlay=DDCOLORKEY,
    ddckCKSrcBlt=DDCOLORKEY,
    ddpfPixelFormat=DDPIXELFORMAT,
    ddsCaps=SURFACE_CAPS,
)
DDSURFACEDESC2 = Struct(
    "DDSURFACEDESC2",
    **{
        **DDSURFACEDESC.fields,
        "dwMipMapCount": Union(DWORD, dwRefreshRate=DWORD),
        "ddsCaps": SURFACE_CAPS2,
        "dwTextureStage": DWORD,
    },
)

BLIT_EFFECTS = Struct(
    "DDBLTFX",
    dwSize=DWORD,
    dwDDFX=f.DDBLTFX,
    dwROP=DWORD,
    dwDDROP=DWORD,
    dwRotationAngle=DWORD,
    dwZBufferOpCode=DWORD,
    dwZBufferLow=DWORD,
    dwZBufferHigh=DWORD,
    dwZBufferBaseDest=DWORD,
    dwZDestConstBitDepth=DWORD,
    dwZDestConst=DWORD,
    dwZSrcConstBitDepth=DWORD,
    dwZSrcConst=DWORD,
    dwAlphaEdgeBlendBitDepth=DWORD,
    dwAlphaEdgeBlend=DWORD,
    dwReserved=DWORD,
    dwAlphaDestConstBitDepth=DWORD,
    dwAlphaDestConst=DWORD,
    dwAlphaSrcConstBitDepth=DWORD,
    dwAlphaSrcConst=DWORD,
    dwFillColor=DWORD,
    ddckDestColorkey=DDCOLORKEY,
    ddckSrcColorkey=DDCOLORKEY,
)
DDBLTBATCH = Struct(
    "DDBLTBATCH",
    lprDest=Pointer(RECT),
    lpDDSSrc=Pointer(),
    lprSrc=Pointer(RECT),
    dwFlags=DWORD,
    lpDDBltFx=Pointer(BLIT_EFFECTS),
)

DDOVERLAYFX = Struct(
    "DDOVERLAYFX",
    dwSize=DWORD,
    dwAlphaEdgeBlendBitDepth=DWORD,
    dwAlphaEdgeBlend=DWORD,
    dwReserved=DWORD,
    dwAlphaDestConstBitDepth=DWORD,
    dwAlphaDestConst=DWORD,
    dwAlphaSrcConstBitDepth=DWORD,
    dwAlphaSrcConst=DWORD,
    dckDestColorkey=DDCOLORKEY,
    dckSrcColorkey=DDCOLORKEY,
    dwDDFX=DWORD,
    dwFlags=DWORD,
)

DDGAMMARAMP = Struct(
    "DDGAMMARAMP", red=Array(WORD, 256), green=Array(WORD, 256), blue=Array(WORD, 256)
)
DDCOLORCONTROL = Struct(
    "DDCOLORCONTROL",
    dwSize=DWORD,
    dwFlags=DWORD,
    lBrightness=LONG,
    lContrast=LONG,
    lHue=LONG,
    lSaturation=LONG,
    lSharpness=LONG,
    lGamma=LONG,
    lColorEnable=LONG,
    dwReserved1=DWORD,
)

# DDDEVICEIDENTIFIER2 adds one DWORD to this struct, and callers do not always pad that to 8 bytes.
DDDEVICEIDENTIFIER = Struct(
    "DDDEVICEIDENTIFIER",
    szDriver=Array("char", 512),
    szDescription=Array("char", 512),
    liDriverVersion=Array(DWORD, 2),
    dwVendorId=DWORD,
    dwDeviceId=DWORD,
    dwSubSysId=DWORD,
    dwRevision=DWORD,
    guidDeviceIdentifier=GUID,
)

_ROPS = Array(DWORD, 8)
DDCAPS_DX7 = Struct(
    "DDCAPS_DX7",
    dwSize=DWORD,
    dwCaps=DWORD,
    dwCaps2=DWORD,
    dwCKeyCaps=DWORD,
    dwFXCaps=DWORD,
    dwFXAlphaCaps=DWORD,
    dwPalCaps=DWORD,
    dwSVCaps=DWORD,
    dwAlphaBltConstBitDepths=DWORD,
    dwAlphaBltPixelBitDepths=DWORD,
    dwAlphaBltSurfaceBitDepths=DWORD,
    dwAlphaOverlayConstBitDepths=DWORD,
    dwAlphaOverlayPixelBitDepths=DWORD,
    dwAlphaOverlaySurfaceBitDepths=DWORD,
    dwZBufferBitDepths=DWORD,
    dwVidMemTotal=DWORD,
    dwVidMemFree=DWORD,
    dwMaxVisibleOverlays=DWORD,
    dwCurrVisibleOverlays=DWORD,
    dwNumFourCCCodes=DWORD,
    dwAlignBoundarySrc=DWORD,
    dwAlignSizeSrc=DWORD,
    dwAlignBoundaryDest=DWORD,
    dwAlignSizeDest=DWORD,
    dwAlignStrideAlign=DWORD,
    dwRops=_ROPS,
    ddsOldCaps=SURFACE_CAPS,
    dwMinOverlayStretch=DWORD,
    dwMaxOverlayStretch=DWORD,
    dwMinLiveVideoStretch=DWORD,
    dwMaxLiveVideoStretch=DWORD,
    dwMinHwCodecStretch=DWORD,
    dwMaxHwCodecStretch=DWORD,
    dwReserved1=DWORD,
    dwReserved2=DWORD,
    dwReserved3=DWORD,
    dwSVBCaps=DWORD,
    dwSVBCKeyCaps=DWORD,
    dwSVBFXCaps=DWORD,
    dwSVBRops=_ROPS,
    dwVSBCaps=DWORD,
    dwVSBCKeyCaps=DWORD,
    dwVSBFXCaps=DWORD,
    dwVSBRops=_ROPS,
    dwSSBCaps=DWORD,
    dwSSBCKeyCaps=DWORD,
    dwSSBFXCaps=DWORD,
    dwSSBRops=_ROPS,
    dwMaxVideoPorts=DWORD,
    dwCurrVideoPorts=DWORD,
    dwSVBCaps2=DWORD,
    dwNLVBCaps=DWORD,
    dwNLVBCaps2=DWORD,
    dwNLVBCKeyCaps=DWORD,
    dwNLVBFXCaps=DWORD,
    dwNLVBRops=_ROPS,
    ddsCaps=SURFACE_CAPS2,
)
# The sizes of DDCAPS in DirectX 1, 3, 5, and 6 and 7. Each version added members at the end.


class CAPS_SIZE(UncheckedConstants):
    DX1 = 172
    DX3 = 316
    DX5 = 364
    DX7 = 380


SIZE = Struct("SIZE", cx=LONG, cy=LONG)
