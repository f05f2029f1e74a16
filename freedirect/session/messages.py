"""The bodies that more than one part writes or reads."""

from __future__ import annotations

from freedirect.api.dplay.errors import DPERR
from freedirect.api.dplay.flags import DPSESSION
from freedirect.api.model import ComError
from freedirect.session import wire
from freedirect.session.records import Description, Entry, Flag
from freedirect.session.wire import Command, Reader

_AFTER_FIVE_WORDS = 28
_AFTER_FOUR_WORDS = 24
_TABLE_HEAD = 36
TABLES = (Command.SUPERENUMPLAYERSREPLY, Command.ENUMPLAYERSREPLY)


def about(command: int, player: int = 0, group: int = 0) -> bytes:
    return wire.body(command, 0, player, group, 0, 0)


def read_about(reader: Reader) -> tuple[int, int]:
    _, player, group, _, _ = reader.words(5)
    return player, group


def creation(entry: Entry) -> bytes:
    command = Command.CREATEGROUP if entry.is_group else Command.CREATEPLAYER
    reserved = bytes(0 if entry.is_group else 6)
    return wire.body(command, 0, entry.id, 0, _AFTER_FIVE_WORDS, 0) + entry.packed() + reserved


def introduction(to: int, machine: Entry) -> bytes:
    head = wire.body(Command.ADDFORWARD, to, machine.id, 0, _AFTER_FIVE_WORDS, 0)
    return head + machine.packed(Flag.IN_GROUP)


def application(machine: Entry, password: str | None, mask: int) -> bytes:
    packed = machine.packed()
    places = _AFTER_FIVE_WORDS, _AFTER_FIVE_WORDS + len(packed)
    head = wire.body(Command.ADDFORWARDREQUEST, 0, machine.id, 0, *places)
    # The specification calls the last word a tick count. Windows puts the mask there.
    return head + packed + wire.text(password or "") + wire.words(mask)


def read_creation(reader: Reader) -> tuple[Entry, int]:
    """Of any of the three above: the entry, and the offset of a password."""
    _, number, _, place, password = reader.words(5)
    entry = Entry.read_packed(reader.at(place), is_group=reader.command == Command.CREATEGROUP)
    if entry.id != number:
        raise wire.Malformed
    entry.members = {}
    return entry, password


def deletion(entry: Entry) -> bytes:
    if entry.is_group:
        return about(Command.DELETEGROUP, group=entry.id)
    return about(Command.DELETEPLAYER, entry.id)


def new_data(entry: Entry) -> bytes:
    command = Command.GROUPDATACHANGED if entry.is_group else Command.PLAYERDATACHANGED
    return wire.body(command, 0, entry.id, len(entry.data), _AFTER_FOUR_WORDS) + entry.data


def new_name(entry: Entry) -> bytes:
    command = Command.GROUPNAMECHANGED if entry.is_group else Command.PLAYERNAMECHANGED
    names = wire.text(entry.short), wire.text(entry.long)
    places = wire.offsets(_AFTER_FOUR_WORDS, *names)
    return wire.body(command, 0, entry.id, *places) + b"".join(names)


def new_description(description: Description) -> bytes:
    texts = wire.text(description.name), wire.text(description.password)
    places = wire.offsets(20 + Description.SIZE, *texts)
    return wire.body(Command.SESSIONDESCCHANGED, 0, *places) + description.pack() + b"".join(texts)


def read_description(reader: Reader, name: int, password: int = 0) -> Description:
    description = Description.read(reader)
    description.name, description.password = reader.text_at(name), reader.text_at(password)
    return description


def id_reply(number: int, result: int = 0) -> bytes:
    no_security = [0] * 8
    return wire.body(Command.REQUESTPLAYERREPLY, number, *no_security, result)


def read_id_reply(reader: Reader) -> tuple[int, ComError | None]:
    number, *_, result = reader.words(10)
    return number, failure(result) if result else None


def failure(result: int) -> ComError:
    """Whatever the host says, the game must not take it for success."""
    return ComError(result) if result >> 31 else DPERR.GENERIC


def table(description: Description, players: list[Entry], groups: list[Entry]) -> bytes:
    if description.flags & DPSESSION.CLIENTSERVER:
        command, linked = Command.ENUMPLAYERSREPLY, []
        entries = [entry.packed() for entry in (*players, *groups)]
    else:
        command, linked = Command.SUPERENUMPLAYERSREPLY, [one for one in groups if one.shortcuts]
        entries = [entry.super_packed() for entry in (*players, *groups)]
        entries += [_bare(group).super_packed(shortcuts=True) for group in linked]
    # Wireshark reads a name whether there is one or not.
    name, password = wire.text(description.name or ""), wire.text(description.password)
    start = _TABLE_HEAD + Description.SIZE
    name_place, password_place = wire.offsets(start, name, password)
    head = wire.body(
        *(command, len(players), len(groups), start + len(name) + len(password), len(linked)),
        *(_TABLE_HEAD, 0 if description.name is None else name_place, password_place),
    )
    return b"".join([head, description.pack(), name, password, *entries])


def _bare(group: Entry) -> Entry:
    bare = Entry(is_group=True)
    bare.id, bare.owner, bare.shortcuts = group.id, group.owner, group.shortcuts
    return bare


def read_table(reader: Reader) -> tuple[Description, list[Entry]]:
    players, groups, place, linked, description_place, name, password = reader.words(7)
    description = read_description(reader.at(description_place), name, password)
    is_super = reader.command == Command.SUPERENUMPLAYERSREPLY
    read = Entry.read_super_packed if is_super else Entry.read_packed
    reader = reader.at(place)
    entries = [read(reader) for _ in range(players)]
    found = {group.id: group for group in (read(reader, is_group=True) for _ in range(groups))}
    for _ in range(linked if is_super else 0):
        group = read(reader, is_group=True)
        found.get(group.id, group).shortcuts = group.shortcuts
    return description, [*entries, *found.values()]
