"""Direct3D's structs."""

from freedirect.api.com import BOOL, BYTE, D3DVECTOR, DWORD, GUID, LONG, WORD
from freedirect.api.model import Array, Pointer, Struct, Type


def each(kind: Type, names: str) -> dict[str, Type]:
    return dict.fromkeys(names.split(), kind)


D3DCOLORVALUE = Struct("D3DCOLORVALUE", **each("float", "r g b a"))
D3DRECT = Struct("D3DRECT", **each(LONG, "x1 y1 x2 y2"))
D3DMATRIX = Struct(
    "D3DMATRIX", **{f"_{row}{column}": "float" for row in "1234" for column in "1234"}
)
D3DHVERTEX = Struct("D3DHVERTEX", dwFlags=DWORD, **each("float", "hx hy hz"))

_PLACE = each(DWORD, "dwX dwY dwWidth dwHeight")
_DEPTHS = each("float", "dvMinZ dvMaxZ")
D3DVIEWPORT = Struct(
    "D3DVIEWPORT",
    dwSize=DWORD,
    **_PLACE,
    **each("float", "dvScaleX dvScaleY dvMaxX dvMaxY"),
    **_DEPTHS,
)
D3DVIEWPORT2 = Struct(
    "D3DVIEWPORT2",
    dwSize=DWORD,
    **_PLACE,
    **each("float", "dvClipX dvClipY dvClipWidth dvClipHeight"),
    **_DEPTHS,
)
D3DVIEWPORT7 = Struct("D3DVIEWPORT7", **_PLACE, **_DEPTHS)

D3DMATERIAL7 = Struct(
    "D3DMATERIAL7", **each(D3DCOLORVALUE, "diffuse ambient specular emissive"), power="float"
)
D3DMATERIAL = Struct(
    "D3DMATERIAL", dwSize=DWORD, **D3DMATERIAL7.fields, hTexture=DWORD, dwRampSize=DWORD
)

_BEAM = {
    **each(D3DVECTOR, "dvPosition dvDirection"),
    **each("float", "dvRange dvFalloff dvAttenuation0 dvAttenuation1 dvAttenuation2 dvTheta dvPhi"),
}
D3DLIGHT = Struct("D3DLIGHT", dwSize=DWORD, dltType=DWORD, dcvColor=D3DCOLORVALUE, **_BEAM)
D3DLIGHT2 = Struct("D3DLIGHT2", **D3DLIGHT.fields, dwFlags=DWORD)
D3DLIGHT7 = Struct(
    "D3DLIGHT7", dltType=DWORD, **each(D3DCOLORVALUE, "dcvDiffuse dcvSpecular dcvAmbient"), **_BEAM
)

D3DTRANSFORMDATA = Struct(
    "D3DTRANSFORMDATA",
    dwSize=DWORD,
    lpIn=Pointer(),
    dwInSize=DWORD,
    lpOut=Pointer(),
    dwOutSize=DWORD,
    lpHOut=Pointer(D3DHVERTEX),
    **each(DWORD, "dwClip dwClipIntersection dwClipUnion"),
    drExtent=D3DRECT,
)
D3DDP_PTRSTRIDE = Struct("D3DDP_PTRSTRIDE", lpvData=Pointer(), dwStride=DWORD)
D3DDRAWPRIMITIVESTRIDEDDATA = Struct(
    "D3DDRAWPRIMITIVESTRIDEDDATA",
    **each(D3DDP_PTRSTRIDE, "position normal diffuse specular"),
    textureCoords=Array(D3DDP_PTRSTRIDE, 8),
)
D3DVERTEXBUFFERDESC = Struct(
    "D3DVERTEXBUFFERDESC", **each(DWORD, "dwSize dwCaps dwFVF dwNumVertices")
)
CLIP_STATUS = Struct(
    "D3DCLIPSTATUS", dwFlags=DWORD, dwStatus=DWORD, **each("float", "minx maxx miny maxy minz maxz")
)
D3DSTATS = Struct(
    "D3DSTATS",
    **each(
        DWORD, "dwSize dwTrianglesDrawn dwLinesDrawn dwPointsDrawn dwSpansDrawn dwVerticesProcessed"
    ),
)

