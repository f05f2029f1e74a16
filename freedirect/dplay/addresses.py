"""Our service providers, and DirectPlay addresses: chunks, each with a GUID and a size."""

from __future__ import annotations

from _core import ffi

from freedirect.api.dplay.errors import DPERR
from freedirect.api.dplay.flags import (
    INET,
    INET_PORT,
    INET_WIDE,
    IPX,
    SERVICE_PROVIDER,
    TCPIP,
    TOTAL_SIZE,
)
from freedirect.com.memory import Memory
from freedirect.dplay import layout

Chunk = tuple[bytes, bytes]

# Games look for these words in the names. Both are the same transport.
PROVIDERS = {
    TCPIP.raw: "Internet TCP/IP Connection For DirectPlay",
    IPX.raw: "IPX Connection For DirectPlay",
}
_HEAD = 20
_LONGEST = 1 << 16
_kept: dict[bytes, object] = {}


def lasting(data: bytes) -> object:
    """Games keep the pointers that the enumeration of providers gives them."""
    return _kept.setdefault(data, ffi.new("char[]", data))


def compose(chunks: list[Chunk]) -> bytes:
    total = _HEAD + 4 + sum(_HEAD + len(data) for _, data in chunks)
    everything = [(TOTAL_SIZE.raw, total.to_bytes(4, "little")), *chunks]
    return b"".join(kind + len(data).to_bytes(4, "little") + data for kind, data in everything)


def split(address: bytes) -> list[Chunk]:
    chunks, place = [], 0
    while place < len(address):
        start = place + _HEAD
        end = start + int.from_bytes(address[place + 16 : start], "little")
        if end > len(address):
            raise DPERR.INVALIDPARAMS
        chunks.append((address[place : place + 16], address[start:end]))
        place = end
    return chunks


def read(memory: Memory) -> list[Chunk]:
    """One that comes without a size says it in its first chunk."""
    head = memory.read(_HEAD + 4)
    total = int.from_bytes(head[_HEAD:], "little")
    if head[:16] != TOTAL_SIZE.raw or total > _LONGEST:
        raise DPERR.INVALIDPARAMS
    return split(memory.read(total))


def of_machine(provider: bytes, ips: list[str]) -> bytes:
    texts = [
        (kind.raw, b"".join(layout.encoded(ip, kind is INET) for ip in ips))
        for kind in (INET, INET_WIDE)
    ]
    return compose([(SERVICE_PROVIDER.raw, provider), *texts])


def destination(chunks: list[Chunk]) -> tuple[bytes, str, int]:
    """The provider, the host's name and the port. Any may be empty."""
    found = dict(chunks)
    name = layout.decoded(found.get(INET.raw, b""), True)
    name = name or layout.decoded(found.get(INET_WIDE.raw, b""), False)
    port = int.from_bytes(found.get(INET_PORT.raw, b"")[:2], "little")
    return found.get(SERVICE_PROVIDER.raw, b""), name.strip(), port
