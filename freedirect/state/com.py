"""This module declares what the COM package shares with its compiled modules."""

from freedirect.api.com import DWORD, HANDLE
from freedirect.api.model import Function, OwnConstants, OwnStruct, Pointer

# What an interface pointer points to. `kind` says which struct `state` is.
InterfaceHandle = OwnStruct(
    "InterfaceHandle",
    vtable=HANDLE,
    state=Pointer(),
    kind="int",
    count_owner=Pointer(),  # the handle that has this one's reference count; often itself
    count="int",
    generation=DWORD,  # incremented when the object is destroyed
)

# A counted reference that compiled code holds. The game can still destroy the object, by
# releasing it too often. Then `generation` no longer matches the handle's.
Reference = OwnStruct("Reference", handle=Pointer(InterfaceHandle), generation=DWORD)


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
    Function("void", "set_reference", Pointer(Reference), Pointer(InterfaceHandle)),
    Function(Pointer(InterfaceHandle), "referenced_handle", Pointer(Reference)),
]
