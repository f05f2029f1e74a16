"""This module declares DirectDraw's interfaces, in vtable order.

Each version is declared as its difference from the previous version.
"""

from freedirect.api.com import BOOL, DWORD, GUID, HANDLE, LONG, RECT, IUnknown
from freedirect.api.ddraw import flags as f
from freedirect.api.ddraw.structs import (
    BLIT_EFFECTS,
    DDBLTBATCH,
    DDCOLORCONTROL,
    DDCOLORKEY,
    DDDEVICEIDENTIFIER,
    DDGAMMARAMP,
    DDPIXELFORMAT,
    DDSURFACEDESC,
    DDSURFACEDESC2,
    SIZE,
    SURFACE_CAPS,
    SURFACE_CAPS2,
)
from freedirect.api.model import (
    Buffer,
    Callback,
    In,
    InOut,
    Interface,
    Method,
    Optional,
    Out,
    Outer,
    Pointer,
    This,
    Type,
    Unused,
)

IDirectDraw = Interface(
    "IDirectDraw",
    "6c14db80-a733-11ce-a521-0020af0be560",
    prefix="directdraw",
    state="DirectDrawState",
)
IDirectDrawSurface = Interface(
    "IDirectDrawSurface",
    "6c14db81-a733-11ce-a521-0020af0be560",
    prefix="surface",
    state="SurfaceState",
)
IDirectDrawPalette = Interface(
    "IDirectDrawPalette",
    "6c14db84-a733-11ce-a521-0020af0be560",
    prefix="palette",
    state="PaletteState",
)
IDirectDrawClipper = Interface(
    "IDirectDrawClipper",
    "6c14db85-a733-11ce-a521-0020af0be560",
    prefix="clipper",
    state="ClipperState",
)
IDirectDrawGammaControl = Interface(
    "IDirectDrawGammaControl", "69c11c3e-b46b-11d1-ad7a-00c04fc29b4e"
)
IDirectDrawColorControl = Interface(
    "IDirectDrawColorControl", "4b9f0ee0-0d7e-11d0-9b06-00a0c903a3b8"
)
IDirectDraw2 = IDirectDraw.new_version(2, "b3a6f3e0-2b43-11cf-a2de-00aa00b93356")
IDirectDraw4 = IDirectDraw.new_version(4, "9c59509a-39bd-11d1-8c4a-00c04fd930c5")
IDirectDraw7 = IDirectDraw.new_version(7, "15e65ec0-3b9c-11d2-b92f-00609797ea5b")
IDirectDrawSurface2 = IDirectDrawSurface.new_version(2, "57805885-6eec-11cf-9441-a82303c10e27")
IDirectDrawSurface3 = IDirectDrawSurface.new_version(3, "da044e00-69b2-11d0-a1d5-00aa00b8dfbb")
IDirectDrawSurface4 = IDirectDrawSurface.new_version(4, "0b2b8630-ad35-11d0-8ea6-00609797ea5b")
IDirectDrawSurface7 = IDirectDrawSurface.new_version(7, "06675a80-3b9b-11d2-b92f-00609797ea5b")

_ANY_DESC = InOut(DDSURFACEDESC, alternatives=(DDSURFACEDESC, DDSURFACEDESC2))
_OPTIONAL_BUFFER = Buffer(optional=True)
_OPTIONAL_RECT = In(RECT, optional=True)

