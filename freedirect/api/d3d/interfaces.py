"""This module declares Direct3D's interfaces.

Versions drop and reorder methods, so each version lists its own in vtable order.
"""

from freedirect.api.com import (
    BOOL,
    D3DVECTOR,
    DWORD,
    FLOAT_BITS,
    GUID,
    HANDLE,
    POINT,
    RECT,
    IUnknown,
)
from freedirect.api.d3d import flags as f
from freedirect.api.d3d import structs as s
from freedirect.api.ddraw.interfaces import (
    IDirectDrawSurface,
    IDirectDrawSurface4,
    IDirectDrawSurface7,
)
from freedirect.api.model import (
    Buffer,
    Callback,
    Guid,
    In,
    InOut,
    Interface,
    Method,
    Optional,
    Out,
    Outer,
    Parameter,
    Pointer,
    Retained,
    This,
    Unused,
)

RAMP = Guid("IID_IDirect3DRampDevice", "f2086b20-259f-11cf-a31a-00aa00b93356")
RGB = Guid("IID_IDirect3DRGBDevice", "a4665c60-2673-11cf-a31a-00aa00b93356")
HAL = Guid("IID_IDirect3DHALDevice", "84e63de0-46aa-11cf-816f-0000c020156e")
MMX = Guid("IID_IDirect3DMMXDevice", "881949a1-d6f3-11d0-89ab-00a0c9054129")
REFERENCE = Guid("IID_IDirect3DRefDevice", "50936643-13e9-11d1-89aa-00a0c9054129")
TNL_HAL = Guid("IID_IDirect3DTnLHalDevice", "f5049e78-4861-11d2-a407-00a0c90629a8")


def _interface_with_floats(name: str, iid: str, prefix: str, state: str) -> Interface:
    return Interface(name, iid, prefix=prefix, state=state, uses_fpu=True)


IDirect3D = Interface(
    "IDirect3D", "3bba0080-2421-11cf-a31a-00aa00b93356", prefix="direct3d", state="Direct3DState"
)
IDirect3D2 = IDirect3D.new_version(2, "6aae1ec1-662a-11d0-889d-00aa00bbb76a")
IDirect3D3 = IDirect3D.new_version(3, "bb223240-e72b-11d0-a9b4-00aa00c0993e")
IDirect3D7 = IDirect3D.new_version(7, "f5049e77-4861-11d2-a407-00a0c90629a8")
IDirect3DDevice = _interface_with_floats(
    "IDirect3DDevice", "64108800-957d-11d0-89ab-00a0c9054129", "device", "DeviceState"
)
IDirect3DDevice2 = IDirect3DDevice.new_version(2, "93281501-8cf8-11d0-89ab-00a0c9054129")
IDirect3DDevice3 = IDirect3DDevice.new_version(3, "b0ab3b60-33d7-11d1-a981-00c04fd7b174")
IDirect3DDevice7 = IDirect3DDevice.new_version(7, "f5049e79-4861-11d2-a407-00a0c90629a8")
IDirect3DTexture = _interface_with_floats(
    "IDirect3DTexture", "2cdcd9e0-25a0-11cf-a31a-00aa00b93356", "texture", "SurfaceState"
)
IDirect3DTexture2 = IDirect3DTexture.new_version(2, "93281502-8cf8-11d0-89ab-00a0c9054129")
IDirect3DLight = _interface_with_floats(
    "IDirect3DLight", "4417c142-33ad-11cf-816f-0000c020156e", "light", "LightState"
)
IDirect3DMaterial = _interface_with_floats(
    "IDirect3DMaterial", "4417c144-33ad-11cf-816f-0000c020156e", "material", "MaterialState"
)
IDirect3DMaterial2 = IDirect3DMaterial.new_version(2, "93281503-8cf8-11d0-89ab-00a0c9054129")
IDirect3DMaterial3 = IDirect3DMaterial.new_version(3, "ca9c46f4-d3c5-11d1-b75a-00600852b312")
IDirect3DViewport = _interface_with_floats(
    "IDirect3DViewport", "4417c146-33ad-11cf-816f-0000c020156e", "viewport", "ViewportState"
)
IDirect3DViewport2 = IDirect3DViewport.new_version(2, "93281500-8cf8-11d0-89ab-00a0c9054129")
IDirect3DViewport3 = IDirect3DViewport.new_version(3, "b0ab3b61-33d7-11d1-a981-00c04fd7b174")
IDirect3DExecuteBuffer = _interface_with_floats(
    "IDirect3DExecuteBuffer",
    "4417c145-33ad-11cf-816f-0000c020156e",
    "execute_buffer",
    "ExecuteBufferState",
)
IDirect3DVertexBuffer = _interface_with_floats(
    "IDirect3DVertexBuffer",
    "7a503555-4a83-11d1-a5db-00a0c90367f8",
    "vertex_buffer",
    "VertexBufferState",
)
IDirect3DVertexBuffer7 = IDirect3DVertexBuffer.new_version(
    7, "f5049e7d-4861-11d2-a407-00a0c90629a8"
)

