"""This module declares ddraw.dll: its exports, at Windows' ordinals, and its COM classes."""

from freedirect.api.com import DWORD, GUID, HANDLE, IClassFactory
from freedirect.api.d3d import interfaces as direct3d
from freedirect.api.d3d.structs import D3DINSTRUCTION
from freedirect.api.ddraw import interfaces as i
from freedirect.api.ddraw.errors import DDERR
from freedirect.api.ddraw.flags import DDENUM
from freedirect.api.model import (
    Buffer,
    Callback,
    Guid,
    In,
    Library,
    Method,
    Out,
    Outer,
    Pointer,
    Unused,
)

CLSID_DirectDraw = Guid("CLSID_DirectDraw", "d7b70ee0-4340-11cf-b063-0020afc2cd35")
CLSID_DirectDraw7 = Guid("CLSID_DirectDraw7", "3c305196-50db-11d3-9cfe-00c04fd930c5")
CLSID_DirectDrawClipper = Guid("CLSID_DirectDrawClipper", "593817a0-7db3-11cf-a2de-00aa00b93356")


def _opaque(name: str, arguments: int) -> Method:
    """Declare an export by its number of arguments alone, which it must pop from the stack."""
    return Method(name, **{f"argument{number}": Unused() for number in range(arguments)})


DDRAW = Library(
    "ddraw",
    other_packages=("d3d",),
    headers=["ddraw.h", "d3d.h"],
    lock="display_lock",
    invalid_object=DDERR.INVALIDOBJECT,
    classes=[CLSID_DirectDraw, CLSID_DirectDraw7, CLSID_DirectDrawClipper],
    interfaces=[
        *i.DEVICES,
        *i.SURFACES,
        i.IDirectDrawPalette,
        i.IDirectDrawClipper,
        i.IDirectDrawGammaControl,
        i.IDirectDrawColorControl,
        *direct3d.ALL,
        IClassFactory,
    ],
    exports={
        1: Method("AcquireDDThreadLock"),
        2: _opaque("CompleteCreateSysmemSurface", 2),
        3: Method("D3DParseUnknownCommand", command=In(D3DINSTRUCTION), following=Out(DWORD)),
        4: _opaque("DDGetAttachedSurfaceLcl", 3),
        5: _opaque("DDInternalLock", 2),
        6: _opaque("DDInternalUnlock", 1),
        7: _opaque("DSoundHelp", 3),
        8: Method("DirectDrawCreate", device=Pointer(GUID), made=Out(i.IDirectDraw), outer=Outer()),
        9: Method(
            "DirectDrawCreateClipper", flags=DWORD, made=Out(i.IDirectDrawClipper), outer=Outer()
        ),
        10: Method(
            "DirectDrawCreateEx",
            device=Pointer(GUID),
            made=Out(i.IDirectDraw7),
            iid=In(GUID),
            outer=Outer(),
        ),
        11: Method("DirectDrawEnumerateA", callback=Callback(), context=HANDLE),
        12: Method("DirectDrawEnumerateExA", callback=Callback(), context=HANDLE, flags=DDENUM),
        13: _opaque("DirectDrawEnumerateExW", 3),
        14: _opaque("DirectDrawEnumerateW", 2),
        15: Method("DllCanUnloadNow"),
        16: Method("DllGetClassObject", kind=In(GUID), iid=In(GUID), factory=Out(Pointer())),
        17: _opaque("GetDDSurfaceLocal", 3),
        18: _opaque("GetOLEThunkData", 1),
        19: Method(
            "GetSurfaceFromDC", dc=HANDLE, surface=Out(i.IDirectDrawSurface), device_dc=Buffer()
        ),
        20: _opaque("RegisterSpecialCase", 4),
        21: Method("ReleaseDDThreadLock"),
        22: _opaque("SetAppCompatData", 2),
    },
)