IDirectDraw.declare(
    IUnknown,
    Method("Compact"),
    Method("CreateClipper", flags=DWORD, clipper=Out(IDirectDrawClipper), outer=Outer()),
    Method(
        "CreatePalette",
        flags=f.DDPCAPS,
        entries=Buffer(),
        palette=Out(IDirectDrawPalette),
        outer=Outer(),
        interface=This(),
    ),
    Method(
        "CreateSurface",
        desc=In(DDSURFACEDESC, optional=True),
        surface=Out(IDirectDrawSurface),
        outer=Outer(),
        interface=This(),
    ),
    Method(
        "DuplicateSurface",
        original=IDirectDrawSurface,
        duplicate=Out(IDirectDrawSurface),
        interface=This(),
    ),
    Method(
        "EnumDisplayModes",
        flags=f.DDEDM,
        wanted=In(DDSURFACEDESC, optional=True),
        context=HANDLE,
        callback=Callback(),
        interface=This(),
    ),
    Method(
        "EnumSurfaces",
        flags=f.DDENUMSURFACES,
        wanted=In(DDSURFACEDESC, optional=True, alternatives=(DDSURFACEDESC, DDSURFACEDESC2)),
        context=HANDLE,
        callback=Callback(),
        interface=This(),
    ),
    Method("FlipToGDISurface"),
    Method("GetCaps", driver=_OPTIONAL_BUFFER, emulation=_OPTIONAL_BUFFER),
    Method("GetDisplayMode", desc=_ANY_DESC, interface=This()),
    Method("GetFourCCCodes", count=Buffer(), codes=_OPTIONAL_BUFFER),
    Method("GetGDISurface", surface=Out(IDirectDrawSurface), interface=This()),
    Method("GetMonitorFrequency", frequency=Out(DWORD)),
    Method("GetScanLine", line=Out(DWORD)),
    Method("GetVerticalBlankStatus", in_blank=Out(BOOL)),
    Method("Initialize", device=Pointer(GUID)),
    Method("RestoreDisplayMode"),
    Method("SetCooperativeLevel", window=HANDLE, flags=f.DDSCL, interface=This()),
    Method("SetDisplayMode", width=DWORD, height=DWORD, bits=DWORD),
    Method("WaitForVerticalBlank", flags=f.DDWAITVB, event=Unused()),
)

IDirectDrawSurface.declare(
    IUnknown,
    Method("AddAttachedSurface", surface=IDirectDrawSurface, interface=This()),
    Method("AddOverlayDirtyRect", area=Unused()),
    Method(
        "Blt",
        area=_OPTIONAL_RECT,
        source=Optional(IDirectDrawSurface),
        source_area=_OPTIONAL_RECT,
        flags=f.DDBLT,
        effects=In(BLIT_EFFECTS, optional=True),
        interface=This(),
    ),
    Method("BltBatch", batch=Pointer(DDBLTBATCH), count=DWORD, flags=DWORD, interface=This()),
    Method(
        "BltFast",
        x=DWORD,
        y=DWORD,
        source=Optional(IDirectDrawSurface),
        source_area=_OPTIONAL_RECT,
        flags=f.DDBLTFAST,
    ),
    Method(
        "DeleteAttachedSurface", flags=DWORD, surface=Optional(IDirectDrawSurface), interface=This()
    ),
    Method("EnumAttachedSurfaces", context=HANDLE, callback=Callback(), interface=This()),
    Method(
        "EnumOverlayZOrders", flags=DWORD, context=HANDLE, callback=Callback(), interface=This()
    ),
    Method("Flip", target=Optional(IDirectDrawSurface), flags=f.DDFLIP),
    Method(
        "GetAttachedSurface",
        wanted=In(SURFACE_CAPS),
        surface=Out(IDirectDrawSurface),
        interface=This(),
    ),
    Method("GetBltStatus", flags=f.DDGBS),
    Method("GetCaps", caps=InOut(SURFACE_CAPS)),
    Method("GetClipper", clipper=Out(IDirectDrawClipper)),
    Method("GetColorKey", flags=f.DDCKEY, key=InOut(DDCOLORKEY)),
    Method("GetDC", dc=Out(Pointer())),
    Method("GetFlipStatus", flags=f.DDGFS),
    Method("GetOverlayPosition", x=Buffer(), y=Buffer()),
    Method("GetPalette", palette=Out(IDirectDrawPalette)),
    Method("GetPixelFormat", format=InOut(DDPIXELFORMAT)),
    Method("GetSurfaceDesc", desc=InOut(DDSURFACEDESC), interface=This()),
    Method("Initialize", directdraw=Unused(), desc=Unused()),
    Method("IsLost"),
    Method(
        "Lock",
        area=_OPTIONAL_RECT,
        desc=_ANY_DESC,
        flags=f.DDLOCK,
        event=Unused(),
        interface=This(),
    ),
    Method("ReleaseDC", dc=HANDLE),
    Method("Restore"),
    Method("SetClipper", clipper=Optional(IDirectDrawClipper)),
    Method("SetColorKey", flags=f.DDCKEY, key=In(DDCOLORKEY, optional=True), interface=This()),
    Method("SetOverlayPosition", x=LONG, y=LONG),
    Method("SetPalette", palette=Optional(IDirectDrawPalette)),
    Method("Unlock", which=Pointer(), interface=This()),
    Method(
        "UpdateOverlay",
        source_area=_OPTIONAL_RECT,
        target=Optional(IDirectDrawSurface),
        area=_OPTIONAL_RECT,
        flags=f.DDOVER,
        effects=_OPTIONAL_BUFFER,
    ),
    Method("UpdateOverlayDisplay", flags=Unused()),
    Method("UpdateOverlayZOrder", flags=f.DDOVERZ, reference=Optional(IDirectDrawSurface)),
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
    Method("GetClipList", area=_OPTIONAL_RECT, region=_OPTIONAL_BUFFER, size=Buffer()),
    Method("GetHWnd", window=Out(HANDLE)),
    Method("Initialize", directdraw=Unused(), flags=Unused()),
    Method("IsClipListChanged", changed=Out(BOOL)),
    Method("SetClipList", region=_OPTIONAL_BUFFER, flags=DWORD),
    Method("SetHWnd", flags=DWORD, window=HANDLE),
)