DIRECT3DS = (IDirect3D, IDirect3D2, IDirect3D3, IDirect3D7)
DEVICES = (IDirect3DDevice, IDirect3DDevice2, IDirect3DDevice3, IDirect3DDevice7)
TEXTURES = (IDirect3DTexture, IDirect3DTexture2)
MATERIALS = (IDirect3DMaterial, IDirect3DMaterial2, IDirect3DMaterial3)
VIEWPORTS = (IDirect3DViewport, IDirect3DViewport2, IDirect3DViewport3)
VERTEX_BUFFERS = (IDirect3DVertexBuffer, IDirect3DVertexBuffer7)
TARGETS = (IDirectDrawSurface, IDirectDrawSurface4, IDirectDrawSurface7)

# For these IIDs, a DirectDraw object or a surface passes QueryInterface on to Direct3D.
DIRECTDRAW_D3D_IIDS = {interface.iid.raw for interface in DIRECT3DS}
SURFACE_D3D_IIDS = {
    guid.raw for guid in (RAMP, RGB, HAL, MMX, *(interface.iid for interface in TEXTURES))
}


def for_version(version: int, versions: tuple[Interface, ...]) -> Interface:
    """Return the interface in `versions` that goes with this version of Direct3D."""
    direct3d_versions = {IDirectDrawSurface4: 3}
    return [
        interface
        for interface in versions
        if direct3d_versions.get(interface, interface.version) <= version
    ][-1]


def _declare(interface: Interface, names: str, methods: list[Method]) -> None:
    """Declare the named methods in order. If two methods have the same name, use the later."""
    by_name = {method.name: method for method in methods}
    interface.declare(IUnknown, *(by_name[name] for name in names.split()))


_Parameters = dict[str, Parameter]
_OPTIONAL_BUFFER = Buffer(optional=True)
_DWORD_POINTER = Pointer(DWORD)
_ENUM_PARAMETERS: _Parameters = {"callback": Callback(), "context": HANDLE, "interface": This()}
_CLEAR_RECTS: _Parameters = {"count": DWORD, "areas": Pointer(s.D3DRECT), "flags": f.D3DCLEAR}
_CLEAR_PARAMETERS: _Parameters = {
    **_CLEAR_RECTS,
    "colour": DWORD,
    "z": FLOAT_BITS,
    "stencil": DWORD,
}
_STRIDED = Pointer(s.D3DDRAWPRIMITIVESTRIDEDDATA)


