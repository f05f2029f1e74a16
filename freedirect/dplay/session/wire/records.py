"""This module defines session descriptions, players and groups, and their wire formats."""

from __future__ import annotations

from _struct import Struct

from freedirect.api.dplay.flags import DPGROUP, DPPLAYER, DPSESSION
from freedirect.dplay.session.roster_base import EntryBase
from freedirect.dplay.session.wire import codec
from freedirect.dplay.session.wire.codec import NO_ADDRESS, Address, MalformedPacket, Reader

NO_GUID = bytes(16)
_DESCRIPTION = Struct("<II16s16sII8xII4I")
# An entry has two wire formats, DPLAYI_PACKEDPLAYER and the shorter DPLAYI_SUPERPACKEDPLAYER.
_PACKED_SIZE = 48
_SUPER_PACKED_SIZE = 16
_COUNT_SIZES = (0, 1, 2, 4)  # in bytes, by a count's two-bit code in a super-packed info mask
_HAS_PARENT = 0x100  # in the info mask


class EntryFlag:
    """These are the flags of a roster entry on the wire."""

    SYSTEM_PLAYER = 0x1  # the entry stands for a machine
    HOST = 0x2
    IN_GROUP = 0x4
    LOCAL = 0x8


# These map the API's flags to their bits on the wire. The bits for a server player and a hidden
# group come from Wine's headers, since the specification leaves them out.
_PLAYER_BITS = {DPPLAYER.SERVERPLAYER: 0x80, DPPLAYER.SPECTATOR: 0x200}
_GROUP_BITS = {DPGROUP.HIDDEN: 0x400, DPGROUP.STAGINGAREA: 0x800}


class SessionDescription:
    SIZE = _DESCRIPTION.size

    def __init__(self, application: bytes = NO_GUID, flags: int = 0) -> None:
        self.application = application
        self.instance = NO_GUID
        self.flags = flags
        self.max_players = self.player_count = 0
        self.name: str | None = None
        self.password: str | None = None
        self.id_mask = 0  # every player id and group id is XORed with this
        self.reserved = 0
        self.user: tuple[int, ...] = (0, 0, 0, 0)  # dwUser1 to dwUser4

    def copy(self) -> SessionDescription:
        other = object.__new__(SessionDescription)
        vars(other).update(vars(self))
        return other

    def pack(self) -> bytes:
        guids, counts = (self.instance, self.application), (self.max_players, self.player_count)
        return _DESCRIPTION.pack(
            self.SIZE, self.flags, *guids, *counts, self.id_mask, self.reserved, *self.user
        )

    @classmethod
    def read(cls, reader: Reader) -> SessionDescription:
        size, flags, instance, application, *numbers = _DESCRIPTION.unpack(
            reader.read_bytes(cls.SIZE)
        )
        if size != cls.SIZE:
            raise MalformedPacket
        description = cls(application, flags)
        description.instance, description.user = instance, tuple(numbers[4:])
        (
            description.max_players,
            description.player_count,
            description.id_mask,
            description.reserved,
        ) = numbers[:4]
        return description

    def with_password_flag(self) -> SessionDescription:
        """Return a copy whose flags say whether there is a password."""
        other = self.copy()
        other.flags &= ~DPSESSION.PASSWORDREQUIRED
        other.flags |= DPSESSION.PASSWORDREQUIRED if self.password else 0
        return other


