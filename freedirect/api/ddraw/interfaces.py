"""DirectDraw's interfaces, in vtable order, and the exports of ddraw.dll."""

from freedirect.api.com import BOOL, DWORD, GUID, HANDLE, LONG, RECT, IUnknown
from freedirect.api.ddraw.errors import DDERR
from freedirect.api.ddraw.flags import (
    DDBLT,
    DDBLTFAST,
    DDCKEY,
    DDEDM,
    DDFLIP,
    DDGBS,
    DDGFS,
    DDLOCK,
    DDPCAPS,
    DDSCL,
    DDWAITVB,
)
from freedirect.api.ddraw.state import SurfaceState
from freedirect.api.ddraw.structs import (
    BLIT_EFFECTS,
    DDCOLORKEY,
    DDPIXELFORMAT,
    DDSURFACEDESC,
    DDSURFACEDESC2,
    SURFACE_CAPS,
)
from freedirect.api.model import (
    Buffer,
    Callback,
    In,
    InOut,
    Interface,
    Library,
    Method,
    Optional,
    Out,
    Outer,
    Pointer,
    Unused,
)

IDirectDraw = Interface("IDirectDraw", "6c14db80-a733-11ce-a521-0020af0be560")
IDirectDrawSurface = Interface(
    "IDirectDrawSurface",
    "6c14db81-a733-11ce-a521-0020af0be560",
    prefix="surface",
    state=SurfaceState,
)
IDirectDrawPalette = Interface("IDirectDrawPalette", "6c14db84-a733-11ce-a521-0020af0be560")
IDirectDrawClipper = Interface("IDirectDrawClipper", "6c14db85-a733-11ce-a521-0020af0be560")

_EITHER_DESC = InOut(DDSURFACEDESC, also=(DDSURFACEDESC2,))
_AREA = In(RECT, optional=True)

IDirectDraw.declare(
    IUnknown,
    Method("Compact"),
    Method("CreateClipper", flags=DWORD, clipper=Out(IDirectDrawClipper), outer=Outer()),
    Method(
        "CreatePalette",
        flags=DDPCAPS,
        entries=Buffer(),
        palette=Out(IDirectDrawPalette),
        outer=Outer(),
    ),
    Method("CreateSurface", desc=In(DDSURFACEDESC), surface=Out(IDirectDrawSurface), outer=Outer()),
    Method("DuplicateSurface", original=IDirectDrawSurface, duplicate=Out(IDirectDrawSurface)),
    Method(
        "EnumDisplayModes",
        flags=DDEDM,
        wanted=In(DDSURFACEDESC, optional=True),
        context=HANDLE,
        callback=Callback(),
    ),
    Method(
        "EnumSurfaces",
        flags=DWORD,
        wanted=In(DDSURFACEDESC, optional=True),
        context=HANDLE,
        callback=Callback(),
    ),
    Method("FlipToGDISurface"),
    Method("GetCaps", driver=Unused(), emulation=Unused()),
    Method("GetDisplayMode", desc=_EITHER_DESC),
    Method("GetFourCCCodes", count=Unused(), codes=Unused()),
    Method("GetGDISurface", surface=Out(IDirectDrawSurface)),
    Method("GetMonitorFrequency", frequency=Out(DWORD)),
    Method("GetScanLine", line=Out(DWORD)),
    Method("GetVerticalBlankStatus", in_blank=Out(BOOL)),
    Method("Initialize", device=Unused()),
    Method("RestoreDisplayMode"),
    Method("SetCooperativeLevel", window=HANDLE, flags=DDSCL),
    Method("SetDisplayMode", width=DWORD, height=DWORD, bits=DWORD),
    Method("WaitForVerticalBlank", flags=DDWAITVB, event=Unused()),
)

