"""What a machine in the session may tell us, and what we then do."""

from __future__ import annotations

from freedirect.api.dplay.flags import DPID, DPPLAYER, DPSESSION
from freedirect.session import limits, messages, wire
from freedirect.session.session import CHANGEABLE_FLAGS
from freedirect.session.wire import SIGNATURE, Command, Malformed, Reader, Refused

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from freedirect.session.peers import Peer
    from freedirect.session.records import Entry
    from freedirect.session.session import Session

    Handler = Callable[[Session, Peer, Reader], None]

_GROUP_COMMANDS = (Command.GROUPDATACHANGED, Command.GROUPNAMECHANGED)
_RELAY_HEAD = 20


def handle(session: Session, peer: Peer, reader: Reader) -> None:
    command = reader.command
    if command in _FROM_ANY:
        _FROM_ANY[command](session, peer, reader)
    elif command in _FROM_HOST and peer is session.host:
        _FROM_HOST[command](session, peer, reader)
    elif command in _FOR_HOST and session.hosting:
        _FOR_HOST[command](session, peer, reader)
    # Others may learn before we do that the host has gone, or not know of the heir that we expect.
    elif (command in _FROM_HOST and peer.claims_to_host) or (
        command in _FOR_HOST and session.flags & DPSESSION.MIGRATEHOST
    ):
        session.held.add(peer.stream, reader.body)
    else:
        raise Refused


def _check_owner(session: Session, peer: Peer, entry: Entry) -> None:
    if not session.may_speak_for(peer, entry.owner):
        raise Refused


def _create(session: Session, peer: Peer, reader: Reader) -> None:
    entry, _ = messages.read_creation(reader)
    _check_owner(session, peer, entry)
    is_server = entry.id == DPID.SERVERPLAYER or entry.flags & DPPLAYER.SERVERPLAYER
    if entry.is_system or (is_server and peer is not session.host and not peer.claims_to_host):
        raise Refused
    if session.roster.has(entry.id):
        return  # the host's table had it
    if entry.is_group and entry.parent:
        session.roster.group(entry.parent)
    if session.hosting:
        session.hosting.redeem(peer.stream, entry)
    session.roster.add(entry)
    due = [change for change in session.early if entry.id in change[2:]]
    session.early = [change for change in session.early if entry.id not in change[2:]]
    for change in due:
        if change[0].id in session.peers:
            _arrange(session, *change)


def _take_arrangement(session: Session, peer: Peer, reader: Reader) -> None:
    _arrange(session, peer, reader.command, *messages.read_about(reader))


def _arrange(session: Session, peer: Peer, command: int, player: int, group: int) -> None:
    """One machine's word about another's player or group may overtake the news that it exists."""
    named = {Command.DELETEPLAYER: [player], Command.DELETEGROUP: [group]}.get(command)
    if all(map(session.roster.has, named or [player, group])):
        (_delete if named else _link)(session, peer, command, player, group)
    else:
        session.early.append((peer, command, player, group))
        del session.early[: -limits.EARLY_CHANGES]


def _delete(session: Session, peer: Peer, command: int, player: int, group: int) -> None:
    roster = session.roster
    if command == Command.DELETEGROUP:
        entry = roster.group(group)
    else:
        entry = roster.machines.get(player) or roster.player(player)
    if not (entry.owner == peer.id or entry.is_group or peer is session.host):
        if not peer.claims_to_host:
            raise Refused
        session.held.add(peer.stream, messages.deletion(entry))
    elif entry is session.own:
        session.end()
    elif entry.is_system:
        session.lose(session.peers[entry.id])
    else:
        roster.remove(entry)


def _link(session: Session, peer: Peer, command: int, member: int, group: int) -> None:
    roster = session.roster
    is_player = command in (Command.ADDPLAYERTOGROUP, Command.DELETEPLAYERFROMGROUP)
    entry = roster.player(member) if is_player else roster.group(member)
    if member == group:
        raise Malformed
    if command in (Command.ADDPLAYERTOGROUP, Command.ADDSHORTCUTTOGROUP):
        roster.link(roster.group(group), entry, is_ours=False)
        session.traffic.retry_chat()
    else:
        roster.unlink(roster.group(group), entry)


def _change(session: Session, peer: Peer, reader: Reader) -> None:
    _, number, first, second = reader.words(4)
    roster = session.roster
    entry = roster.group(number) if reader.command in _GROUP_COMMANDS else roster.player(number)
    # A host inherits groups, and may learn before we do that their maker has gone.
    if not entry.is_group or peer is not session.host:
        if entry.is_group and peer.claims_to_host and entry.owner != peer.id:
            session.held.add(peer.stream, reader.body)
            return
        _check_owner(session, peer, entry)
    if reader.command in (Command.PLAYERDATACHANGED, Command.GROUPDATACHANGED):
        roster.set_data(entry, reader.at(second).take(first) if first else b"")
    else:
        roster.set_name(entry, reader.text_at(first), reader.text_at(second))


def answer_ping(session: Session, peer: Peer, reader: Reader, guaranteed: bool = False) -> None:
    _, tick_count = reader.words(2)
    peer.tell(wire.body(Command.PINGREPLY, session.own.id, tick_count), guaranteed)


