"""This module has the base class of our COM objects, and maps interface pointers to objects."""

from __future__ import annotations

from _core import ffi, lib

from freedirect.api import dlls
from freedirect.api.com import E, IUnknown
from freedirect.api.model import ComError
from freedirect.com.memory import address_of
from freedirect.state.com import QUERY

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Collection
    from typing import Any, ClassVar

    from _core import CData

    from freedirect.api.model import Interface


_indices: dict[Interface, int] = {}
_classes: dict[tuple[type, tuple[Interface, ...]], CData] = {}
_by_pointer: dict[int, ComObject] = {}  # a cache for `find_com_object`
_wrapper_classes: dict[int, type[Wrapper]] = {}  # by the address of the `ComClass`


def require(result: int) -> None:
    """Raise the HRESULT that a compiled function returned, unless it is 0."""
    if result:
        raise ComError(result)


def index_of(interface: Interface) -> int:
    if interface not in _indices:
        _indices[interface] = dlls.index_of(interface)
    return _indices[interface]


def find_com_object(pointer: int) -> ComObject | None:
    """Return the live object that an interface pointer belongs to, or None."""
    if obj := _by_pointer.get(pointer):
        return obj
    header = lib.header_of(ffi.cast("InterfaceHandle *", pointer))
    if header and (obj := object_at(header)) and not obj.destroyed:
        _by_pointer[pointer] = obj
        obj.cached_pointers.append(pointer)
        return obj
    return None


def object_at(header: CData) -> ComObject | None:
    """Return a header's object, and make its wrapper if it has none yet.

    That needs the lock of the object's DLL. A caller without it is in another DLL, which can only
    have received the object by mistake.
    """
    if obj := ComObject.alive.get(address_of(header)):
        return obj
    cls = _wrapper_classes.get(address_of(header.com_class))
    can_wrap = cls and lib.lock_recursion_count(cls.lock) and not header.is_destroyed
    return cls(header) if cls and can_wrap else None


def object_of(state: CData) -> Any:
    """Return the object whose struct begins with its header, or None for a null pointer."""
    return object_at(ffi.cast("ObjectHeader *", state)) if state else None


def items_of(linked_list: CData) -> list[CData]:
    items, link = [], linked_list.first
    while link:
        items.append(link.item)
        link = link.next
    return items


