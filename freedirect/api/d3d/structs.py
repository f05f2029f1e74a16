"""This module declares the structs of Direct3D's SDK."""

from freedirect.api.com import BOOL, BYTE, D3DVECTOR, DWORD, GUID, LONG, WORD
from freedirect.api.model import Array, Pointer, Struct, Type, UncheckedConstants


def members(kind: Type, names: str) -> dict[str, Type]:
    return dict.fromkeys(names.split(), kind)


D3DCOLORVALUE = Struct("D3DCOLORVALUE", **members("float", "r g b a"))
D3DRECT = Struct("D3DRECT", **members(LONG, "x1 y1 x2 y2"))
D3DMATRIX = Struct(
    "D3DMATRIX", **{f"_{row}{column}": "float" for row in "1234" for column in "1234"}
)
D3DHVERTEX = Struct("D3DHVERTEX", dwFlags=DWORD, **members("float", "hx hy hz"))

_VIEWPORT_RECT = members(DWORD, "dwX dwY dwWidth dwHeight")
_DEPTH_RANGE = members("float", "dvMinZ dvMaxZ")
D3DVIEWPORT = Struct(
    "D3DVIEWPORT",
    dwSize=DWORD,
    **_VIEWPORT_RECT,
    **members("float", "dvScaleX dvScaleY dvMaxX dvMaxY"),
    **_DEPTH_RANGE,
)
D3DVIEWPORT2 = Struct(
    "D3DVIEWPORT2",
    dwSize=DWORD,
    **_VIEWPORT_RECT,
    **members("float", "dvClipX dvClipY dvClipWidth dvClipHeight"),
    **_DEPTH_RANGE,
)
D3DVIEWPORT7 = Struct("D3DVIEWPORT7", **_VIEWPORT_RECT, **_DEPTH_RANGE)

D3DMATERIAL7 = Struct(
    "D3DMATERIAL7", **members(D3DCOLORVALUE, "diffuse ambient specular emissive"), power="float"
)
D3DMATERIAL = Struct(
    "D3DMATERIAL", dwSize=DWORD, **D3DMATERIAL7.fields, hTexture=DWORD, dwRampSize=DWORD
)

_LIGHT_GEOMETRY = {
    **members(D3DVECTOR, "dvPosition dvDirection"),
    **members(
        "float", "dvRange dvFalloff dvAttenuation0 dvAttenuation1 dvAttenuation2 dvTheta dvPhi"
    ),
}
D3DLIGHT = Struct(
    "D3DLIGHT", dwSize=DWORD, dltType=DWORD, dcvColor=D3DCOLORVALUE, **_LIGHT_GEOMETRY
)
D3DLIGHT2 = Struct("D3DLIGHT2", **D3DLIGHT.fields, dwFlags=DWORD)
D3DLIGHT7 = Struct(
    "D3DLIGHT7",
    dltType=DWORD,
    **members(D3DCOLORVALUE, "dcvDiffuse dcvSpecular dcvAmbient"),
    **_LIGHT_GEOMETRY,
)

D3DTRANSFORMDATA = Struct(
    "D3DTRANSFORMDATA",
    dwSize=DWORD,
    lpIn=Pointer(),
    dwInSize=DWORD,
    lpOut=Pointer(),
    dwOutSize=DWORD,
    lpHOut=Pointer(D3DHVERTEX),
    **members(DWORD, "dwClip dwClipIntersection dwClipUnion"),
    drExtent=D3DRECT,
)
D3DDP_PTRSTRIDE = Struct("D3DDP_PTRSTRIDE", lpvData=Pointer(), dwStride=DWORD)
D3DDRAWPRIMITIVESTRIDEDDATA = Struct(
    "D3DDRAWPRIMITIVESTRIDEDDATA",
    **members(D3DDP_PTRSTRIDE, "position normal diffuse specular"),
    textureCoords=Array(D3DDP_PTRSTRIDE, 8),
)
D3DVERTEXBUFFERDESC = Struct(
    "D3DVERTEXBUFFERDESC", **members(DWORD, "dwSize dwCaps dwFVF dwNumVertices")
)
CLIP_STATUS = Struct(
    "D3DCLIPSTATUS",
    dwFlags=DWORD,
    dwStatus=DWORD,
    **members("float", "minx maxx miny maxy minz maxz"),
)
D3DSTATS = Struct(
    "D3DSTATS",
    **members(
        DWORD, "dwSize dwTrianglesDrawn dwLinesDrawn dwPointsDrawn dwSpansDrawn dwVerticesProcessed"
    ),
)

