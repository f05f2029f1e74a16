"""COM objects, and the interface pointers that games hold to them."""

from __future__ import annotations

from _core import ffi, lib

from freedirect.api.catalog import HANDLES, INTERFACES, STATES
from freedirect.api.com import E, IUnknown
from freedirect.api.model import ComError
from freedirect.com.memory import address_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import ClassVar

    from _core import CData

    from freedirect.api.model import Interface

# Games call objects that they have released. Such a call finds a dead handle and gets an error,
# as long as fewer than this many others have died since.
_QUARANTINE = 4096


class Handle:
    """One interface of one object. Its memory comes from a pool that is never unmapped."""

    alive: ClassVar[dict[int, Handle]] = {}
    _dead: ClassVar[list[CData]] = []
    _unused = iter(range(HANDLES.AT_ONCE))  # each API has its own lock, and `next` needs none

    def __init__(self, owner: ComObject, interface: Interface) -> None:
        self.owner = owner
        self.interface = interface
        self.count = 0
        self._struct = self._allocate()
        self._struct.vtable = lib.vtables[INTERFACES.index(interface)]
        self._struct.kind = STATES.index(interface.state)
        self._struct.state = owner.state
        self.address = address_of(self._struct)
        self.alive[self.address] = self

    @classmethod
    def _allocate(cls) -> CData:
        if len(cls._dead) > _QUARANTINE:
            return cls._dead.pop(0)
        if (index := next(cls._unused, None)) is None:
            raise E.OUTOFMEMORY
        return lib.handles + index

    def close(self) -> None:
        self._struct.state = ffi.NULL
        self._dead.append(self._struct)
        del self.alive[self.address]


class ComObject:
    """An object that lives while the game holds a reference to any of its interfaces."""

    interfaces: tuple[Interface, ...]  # the first one is also its IUnknown
    # Attributes that hold objects of these classes, which implement some of the methods.
    parts: ClassVar[dict[str, type]] = {}
    # Interfaces that share the pointer and the count of a later version.
    served_by: ClassVar[dict[Interface, Interface]] = {}
    state: CData = ffi.NULL

    def __init__(self) -> None:
        self._handles: dict[Interface, Handle] = {}
        self.destroyed = False

    @property
    def referenced(self) -> bool:
        return any(handle.count for handle in self._handles.values())

    def pointer(self, interface: Interface) -> int:
        """An interface pointer with a new reference, for the game to release."""
        interface = self.served_by.get(interface, interface)
        self.add_ref(interface)
        return self._handles[interface].address

    def query_interface(self, iid: CData) -> int:
        wanted = bytes(ffi.buffer(iid))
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
        if through not in self._handles:
            self._handles[through] = Handle(self, through)
        handle = self._handles[through]
        handle.count += 1
        return handle.count

    def release(self, through: Interface) -> int:
        handle = self._handles.get(through)
        if not handle or not handle.count:
            return 0
        handle.count -= 1
        if not self.referenced:
            self.unreferenced()
        return handle.count

    def unreferenced(self) -> None:
        self.destroy()

    def destroy(self) -> None:
        """End the object, whatever references remain."""
        if not self.destroyed:
            self.destroyed = True
            while self._handles:
                self._handles.popitem()[1].close()
            self.dispose()

    def dispose(self) -> None:
        """Let go of whatever the object holds."""