class ComObject:
    """The Python side of a COM object. `unknown.py` implements IUnknown on its `header`."""

    interfaces: tuple[Interface, ...]  # the first one is also its IUnknown
    # The object delegates some COM methods to these attributes. Each name maps to its class.
    parts: ClassVar[dict[str, type]] = {}
    # Each of these interfaces shares the pointer and the reference count of a later version.
    interface_aliases: ClassVar[dict[Interface, Interface]] = {}
    aggregated_iids: ClassVar[Collection[bytes]] = ()  # inner objects answer for these
    state: CData = ffi.NULL  # the struct that compiled methods get as `self`
    embeds_header = False  # that struct begins with the header
    parent: ComObject | None = None  # the object that destroys this one with itself
    outer: ComObject | None = None  # the object that aggregates this one
    alive: ClassVar[dict[int, ComObject]] = {}  # by the address of the header
    destroyed = False
    # The diagnostics and the recorder use the next three attributes.
    created_counts: ClassVar[dict[type, int]] = {}
    destroy_callbacks: ClassVar[list[Callable[[ComObject], None]]] = []
    number = 0  # counts from 1 in each class, and is assigned with the header

    def __init__(self) -> None:
        self._header: CData = None
        self.cached_pointers: list[int] = []

    @classmethod
    def com_class(cls, interfaces: tuple[Interface, ...]) -> CData:
        """Return the table for QueryInterface: `interfaces`, IUnknown, and the aggregated IIDs."""
        if (cls, interfaces) not in _classes:
            indices = [index_of(cls.interface_aliases.get(one, one)) for one in interfaces]
            entries = [
                *zip([interface.iid.raw for interface in interfaces], indices, strict=True),
                (IUnknown.iid.raw, indices[0]),
                *((iid, QUERY.AGGREGATED) for iid in cls.aggregated_iids),
            ]
            _classes[cls, interfaces] = ffi.new("ComClass *", (len(entries), entries))
        return _classes[cls, interfaces]

    @property
    def header(self) -> CData:
        self.register()
        return self._header

    def register(self) -> None:
        """Fill in the header, and count the object as alive. Any use of the header does this."""
        if self._header is not None:
            return
        header = (
            ffi.addressof(self.state, "header") if self.embeds_header else ffi.new("ObjectHeader *")
        )
        header.com_class, header.state = self.com_class(self.interfaces), self.state
        header.unknown_iid_error = E.NOINTERFACE.code
        self._track(header)
        for index, interface in enumerate(self.interfaces):
            header.unsupported |= (not self.supports(interface)) << index
        if self.outer:
            lib.aggregate(self.outer.header, header)
        if self.parent:
            lib.add_child(self.parent.header, header)
        if shared := self.shared_count():
            header.shared_count = shared[0].handle(shared[1])

    def _track(self, header: CData) -> None:
        self.number = self.created_counts[type(self)] = self.created_counts.get(type(self), 0) + 1
        self.alive[address_of(header)] = self
        self._header, header.has_wrapper = header, True

    def supports(self, interface: Interface) -> bool:
        """Return whether this instance has an interface that its class lists."""
        return True

    def shared_count(self) -> tuple[ComObject, Interface] | None:
        """Return the object and the interface whose count all of this object's interfaces use."""
        return None

    def query_new_inner(self, iid: CData) -> int:
        """Create the inner object for one of `aggregated_iids`, and return its interface."""
        raise E.NOINTERFACE

    @property
    def is_referenced(self) -> bool:
        return bool(lib.is_referenced(self.header))

    @property
    def ref_counts(self) -> dict[Interface, int]:
        """Return the reference count of each interface that has references."""
        handles = {one: lib.find_handle(self.header, index_of(one)) for one in self.interfaces}
        return {one: handle.count for one, handle in handles.items() if handle and handle.count}

    def handle(self, interface: Interface) -> CData:
        """Return an interface's `InterfaceHandle`, without adding a reference."""
        if self.destroyed:
            raise E.FAIL
        index = index_of(self.interface_aliases.get(interface, interface))
        if not (handle := lib.handle_for(self.header, index)):
            raise E.OUTOFMEMORY
        return handle

    def pointer(self, interface: Interface) -> int:
        """Add a reference, which the game must release, and return the interface pointer."""
        return address_of(self.add_ref(interface))

    def add_ref(self, interface: Interface) -> CData:
        handle = self.handle(interface)
        handle.ref_count_handle.count += 1
        return handle

    def release(self, interface: Interface) -> None:
        handle = not self.destroyed and lib.find_handle(self.header, index_of(interface))
        if handle:
            lib.unknown_release(handle)

    def nondelegating_query(self, iid: CData) -> int:
        """Query this object's own interfaces, without delegating to the outer object."""
        found = ffi.new("UINT_PTR *")
        require(lib.query_own_interfaces(self.header, iid, found))
        return found[0]

    def query_or_destroy(self, iid: CData) -> int:
        """Query a new object for its first interface, and destroy the object if that fails."""
        found = ffi.new("UINT_PTR *")
        if error := lib.query_object(self.header, iid, found):
            self.destroy()
            raise ComError(error)
        return found[0]

    def final_release(self) -> None:
        """This runs when the last reference to any interface has been released."""
        self.destroy()

    def destroy(self) -> None:
        """Destroy the object, even if references remain."""
        lib.destroy_object(self.header)

    def mark_destroyed(self) -> None:
        """Tell the tools, while the object is still whole, and stop finding it by its pointers."""
        try:
            for callback in self.destroy_callbacks:
                callback(self)
        finally:
            self.destroyed = True
            while self.cached_pointers:
                del _by_pointer[self.cached_pointers.pop()]

    def dispose(self) -> None:
        """A subclass releases its resources here, after its children have been destroyed."""


class Wrapper(ComObject):
    """The Python side of an object that compiled code creates and destroys.

    A wrapper costs more than all the rest of its object, so it is made only when a Python method or
    a tool needs it. The object's struct stays allocated for as long as the wrapper exists.
    """

    class_id: ClassVar[int]  # a `CLASS` constant
    struct: ClassVar[str]  # the type of `state`
    lock: ClassVar[CData] = lib.display_lock

    def __init_subclass__(cls) -> None:
        lib.com_state.classes[cls.class_id] = cls.com_class(cls.interfaces)[0]
        _wrapper_classes[address_of(lib.com_state.classes + cls.class_id)] = cls

    def __init__(self, header: CData) -> None:
        super().__init__()
        self.state = ffi.cast(f"{self.struct} *", header)
        self.outer = object_of(header.outer)
        self._track(header)

    def __del__(self) -> None:
        if self.destroyed:
            lib.free_allocation(self._header)
