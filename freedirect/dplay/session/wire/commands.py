"""This module encodes and decodes the commands that more than one module uses."""

from __future__ import annotations

from freedirect.api.dplay.errors import DPERR
from freedirect.api.dplay.flags import DPSESSION
from freedirect.api.model import ComError
from freedirect.dplay.session.wire import codec
from freedirect.dplay.session.wire.codec import Command, Reader
from freedirect.dplay.session.wire.records import EntryFlag, RosterEntry, SessionDescription

# These are the offsets of the data after a command's header and its five or four DWORD fields.
_FIVE_DWORDS_END = 28
_FOUR_DWORDS_END = 24
_ROSTER_HEADER_SIZE = 36
ROSTER_REPLIES = (Command.SUPERENUMPLAYERSREPLY, Command.ENUMPLAYERSREPLY)


def encode_ids(command: int, player: int = 0, group: int = 0) -> bytes:
    return codec.encode_command(command, 0, player, group, 0, 0)


def read_ids(reader: Reader) -> tuple[int, int]:
    _, player, group, _, _ = reader.read_dwords(5)
    return player, group


def encode_create(entry: RosterEntry) -> bytes:
    command = Command.CREATEGROUP if entry.is_group else Command.CREATEPLAYER
    reserved = bytes(0 if entry.is_group else 6)
    return (
        codec.encode_command(command, 0, entry.id, 0, _FIVE_DWORDS_END, 0) + entry.pack() + reserved
    )


def encode_add_forward(dest: int, machine: RosterEntry) -> bytes:
    header = codec.encode_command(Command.ADDFORWARD, dest, machine.id, 0, _FIVE_DWORDS_END, 0)
    return header + machine.pack(EntryFlag.IN_GROUP)


def encode_join_request(machine: RosterEntry, password: str | None, id_mask: int) -> bytes:
    packed = machine.pack()
    offsets = _FIVE_DWORDS_END, _FIVE_DWORDS_END + len(packed)
    header = codec.encode_command(Command.ADDFORWARDREQUEST, 0, machine.id, 0, *offsets)
    # The specification calls the last DWORD a tick count. Windows puts the id mask there.
    return header + packed + codec.encode_text(password or "") + codec.pack_dwords(id_mask)


def read_entry(reader: Reader) -> tuple[RosterEntry, int]:
    """Decode a CREATE or ADDFORWARD command. Return its entry and its password's offset."""
    _, dpid, _, offset, password_offset = reader.read_dwords(5)
    entry = RosterEntry.read_packed(
        reader.at(offset), is_group=reader.command == Command.CREATEGROUP
    )
    if entry.id != dpid:
        raise codec.MalformedPacket
    entry.members = {}
    return entry, password_offset


def encode_delete(entry: RosterEntry) -> bytes:
    if entry.is_group:
        return encode_ids(Command.DELETEGROUP, group=entry.id)
    return encode_ids(Command.DELETEPLAYER, entry.id)


def encode_data_change(entry: RosterEntry) -> bytes:
    command = Command.GROUPDATACHANGED if entry.is_group else Command.PLAYERDATACHANGED
    return (
        codec.encode_command(command, 0, entry.id, len(entry.data), _FOUR_DWORDS_END) + entry.data
    )


def encode_name_change(entry: RosterEntry) -> bytes:
    command = Command.GROUPNAMECHANGED if entry.is_group else Command.PLAYERNAMECHANGED
    names = codec.encode_text(entry.short_name), codec.encode_text(entry.long_name)
    offsets = codec.part_offsets(_FOUR_DWORDS_END, *names)
    return codec.encode_command(command, 0, entry.id, *offsets) + b"".join(names)


def encode_description_change(description: SessionDescription) -> bytes:
    texts = codec.encode_text(description.name), codec.encode_text(description.password)
    offsets = codec.part_offsets(20 + SessionDescription.SIZE, *texts)
    return (
        codec.encode_command(Command.SESSIONDESCCHANGED, 0, *offsets)
        + description.pack()
        + b"".join(texts)
    )


def read_description(
    reader: Reader, name_offset: int, password_offset: int = 0
) -> SessionDescription:
    description = SessionDescription.read(reader)
    description.name = reader.read_text_at(name_offset)
    description.password = reader.read_text_at(password_offset)
    return description


def encode_id_reply(dpid: int, result: int = 0) -> bytes:
    no_security = [0] * 8
    return codec.encode_command(Command.REQUESTPLAYERREPLY, dpid, *no_security, result)


def read_id_reply(reader: Reader) -> tuple[int, ComError | None]:
    dpid, *_, result = reader.read_dwords(10)
    return dpid, to_error(result) if result else None


def to_error(result: int) -> ComError:
    """Convert the host's result to an error. A success code becomes DPERR_GENERIC."""
    return ComError(result) if result >> 31 else DPERR.GENERIC


def encode_roster(
    description: SessionDescription, players: list[RosterEntry], groups: list[RosterEntry]
) -> bytes:
    """Encode the roster: the host's list of the session's machines, players and groups."""
    if description.flags & DPSESSION.CLIENTSERVER:
        command, with_shortcuts = Command.ENUMPLAYERSREPLY, []
        entries = [entry.pack() for entry in (*players, *groups)]
    else:
        command = Command.SUPERENUMPLAYERSREPLY
        with_shortcuts = [group for group in groups if group.shortcuts]
        entries = [entry.super_pack() for entry in (*players, *groups)]
        entries += [_shortcuts_only(group).super_pack(shortcuts=True) for group in with_shortcuts]
    # Always send a name, even an empty one, since Wireshark reads one whatever the offset says.
    name = codec.encode_text(description.name or "")
    password = codec.encode_text(description.password)
    start = _ROSTER_HEADER_SIZE + SessionDescription.SIZE
    name_offset, password_offset = codec.part_offsets(start, name, password)
    header = codec.encode_command(
        *(
            command,
            len(players),
            len(groups),
            start + len(name) + len(password),
            len(with_shortcuts),
        ),
        *(_ROSTER_HEADER_SIZE, 0 if description.name is None else name_offset, password_offset),
    )
    return b"".join([header, description.pack(), name, password, *entries])


def _shortcuts_only(group: RosterEntry) -> RosterEntry:
    stub = RosterEntry(is_group=True)
    stub.id, stub.owner, stub.shortcuts = group.id, group.owner, group.shortcuts
    return stub


def read_roster(reader: Reader) -> tuple[SessionDescription, list[RosterEntry]]:
    player_count, group_count, offset, shortcut_lists, description_offset, *text_offsets = (
        reader.read_dwords(7)
    )
    description = read_description(reader.at(description_offset), *text_offsets)
    is_super_packed = reader.command == Command.SUPERENUMPLAYERSREPLY
    read = RosterEntry.read_super_packed if is_super_packed else RosterEntry.read_packed
    reader = reader.at(offset)
    entries = [read(reader) for _ in range(player_count)]
    groups_by_id = {
        group.id: group for group in (read(reader, is_group=True) for _ in range(group_count))
    }
    for _ in range(shortcut_lists if is_super_packed else 0):
        group = read(reader, is_group=True)
        groups_by_id.get(group.id, group).shortcuts = group.shortcuts
    return description, [*entries, *groups_by_id.values()]
