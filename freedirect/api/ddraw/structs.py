"""DirectDraw's structs."""

from freedirect.api.com import BYTE, DWORD, LONG, RECT
from freedirect.api.model import Pointer, Struct, Union

PALETTEENTRY = Struct("PALETTEENTRY", peRed=BYTE, peGreen=BYTE, peBlue=BYTE, peFlags=BYTE)
RGNDATAHEADER = Struct(
    "RGNDATAHEADER", dwSize=DWORD, iType=DWORD, nCount=DWORD, nRgnSize=DWORD, rcBound=RECT
)

DDCOLORKEY = Struct("DDCOLORKEY", dwColorSpaceLowValue=DWORD, dwColorSpaceHighValue=DWORD)
SURFACE_CAPS = Struct("DDSCAPS", dwCaps=DWORD)
SURFACE_CAPS2 = Struct("DDSCAPS2", dwCaps=DWORD, dwCaps2=DWORD, dwCaps3=DWORD, dwCaps4=DWORD)

DDPIXELFORMAT = Struct(
    "DDPIXELFORMAT",
    dwSize=DWORD,
    dwFlags=DWORD,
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
    dwFlags=DWORD,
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
    dwDDFX=DWORD,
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
