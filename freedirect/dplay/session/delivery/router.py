"""The router builds the routes of game messages, sends chat, and tracks pending sends.

A route is the list of steps that deliver a message from one player id to another. The router thus
decides who may send for a player and who receives. The compiled `Forwarder` caches each route until
the roster (the session's machines, players and groups) changes.
"""

from __future__ import annotations

from freedirect.api.dplay.errors import DPERR
from freedirect.api.dplay.flags import DPID, DPSEND, DPSYS
from freedirect.dplay.session import limits
from freedirect.dplay.session.delivery.forwarder import InboxStep, SendStep, SetEventStep
from freedirect.dplay.session.delivery.queues import NO_DEADLINE, PendingSend, SystemMessage
from freedirect.dplay.session.wire import codec, frames
from freedirect.dplay.session.wire.codec import Address, Command, Reader, RejectedPacket

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from freedirect.dplay.session.delivery.forwarder import RouteStep
    from freedirect.dplay.session.membership.peers import Peer
    from freedirect.dplay.session.session import Session
    from freedirect.dplay.session.wire.records import RosterEntry

    Route = tuple[RouteStep, ...]

_CHAT_HEADER_SIZE = 24


class Router:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._roster, self._inbox = session.roster, session.inbox
        self._has_deadlines = False
        self._early_chat: list[tuple[int, int, str]] = []  # (sender, dest, text)

    def _recipients(self, dest: int) -> list[RosterEntry]:
        """Return the players that the id `dest` stands for, newest first."""
        players = self._roster.players
        if dest in players:
            return [players[dest]]
        if dest == DPID.ALLPLAYERS:
            return [*reversed(players.values())]
        if dest in self._roster.groups:
            return [players[dpid] for dpid in reversed(self._roster.groups[dest].members)]
        raise DPERR.INVALIDPARAMS

    def _destinations(
        self, sender: int, dest: int, per_player: bool
    ) -> tuple[list[RosterEntry], dict[tuple[Peer, int], None]]:
        """Return the local recipients, and each peer with the recipient id to send to it."""
        if not self._roster.player(sender).is_local:
            raise DPERR.ACCESSDENIED
        if self._session.has_ended:
            raise DPERR.CONNECTIONLOST
        per_player = per_player or (self._session.is_client_server and dest != DPID.ALLPLAYERS)
        recipients, peers = self._recipients(dest), self._session.peers
        remote = [player for player in recipients if not player.is_local]
        return (
            [player for player in recipients if player.is_local and player.id != sender],
            {(peers[player.owner], player.id if per_player else dest): None for player in remote},
        )

    def build_outgoing_route(self, sender: int, dest: int, _: int) -> Route:
        uses_reliable_links, index_of = self._session.uses_reliable_links, self._roster.index_of

        def header(peer: Peer, wire_dest: int) -> bytes:
            if uses_reliable_links:
                return frames.pack_indexes(index_of(sender), index_of(wire_dest))
            return codec.pack_dwords(sender, wire_dest) if peer.has_player_ids else b""

        # Address a group's members individually: a peer may not know the membership yet.
        per_player = uses_reliable_links or dest in self._roster.groups
        local, remote = self._destinations(sender, dest, per_player)
        headers = {(peer, header(peer, wire_dest)): None for peer, wire_dest in remote}
        envelope = codec.add_envelope(self._session.connections.local_sockaddr, b"")
        return *(SendStep(*target, envelope) for target in headers), *self._local_route(
            sender, local
        )

    def _local_route(self, sender: int, players: list[RosterEntry]) -> Route:
        return *(
            InboxStep(self._inbox, sender, player.id) for player in players
        ), *self._event_steps(players)

    def _event_steps(self, players: list[RosterEntry]) -> Route:
        return tuple(SetEventStep(self._inbox, player.event) for player in players if player.event)

    def build_incoming_route(self, machine: int, sender: int, dest: int) -> Route:
        peer = self._get_peer(machine)
        if peer.has_player_ids or peer.link:
            self._check_sender(peer, sender)
            return self._local_route(sender, self._local_recipients(dest))
        # A message without ids is queued once for the whole machine.
        local = self._roster.local_players
        step = InboxStep(self._inbox, DPID.UNKNOWN, DPID.UNKNOWN)
        return (step, *self._event_steps(local)) if local else ()

    def build_incoming_route_by_index(self, machine: int, sender: int, dest: int) -> Route:
        """Build a route from player indexes, the short ids that a `ReliableLink` carries."""
        source, target = self._roster.by_index.get(sender), self._roster.by_index.get(dest)
        if not source or not target:
            raise RejectedPacket
        return self.build_incoming_route(machine, source.id, target.id)

    def _get_peer(self, machine: int) -> Peer:
        if self._session.has_ended or machine not in self._session.peers:
            raise RejectedPacket
        return self._session.peers[machine]

    def peer_by_tcp_address(self, ip: int, port: int, _: int) -> Peer:
        return _peer_at(self._session.by_tcp_address, ip, port)

    def peer_by_udp_address(self, ip: int, port: int, _: int) -> Peer:
        return _peer_at(self._session.by_udp_address, ip, port)

    def send_chat(self, sender: int, dest: int, text: str, guaranteed: int) -> None:
        local, remote = self._destinations(sender, dest, per_player=False)
        for peer, wire_dest in remote:
            header = codec.encode_command(
                Command.CHAT, sender, wire_dest, guaranteed, _CHAT_HEADER_SIZE
            )
            peer.send_command(header + codec.encode_text(text), bool(guaranteed))
        self._notify_chat(local, sender, dest, text)

    def _notify_chat(self, players: list[RosterEntry], sender: int, dest: int, text: str) -> None:
        to_player, to_group = (0, dest) if dest in self._roster.groups else (dest, 0)
        self._inbox.notify(
            players, SystemMessage(DPSYS.CHAT, 0, sender, to_player, to_group, subject=text)
        )

    def _local_recipients(self, dest: int) -> list[RosterEntry]:
        if dest == DPID.ALLPLAYERS or dest == self._session.local_machine.id:
            return self._roster.local_players
        return [player for player in self._recipients(dest) if player.is_local]

    def _check_sender(self, peer: Peer, sender: int) -> None:
        if not self._session.may_send_for(peer, self._roster.player(sender).owner):
            raise RejectedPacket

    def handle_chat(self, peer: Peer, reader: Reader) -> None:
        sender, dest, _, offset = reader.read_dwords(4)
        self._check_sender(peer, sender)
        self._deliver_or_defer_chat(sender, dest, reader.read_text_at(offset) or "")

    def _deliver_or_defer_chat(self, sender: int, dest: int, text: str) -> None:
        """Deliver a chat line, or defer it if its group has no local member yet.

        The line may arrive before the command that adds a local player to the group.
        """
        is_known = dest == DPID.ALLPLAYERS or self._roster.has(dest)
        players = self._local_recipients(dest) if is_known else []
        if players or (is_known and dest not in self._roster.groups):
            self._notify_chat(players, sender, dest, text)
        else:
            self._early_chat.append((sender, dest, text))
            del self._early_chat[: -limits.MAX_EARLY_CHANGES]

    def retry_chat(self) -> None:
        lines, self._early_chat = self._early_chat, []
        for sender, dest, text in lines:
            if sender in self._roster.players:
                self._deliver_or_defer_chat(sender, dest, text)

    def find_datagram_sender(self, datagram: bytes, source: Address) -> Peer | None:
        """Return the peer that sent a datagram from an unknown port, or None.

        Some peers send from a different port than they listen on.
        """
        session = self._session
        candidates = [peer for peer in session.peers.values() if peer.udp_address[0] == source[0]]
        if not candidates:
            return None
        if session.uses_reliable_links:
            entry = self._roster.by_index.get(frames.read_sender_index(datagram))
        else:
            entry = self._roster.players.get(int.from_bytes(datagram[:4], "little"))
        return next(
            (peer for peer in candidates if entry and entry.owner == peer.id), candidates[0]
        )

    def unsent(self) -> list[PendingSend]:
        send_queues = [peer.send_queue for peer in self._session.peers.values()]
        parts = [
            pending
            for queue in send_queues
            for pending in (*queue.in_flight(), *queue.queued_sends())
        ]
        return [*{pending.send_number: pending for pending in parts}.values()]

    def track(self, pending: PendingSend) -> None:
        """Start tracking a send. Call this once it is sent or queued for every machine."""
        self._has_deadlines |= pending.deadline < NO_DEADLINE
        pending.part_done()  # the extra part that kept it from completing too early

    def cancel(self, predicate: Callable[[PendingSend], bool]) -> bool:
        """Cancel the matching sends, and return whether none of them had started."""
        for peer in self._session.peers.values():
            peer.send_queue.cancel_matching(predicate, DPERR.CANCELLED.code)
        return not any(map(predicate, self.unsent()))

    def cancel_expired(self) -> None:
        if self._has_deadlines:
            now = self._session.clock()
            for peer in self._session.peers.values():
                peer.send_queue.cancel_matching(
                    lambda pending: pending.deadline < now, DPERR.TIMEOUT.code
                )
            self._has_deadlines = any(pending.deadline < NO_DEADLINE for pending in self.unsent())

    def watch(self, pending: PendingSend, flags: int, timeout: int, context: int) -> None:
        """Apply the time-out of a SendEx, and report its end if the game wants that."""
        if timeout:
            pending.deadline = self._session.clock() + timeout / 1000
        if flags & DPSEND.ASYNC:
            self.notify_when_done(pending, flags, timeout, context)

    def notify_when_done(
        self, pending: PendingSend, flags: int, timeout: int, context: int
    ) -> None:
        clock = self._session.clock
        start = clock()

        def post_send_complete(sent: PendingSend) -> None:
            arguments = (
                sent.sender,
                sent.dest,
                flags,
                sent.priority,
                timeout,
                context,
                sent.message_id,
            )
            system_message = SystemMessage(
                DPSYS.SENDCOMPLETE, *arguments, sent.result, int((clock() - start) * 1000)
            )
            if player := self._roster.players.get(sent.sender):
                self._inbox.notify([player], system_message)

        if not flags & DPSEND.NOSENDCOMPLETEMSG:
            pending.on_done = post_send_complete


def _peer_at(peers: dict[Address, Peer], ip: int, port: int) -> Peer:
    if not (peer := peers.get((codec.ip_to_string(ip), port))):
        raise RejectedPacket
    return peer