IDirectDrawSurface.declare(
    IUnknown,
    Method("AddAttachedSurface", surface=IDirectDrawSurface),
    Method("AddOverlayDirtyRect", area=_AREA),
    Method(
        "Blt",
        area=_AREA,
        source=Optional(IDirectDrawSurface),
        source_area=_AREA,
        flags=DDBLT,
        effects=In(BLIT_EFFECTS, optional=True),
    ),
    Method("BltBatch", batch=Buffer(), count=DWORD, flags=DWORD),
    Method(
        "BltFast",
        x=DWORD,
        y=DWORD,
        source=Optional(IDirectDrawSurface),
        source_area=_AREA,
        flags=DDBLTFAST,
    ),
    Method("DeleteAttachedSurface", flags=DWORD, surface=Optional(IDirectDrawSurface)),
    Method("EnumAttachedSurfaces", context=HANDLE, callback=Callback()),
    Method("EnumOverlayZOrders", flags=DWORD, context=HANDLE, callback=Callback()),
    Method("Flip", target=Optional(IDirectDrawSurface), flags=DDFLIP),
    Method("GetAttachedSurface", wanted=In(SURFACE_CAPS), surface=Out(IDirectDrawSurface)),
    Method("GetBltStatus", flags=DDGBS),
    Method("GetCaps", caps=InOut(SURFACE_CAPS)),
    Method("GetClipper", clipper=Out(IDirectDrawClipper)),
    Method("GetColorKey", flags=DDCKEY, key=InOut(DDCOLORKEY)),
    Method("GetDC", dc=Out(HANDLE)),
    Method("GetFlipStatus", flags=DDGFS),
    Method("GetOverlayPosition", x=Unused(), y=Unused()),
    Method("GetPalette", palette=Out(IDirectDrawPalette)),
    Method("GetPixelFormat", format=InOut(DDPIXELFORMAT)),
    Method("GetSurfaceDesc", desc=InOut(DDSURFACEDESC)),
    Method("Initialize", directdraw=Unused(), desc=Unused()),
    Method("IsLost"),
    Method("Lock", area=_AREA, desc=_EITHER_DESC, flags=DDLOCK, event=Unused()),
    Method("ReleaseDC", dc=HANDLE),
    Method("Restore"),
    Method("SetClipper", clipper=Optional(IDirectDrawClipper)),
    Method("SetColorKey", flags=DDCKEY, key=In(DDCOLORKEY, optional=True)),
    Method("SetOverlayPosition", x=LONG, y=LONG),
    Method("SetPalette", palette=Optional(IDirectDrawPalette)),
    Method("Unlock", pixels=Pointer()),
    Method(
        "UpdateOverlay",
        source_area=_AREA,
        target=Optional(IDirectDrawSurface),
        area=_AREA,
        flags=DWORD,
        effects=Unused(),
    ),
    Method("UpdateOverlayDisplay", flags=DWORD),
    Method("UpdateOverlayZOrder", flags=DWORD, reference=Optional(IDirectDrawSurface)),
)

IDirectDrawPalette.declare(
    IUnknown,
    Method("GetCaps", caps=Out(DWORD)),
    Method("GetEntries", flags=DWORD, first=DWORD, count=DWORD, entries=Buffer()),
    Method("Initialize", directdraw=Unused(), flags=Unused(), entries=Unused()),
    Method("SetEntries", flags=DWORD, first=DWORD, count=DWORD, entries=Buffer()),
)

IDirectDrawClipper.declare(
    IUnknown,
    Method("GetClipList", area=_AREA, region=Buffer(optional=True), size=Buffer()),
    Method("GetHWnd", window=Out(HANDLE)),
    Method("Initialize", directdraw=Unused(), flags=Unused()),
    Method("IsClipListChanged", changed=Out(BOOL)),
    Method("SetClipList", region=Buffer(optional=True), flags=DWORD),
    Method("SetHWnd", flags=DWORD, window=HANDLE),
)


def _opaque(name: str, arguments: int) -> Method:
    """An export of which only the number of arguments matters, to keep the caller's stack right."""
    return Method(name, **{f"argument{number}": Unused() for number in range(arguments)})


DDRAW = Library(
    "ddraw",
    lock="display_lock",
    invalid_object=DDERR.INVALIDOBJECT,
    interfaces=[IDirectDraw, IDirectDrawSurface, IDirectDrawPalette, IDirectDrawClipper],
    exports={
        1: _opaque("AcquireDDThreadLock", 0),
        2: _opaque("CompleteCreateSysmemSurface", 2),
        3: _opaque("D3DParseUnknownCommand", 2),
        4: _opaque("DDGetAttachedSurfaceLcl", 3),
        5: _opaque("DDInternalLock", 2),
        6: _opaque("DDInternalUnlock", 1),
        7: _opaque("DSoundHelp", 3),
        8: Method(
            "DirectDrawCreate", device=Pointer(GUID), directdraw=Out(IDirectDraw), outer=Outer()
        ),
        9: Method(
            "DirectDrawCreateClipper", flags=DWORD, clipper=Out(IDirectDrawClipper), outer=Outer()
        ),
        10: _opaque("DirectDrawCreateEx", 4),
        11: _opaque("DirectDrawEnumerateA", 2),
        12: _opaque("DirectDrawEnumerateExA", 3),
        13: _opaque("DirectDrawEnumerateExW", 3),
        14: _opaque("DirectDrawEnumerateW", 2),
        15: _opaque("DllCanUnloadNow", 0),
        16: _opaque("DllGetClassObject", 3),
        17: _opaque("GetDDSurfaceLocal", 3),
        18: _opaque("GetOLEThunkData", 1),
        19: _opaque("GetSurfaceFromDC", 3),
        20: _opaque("RegisterSpecialCase", 4),
        21: _opaque("ReleaseDDThreadLock", 0),
        22: _opaque("SetAppCompatData", 2),
    },
)