# These structs describe execute buffers and the operands of their instructions.
D3DSTATUS = Struct("D3DSTATUS", dwFlags=DWORD, dwStatus=DWORD, drExtent=D3DRECT)
D3DEXECUTEBUFFERDESC = Struct(
    "D3DEXECUTEBUFFERDESC", **members(DWORD, "dwSize dwFlags dwCaps dwBufferSize"), lpData=Pointer()
)
D3DEXECUTEDATA = Struct(
    "D3DEXECUTEDATA",
    **members(DWORD, "dwSize dwVertexOffset dwVertexCount dwInstructionOffset dwInstructionLength"),
    dwHVertexOffset=DWORD,
    dsStatus=D3DSTATUS,
)
D3DINSTRUCTION = Struct("D3DINSTRUCTION", bOpcode=BYTE, bSize=BYTE, wCount=WORD)
PROCESS_VERTICES = Struct(
    "D3DPROCESSVERTICES", dwFlags=DWORD, wStart=WORD, wDest=WORD, dwCount=DWORD, dwReserved=DWORD
)
D3DBRANCH = Struct("D3DBRANCH", dwMask=DWORD, dwValue=DWORD, bNegate=BOOL, dwOffset=DWORD)
D3DPICKRECORD = Struct("D3DPICKRECORD", bOpcode=BYTE, bPad=BYTE, dwOffset=DWORD, dvZ="float")

D3DTRANSFORMCAPS = Struct("D3DTRANSFORMCAPS", dwSize=DWORD, dwCaps=DWORD)
D3DLIGHTINGCAPS = Struct(
    "D3DLIGHTINGCAPS", **members(DWORD, "dwSize dwCaps dwLightingModel dwNumLights")
)
D3DPRIMCAPS = Struct(
    "D3DPRIMCAPS",
    **members(DWORD, "dwSize dwMiscCaps dwRasterCaps dwZCmpCaps dwSrcBlendCaps dwDestBlendCaps"),
    **members(DWORD, "dwAlphaCmpCaps dwShadeCaps dwTextureCaps dwTextureFilterCaps"),
    **members(DWORD, "dwTextureBlendCaps dwTextureAddressCaps dwStippleWidth dwStippleHeight"),
)
_RASTER_CAPS = {
    **members(D3DPRIMCAPS, "dpcLineCaps dpcTriCaps"),
    **members(DWORD, "dwDeviceRenderBitDepth dwDeviceZBufferBitDepth"),
}
_TEXTURE_SIZES = members(
    DWORD, "dwMinTextureWidth dwMinTextureHeight dwMaxTextureWidth dwMaxTextureHeight"
)
_SINCE_6 = {
    **members(DWORD, "dwMaxTextureRepeat dwMaxTextureAspectRatio dwMaxAnisotropy"),
    **members("float", "dvGuardBandLeft dvGuardBandTop dvGuardBandRight dvGuardBandBottom"),
    "dvExtentsAdjust": "float",
    **members(DWORD, "dwStencilCaps dwFVFCaps dwTextureOpCaps"),
    **members(WORD, "wMaxTextureBlendStages wMaxSimultaneousTextures"),
}
D3DDEVICEDESC = Struct(
    "D3DDEVICEDESC",
    **members(DWORD, "dwSize dwFlags dcmColorModel dwDevCaps"),
    dtcTransformCaps=D3DTRANSFORMCAPS,
    bClipping=BOOL,
    dlcLightingCaps=D3DLIGHTINGCAPS,
    **_RASTER_CAPS,
    dwMaxBufferSize=DWORD,
    dwMaxVertexCount=DWORD,
    **_TEXTURE_SIZES,
    **members(DWORD, "dwMinStippleWidth dwMaxStippleWidth dwMinStippleHeight dwMaxStippleHeight"),
    **_SINCE_6,
)


class DEVICE_DESC_SIZE(UncheckedConstants):
    """The size of D3DDEVICEDESC for each interface version. DirectX 5 and 6 appended members."""

    V1 = 172
    V2 = 204
    V3 = 252


DEVICE_DESC_SIZES = {1: DEVICE_DESC_SIZE.V1, 2: DEVICE_DESC_SIZE.V2, 3: DEVICE_DESC_SIZE.V3}
D3DDEVICEDESC7 = Struct(
    "D3DDEVICEDESC7",
    dwDevCaps=DWORD,
    **_RASTER_CAPS,
    **_TEXTURE_SIZES,
    **_SINCE_6,
    dwMaxActiveLights=DWORD,
    dvMaxVertexW="float",
    deviceGUID=GUID,
    **members(WORD, "wMaxUserClipPlanes wMaxVertexBlendMatrices"),
    **members(DWORD, "dwVertexProcessingCaps dwReserved1 dwReserved2 dwReserved3 dwReserved4"),
)
D3DFINDDEVICESEARCH = Struct(
    "D3DFINDDEVICESEARCH",
    dwSize=DWORD,
    dwFlags=DWORD,
    bHardware=BOOL,
    dcmColorModel=DWORD,
    guid=GUID,
    dwCaps=DWORD,
    dpcPrimCaps=D3DPRIMCAPS,
)
