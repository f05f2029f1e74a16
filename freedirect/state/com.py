"""This module declares what the COM package shares with its compiled modules."""

from freedirect.api.com import BOOL, BYTE, DWORD, UINT_PTR, WORD
from freedirect.api.model import Array, Function, InternalConstants, InternalStruct, Pointer


class QUERY(InternalConstants):
    MAX_IIDS = 16  # for one class
    AGGREGATED = -1  # in place of an interface's index: an inner object answers for this IID


# An IID that QueryInterface knows, and the index in `catalog.INTERFACES` of what it returns.
QueryEntry = InternalStruct("QueryEntry", iid=Array(BYTE, 16), interface_index="int")

ComClass = InternalStruct(
    "ComClass",
    count="int",
    entries=Array(QueryEntry, QUERY.MAX_IIDS),
    # This is null, or a compiled function that takes an outer object and an IID. It creates and
    # returns the inner object for that IID, or returns null for an object that Python creates.
    create_inner=Pointer(),
)


class CLASS(InternalConstants):
    """The classes whose objects compiled code creates. Each is an index in `ComState.classes`."""

    SURFACE = 0
    PALETTE = 1
    CLIPPER = 2
    TEXTURE = 3
    LIGHT = 4
    MATERIAL = 5
    VIEWPORT = 6
    VERTEX_BUFFER = 7
    VERTEX_BUFFER7 = 8
    EXECUTE_BUFFER = 9
    SOUND_BUFFER = 10
    COUNT = 11


# A doubly linked list, whose links are members of its items. All zeros is an empty list.
ListLink = InternalStruct(
    "ListLink",
    item=Pointer(),
    previous=Pointer("ListLink"),
    next=Pointer("ListLink"),
    owner=Pointer(),  # the list, or null
)
LinkedList = InternalStruct(
    "LinkedList", first=Pointer(ListLink), last=Pointer(ListLink), count="int"
)

# Every COM object has this header. If compiled code creates the object, its struct begins with it.
ObjectHeader = InternalStruct(
    "ObjectHeader",
    com_class=Pointer(ComClass),
    state=Pointer(),  # the object's struct, which compiled methods get as `self`
    first_handle=Pointer(),
    shared_count=Pointer(),  # the handle whose count all interfaces use; null if each has its own
    unsupported=DWORD,  # a bit for each entry of the class that this object lacks
    unknown_iid_error="HRESULT",
    # An outer object aggregates a list of inner ones, and answers QueryInterface for them.
    outer=Pointer("ObjectHeader"),
    first_inner=Pointer("ObjectHeader"),
    next_inner=Pointer("ObjectHeader"),
    children=LinkedList,  # the headers of the objects that are destroyed with this one
    sibling=ListLink,
    destructor=Pointer(),  # a compiled function that takes the header; null for a Python class
    outlives_references=BOOL,  # only its parent or its outer object destroys this object
    has_wrapper=BOOL,  # the object has a Python side, which frees the struct
    is_destroyed=BOOL,
    journal_number=DWORD,  # identifies the object in a recording; 0 until it has a number
)

# A handle is what an interface pointer points to. An object has one for each interface in use.
# The size is a power of two, which makes a game's pointer quick to validate.
InterfaceHandle = InternalStruct(
    "InterfaceHandle",
    vtable=UINT_PTR,
    state=Pointer(),  # a copy of the header's
    state_kind=WORD,  # the type of that struct, as a `STATE_` constant
    interface_index=WORD,  # the index in `catalog.INTERFACES`
    header=Pointer(ObjectHeader),  # null once the object is destroyed
    next=Pointer("InterfaceHandle"),  # the object's next handle, or the next free one
    ref_count_handle=Pointer("InterfaceHandle"),  # whose `count` this one uses; often itself
    count="int",
    generation=DWORD,  # incremented when the object is destroyed
)

# A counted reference that compiled code holds. The game can still destroy the object, by
# releasing it too often. Then `generation` no longer matches the handle's.
Reference = InternalStruct("Reference", handle=Pointer(InterfaceHandle), generation=DWORD)


class HANDLES(InternalConstants):
    """This many interface pointers can be alive at once."""

    MAX_COUNT = 1 << 18


ComState = InternalStruct(
    "ComState",
    classes=Array(ComClass, CLASS.COUNT),
    reports_new_objects=BOOL,  # the tools track objects by their wrappers, and so need them at once
)

VARIABLES = {"com_state": ComState}
EXTRA_LOCKS = ["handle_lock"]


_HANDLE, _HEADER = Pointer(InterfaceHandle), Pointer(ObjectHeader)
COMPILED = [
    Function(_HANDLE, "find_handle", _HEADER, "int"),
    Function(_HANDLE, "handle_for", _HEADER, "int"),
    Function(_HEADER, "header_of", _HANDLE),
    Function(DWORD, "unknown_release", _HANDLE),
    Function(BOOL, "is_referenced", _HEADER),
    Function("HRESULT", "query_object", _HEADER, Pointer(), Pointer(UINT_PTR)),
    Function("HRESULT", "query_own_interfaces", _HEADER, Pointer(), Pointer(UINT_PTR)),
    Function("void", "destroy_object", _HEADER),
    Function("void", "add_child", _HEADER, _HEADER),
    Function("void", "aggregate", _HEADER, _HEADER),
    Function("void", "free_allocation", Pointer()),
    Function("void", "set_reference", Pointer(Reference), _HANDLE),
]
