"""This module checks and carries out the commands from peers, the session's other machines."""

from __future__ import annotations

from freedirect.api.dplay.flags import DPID, DPPLAYER, DPSESSION
from freedirect.dplay.session import limits
from freedirect.dplay.session.session import CHANGEABLE_FLAGS
from freedirect.dplay.session.wire import codec, commands
from freedirect.dplay.session.wire.codec import (
    SIGNATURE,
    Command,
    MalformedPacket,
    Reader,
    RejectedPacket,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from freedirect.dplay.session.membership.peers import Peer
    from freedirect.dplay.session.session import Session
    from freedirect.dplay.session.wire.records import RosterEntry

    Handler = Callable[[Session, Peer, Reader], None]

_GROUP_COMMANDS = (Command.GROUPDATACHANGED, Command.GROUPNAMECHANGED)
_RELAY_HEADER_SIZE = 20


def handle(session: Session, peer: Peer, reader: Reader) -> None:
    command = reader.command
    if command in _FROM_ANY_PEER:
        _FROM_ANY_PEER[command](session, peer, reader)
    elif command in _FROM_HOST and peer is session.host:
        _FROM_HOST[command](session, peer, reader)
    elif command in _FOR_HOST and session.hosting:
        _FOR_HOST[command](session, peer, reader)
    # Defer a command that only makes sense after a host migration. The sender may have learnt
    # before us that the host has gone, or may expect a different next host.
    elif (command in _FROM_HOST and peer.claims_host_role) or (
        command in _FOR_HOST and session.flags & DPSESSION.MIGRATEHOST
    ):
        session.deferred.add(peer.tcp_address, reader.body)
    else:
        raise RejectedPacket


def _check_owner(session: Session, peer: Peer, entry: RosterEntry) -> None:
    if not session.may_send_for(peer, entry.owner):
        raise RejectedPacket


def _handle_create(session: Session, peer: Peer, reader: Reader) -> None:
    entry, _ = commands.read_entry(reader)
    _check_owner(session, peer, entry)
    is_server = entry.id == DPID.SERVERPLAYER or entry.flags & DPPLAYER.SERVERPLAYER
    if entry.is_machine or (is_server and peer is not session.host and not peer.claims_host_role):
        raise RejectedPacket
    if session.roster.has(entry.id):
        return  # the entry was already in the list that we got on joining
    if entry.is_group and entry.parent:
        session.roster.group(entry.parent)  # raises if the parent is unknown
    if session.hosting:
        session.hosting.claim_id(peer.tcp_address, entry)
    session.roster.add(entry)
    # Retry the changes that waited for this id. Each is (sender, command, player, group).
    ready = [change for change in session.early_changes if entry.id in change[2:]]
    session.early_changes = [
        change for change in session.early_changes if entry.id not in change[2:]
    ]
    for change in ready:
        if change[0].id in session.peers:
            _apply_or_defer(session, *change)


def _handle_removal_or_membership(session: Session, peer: Peer, reader: Reader) -> None:
    _apply_or_defer(session, peer, reader.command, *commands.read_ids(reader))


def _apply_or_defer(session: Session, peer: Peer, command: int, player: int, group: int) -> None:
    """Apply a deletion or a membership change, or defer it until its ids are known.

    A command about a third machine's player or group may arrive before the command that creates it.
    """
    deleted_ids = {Command.DELETEPLAYER: [player], Command.DELETEGROUP: [group]}.get(command)
    if all(map(session.roster.has, deleted_ids or [player, group])):
        (_delete if deleted_ids else _change_membership)(session, peer, command, player, group)
    else:
        session.early_changes.append((peer, command, player, group))
        del session.early_changes[: -limits.MAX_EARLY_CHANGES]


def _delete(session: Session, peer: Peer, command: int, player: int, group: int) -> None:
    roster = session.roster
    if command == Command.DELETEGROUP:
        entry = roster.group(group)
    else:
        entry = roster.machines.get(player) or roster.player(player)
    if not (entry.owner == peer.id or entry.is_group or peer is session.host):
        if not peer.claims_host_role:
            raise RejectedPacket
        session.deferred.add(peer.tcp_address, commands.encode_delete(entry))
    elif entry is session.local_machine:
        session.end()
    elif entry.is_machine:
        session.remove_peer(session.peers[entry.id])
    else:
        roster.remove(entry)


def _change_membership(session: Session, peer: Peer, command: int, member: int, group: int) -> None:
    roster = session.roster
    is_player = command in (Command.ADDPLAYERTOGROUP, Command.DELETEPLAYERFROMGROUP)
    entry = roster.player(member) if is_player else roster.group(member)
    if member == group:
        raise MalformedPacket
    if command in (Command.ADDPLAYERTOGROUP, Command.ADDSHORTCUTTOGROUP):
        roster.add_member(roster.group(group), entry, is_local=False)
        session.router.retry_chat()
    else:
        roster.remove_member(roster.group(group), entry)


def _handle_name_or_data(session: Session, peer: Peer, reader: Reader) -> None:
    _, dpid, first, second = reader.read_dwords(4)  # data size and offset, or two name offsets
    roster = session.roster
    entry = roster.group(dpid) if reader.command in _GROUP_COMMANDS else roster.player(dpid)
    # The host inherits a departed machine's groups, and may learn of the departure before us.
    if not entry.is_group or peer is not session.host:
        if entry.is_group and peer.claims_host_role and entry.owner != peer.id:
            session.deferred.add(peer.tcp_address, reader.body)
            return
        _check_owner(session, peer, entry)
    if reader.command in (Command.PLAYERDATACHANGED, Command.GROUPDATACHANGED):
        roster.set_data(entry, reader.at(second).read_bytes(first) if first else b"")
    else:
        roster.set_name(entry, reader.read_text_at(first), reader.read_text_at(second))


def reply_to_ping(session: Session, peer: Peer, reader: Reader, guaranteed: bool = False) -> None:
    _, tick_count = reader.read_dwords(2)
    peer.send_command(
        codec.encode_command(Command.PINGREPLY, session.local_machine.id, tick_count), guaranteed
    )


def _handle_host_claim(session: Session, peer: Peer, reader: Reader) -> None:
    """Note a peer's claim to be the host. It takes effect only once we have lost the host too."""
    _, claimant, _, _ = reader.read_dwords(4)
    if claimant != peer.id:
        raise RejectedPacket
    if session.hosting:
        peer.send_command(codec.encode_command(Command.YOUAREDEAD))
    elif session.is_next_host(peer.id):
        peer.claims_host_role = True
    elif peer is not session.host:
        raise RejectedPacket


def _handle_add_forward(session: Session, peer: Peer, reader: Reader) -> None:
    """Connect to a joining machine that the host introduces."""
    machine, _ = commands.read_entry(reader)
    if not machine.is_machine:
        raise MalformedPacket
    machine.owner, machine.is_host = machine.id, False
    if not session.roster.has(machine.id):
        session.connect(machine, peer.tcp_address[0]).grace_seconds = (
            limits.REPLY_TIMEOUT + limits.PING_AFTER_IDLE
        )
    peer.send_command(codec.encode_command(Command.ADDFORWARDACK, machine.id))


def _handle_description(session: Session, peer: Peer, reader: Reader) -> None:
    _, name_offset, password_offset = reader.read_dwords(3)
    session.roster.set_description(
        commands.read_description(reader, name_offset, password_offset), CHANGEABLE_FLAGS
    )


def _deliver_multicast(session: Session, peer: Peer, reader: Reader) -> tuple[int, int, bytes]:
    """Deliver locally a message relayed through the host, and return its ids and content."""
    dest, sender, offset = reader.read_dwords(3)
    inner = reader.at(offset).read_rest()
    if not session.flags & DPSESSION.MULTICASTSERVER:
        raise RejectedPacket
    if inner[:4] == SIGNATURE:
        wrapped = Reader(inner)
        if wrapped.command not in _RELAYABLE:
            raise RejectedPacket
        _FROM_ANY_PEER[wrapped.command](session, peer, wrapped)
    elif session.uses_reliable_links:
        session.forwarder.receive_addressed(peer, sender, dest, inner)
    else:
        session.forwarder.receive_bytes(peer, inner)
    return dest, sender, inner


def _relay_multicast(session: Session, peer: Peer, reader: Reader) -> None:
    """Relay a multicast to the other peers.

    With DPSESSION_MULTICASTSERVER, Windows asks the host to do this. We always send directly.
    """
    dest, sender, inner = _deliver_multicast(session, peer, reader)
    is_command = inner[:4] == SIGNATURE
    guaranteed = is_command or reader.command == Command.ASK4MULTICASTGUARANTEED
    if session.uses_reliable_links:
        inner = (
            codec.encode_command(Command.MULTICASTDELIVERY, dest, sender, _RELAY_HEADER_SIZE)
            + inner
        )
    for other in () if session.is_client_server else session.peers.values():
        if other is peer or other.is_broken:
            continue
        if guaranteed or session.uses_reliable_links:
            other.send_command(inner, guaranteed)
        else:
            other.udp_writer.write(inner)


def _handle_multicast_delivery(session: Session, peer: Peer, reader: Reader) -> None:
    _deliver_multicast(session, peer, reader)


def _handle_id_request(session: Session, peer: Peer, reader: Reader) -> None:
    assert session.hosting
    session.hosting.handle_id_request(peer, reader)


def _handle_roster_request(session: Session, peer: Peer, reader: Reader) -> None:
    assert session.hosting
    session.hosting.send_roster(peer)


def _handle_add_forward_ack(session: Session, peer: Peer, reader: Reader) -> None:
    assert session.hosting
    session.hosting.handle_add_forward_ack(peer, reader)


_RELAYABLE: dict[int, Handler] = {
    Command.CREATEPLAYER: _handle_create,
    Command.CREATEPLAYERVERIFY: _handle_create,
    Command.CREATEGROUP: _handle_create,
    Command.DELETEPLAYER: _handle_removal_or_membership,
    Command.DELETEGROUP: _handle_removal_or_membership,
    Command.ADDPLAYERTOGROUP: _handle_removal_or_membership,
    Command.DELETEPLAYERFROMGROUP: _handle_removal_or_membership,
    Command.ADDSHORTCUTTOGROUP: _handle_removal_or_membership,
    Command.DELETEGROUPFROMGROUP: _handle_removal_or_membership,
    Command.PLAYERDATACHANGED: _handle_name_or_data,
    Command.PLAYERNAMECHANGED: _handle_name_or_data,
    Command.GROUPDATACHANGED: _handle_name_or_data,
    Command.GROUPNAMECHANGED: _handle_name_or_data,
    Command.CHAT: lambda session, peer, reader: session.router.handle_chat(peer, reader),
    Command.PLAYERWRAPPER: lambda session, peer, reader: session.forwarder.receive_bytes(
        peer, reader.read_rest()
    ),
}
_FROM_ANY_PEER: dict[int, Handler] = {
    **_RELAYABLE,
    Command.PING: reply_to_ping,
    Command.PINGREPLY: lambda session, peer, reader: None,  # its arrival resets the idle timer
    Command.IAMNAMESERVER: _handle_host_claim,
}
_FROM_HOST: dict[int, Handler] = {
    Command.REQUESTPLAYERREPLY: lambda session, _, reader: session.handle_id_reply(
        *commands.read_id_reply(reader)
    ),
    Command.SUPERENUMPLAYERSREPLY: lambda session, _, reader: session.partitions.handle_roster(
        reader
    ),
    Command.ADDFORWARD: _handle_add_forward,
    Command.SESSIONDESCCHANGED: _handle_description,
    Command.YOUAREDEAD: lambda session, peer, reader: session.end(),
    Command.MULTICASTDELIVERY: _handle_multicast_delivery,
}
_FOR_HOST: dict[int, Handler] = {
    Command.ENUMPLAYER: _handle_roster_request,
    Command.REQUESTPLAYERID: _handle_id_request,
    Command.REQUESTGROUPID: _handle_id_request,
    Command.ADDFORWARDACK: _handle_add_forward_ack,
    Command.ASK4MULTICAST: _relay_multicast,
    Command.ASK4MULTICASTGUARANTEED: _relay_multicast,
}
