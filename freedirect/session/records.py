"""A session's description, its players and its groups, and their forms on the wire."""

from __future__ import annotations

from _struct import Struct

from freedirect.api.dplay.flags import DPGROUP, DPPLAYER, DPSESSION
from freedirect.session import wire
from freedirect.session.wire import NOWHERE, Address, Malformed, Reader

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Self

NO_GUID = bytes(16)
_DESCRIPTION = Struct("<II16s16sII8xII4I")
_PACKED_SIZE = 48
_SUPER_PACKED_SIZE = 16
_WIDTHS = (0, 1, 2, 4)


class Flag:
    """Of an entry on the wire."""

    SYSTEM = 0x1
    HOST = 0x2
    IN_GROUP = 0x4
    SENDERS_OWN = 0x8


# The game's flags, and their bits on the wire. The server player's and the hidden group's are
# those in Wine's headers, since the specification leaves them out.
_PLAYER_BITS = {DPPLAYER.SERVERPLAYER: 0x80, DPPLAYER.SPECTATOR: 0x200}
_GROUP_BITS = {DPGROUP.HIDDEN: 0x400, DPGROUP.STAGINGAREA: 0x800}


class _Record:
    def copy(self) -> Self:
        other = object.__new__(type(self))
        vars(other).update(vars(self))
        return other


class Description(_Record):
    SIZE = _DESCRIPTION.size

    def __init__(self, application: bytes = NO_GUID, flags: int = 0) -> None:
        self.application = application
        self.instance = NO_GUID
        self.flags = flags
        self.most_players = self.players = 0
        self.name: str | None = None
        self.password: str | None = None
        self.mask = 0  # ids are made with it
        self.reserved = 0
        self.user: tuple[int, ...] = (0, 0, 0, 0)

    def pack(self) -> bytes:
        guids, counts = (self.instance, self.application), (self.most_players, self.players)
        return _DESCRIPTION.pack(
            self.SIZE, self.flags, *guids, *counts, self.mask, self.reserved, *self.user
        )

    @classmethod
    def read(cls, reader: Reader) -> Description:
        size, flags, instance, application, *numbers = _DESCRIPTION.unpack(reader.take(cls.SIZE))
        if size != cls.SIZE:
            raise Malformed
        found = cls(application, flags)
        found.instance, found.user = instance, tuple(numbers[4:])
        found.most_players, found.players, found.mask, found.reserved = numbers[:4]
        return found

    def guarded(self) -> Description:
        """A copy whose flags say whether there is a password."""
        other = self.copy()
        other.flags &= ~DPSESSION.PASSWORDREQUIRED
        other.flags |= DPSESSION.PASSWORDREQUIRED if self.password else 0
        return other