# Execute buffers, and the operands of their instructions.
D3DSTATUS = Struct("D3DSTATUS", dwFlags=DWORD, dwStatus=DWORD, drExtent=D3DRECT)
D3DEXECUTEBUFFERDESC = Struct(
    "D3DEXECUTEBUFFERDESC", **each(DWORD, "dwSize dwFlags dwCaps dwBufferSize"), lpData=Pointer()
)
D3DEXECUTEDATA = Struct(
    "D3DEXECUTEDATA",
    **each(DWORD, "dwSize dwVertexOffset dwVertexCount dwInstructionOffset dwInstructionLength"),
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
    "D3DLIGHTINGCAPS", **each(DWORD, "dwSize dwCaps dwLightingModel dwNumLights")
)
D3DPRIMCAPS = Struct(
    "D3DPRIMCAPS",
    **each(DWORD, "dwSize dwMiscCaps dwRasterCaps dwZCmpCaps dwSrcBlendCaps dwDestBlendCaps"),
    **each(DWORD, "dwAlphaCmpCaps dwShadeCaps dwTextureCaps dwTextureFilterCaps"),
    **each(DWORD, "dwTextureBlendCaps dwTextureAddressCaps dwStippleWidth dwStippleHeight"),
)
_DRAWING = {
    **each(D3DPRIMCAPS, "dpcLineCaps dpcTriCaps"),
    **each(DWORD, "dwDeviceRenderBitDepth dwDeviceZBufferBitDepth"),
}
_TEXTURE_SIZES = each(
    DWORD, "dwMinTextureWidth dwMinTextureHeight dwMaxTextureWidth dwMaxTextureHeight"
)
_SINCE_6 = {
    **each(DWORD, "dwMaxTextureRepeat dwMaxTextureAspectRatio dwMaxAnisotropy"),
    **each("float", "dvGuardBandLeft dvGuardBandTop dvGuardBandRight dvGuardBandBottom"),
    "dvExtentsAdjust": "float",
    **each(DWORD, "dwStencilCaps dwFVFCaps dwTextureOpCaps"),
    **each(WORD, "wMaxTextureBlendStages wMaxSimultaneousTextures"),
}
D3DDEVICEDESC = Struct(
    "D3DDEVICEDESC",
    **each(DWORD, "dwSize dwFlags dcmColorModel dwDevCaps"),
    dtcTransformCaps=D3DTRANSFORMCAPS,
    bClipping=BOOL,
    dlcLightingCaps=D3DLIGHTINGCAPS,
    **_DRAWING,
    dwMaxBufferSize=DWORD,
    dwMaxVertexCount=DWORD,
    **_TEXTURE_SIZES,
    **each(DWORD, "dwMinStippleWidth dwMaxStippleWidth dwMinStippleHeight dwMaxStippleHeight"),
    **_SINCE_6,
)
# By the version of the interface: DirectX 5 and 6 each added members at the end.
DEVICE_DESC_SIZES = {1: 172, 2: 204, 3: 252}
D3DDEVICEDESC7 = Struct(
    "D3DDEVICEDESC7",
    dwDevCaps=DWORD,
    **_DRAWING,
    **_TEXTURE_SIZES,
    **_SINCE_6,
    dwMaxActiveLights=DWORD,
    dvMaxVertexW="float",
    deviceGUID=GUID,
    **each(WORD, "wMaxUserClipPlanes wMaxVertexBlendMatrices"),
    **each(DWORD, "dwVertexProcessingCaps dwReserved1 dwReserved2 dwReserved3 dwReserved4"),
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
