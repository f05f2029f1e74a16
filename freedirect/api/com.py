"""What COM and Win32 give to every DirectX API."""

from freedirect.api.model import (
    Array,
    Code,
    Constants,
    Function,
    In,
    Interface,
    Method,
    Out,
    Outer,
    OwnConstants,
    OwnStruct,
    Pointer,
    Struct,
    This,
)

BYTE, WORD, DWORD, LONG, BOOL, HANDLE = "BYTE", "WORD", "DWORD", "LONG", "BOOL", "HANDLE"
FLOAT_BITS = "FLOAT_BITS"  # a float argument, which the boundary passes on as it lies in memory

GUID = Struct("GUID", Data1=DWORD, Data2=WORD, Data3=WORD, Data4=Array(BYTE, 8))
POINT = Struct("POINT", x=LONG, y=LONG)
D3DVECTOR = Struct("D3DVECTOR", x="float", y="float", z="float")
RECT = Struct("RECT", left=LONG, top=LONG, right=LONG, bottom=LONG)


class S(Constants):
    FALSE = 1


class E(Constants):
    NOTIMPL = Code(0x80004001)
    NOINTERFACE = Code(0x80004002)
    FAIL = Code(0x80004005)
    OUTOFMEMORY = Code(0x8007000E)
    INVALIDARG = Code(0x80070057)


class CLASS_E(Constants):
    NOAGGREGATION = Code(0x80040110)
    CLASSNOTAVAILABLE = Code(0x80040111)


IUnknown = Interface("IUnknown", "00000000-0000-0000-c000-000000000046")
IUnknown.declare(
    None,
    Method("QueryInterface", iid=In(GUID), found=Out(Pointer())),
    Method("AddRef", "ULONG", through=This()),
    Method("Release", "ULONG", through=This()),
)

IClassFactory = Interface("IClassFactory", "00000001-0000-0000-c000-000000000046")
IClassFactory.declare(
    IUnknown,
    Method("CreateInstance", outer=Outer(), iid=In(GUID), made=Out(Pointer())),
    Method("LockServer", lock=BOOL),
)

# What an interface pointer points to. `kind` says which struct `state` is.
InterfaceHandle = OwnStruct(
    "InterfaceHandle",
    vtable=HANDLE,
    state=Pointer(),
    kind="int",
    counter=Pointer(),  # the handle whose `count` stands for this one too
    count="int",
    serial=DWORD,  # changes when the object ends
)

# A counted reference that compiled code holds. The game may end the object all the same.
Reference = OwnStruct("Reference", handle=Pointer(InterfaceHandle), serial=DWORD)


class SHORTCUT(OwnConstants):
    """What a compiled `try_` method answers, to leave the call to the Python one."""

    DECLINED = -1


COMPILED = [
    Function(Pointer(InterfaceHandle), "open_handle", HANDLE, "int", Pointer()),
    Function("void", "close_handle", Pointer(InterfaceHandle)),
    Function("void", "refer", Pointer(Reference), Pointer(InterfaceHandle)),
    Function(Pointer(InterfaceHandle), "referent", Pointer(Reference)),
]