def _direct3d_methods(version: int) -> list[Method]:
    outer: _Parameters = {"outer": Outer()} if version == 3 else {}
    return [
        Method("Initialize", iid=Unused()),
        Method("EnumDevices", **_ENUM_PARAMETERS),
        Method("CreateLight", light=Out(IDirect3DLight), outer=Outer()),
        Method(
            "CreateMaterial",
            material=Out(for_version(version, MATERIALS)),
            outer=Outer(),
            interface=This(),
        ),
        Method("CreateViewport", viewport=Out(for_version(version, VIEWPORTS)), outer=Outer()),
        Method("FindDevice", search=In(s.D3DFINDDEVICESEARCH), result=Buffer(), interface=This()),
        Method(
            "CreateDevice",
            kind=In(GUID),
            target=for_version(version, TARGETS),
            device=Out(for_version(version, DEVICES)),
            **outer,
            interface=This(),
        ),
        Method(
            "CreateVertexBuffer",
            desc=Buffer(),
            buffer=Out(for_version(version, VERTEX_BUFFERS)),
            flags=DWORD,
            **outer,
        ).implemented_as("CreateVertexBuffer7" if version == 7 else "CreateVertexBuffer"),
        Method(
            "EnumZBufferFormats", kind=In(GUID, optional=True), callback=Callback(), context=HANDLE
        ),
        Method("EvictManagedTextures"),
    ]


_SINCE_DIRECT3D1 = "EnumDevices CreateLight CreateMaterial CreateViewport FindDevice"
_SINCE_DIRECT3D3 = "CreateDevice CreateVertexBuffer EnumZBufferFormats EvictManagedTextures"
_declare(IDirect3D, f"Initialize {_SINCE_DIRECT3D1}", _direct3d_methods(1))
_declare(IDirect3D2, f"{_SINCE_DIRECT3D1} CreateDevice", _direct3d_methods(2))
_declare(IDirect3D3, f"{_SINCE_DIRECT3D1} {_SINCE_DIRECT3D3}", _direct3d_methods(3))
_declare(IDirect3D7, f"EnumDevices {_SINCE_DIRECT3D3}", _direct3d_methods(7))


