"""This module declares what the COM package shares with its compiled modules."""

from freedirect.api.com import DWORD, UINT_PTR
from freedirect.api.model import Function, InternalConstants, InternalStruct, Pointer

# A handle is what an interface pointer points to. An object has one for each interface in use.
InterfaceHandle = InternalStruct(
    "InterfaceHandle",
    vtable=UINT_PTR,
    state=Pointer(),  # the object's struct, which compiled methods get as `self`
    state_kind="int",  # the type of that struct, as a `STATE_` constant
    ref_count_handle=Pointer(),  # the handle whose `count` this interface uses; often itself
    count="int",  # the reference count
    generation=DWORD,  # incremented when the object is destroyed
)

# A counted reference that compiled code holds. The game can still destroy the object, by
# releasing it too often. Then `generation` no longer matches the handle's.
Reference = InternalStruct("Reference", handle=Pointer(InterfaceHandle), generation=DWORD)


class FAST_PATH(InternalConstants):
    """A compiled `try_` method returns this value to leave the call to the Python method."""

    FALLBACK = -1


class HANDLES(InternalConstants):
    """This many interface pointers can be alive at once."""

    MAX_COUNT = 1 << 18


EXTRA_LOCKS = ["handle_lock"]


COMPILED = [
    Function(Pointer(InterfaceHandle), "open_handle", UINT_PTR, "int", Pointer()),
    Function("void", "close_handle", Pointer(InterfaceHandle)),
    Function("void", "set_reference", Pointer(Reference), Pointer(InterfaceHandle)),
    Function(Pointer(InterfaceHandle), "handle_if_alive", Pointer(Reference)),
]
