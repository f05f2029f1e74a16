"""The game's memory, checked before it is touched: a bad pointer is an error, never a crash."""

from __future__ import annotations

from _core import ffi, lib

from freedirect.api.com import E
from freedirect.api.model import ComError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from _core import CData


PAGE = 4096


def readable(address: int, size: int) -> int:
    if not address or size >> 31 or not lib.can_access(address, size, False):
        raise E.INVALIDARG
    return address


def writable(address: int, size: int) -> int:
    if not address or size >> 31 or not lib.can_access(address, size, True):
        raise E.INVALIDARG
    return address


def address_of(pointer: CData) -> int:
    return int(ffi.cast("uintptr_t", pointer))


def bytes_of(pointer: CData) -> bytes:
    """Of the struct that it points to."""
    return bytes(ffi.buffer(pointer))


def as_much_as_exists(address: int, size: int) -> bytes:
    """With zeros from the first page that cannot be read."""
    good = size
    if not lib.can_access(address, size, False):
        good = 0
        while good < size and lib.can_access(address + good, 1, False):
            good += PAGE - (address + good) % PAGE
    data: bytes = ffi.buffer(ffi.cast("char *", address), min(good, size))[:]
    return data.ljust(size, b"\0")


class Memory:
    """A place in the game's memory."""

    def __init__(self, address: int) -> None:
        self.address = address

    def read(self, size: int) -> bytes:
        data: bytes = ffi.unpack(ffi.cast("char *", readable(self.address, size)), size)
        return data

    def write(self, data: bytes) -> None:
        ffi.memmove(ffi.cast("char *", writable(self.address, len(data))), data, len(data))

    def read_dword(self) -> int:
        return int.from_bytes(self.read(4), "little")

    def write_dword(self, value: int) -> None:
        self.write(value.to_bytes(4, "little"))


def call(function: int, *arguments: int | CData) -> int:
    """Call a function of the game's. Each argument is a number or a pointer."""
    words = ffi.new("HANDLE[]", [ffi.cast("HANDLE", argument) for argument in arguments])
    result = ffi.new("LONG *")
    if not lib.call_game(function, words, len(words), result):
        raise E.FAIL  # the function has thrown an exception, which goes on once we have returned
    return int(result[0])


class ForeignObject:
    """A reference to a COM object that is not ours."""

    def __init__(self, address: int, *, counted: bool = False) -> None:
        """`counted` if the reference is ours already."""
        self.address = address
        if not counted:
            self._call_slot(1)

    def release(self) -> None:
        self._call_slot(2)

    def query(self, iid: bytes) -> int:
        found = ffi.new("HANDLE *")
        self.require(0, ffi.new("char[]", iid), found)
        return int(found[0])

    def require(self, slot: int, *arguments: int | CData) -> None:
        """Call a method, and raise its error."""
        if (result := self._call_slot(slot, *arguments)) < 0:
            raise ComError(result & 0xFFFFFFFF)

    def _call_slot(self, index: int, *arguments: int | CData) -> int:
        vtable = Memory(self.address).read_dword()
        return call(readable(Memory(vtable + 4 * index).read_dword(), 1), self.address, *arguments)