def _device_methods(version: int) -> list[Method]:
    viewport, target = for_version(version, VIEWPORTS), for_version(version, TARGETS)
    texture = IDirectDrawSurface7 if version == 7 else for_version(version, TEXTURES)
    buffer, execute_buffer = Optional(for_version(version, VERTEX_BUFFERS)), IDirect3DExecuteBuffer
    primitive: _Parameters = {"kind": f.D3DPT, "format": f.D3DVT if version == 2 else f.D3DFVF}
    indices: _Parameters = {"indices": Pointer("WORD"), "index_count": DWORD}
    trailing: _Parameters = {"flags": f.D3DDP, "interface": This()}
    buffer_range: _Parameters = {"kind": f.D3DPT, "buffer": buffer, "first": DWORD, "count": DWORD}
    transform: _Parameters = {"which": f.D3DTRANSFORMSTATE, "matrix": Pointer(s.D3DMATRIX)}
    indexed_buffer = (
        Method("DrawIndexedPrimitiveVB", **buffer_range, **indices, **trailing)
        if version == 7
        else Method(
            "DrawIndexedPrimitiveVB", kind=f.D3DPT, buffer=buffer, **indices, **trailing
        ).implemented_as("DrawIndexedWholeVB")
    )
    return [
        Method("Initialize", direct3d=Unused(), kind=Unused(), desc=Unused()),
        Method("GetCaps", desc=InOut(s.D3DDEVICEDESC7)).implemented_as("GetCaps7")
        if version == 7
        else Method("GetCaps", hardware=Buffer(), emulation=Buffer()),
        Method("GetStats", stats=InOut(s.D3DSTATS)),
        Method("GetInfo", which=DWORD, info=Unused(), size=Unused()),
        Method("GetDirect3D", direct3d=Out(for_version(version, DIRECT3DS)), interface=This()),
        Method("EnumTextureFormats", **_ENUM_PARAMETERS),
        Method("SwapTextureHandles", one=texture, other=texture),
        Method("AddViewport", viewport=viewport),
        Method("DeleteViewport", viewport=viewport),
        Method("NextViewport", before=Optional(viewport), viewport=Out(viewport), flags=f.D3DNEXT),
        Method("SetCurrentViewport", viewport=Retained(viewport)),
        Method("GetCurrentViewport", viewport=Out(viewport)),
        Method("SetRenderTarget", target=Retained(target), flags=DWORD),
        Method("GetRenderTarget", target=Out(target), interface=This()),
        Method("BeginScene"),
        Method("EndScene"),
        Method("Clear", **_CLEAR_PARAMETERS),
        Method(
            "CreateExecuteBuffer",
            desc=In(s.D3DEXECUTEBUFFERDESC),
            buffer=Out(execute_buffer),
            outer=Outer(),
        ),
        Method(
            "Execute", buffer=Optional(execute_buffer), viewport=Retained(viewport), flags=DWORD
        ),
        Method(
            "Pick",
            buffer=Optional(execute_buffer),
            viewport=Retained(viewport),
            flags=DWORD,
            place=Pointer(s.D3DRECT),
        ),
        Method("GetPickRecords", count=Buffer(), records=_OPTIONAL_BUFFER),
        Method("CreateMatrix", handle=Out(DWORD)),
        Method("SetMatrix", handle=HANDLE, matrix=Pointer(s.D3DMATRIX)),
        Method("GetMatrix", handle=HANDLE, matrix=Pointer(s.D3DMATRIX)),
        Method("DeleteMatrix", handle=HANDLE),
        Method("Begin", **primitive, **trailing),
        Method("BeginIndexed", **primitive, vertices=Pointer(), count=DWORD, **trailing),
        Method("Vertex", vertex=Pointer()),
        Method("Index", index=DWORD),
        Method("End", **trailing),
        Method("SetRenderState", which=f.D3DRENDERSTATE, value=DWORD, interface=This()),
        Method("GetRenderState", which=f.D3DRENDERSTATE, value=_DWORD_POINTER, interface=This()),
        Method("SetLightState", which=f.D3DLIGHTSTATE, value=DWORD),
        Method("GetLightState", which=f.D3DLIGHTSTATE, value=_DWORD_POINTER),
        Method("SetTextureStageState", stage=DWORD, which=f.D3DTSS, value=DWORD),
        Method("GetTextureStageState", stage=DWORD, which=f.D3DTSS, value=_DWORD_POINTER),
        Method("SetTexture", stage=DWORD, texture=Retained(texture)),
        Method("GetTexture", stage=DWORD, texture=Out(Pointer()), interface=This()),
        Method("ValidateDevice", passes=_DWORD_POINTER),
        *(Method(f"{verb}Transform", **transform) for verb in ("Set", "Get", "Multiply")),
        *(
            method
            for verb in ("Set", "Get")
            for method in (
                Method(f"{verb}Viewport", viewport=Pointer(s.D3DVIEWPORT7)),
                Method(f"{verb}Material", material=Pointer(s.D3DMATERIAL7)),
                Method(f"{verb}Light", index=DWORD, light=Pointer(s.D3DLIGHT7)),
                Method(f"{verb}ClipPlane", index=DWORD, plane=Pointer("float")),
                Method(f"{verb}ClipStatus", status=Pointer(s.CLIP_STATUS)),
            )
        ),
        Method("LightEnable", index=DWORD, enabled=BOOL),
        Method("GetLightEnable", index=DWORD, enabled=Pointer(BOOL)),
        Method("DrawPrimitive", **primitive, vertices=Pointer(), count=DWORD, **trailing),
        Method(
            "DrawIndexedPrimitive",
            **primitive,
            vertices=Pointer(),
            count=DWORD,
            **indices,
            **trailing,
        ),
        Method("DrawPrimitiveStrided", **primitive, vertices=_STRIDED, count=DWORD, **trailing),
        Method(
            "DrawIndexedPrimitiveStrided",
            **primitive,
            vertices=_STRIDED,
            count=DWORD,
            **indices,
            **trailing,
        ),
        Method("DrawPrimitiveVB", **buffer_range, **trailing),
        indexed_buffer,
        Method(
            "ComputeSphereVisibility",
            centres=Pointer(D3DVECTOR),
            radii=Pointer("float"),
            count=DWORD,
            flags=DWORD,
            results=_DWORD_POINTER,
            interface=This(),
        ),
        Method("BeginStateBlock"),
        Method("EndStateBlock", handle=Out(DWORD)),
        Method("CreateStateBlock", kind=f.D3DSBT, handle=Out(DWORD)),
        *(Method(f"{verb}StateBlock", handle=HANDLE) for verb in ("Apply", "Capture", "Delete")),
        Method("PreLoad", texture=Optional(texture)),
        Method(
            "Load",
            target=texture,
            place=In(POINT, optional=True),
            source=texture,
            area=In(RECT, optional=True),
            flags=DWORD,
        ),
    ]


