"""This module lists our service providers, and builds and parses DirectPlay addresses.

An address is a sequence of chunks, each with a GUID, a size and data.
"""

from __future__ import annotations

from _core import ffi, lib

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
from freedirect.com.memory import Memory, address_of
from freedirect.com.objects import require
from freedirect.dplay import marshalling
from freedirect.dplay.lobby_queries import split_address

Chunk = tuple[bytes, bytes]  # (the data type's GUID, data)

# Games look for "TCP/IP" or "IPX" in these names. Both providers really use TCP and UDP.
PROVIDERS = {
    TCPIP.raw: "Internet TCP/IP Connection For DirectPlay",
    IPX.raw: "IPX Connection For DirectPlay",
}
_CHUNK_HEADER_SIZE = 20
_MAX_ADDRESS_SIZE = 1 << 16
_persistent: dict[bytes, object] = {}


def persistent_copy(data: bytes) -> object:
    """Return a copy that is never freed. Games keep the pointers from provider enumeration."""
    return _persistent.setdefault(data, ffi.new("char[]", data))


def compose(chunks: list[Chunk]) -> bytes:
    contents = [ffi.from_buffer(data) for _, data in chunks]
    elements = ffi.new(
        "DPCOMPOUNDADDRESSELEMENT[]",
        [
            (marshalling.guid_fields(guid), len(content), address_of(content))
            for (guid, _), content in zip(chunks, contents, strict=True)
        ],
    )
    buffer, size = ffi.new("char[]", _MAX_ADDRESS_SIZE), ffi.new("DWORD *", _MAX_ADDRESS_SIZE)
    require(lib.create_address(elements, len(chunks), address_of(buffer), address_of(size)))
    return bytes(ffi.buffer(buffer, size[0]))


def read(memory: Memory) -> list[Chunk]:
    """Read an address from the game's memory. Its first chunk gives the total size."""
    header = memory.read(_CHUNK_HEADER_SIZE + 4)
    total = int.from_bytes(header[_CHUNK_HEADER_SIZE:], "little")
    if header[:16] != TOTAL_SIZE.raw or total > _MAX_ADDRESS_SIZE:
        raise DPERR.INVALIDPARAMS
    return split_address(memory.read(total))


def for_machine(provider: bytes, ips: list[str]) -> bytes:
    texts = [
        (guid.raw, b"".join(marshalling.encode_text(ip, guid is INET) for ip in ips))
        for guid in (INET, INET_WIDE)
    ]
    return compose([(SERVICE_PROVIDER.raw, provider), *texts])


def parse_destination(chunks: list[Chunk]) -> tuple[bytes, str, int]:
    """Return the provider, the host's name and the port. Any of them may be empty."""
    data_by_guid = dict(chunks)
    name = marshalling.decode_text(data_by_guid.get(INET.raw, b""), True)
    name = name or marshalling.decode_text(data_by_guid.get(INET_WIDE.raw, b""), False)
    port = int.from_bytes(data_by_guid.get(INET_PORT.raw, b"")[:2], "little")
    return data_by_guid.get(SERVICE_PROVIDER.raw, b""), name.strip(), port
