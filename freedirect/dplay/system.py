"""Letting go of DirectPlay's lock, and the little that it needs of Windows."""

from __future__ import annotations

from _core import ffi, lib

from freedirect.com.memory import call, readable
from freedirect.desktop import lock

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable


_ROW = 24
_MOST_ADDRESSES = 256


class Unlocked(lock.Unlocked):
    lock = lib.play_lock


def callback(function: int) -> Callable[..., int]:
    readable(function, 1)
    return lambda *arguments: call(function, *arguments)


def _function(dll: bytes, name: bytes) -> int:
    """Not an import of the core, which games without DirectPlay would have to load too."""
    return int(lib.GetProcAddress(lib.LoadLibraryA(dll), name))


def socket_function(name: bytes) -> int:
    return _function(b"ws2_32", name)


def new_event() -> int:
    return call(_function(b"kernel32", b"CreateEventA"), 0, 0, 0, 0)


def networks() -> dict[str, str]:
    """Each address of this machine but the loopback, with its network's broadcast address."""
    table, size = ffi.new("BYTE[]", 4 + _ROW * _MOST_ADDRESSES), ffi.new("DWORD *")
    size[0] = len(table)
    if call(_function(b"iphlpapi", b"GetIpAddrTable"), table, size, 0):
        return {}
    data, found = bytes(table), {}
    for start in range(4, 4 + _ROW * int.from_bytes(data[:4], "little"), _ROW):
        ip, mask = data[start : start + 4], data[start + 8 : start + 12]
        if ip[0] not in (0, 127):
            everyone = (part | ~bits & 0xFF for part, bits in zip(ip, mask, strict=True))
            found[".".join(map(str, ip))] = ".".join(map(str, everyone))
    return found
