"""This module has the base class of our COM objects, and maps interface pointers to objects."""

from __future__ import annotations

from _core import ffi, lib

from freedirect.api import dlls
from freedirect.api.com import E, IUnknown
from freedirect.api.model import ComError
from freedirect.com.memory import address_of, bytes_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import ClassVar

    from _core import CData

    from freedirect.api.model import Interface


class Handle:
    """One interface of one object. `address` is the interface pointer that the game gets."""

    alive: ClassVar[dict[int, Handle]] = {}
    # Cython code creates some objects without a `ComObject`. Each of these functions takes an
    # unknown interface pointer and, if it belongs to such an object, creates the `ComObject`.
    wrapper_factories: ClassVar[list[Callable[[int], None]]] = []

    def __init__(self, owner: ComObject, interface: Interface, existing: CData = None) -> None:
        self.owner = owner
        self._state = owner.state  # keeps the struct's memory alive
        index = _index_of(interface)
        self.struct = existing or lib.open_handle(
            lib.vtables[index], lib.state_kinds[index], owner.state
        )
        if not self.struct:
            raise E.OUTOFMEMORY
        self.address = address_of(self.struct)
        self.alive[self.address] = self

    def close(self) -> None:
        del self.alive[self.address]
        lib.close_handle(self.struct)


def require(result: int) -> None:
    """Raise the HRESULT that a compiled function returned, unless it is 0."""
    if result:
        raise ComError(result)


_interface_indices: dict[Interface, int] = {}


def _index_of(interface: Interface) -> int:
    if interface not in _interface_indices:
        _interface_indices[interface] = dlls.index_of(interface)
    return _interface_indices[interface]


def vtable_of(interface: Interface) -> int:
    return lib.vtables[_index_of(interface)]


def find_com_object(pointer: int) -> ComObject | None:
    """Return the live object that an interface pointer belongs to, or None."""
    if pointer and pointer not in Handle.alive:
        for wrap in Handle.wrapper_factories:
            wrap(pointer)
    handle = Handle.alive.get(pointer)
    return handle.owner if handle else None


def object_if_alive(reference: CData) -> ComObject | None:
    """Return the object that a `Reference` struct refers to, or None."""
    return find_com_object(address_of(lib.handle_if_alive(ffi.addressof(reference))))


class ComObject:
    """An object that lives while the game holds a reference to any of its interfaces."""

    interfaces: tuple[Interface, ...]  # the first one is also its IUnknown
    # The object delegates some COM methods to helper objects: attribute name -> helper's class.
    parts: ClassVar[dict[str, type]] = {}
    # Each key shares the pointer and the reference count of its value, a later version.
    interface_aliases: ClassVar[dict[Interface, Interface]] = {}
    state: CData = ffi.NULL  # the struct that compiled methods get as `self`
    outer: ComObject | None = None  # the object that aggregates this one
    # The diagnostics and the recorder use the next three attributes.
    created_counts: ClassVar[dict[type, int]] = {}
    destroy_callbacks: ClassVar[list[Callable[[ComObject], None]]] = []
    number = 0  # counts from 1 in each class, and is assigned with the first handle

    def __init__(self) -> None:
        self._handles: dict[Interface, Handle] = {}
        self.destroyed = False

    @property
    def is_referenced(self) -> bool:
        return any(handle.struct.count for handle in self._handles.values())

    @property
    def ref_counts(self) -> dict[Interface, int]:
        """Return the reference count of each interface that has references."""
        return {
            interface: handle.struct.count
            for interface, handle in self._handles.items()
            if handle.struct.count
        }

    def pointer(self, interface: Interface) -> int:
        """Add a reference, which the game must release, and return the interface pointer."""
        interface = self.interface_aliases.get(interface, interface)
        self.add_ref(interface)
        return self._handles[interface].address

    def handle(self, interface: Interface, existing: CData = None) -> Handle:
        """Return an interface's handle. `existing` is a struct that compiled code has opened."""
        if interface not in self._handles:
            if not self.number:
                self.number = self.created_counts[type(self)] = (
                    self.created_counts.get(type(self), 0) + 1
                )
            handle = self._handles[interface] = Handle(self, interface, existing)
            owner, counted_interface = self.ref_count_owner(interface)
            handle.struct.ref_count_handle = owner.handle(counted_interface).struct
        return self._handles[interface]

    def ref_count_owner(self, interface: Interface) -> tuple[ComObject, Interface]:
        """Return the object and the interface whose reference count this interface uses."""
        return self, interface

    def query_interface(self, iid: CData) -> int:
        return self.outer.query_interface(iid) if self.outer else self.nondelegating_query(iid)

    def nondelegating_query(self, iid: CData) -> int:
        """Query this object's own interfaces, without delegating to the outer object."""
        wanted = bytes_of(iid)
        if wanted == IUnknown.iid.raw:
            return self.pointer(self.interfaces[0])
        for interface in self.interfaces:
            if wanted == interface.iid.raw:
                if not self.supports(interface):
                    raise E.NOINTERFACE
                return self.pointer(interface)
        raise E.INVALIDARG if self.unknown_iid_is_invalid() else E.NOINTERFACE

    def unknown_iid_is_invalid(self) -> bool:
        """Return whether an unknown IID gives E_INVALIDARG instead of E_NOINTERFACE."""
        return False

    def supports(self, interface: Interface) -> bool:
        """Return whether this instance has an interface that its class lists."""
        return True

    def query_or_destroy(self, iid: CData) -> int:
        """Query a new object for its first interface, and destroy the object if that fails."""
        try:
            return self.query_interface(iid)
        except ComError:
            self.destroy()
            raise

    def add_ref(self, interface: Interface) -> int:
        self.handle(interface)
        owner, counted_interface = self.ref_count_owner(interface)
        counter = owner.handle(counted_interface).struct
        counter.count += 1
        return int(counter.count)

    def release(self, interface: Interface) -> int:
        owner, counted_interface = self.ref_count_owner(interface)
        handle = owner._handles.get(counted_interface)
        if not handle or not handle.struct.count:
            return 0
        remaining: int = handle.struct.count - 1
        handle.struct.count = remaining
        if not owner.is_referenced:
            owner.final_release()
        return remaining

    def final_release(self) -> None:
        """This runs when the last reference to any interface has been released."""
        self.destroy()

    def destroy(self) -> None:
        """Destroy the object, even if references remain."""
        if not self.destroyed:
            for callback in self.destroy_callbacks:
                callback(self)
            self.destroyed = True
            while self._handles:
                self._handles.popitem()[1].close()
            self.dispose()

    def dispose(self) -> None:
        """A subclass overrides this to release its resources when the object is destroyed."""
