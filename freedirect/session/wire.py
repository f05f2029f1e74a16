"""The envelope of a message, and the reading of its fields. [MC-DPL4CS] 2.2.

A message's body begins at "play", and its offsets count from there.
"""

from __future__ import annotations

import codecs
from _struct import pack, unpack

from freedirect.session import limits

Address = tuple[str, int]

SEARCH_PORT = 47624
STREAM_PORTS = range(2300, 2350)
DATAGRAM_PORTS = range(2350, 2400)
ANYWHERE = "0.0.0.0"  # stands for the address that the message came from
NOWHERE: Address = (ANYWHERE, 0)

SIGNATURE = b"play"
DIALECT = 14  # DirectX 9's
HEADER = 20
_TOKEN = 0xFAB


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


class Malformed(Exception):
    """A packet that is short, oversized or senseless."""


class Refused(Exception):
    """A packet that is well made, but comes from the wrong sender or at the wrong time."""


def words(*numbers: int) -> bytes:
    return pack(f"<{len(numbers)}I", *numbers)


def body(command: int, *numbers: int) -> bytes:
    return SIGNATURE + pack("<HH", command, DIALECT) + words(*numbers)


def text(string: str | None) -> bytes:
    return b"" if string is None else codecs.utf_16_le_encode(string + "\0", "surrogatepass")[0]


def terminator_in(data: bytes, width: int) -> int:
    """Where text ends whose characters have `width` bytes. Negative if it does not."""
    end = data.find(bytes(width))
    while end > 0 and end % width:
        end = data.find(bytes(width), end + 1)
    return end


def offsets(start: int, *parts: bytes) -> list[int]:
    """Where each would lie if they followed one another. An empty one is at zero."""
    found = []
    for part in parts:
        found.append(start if part else 0)
        start += len(part)
    return found


def socket_address(address: Address) -> bytes:
    return b"\2\0" + pack(">H4B8x", address[1], *map(int, address[0].split(".")))


def framed(own_address: bytes, content: bytes) -> bytes:
    return (_TOKEN << 20 | HEADER + len(content)).to_bytes(4, "little") + own_address + content


def dotted(ip: int) -> str:
    """Compiled code has an IP address as a number, as it lies in memory."""
    return f"{ip & 0xFF}.{ip >> 8 & 0xFF}.{ip >> 16 & 0xFF}.{ip >> 24}"


def undotted(ip: str) -> int:
    return int.from_bytes(bytes(map(int, ip.split("."))), "little")


class Reader:
    """Takes a body's fields in turn, and never reads beyond it."""

    def __init__(self, content: bytes, place: int = 8) -> None:
        if not 8 <= place <= len(content):
            raise Malformed
        self.body = content
        self.place = place
        self.command = content[4] | content[5] << 8

    def at(self, offset: int) -> Reader:
        return Reader(self.body, offset)

    def take(self, size: int) -> bytes:
        start = self.place
        if start + size > len(self.body):
            raise Malformed
        self.place += size
        return self.body[start : self.place]

    def rest(self) -> bytes:
        return self.take(len(self.body) - self.place)

    def number(self, size: int = 4) -> int:
        return int.from_bytes(self.take(size), "little")

    def words(self, count: int) -> tuple[int, ...]:
        data = self.take(4 * count)
        return unpack(f"<{count}I", data)

    def text(self) -> str:
        end = terminator_in(self.body[self.place : self.place + 2 * limits.CHARACTERS + 2], 2)
        if end < 0:
            raise Malformed
        return codecs.utf_16_le_decode(self.take(end + 2)[:end], "surrogatepass", True)[0]

    def text_at(self, offset: int) -> str | None:
        return self.at(offset).text() if offset else None