class Entry(_Record):
    """A player, a group, or a machine's system player, which the game never sees."""

    def __init__(self, *, is_group: bool = False, flags: int = 0) -> None:
        self.id = 0
        self.owner = 0  # the system player of the machine that made it
        self.is_group = is_group
        self.is_system = self.is_host = self.is_local = False
        self.flags = flags & sum(self._bits)
        self.short: str | None = None
        self.long: str | None = None
        self.data = self.local_data = b""
        self.parent = 0
        self.members: dict[int, None] = {}
        self.shortcuts: dict[int, None] = {}
        self.event = 0
        self.stream: Address = NOWHERE
        self.datagram: Address = NOWHERE
        self.dialect = wire.DIALECT

    @property
    def _bits(self) -> dict[int, int]:
        return _GROUP_BITS if self.is_group else _PLAYER_BITS

    @property
    def game_flags(self) -> int:
        return self.flags | DPPLAYER.LOCAL * self.is_local

    @property
    def weight(self) -> int:
        """At least its size on the wire, less its members."""
        return 100 + 2 * len(f"{self.short or ''}{self.long or ''}") + len(self.data)

    def wire_flags(self) -> int:
        flags = sum(bit for flag, bit in self._bits.items() if self.flags & flag)
        return (
            flags
            | Flag.SYSTEM * self.is_system
            | Flag.HOST * self.is_host
            | Flag.SENDERS_OWN * self.is_local
        )

    def addresses(self) -> bytes:
        if self.is_group:
            return b""
        return wire.socket_address(self.stream) + wire.socket_address(self.datagram)

    def packed(self, more_flags: int = 0) -> bytes:
        parts = wire.text(self.short), wire.text(self.long), self.addresses(), self.data
        sizes = [len(part) for part in parts]
        head = wire.words(
            *(_PACKED_SIZE + sum(sizes), self.wire_flags() | more_flags, self.id),
            *(*sizes, len(self.members), self.owner, _PACKED_SIZE, self.dialect, self.parent),
        )
        return b"".join([head, *parts, wire.words(*self.members)])

    @classmethod
    def read_packed(cls, reader: Reader, *, is_group: bool = False) -> Entry:
        _, flags, number, short, long, addresses, data, count, *rest = reader.words(12)
        entry = cls._begun(flags, number, is_group)
        entry.owner, fixed, entry.dialect, entry.parent = rest
        if fixed != _PACKED_SIZE:
            raise Malformed
        entry.short, entry.long = _sized_text(reader, short), _sized_text(reader, long)
        entry._locate(reader.take(addresses))
        entry.data = reader.take(data)
        entry.members = dict.fromkeys(reader.words(count))
        return entry

    def super_packed(self, *, shortcuts: bool = False) -> bytes:
        mask = (self.short is not None) | (self.long is not None) << 1
        parts = [wire.text(self.short), wire.text(self.long)]

        def counted(shift: int, count: int, content: bytes) -> int:
            code = (count > 0) + (count > 0xFF) + (count > 0xFFFF)
            parts.append(count.to_bytes(_WIDTHS[code], "little") + content)
            return code << shift

        mask |= counted(4, len(self.data), self.data)
        mask |= counted(2, len(self.addresses()), self.addresses())
        mask |= counted(6, len(self.members), wire.words(*self.members))
        if self.parent:
            mask |= 0x100
            parts.append(wire.words(self.parent))
        if shortcuts:
            mask |= counted(9, len(self.shortcuts), wire.words(*self.shortcuts))
        flags = self.wire_flags() | Flag.IN_GROUP * self.is_system
        last = self.dialect if self.is_system else self.owner
        return b"".join([wire.words(_SUPER_PACKED_SIZE, flags, self.id, mask, last), *parts])

    @classmethod
    def read_super_packed(cls, reader: Reader, *, is_group: bool = False) -> Entry:
        size, flags, number, mask, last = reader.words(5)
        if size != _SUPER_PACKED_SIZE:
            raise Malformed

        def count(shift: int) -> int:
            return reader.number(_WIDTHS[mask >> shift & 3])

        entry = cls._begun(flags, number, is_group)
        entry.owner, entry.dialect = (number, last) if entry.is_system else (last, wire.DIALECT)
        entry.short = reader.text() if mask & 1 else None
        entry.long = reader.text() if mask & 2 else None
        entry.data = reader.take(count(4))
        entry._locate(reader.take(count(2)))
        entry.members = dict.fromkeys(reader.words(count(6)))
        entry.parent = reader.number() if mask & 0x100 else 0
        entry.shortcuts = dict.fromkeys(reader.words(count(9)))
        return entry

    @classmethod
    def _begun(cls, flags: int, number: int, is_group: bool) -> Entry:
        entry = cls(is_group=is_group)
        entry.id = number
        entry.flags = sum(flag for flag, bit in entry._bits.items() if flags & bit)
        entry.is_system = not is_group and bool(flags & Flag.SYSTEM)
        entry.is_host = entry.is_system and bool(flags & Flag.HOST)
        return entry

    def _locate(self, addresses: bytes) -> None:
        if len(addresses) >= 32:
            self.stream, self.datagram = _address(addresses), _address(addresses[16:])


def _address(data: bytes) -> Address:
    return ".".join(map(str, data[4:8])), int.from_bytes(data[2:4], "big")


def _sized_text(reader: Reader, size: int) -> str | None:
    start = reader.place
    reader.take(size)
    if not size:
        return None
    inside = reader.at(start)
    found = inside.text()
    if inside.place > reader.place:
        raise Malformed
    return found
