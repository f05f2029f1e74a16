"""This module accesses the game's memory and calls its code. A bad pointer raises an error."""

from __future__ import annotations

from _core import ffi, lib

from freedirect.api.com import E
from freedirect.api.model import ComError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from _core import CData


PAGE = 4096
_QUERY_INTERFACE, _RELEASE = 0, 2  # indices in IUnknown's vtable


def readable(address: int, size: int) -> int:
    """Return the address, or raise if it cannot be read or `size` is negative as a LONG."""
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
    """Return the bytes of the struct that the pointer points to."""
    return bytes(ffi.buffer(pointer))


def read_zero_padded(address: int, size: int) -> bytes:
    """Read memory, and fill the result with zeros from the first unreadable page on."""
    length = size
    if not lib.can_access(address, size, False):
        length = 0
        while length < size and lib.can_access(address + length, 1, False):
            length += PAGE - (address + length) % PAGE
    data: bytes = ffi.buffer(ffi.cast("char *", address), min(length, size))[:]
    return data.ljust(size, b"\0")


class Memory:
    """An address in the game's memory, which is checked at each access."""

    def __init__(self, address: int) -> None:
        self.address = address

    def read(self, size: int) -> bytes:
        return ffi.unpack(ffi.cast("char *", readable(self.address, size)), size)

    def write(self, data: bytes) -> None:
        ffi.memmove(ffi.cast("char *", writable(self.address, len(data))), data, len(data))

    def read_dword(self) -> int:
        return int.from_bytes(self.read(4), "little")

    def write_dword(self, value: int) -> None:
        self.write(value.to_bytes(4, "little"))


def call(function: int, *arguments: int | CData) -> int:
    """Call a function of the game's. Each argument is a number or a pointer."""
    args = ffi.new("UINT_PTR[]", [ffi.cast("UINT_PTR", argument) for argument in arguments])
    result = ffi.new("LONG *")
    if not lib.call_game(function, args, len(args), result):
        raise E.FAIL  # the function threw; our C code rethrows when the method returns
    return int(result[0])


class ForeignObject:
    """A reference to a COM object that is not ours."""

    def __init__(self, address: int) -> None:
        """Take over a reference that the caller owns."""
        self.address = address

    def release(self) -> None:
        self._call_method(_RELEASE)

    def query_interface(self, iid: bytes) -> int:
        found = ffi.new("UINT_PTR *")
        self.call_checked(_QUERY_INTERFACE, ffi.new("char[]", iid), found)
        return int(found[0])

    def call_checked(self, index: int, *arguments: int | CData) -> None:
        """Call the method at a vtable index, and raise its HRESULT if it fails."""
        if (result := self._call_method(index, *arguments)) < 0:
            raise ComError(result & 0xFFFFFFFF)

    def _call_method(self, index: int, *arguments: int | CData) -> int:
        vtable = Memory(self.address).read_dword()
        return call(readable(Memory(vtable + 4 * index).read_dword(), 1), self.address, *arguments)
