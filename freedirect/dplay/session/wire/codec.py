"""This module encodes and reads a message's envelope and fields, as in [MC-DPL4CS] 2.2.

The envelope holds the size and the sender's socket address. A command's body follows it, and begins
with "play". Offsets count from the start of the body.
"""

from __future__ import annotations

import codecs
from _struct import pack, unpack

from freedirect.dplay.session import limits

Address = tuple[str, int]

SEARCH_PORT = 47624
TCP_PORTS = range(2300, 2350)
UDP_PORTS = range(2350, 2400)
ANY_IP = "0.0.0.0"  # stands for the address that the message came from
NO_ADDRESS: Address = (ANY_IP, 0)

SIGNATURE = b"play"
DIALECT = 14  # the protocol version of DirectX 9
COMMAND_HEADER_SIZE = 8  # the signature, the command and the dialect
ENVELOPE_SIZE = 20
_TOKEN = 0xFAB  # the top 12 bits of an envelope's first DWORD; the other 20 are the size


class Command:
    ENUMSESSIONSREPLY = 0x01
    ENUMSESSIONS = 0x02
    ENUMPLAYERSREPLY = 0x03
    ENUMPLAYER = 0x04
    REQUESTPLAYERID = 0x05
    REQUESTGROUPID = 0x06
    REQUESTPLAYERREPLY = 0x07
    CREATEPLAYER = 0x08
    CREATEGROUP = 0x09
    DELETEPLAYER = 0x0B
    DELETEGROUP = 0x0C
    ADDPLAYERTOGROUP = 0x0D
    DELETEPLAYERFROMGROUP = 0x0E
    PLAYERDATACHANGED = 0x0F
    PLAYERNAMECHANGED = 0x10
    GROUPDATACHANGED = 0x11
    GROUPNAMECHANGED = 0x12
    ADDFORWARDREQUEST = 0x13
    PACKET = 0x15
    PING = 0x16
    PINGREPLY = 0x17
    YOUAREDEAD = 0x18
    PLAYERWRAPPER = 0x19
    SESSIONDESCCHANGED = 0x1A
    ADDFORWARDREPLY = 0x24
    ASK4MULTICAST = 0x25
    ASK4MULTICASTGUARANTEED = 0x26
    ADDSHORTCUTTOGROUP = 0x27
    DELETEGROUPFROMGROUP = 0x28
    SUPERENUMPLAYERSREPLY = 0x29
    CHAT = 0x2D
    ADDFORWARD = 0x2E
    ADDFORWARDACK = 0x2F
    PACKET2_DATA = 0x30
    PACKET2_ACK = 0x31
    IAMNAMESERVER = 0x35
    MULTICASTDELIVERY = 0x37
    CREATEPLAYERVERIFY = 0x38


class MalformedPacket(Exception):
    """The packet is too short, too long or inconsistent."""


class RejectedPacket(Exception):
    """The packet is well formed, but has the wrong sender, is out of turn, or exceeds a limit."""


def pack_dwords(*values: int) -> bytes:
    return pack(f"<{len(values)}I", *values)


def encode_command(command: int, *values: int) -> bytes:
    return SIGNATURE + pack("<HH", command, DIALECT) + pack_dwords(*values)


def encode_text(string: str | None) -> bytes:
    return b"" if string is None else codecs.utf_16_le_encode(string + "\0", "surrogatepass")[0]


def find_terminator(data: bytes, width: int) -> int:
    """Return the offset of the terminator in text of `width`-byte characters, or -1."""
    end = data.find(bytes(width))
    while end > 0 and end % width:
        end = data.find(bytes(width), end + 1)
    return end


def part_offsets(start: int, *parts: bytes) -> list[int]:
    """Return each part's offset if the parts follow one another. An empty part's is 0."""
    offsets = []
    for part in parts:
        offsets.append(start if part else 0)
        start += len(part)
    return offsets


def pack_sockaddr(address: Address) -> bytes:
    af_inet = b"\2\0"
    return af_inet + pack(">H4B8x", address[1], *map(int, address[0].split(".")))


def add_envelope(local_sockaddr: bytes, content: bytes) -> bytes:
    return (
        (_TOKEN << 20 | ENVELOPE_SIZE + len(content)).to_bytes(4, "little")
        + local_sockaddr
        + content
    )


def ip_to_string(ip: int) -> str:
    """Convert an IP address from a DWORD in network byte order to dotted form."""
    return f"{ip & 0xFF}.{ip >> 8 & 0xFF}.{ip >> 16 & 0xFF}.{ip >> 24}"


def ip_from_string(ip: str) -> int:
    return int.from_bytes(bytes(map(int, ip.split("."))), "little")


class Reader:
    """A reader returns a command's fields in order, and raises `MalformedPacket` past the end."""

    def __init__(self, content: bytes, offset: int = COMMAND_HEADER_SIZE) -> None:
        if not COMMAND_HEADER_SIZE <= offset <= len(content):
            raise MalformedPacket
        self.body = content
        self.offset = offset
        self.command = content[4] | content[5] << 8

    def at(self, offset: int) -> Reader:
        return Reader(self.body, offset)

    def read_bytes(self, size: int) -> bytes:
        start = self.offset
        if start + size > len(self.body):
            raise MalformedPacket
        self.offset += size
        return self.body[start : self.offset]

    def read_rest(self) -> bytes:
        return self.read_bytes(len(self.body) - self.offset)

    def read_int(self, size: int = 4) -> int:
        return int.from_bytes(self.read_bytes(size), "little")

    def read_dwords(self, count: int) -> tuple[int, ...]:
        data = self.read_bytes(4 * count)
        return unpack(f"<{count}I", data)

    def read_text(self) -> str:
        end = find_terminator(
            self.body[self.offset : self.offset + 2 * limits.MAX_STRING_LENGTH + 2], 2
        )
        if end < 0:
            raise MalformedPacket
        return codecs.utf_16_le_decode(self.read_bytes(end + 2)[:end], "surrogatepass", True)[0]

    def read_text_at(self, offset: int) -> str | None:
        return self.at(offset).read_text() if offset else None
