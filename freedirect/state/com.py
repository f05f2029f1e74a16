"""This module declares what the COM package shares with its compiled modules."""

from freedirect.api.com import DWORD, HANDLE
from freedirect.api.model import Function, OwnConstants, OwnStruct, Pointer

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


class FAST_PATH(OwnConstants):
    """A compiled `try_` method returns this value to leave the call to the Python method."""

    FALLBACK = -1


class HANDLES(OwnConstants):
    """This many interface pointers can be alive at once."""

    MAX_COUNT = 1 << 18


EXTRA_LOCKS = ["handle_lock"]


COMPILED = [
    Function(Pointer(InterfaceHandle), "open_handle", HANDLE, "int", Pointer()),
    Function("void", "close_handle", Pointer(InterfaceHandle)),
    Function("void", "refer", Pointer(Reference), Pointer(InterfaceHandle)),
    Function(Pointer(InterfaceHandle), "referent", Pointer(Reference)),
]