IDirectDrawGammaControl.declare(
    IUnknown,
    Method("GetGammaRamp", flags=DWORD, ramp=InOut(DDGAMMARAMP)),
    Method("SetGammaRamp", flags=f.DDSGR, ramp=In(DDGAMMARAMP)),
)

IDirectDrawColorControl.declare(
    IUnknown,
    Method("GetColorControls", controls=InOut(DDCOLORCONTROL)),
    Method("SetColorControls", controls=In(DDCOLORCONTROL)),
)

IDirectDraw2.declare(
    IDirectDraw,
    Method("SetDisplayMode", width=DWORD, height=DWORD, bits=DWORD, frequency=DWORD, flags=DWORD),
    Method(
        "GetAvailableVidMem", caps=In(SURFACE_CAPS), total=_OPTIONAL_BUFFER, free=_OPTIONAL_BUFFER
    ),
)
IDirectDrawSurface2.declare(
    IDirectDrawSurface,
    Method("GetDDInterface", directdraw=Out(Pointer())),
    Method("PageLock", flags=DWORD),
    Method("PageUnlock", flags=DWORD),
    replacing={IDirectDrawSurface: IDirectDrawSurface2},
)
IDirectDrawSurface3.declare(
    IDirectDrawSurface2,
    Method("SetSurfaceDesc", desc=In(DDSURFACEDESC), flags=DWORD, interface=This()),
    replacing={IDirectDrawSurface2: IDirectDrawSurface3},
)

_LARGER_STRUCTS: dict[Type, Type] = {DDSURFACEDESC: DDSURFACEDESC2, SURFACE_CAPS: SURFACE_CAPS2}

IDirectDraw4.declare(
    IDirectDraw2,
    Method("GetSurfaceFromDC", dc=HANDLE, surface=Out(IDirectDrawSurface4), interface=This()),
    Method("RestoreAllSurfaces"),
    Method("TestCooperativeLevel"),
    Method(
        "GetDeviceIdentifier", identifier=InOut(DDDEVICEIDENTIFIER), flags=DWORD, interface=This()
    ),
    replacing={IDirectDrawSurface: IDirectDrawSurface4, **_LARGER_STRUCTS},
)
IDirectDrawSurface4.declare(
    IDirectDrawSurface3,
    Method("SetPrivateData", tag=In(GUID), data=Buffer(), size=DWORD, flags=f.DDSPD),
    Method("GetPrivateData", tag=In(GUID), data=_OPTIONAL_BUFFER, size=_OPTIONAL_BUFFER),
    Method("FreePrivateData", tag=In(GUID)),
    Method("GetUniquenessValue", value=Out(DWORD)),
    Method("ChangeUniquenessValue"),
    replacing={IDirectDrawSurface3: IDirectDrawSurface4, **_LARGER_STRUCTS},
)

IDirectDraw7.declare(
    IDirectDraw4,
    Method("StartModeTest", modes=In(SIZE, optional=True), count=DWORD, flags=f.DDSMT),
    Method("EvaluateMode", flags=f.DDEM, seconds=Out(DWORD)),
    replacing={IDirectDrawSurface4: IDirectDrawSurface7},
)
IDirectDrawSurface7.declare(
    IDirectDrawSurface4,
    Method("SetPriority", priority=DWORD),
    Method("GetPriority", priority=Out(DWORD)),
    Method("SetLOD", level=DWORD),
    Method("GetLOD", level=Out(DWORD)),
    replacing={IDirectDrawSurface4: IDirectDrawSurface7},
)

DEVICES = (IDirectDraw, IDirectDraw2, IDirectDraw4, IDirectDraw7)
SURFACES = (
    IDirectDrawSurface,
    IDirectDrawSurface2,
    IDirectDrawSurface3,
    IDirectDrawSurface4,
    IDirectDrawSurface7,
)