class RosterEntry(EntryBase):
    """An entry is a player, a group, or a machine: a "system player" that the game never sees."""

    def __init__(self, *, is_group: bool = False, flags: int = 0) -> None:
        self.is_group = is_group
        self.is_host = False
        self.flags = flags & sum(self._wire_bits)
        self.short_name: str | None = None
        self.long_name: str | None = None
        self.data = b""
        self.serial = 0  # the roster numbers its entries and memberships in order of creation
        # A group has three lists, oldest first. Each maps an id to a serial number.
        self.members: dict[int, int] = {}  # players
        self.children: dict[int, int] = {}  # the groups that CreateGroupInGroup has created
        self.shortcuts: dict[int, int] = {}  # the groups that AddGroupToGroup has added
        self.containers: set[int] = set()  # the groups that have it as a member or a shortcut
        self.event = 0  # a Win32 event, which is set when the player gets a message
        self.tcp_address: Address = NO_ADDRESS
        self.udp_address: Address = NO_ADDRESS
        self.dialect = codec.DIALECT  # the protocol version

    @property
    def _wire_bits(self) -> dict[int, int]:
        return _GROUP_BITS if self.is_group else _PLAYER_BITS

    @property
    def size_estimate(self) -> int:
        """An upper bound of the entry's size on the wire, without its members."""
        return 100 + names_size(self.short_name, self.long_name) + len(self.data)

    def wire_flags(self) -> int:
        flags = sum(bit for flag, bit in self._wire_bits.items() if self.flags & flag)
        return (
            flags
            | EntryFlag.SYSTEM_PLAYER * self.is_machine
            | EntryFlag.HOST * self.is_host
            | EntryFlag.LOCAL * self.is_local
        )

    def pack_addresses(self) -> bytes:
        if self.is_group:
            return b""
        return codec.pack_sockaddr(self.tcp_address) + codec.pack_sockaddr(self.udp_address)

    def pack(self, extra_flags: int = 0) -> bytes:
        parts = (
            codec.encode_text(self.short_name),
            codec.encode_text(self.long_name),
            self.pack_addresses(),
            self.data,
        )
        sizes = [len(part) for part in parts]
        header = codec.pack_dwords(
            *(_PACKED_SIZE + sum(sizes), self.wire_flags() | extra_flags, self.id),
            *(*sizes, len(self.members), self.owner, _PACKED_SIZE, self.dialect, self.parent),
        )
        return b"".join([header, *parts, codec.pack_dwords(*self.members)])

    @classmethod
    def read_packed(cls, reader: Reader, *, is_group: bool = False) -> RosterEntry:
        _, flags, dpid, short_name_size, long_name_size = reader.read_dwords(5)
        addresses_size, data_size, member_count, *rest = reader.read_dwords(7)
        entry = cls._from_header(flags, dpid, is_group)
        entry.owner, fixed_size, entry.dialect, entry.parent = rest
        if fixed_size != _PACKED_SIZE:
            raise MalformedPacket
        entry.short_name = _read_sized_text(reader, short_name_size)
        entry.long_name = _read_sized_text(reader, long_name_size)
        entry._read_addresses(reader.read_bytes(addresses_size))
        entry.data = reader.read_bytes(data_size)
        entry.members = dict.fromkeys(reader.read_dwords(member_count), 0)
        return entry

    def super_pack(self, *, shortcuts: bool = False) -> bytes:
        info_mask = (self.short_name is not None) | (self.long_name is not None) << 1
        parts = [codec.encode_text(self.short_name), codec.encode_text(self.long_name)]

        def append_counted(shift: int, count: int, content: bytes) -> int:
            """Append a count and its content. Return the info mask's bits for the count's size."""
            code = (count > 0) + (count > 0xFF) + (count > 0xFFFF)
            parts.append(count.to_bytes(_COUNT_SIZES[code], "little") + content)
            return code << shift

        info_mask |= append_counted(4, len(self.data), self.data)
        info_mask |= append_counted(2, len(self.pack_addresses()), self.pack_addresses())
        info_mask |= append_counted(6, len(self.members), codec.pack_dwords(*self.members))
        if self.parent:
            info_mask |= _HAS_PARENT
            parts.append(codec.pack_dwords(self.parent))
        if shortcuts:
            info_mask |= append_counted(9, len(self.shortcuts), codec.pack_dwords(*self.shortcuts))
        flags = self.wire_flags() | EntryFlag.IN_GROUP * self.is_machine
        dialect_or_owner = self.dialect if self.is_machine else self.owner
        return b"".join(
            [
                codec.pack_dwords(_SUPER_PACKED_SIZE, flags, self.id, info_mask, dialect_or_owner),
                *parts,
            ]
        )

    @classmethod
    def read_super_packed(cls, reader: Reader, *, is_group: bool = False) -> RosterEntry:
        size, flags, dpid, info_mask, dialect_or_owner = reader.read_dwords(5)
        if size != _SUPER_PACKED_SIZE:
            raise MalformedPacket

        def read_count(shift: int) -> int:
            return reader.read_int(_COUNT_SIZES[info_mask >> shift & 3])

        entry = cls._from_header(flags, dpid, is_group)
        entry.owner, entry.dialect = (
            (dpid, dialect_or_owner) if entry.is_machine else (dialect_or_owner, codec.DIALECT)
        )
        entry.short_name = reader.read_text() if info_mask & 1 else None
        entry.long_name = reader.read_text() if info_mask & 2 else None
        entry.data = reader.read_bytes(read_count(4))
        entry._read_addresses(reader.read_bytes(read_count(2)))
        entry.members = dict.fromkeys(reader.read_dwords(read_count(6)), 0)
        entry.parent = reader.read_int() if info_mask & _HAS_PARENT else 0
        entry.shortcuts = dict.fromkeys(reader.read_dwords(read_count(9)), 0)
        return entry

    @classmethod
    def _from_header(cls, flags: int, dpid: int, is_group: bool) -> RosterEntry:
        entry = cls(is_group=is_group)
        entry.id = dpid
        entry.flags = sum(flag for flag, bit in entry._wire_bits.items() if flags & bit)
        entry.is_machine = not is_group and bool(flags & EntryFlag.SYSTEM_PLAYER)
        entry.is_host = entry.is_machine and bool(flags & EntryFlag.HOST)
        return entry

    def _read_addresses(self, addresses: bytes) -> None:
        if len(addresses) >= 32:
            self.tcp_address = _unpack_sockaddr(addresses)
            self.udp_address = _unpack_sockaddr(addresses[16:])


def names_size(short_name: str | None, long_name: str | None) -> int:
    return 2 * (len(short_name or "") + len(long_name or ""))


def _unpack_sockaddr(data: bytes) -> Address:
    return ".".join(map(str, data[4:8])), int.from_bytes(data[2:4], "big")


def _read_sized_text(reader: Reader, size: int) -> str | None:
    start = reader.offset
    reader.read_bytes(size)
    if not size:
        return None
    text_reader = reader.at(start)
    text = text_reader.read_text()
    if text_reader.offset > reader.offset:
        raise MalformedPacket
    return text
