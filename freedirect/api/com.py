"""This module declares the COM and Win32 basics that every DirectX API uses."""

from freedirect.api.model import (
    Array,
    Code,
    Constants,
    In,
    Interface,
    Method,
    Out,
    Outer,
    Pointer,
    Struct,
)

BYTE, WORD, DWORD, LONG, BOOL, HANDLE = "BYTE", "WORD", "DWORD", "LONG", "BOOL", "HANDLE"
UINT_PTR = "UINT_PTR"  # an address, or another pointer-sized integer that is no Win32 handle
FLOAT_BITS = "FLOAT_BITS"  # a float argument, which the method gets as its 32 raw bits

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
    Method("AddRef", "ULONG"),
    Method("Release", "ULONG"),
)

IClassFactory = Interface("IClassFactory", "00000001-0000-0000-c000-000000000046")
IClassFactory.declare(
    IUnknown,
    Method("CreateInstance", outer=Outer(), iid=In(GUID), made=Out(Pointer())),
    Method("LockServer", lock=BOOL),
)