def _take_claim(session: Session, peer: Peer, reader: Reader) -> None:
    """We believe it only once we have lost the host ourselves."""
    if reader.words(4)[1] != peer.id:
        raise Refused
    if session.hosting:
        peer.tell(wire.body(Command.YOUAREDEAD))
    elif session.is_heir(peer.id):
        peer.claims_to_host = True
    elif peer is not session.host:
        raise Refused


def _meet(session: Session, peer: Peer, reader: Reader) -> None:
    machine, _ = messages.read_creation(reader)
    if not machine.is_system:
        raise Malformed
    machine.owner, machine.is_host = machine.id, False
    if not session.roster.has(machine.id):
        session.connect(machine, peer.stream[0]).grace = limits.ANSWER + limits.PING_AFTER
    peer.tell(wire.body(Command.ADDFORWARDACK, machine.id))


def _redescribe(session: Session, peer: Peer, reader: Reader) -> None:
    _, name, password = reader.words(3)
    session.roster.describe(messages.read_description(reader, name, password), CHANGEABLE_FLAGS)


def _unwrap(session: Session, peer: Peer, reader: Reader) -> tuple[int, int, bytes]:
    """Act on a message that goes through the host."""
    to, sender, place = reader.words(3)
    inner = reader.at(place).rest()
    if not session.flags & DPSESSION.MULTICASTSERVER:
        raise Refused
    if inner[:4] == SIGNATURE:
        wrapped = Reader(inner)
        if wrapped.command not in _RELAYED:
            raise Refused
        _FROM_ANY[wrapped.command](session, peer, wrapped)
    elif session.is_reliable:
        session.carrier.deliver(peer, sender, to, inner)
    else:
        session.carrier.take(peer, inner)
    return to, sender, inner


def _relay(session: Session, peer: Peer, reader: Reader) -> None:
    """We send directly whatever the flag, but Windows leaves it to the host."""
    to, sender, inner = _unwrap(session, peer, reader)
    is_ours = inner[:4] == SIGNATURE
    guaranteed = is_ours or reader.command == Command.ASK4MULTICASTGUARANTEED
    if session.is_reliable:
        inner = wire.body(Command.MULTICASTDELIVERY, to, sender, _RELAY_HEAD) + inner
    for other in () if session.has_server else session.peers.values():
        if other is peer or other.is_broken:
            continue
        if guaranteed or session.is_reliable:
            other.tell(inner, guaranteed)
        else:
            other.datagrams.write(inner)


def _take_relayed(session: Session, peer: Peer, reader: Reader) -> None:
    _unwrap(session, peer, reader)


def _give_id(session: Session, peer: Peer, reader: Reader) -> None:
    assert session.hosting
    session.hosting.give_id(peer, reader)


def _show_table(session: Session, peer: Peer, reader: Reader) -> None:
    assert session.hosting
    session.hosting.show_table(peer)


def _take_acknowledgement(session: Session, peer: Peer, reader: Reader) -> None:
    assert session.hosting
    session.hosting.take_acknowledgement(peer, reader)


_RELAYED: dict[int, Handler] = {
    Command.CREATEPLAYER: _create,
    Command.CREATEPLAYERVERIFY: _create,
    Command.CREATEGROUP: _create,
    Command.DELETEPLAYER: _take_arrangement,
    Command.DELETEGROUP: _take_arrangement,
    Command.ADDPLAYERTOGROUP: _take_arrangement,
    Command.DELETEPLAYERFROMGROUP: _take_arrangement,
    Command.ADDSHORTCUTTOGROUP: _take_arrangement,
    Command.DELETEGROUPFROMGROUP: _take_arrangement,
    Command.PLAYERDATACHANGED: _change,
    Command.PLAYERNAMECHANGED: _change,
    Command.GROUPDATACHANGED: _change,
    Command.GROUPNAMECHANGED: _change,
    Command.CHAT: lambda session, peer, reader: session.traffic.take_chat(peer, reader),
    Command.PLAYERWRAPPER: lambda session, peer, reader: session.carrier.take(peer, reader.rest()),
}
_FROM_ANY: dict[int, Handler] = {
    **_RELAYED,
    Command.PING: answer_ping,
    Command.PINGREPLY: lambda session, peer, reader: None,  # that it came is all that matters
    Command.IAMNAMESERVER: _take_claim,
}
_FROM_HOST: dict[int, Handler] = {
    Command.REQUESTPLAYERREPLY: lambda session, _, got: session.take_id(
        *messages.read_id_reply(got)
    ),
    Command.SUPERENUMPLAYERSREPLY: lambda session, _, got: session.splits.take_table(got),
    Command.ADDFORWARD: _meet,
    Command.SESSIONDESCCHANGED: _redescribe,
    Command.YOUAREDEAD: lambda session, peer, reader: session.end(),
    Command.MULTICASTDELIVERY: _take_relayed,
}
_FOR_HOST: dict[int, Handler] = {
    Command.ENUMPLAYER: _show_table,
    Command.REQUESTPLAYERID: _give_id,
    Command.REQUESTGROUPID: _give_id,
    Command.ADDFORWARDACK: _take_acknowledgement,
    Command.ASK4MULTICAST: _relay,
    Command.ASK4MULTICASTGUARANTEED: _relay,
}