_VIEWPORTS = "AddViewport DeleteViewport NextViewport"
_SCENES = "BeginScene EndScene GetDirect3D"
_SINCE_2 = f"""{_VIEWPORTS} EnumTextureFormats {_SCENES} SetCurrentViewport GetCurrentViewport
    SetRenderTarget GetRenderTarget Begin BeginIndexed Vertex Index End GetRenderState
    SetRenderState GetLightState SetLightState SetTransform GetTransform MultiplyTransform"""
_DRAWS = "DrawPrimitive DrawIndexedPrimitive SetClipStatus GetClipStatus"
_SINCE_3 = """DrawPrimitiveStrided DrawIndexedPrimitiveStrided DrawPrimitiveVB
    DrawIndexedPrimitiveVB ComputeSphereVisibility GetTexture SetTexture GetTextureStageState
    SetTextureStageState ValidateDevice"""
_declare(
    IDirect3DDevice,
    f"""Initialize GetCaps SwapTextureHandles CreateExecuteBuffer GetStats Execute {_VIEWPORTS} Pick
    GetPickRecords EnumTextureFormats CreateMatrix SetMatrix GetMatrix DeleteMatrix {_SCENES}""",
    _device_methods(1),
)
_declare(
    IDirect3DDevice2, f"GetCaps SwapTextureHandles GetStats {_SINCE_2} {_DRAWS}", _device_methods(2)
)
_declare(IDirect3DDevice3, f"GetCaps GetStats {_SINCE_2} {_DRAWS} {_SINCE_3}", _device_methods(3))
_declare(
    IDirect3DDevice7,
    f"""GetCaps EnumTextureFormats {_SCENES} SetRenderTarget GetRenderTarget Clear SetTransform
    GetTransform SetViewport MultiplyTransform GetViewport SetMaterial GetMaterial SetLight GetLight
    SetRenderState GetRenderState BeginStateBlock EndStateBlock PreLoad {_DRAWS} {_SINCE_3}
    ApplyStateBlock CaptureStateBlock DeleteStateBlock CreateStateBlock Load LightEnable
    GetLightEnable SetClipPlane GetClipPlane GetInfo""",
    _device_methods(7),
)

_TEXTURE = [
    Method("Initialize", device=Unused(), surface=Unused()),
    Method("GetHandle", device=IDirect3DDevice, handle=Out(DWORD)),
    Method("PaletteChanged", first=DWORD, count=DWORD),
    Method("Load", source=Optional(IDirect3DTexture)),
    Method("Unload"),
]
IDirect3DTexture.declare(IUnknown, *_TEXTURE)
_declare(IDirect3DTexture2, "GetHandle PaletteChanged Load", _TEXTURE)

_INITIALIZE = Method("Initialize", direct3d=Unused())
IDirect3DLight.declare(
    IUnknown,
    _INITIALIZE,
    Method("SetLight", light=Pointer(s.D3DLIGHT2)),
    Method("GetLight", light=Pointer(s.D3DLIGHT2)),
)

_MATERIAL = [
    Method("SetMaterial", material=Pointer(s.D3DMATERIAL)),
    Method("GetMaterial", material=Pointer(s.D3DMATERIAL)),
    Method("GetHandle", device=IDirect3DDevice, handle=Out(DWORD)),
]
IDirect3DMaterial.declare(IUnknown, _INITIALIZE, *_MATERIAL, Method("Reserve"), Method("Unreserve"))
IDirect3DMaterial2.declare(IUnknown, *_MATERIAL)
IDirect3DMaterial3.declare(IDirect3DMaterial2)

