"""COM objects, and the interface pointers that games hold to them."""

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
    """One interface of one object."""

    alive: ClassVar[dict[int, Handle]] = {}
    # Given a pointer to an object that only compiled code knows yet, they make its Python side.
    adopters: ClassVar[list[Callable[[int], None]]] = []

    def __init__(self, owner: ComObject, interface: Interface, opened: CData = None) -> None:
        self.owner = owner
        self._state = owner.state
        index = _index_of(interface)
        self.struct = opened or lib.open_handle(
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
    """Raise what a compiled function has answered, unless it is success."""
    if result:
        raise ComError(result)


_indices: dict[Interface, int] = {}


def _index_of(interface: Interface) -> int:
    if interface not in _indices:
        _indices[interface] = dlls.index_of(interface)
    return _indices[interface]


def vtable_of(interface: Interface) -> int:
    return lib.vtables[_index_of(interface)]


def owner_of(pointer: int) -> ComObject | None:
    if pointer and pointer not in Handle.alive:
        for adopt in Handle.adopters:
            adopt(pointer)
    handle = Handle.alive.get(pointer)
    return handle.owner if handle else None


def referent(reference: CData) -> ComObject | None:
    """The object that a `Reference` of compiled code's is to."""
    return owner_of(address_of(lib.referent(ffi.addressof(reference))))


class ComObject:
    """An object that lives while the game holds a reference to any of its interfaces."""

    interfaces: tuple[Interface, ...]  # the first one is also its IUnknown
    # Attributes that hold objects of these classes, which implement some of the methods.
    parts: ClassVar[dict[str, type]] = {}
    # Interfaces that share the pointer and the count of a later version.
    served_by: ClassVar[dict[Interface, Interface]] = {}
    state: CData = ffi.NULL
    outer: ComObject | None = None  # the object that this one is a part of, to the game
    # For diagnostics and recordings: how many of each class there have been, and who hears of ends.
    births: ClassVar[dict[type, int]] = {}
    mourners: ClassVar[list[Callable[[ComObject], None]]] = []
    number = 0  # among those of its class

    def __init__(self) -> None:
        self._handles: dict[Interface, Handle] = {}
        self.destroyed = False

    @property
    def referenced(self) -> bool:
        return any(handle.struct.count for handle in self._handles.values())

    @property
    def counts(self) -> dict[Interface, int]:
        """Of the interfaces that have references."""
        return {name: one.struct.count for name, one in self._handles.items() if one.struct.count}

    def pointer(self, interface: Interface) -> int:
        """An interface pointer with a new reference, for the game to release."""
        interface = self.served_by.get(interface, interface)
        self.add_ref(interface)
        return self._handles[interface].address

    def handle(self, interface: Interface, opened: CData = None) -> Handle:
        """`opened` is one that compiled code has given to the game already."""
        if interface not in self._handles:
            if not self.number:
                self.number = self.births[type(self)] = self.births.get(type(self), 0) + 1
            handle = self._handles[interface] = Handle(self, interface, opened)
            owner, counted = self.counted_as(interface)
            handle.struct.counter = owner.handle(counted).struct
        return self._handles[interface]

    def counted_as(self, interface: Interface) -> tuple[ComObject, Interface]:
        """Whose reference count an interface has."""
        return self, interface

    def query_interface(self, iid: CData) -> int:
        return self.outer.query_interface(iid) if self.outer else self.own_interface(iid)

    def own_interface(self, iid: CData) -> int:
        wanted = bytes_of(iid)
        if wanted == IUnknown.iid.raw:
            return self.pointer(self.interfaces[0])
        for interface in self.interfaces:
            if wanted == interface.iid.raw:
                if not self.offers(interface):
                    raise E.NOINTERFACE
                return self.pointer(interface)
        raise E.INVALIDARG if self.foreign_iid_is_invalid() else E.NOINTERFACE

    def foreign_iid_is_invalid(self) -> bool:
        return False

    def offers(self, interface: Interface) -> bool:
        return True

    def first_pointer(self, iid: CData) -> int:
        """For a new object, which ends at once if it has no such interface."""
        try:
            return self.query_interface(iid)
        except ComError:
            self.destroy()
            raise

    def add_ref(self, through: Interface) -> int:
        self.handle(through)
        owner, counted = self.counted_as(through)
        counter = owner.handle(counted).struct
        counter.count += 1
        return int(counter.count)

    def release(self, through: Interface) -> int:
        owner, counted = self.counted_as(through)
        handle = owner._handles.get(counted)
        if not handle or not handle.struct.count:
            return 0
        left: int = handle.struct.count - 1
        handle.struct.count = left
        if not owner.referenced:
            owner.unreferenced()
        return left

    def unreferenced(self) -> None:
        self.destroy()

    def destroy(self) -> None:
        """End the object, whatever references remain."""
        if not self.destroyed:
            for mourner in self.mourners:
                mourner(self)
            self.destroyed = True
            while self._handles:
                self._handles.popitem()[1].close()
            self.dispose()

    def dispose(self) -> None:
        """Let go of whatever the object holds."""
