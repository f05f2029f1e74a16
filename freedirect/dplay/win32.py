"""This module releases DirectPlay's lock around waits, and makes DirectPlay's few Win32 calls."""

from __future__ import annotations

from _core import ffi, lib

from freedirect.com.memory import call, readable
from freedirect.desktop import lock

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable


_ROW_SIZE = 24  # of a MIB_IPADDRROW
_MAX_ADDRESSES = 256


class Unlocked(lock.Unlocked):
    lock = lib.play_lock


def wrap_callback(function: int) -> Callable[..., int]:
    """Return a Python function that calls the game's callback. Raise if the address is invalid."""
    readable(function, 1)
    return lambda *arguments: call(function, *arguments)


def _load_function(dll: bytes, name: bytes) -> int:
    """Look up a function at run time, so that games without DirectPlay never load its DLL."""
    return int(lib.GetProcAddress(lib.LoadLibraryA(dll), name))


def find_winsock_function(name: bytes) -> int:
    return _load_function(b"ws2_32", name)


def new_event() -> int:
    return call(_load_function(b"kernel32", b"CreateEventA"), 0, 0, 0, 0)


def broadcasts_by_local_ip() -> dict[str, str]:
    """Map each local IP address, except loopback, to its network's broadcast address."""
    table, size = ffi.new("BYTE[]", 4 + _ROW_SIZE * _MAX_ADDRESSES), ffi.new("DWORD *")
    size[0] = len(table)
    if call(_load_function(b"iphlpapi", b"GetIpAddrTable"), table, size, 0):
        return {}
    data, broadcasts = bytes(table), {}
    for start in range(4, 4 + _ROW_SIZE * int.from_bytes(data[:4], "little"), _ROW_SIZE):
        ip, mask = data[start : start + 4], data[start + 8 : start + 12]
        if ip[0] not in (0, 127):
            broadcast = (octet | (~bits & 0xFF) for octet, bits in zip(ip, mask, strict=True))
            broadcasts[".".join(map(str, ip))] = ".".join(map(str, broadcast))
    return broadcasts