IDirect3DViewport.declare(
    IUnknown,
    _INITIALIZE,
    Method("GetViewport", viewport=Pointer(s.D3DVIEWPORT)),
    Method("SetViewport", viewport=Pointer(s.D3DVIEWPORT)),
    Method(
        "TransformVertices",
        count=DWORD,
        job=Pointer(s.D3DTRANSFORMDATA),
        flags=f.D3DTRANSFORM,
        offscreen=_DWORD_POINTER,
    ),
    Method("LightElements", count=Unused(), job=Unused()),
    Method("SetBackground", material=HANDLE),
    Method("GetBackground", material=_OPTIONAL_BUFFER, valid=_OPTIONAL_BUFFER),
    Method("SetBackgroundDepth", surface=Optional(IDirectDrawSurface)),
    Method("GetBackgroundDepth", surface=Buffer(), valid=Buffer()),
    Method("Clear", **_CLEAR_RECTS),
    Method("AddLight", light=IDirect3DLight),
    Method("DeleteLight", light=IDirect3DLight),
    Method(
        "NextLight", before=Optional(IDirect3DLight), light=Out(IDirect3DLight), flags=f.D3DNEXT
    ),
)
IDirect3DViewport2.declare(
    IDirect3DViewport,
    Method("GetViewport2", viewport=Pointer(s.D3DVIEWPORT2)),
    Method("SetViewport2", viewport=Pointer(s.D3DVIEWPORT2)),
)
IDirect3DViewport3.declare(
    IDirect3DViewport2,
    Method("SetBackgroundDepth2", surface=Optional(IDirectDrawSurface4)).implemented_as(
        "SetBackgroundDepth"
    ),
    Method("GetBackgroundDepth2", surface=Buffer(), valid=Buffer()),
    Method("Clear2", **_CLEAR_PARAMETERS),
)

IDirect3DExecuteBuffer.declare(
    IUnknown,
    Method("Initialize", device=Unused(), desc=Unused()),
    Method("Lock", desc=Pointer(s.D3DEXECUTEBUFFERDESC)),
    Method("Unlock"),
    Method("SetExecuteData", layout=Pointer(s.D3DEXECUTEDATA)),
    Method("GetExecuteData", layout=Pointer(s.D3DEXECUTEDATA)),
    Method("Validate", offset=Unused(), callback=Unused(), context=Unused(), reserved=Unused()),
    Method("Optimize", flags=Unused()),
)

_PROCESS_RANGE: _Parameters = {"steps": f.D3DVOP, "first": DWORD, "count": DWORD}
_WITH_DEVICE: _Parameters = {"device": Optional(IDirect3DDevice3), "flags": f.D3DPV}
IDirect3DVertexBuffer.declare(
    IUnknown,
    Method("Lock", flags=DWORD, data=Pointer(Pointer()), size=_DWORD_POINTER),
    Method("Unlock"),
    Method(
        "ProcessVertices",
        **_PROCESS_RANGE,
        source=Optional(IDirect3DVertexBuffer),
        source_first=DWORD,
        **_WITH_DEVICE,
    ),
    Method("GetVertexBufferDesc", desc=Buffer()),
    Method("Optimize", device=Unused(), flags=Unused()),
)
IDirect3DVertexBuffer7.declare(
    IDirect3DVertexBuffer,
    Method(
        "ProcessVerticesStrided", **_PROCESS_RANGE, source=_STRIDED, format=f.D3DFVF, **_WITH_DEVICE
    ),
)

ALL = [
    *DIRECT3DS,
    *DEVICES,
    *TEXTURES,
    IDirect3DLight,
    *MATERIALS,
    *VIEWPORTS,
    IDirect3DExecuteBuffer,
    *VERTEX_BUFFERS,
]
