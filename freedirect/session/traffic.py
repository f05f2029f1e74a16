"""Who may speak for whom, and who hears: the routes of the game's messages, and its chat.

The carrier asks for each route once, and again when the roster has changed.
"""

from __future__ import annotations

from freedirect.api.dplay.errors import DPERR
from freedirect.api.dplay.flags import DPID, DPSEND, DPSYS
from freedirect.session import frames, limits, wire
from freedirect.session.carrier import Bell, Leg, Letterbox
from freedirect.session.queues import Notice, Sending
from freedirect.session.wire import Address, Command, Reader, Refused

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from freedirect.session.carrier import Stop
    from freedirect.session.peers import Peer
    from freedirect.session.records import Entry
    from freedirect.session.session import Session

    Route = tuple[Stop, ...]

_AFTER_CHAT_HEAD = 24


class Traffic:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._roster, self._inbox = session.roster, session.inbox
        self._has_deadlines = False
        self._early_chat: list[tuple[int, int, str]] = []  # from, to, text

    def _addressees(self, to: int) -> list[Entry]:
        """The newest first."""
        players = self._roster.players
        if to in players:
            return [players[to]]
        if to == DPID.ALLPLAYERS:
            return [*reversed(players.values())]
        if to in self._roster.groups:
            return [players[number] for number in reversed(self._roster.groups[to].members)]
        raise DPERR.INVALIDPARAMS

    def _destinations(
        self, sender: int, to: int, singly: bool
    ) -> tuple[list[Entry], dict[tuple[Peer, int], None]]:
        """The local players, and each machine with the id that it is told the message is for."""
        if not self._roster.player(sender).is_local:
            raise DPERR.ACCESSDENIED
        if self._session.is_over:
            raise DPERR.CONNECTIONLOST
        singly = singly or (self._session.has_server and to != DPID.ALLPLAYERS)
        addressees, peers = self._addressees(to), self._session.peers
        remote = [player for player in addressees if not player.is_local]
        return (
            [player for player in addressees if player.is_local and player.id != sender],
            {(peers[player.owner], player.id if singly else to): None for player in remote},
        )

    def route_out(self, sender: int, to: int, _: int) -> Route:
        is_reliable, index_of = self._session.is_reliable, self._roster.index_of

        def head(peer: Peer, named: int) -> bytes:
            if is_reliable:
                return frames.indexes(index_of(sender), index_of(named))
            return wire.words(sender, named) if peer.has_ids else b""

        # The others may not have heard yet who is in a group, but each knows its own players.
        singly = is_reliable or to in self._roster.groups
        local, remote = self._destinations(sender, to, singly)
        heads = {(peer, head(peer, named)): None for peer, named in remote}
        envelope = wire.framed(self._session.post.own_address, b"")
        return *(Leg(*one, envelope) for one in heads), *self._local_route(sender, local)

    def _local_route(self, sender: int, players: list[Entry]) -> Route:
        return *(Letterbox(self._inbox, sender, one.id) for one in players), *self._bells(players)

    def _bells(self, players: list[Entry]) -> Route:
        return tuple(Bell(self._inbox, player.event) for player in players if player.event)

    def route_in(self, machine: int, sender: int, to: int) -> Route:
        peer = self._speaker(machine)
        if peer.has_ids or peer.link:
            self._check_speaker(peer, sender)
            return self._local_route(sender, self._local_addressees(to))
        # One that came without ids is for the machine, once.
        local = self._roster.local
        box = Letterbox(self._inbox, DPID.UNKNOWN, DPID.UNKNOWN)
        return (box, *self._bells(local)) if local else ()

    def route_in_by_indexes(self, machine: int, sender: int, to: int) -> Route:
        source, target = self._roster.by_index.get(sender), self._roster.by_index.get(to)
        if not source or not target:
            raise Refused
        return self.route_in(machine, source.id, target.id)

    def _speaker(self, machine: int) -> Peer:
        if self._session.is_over or machine not in self._session.peers:
            raise Refused
        return self._session.peers[machine]

    def peer_by_stream(self, ip: int, port: int, _: int) -> Peer:
        return _at(self._session.by_stream, ip, port)

    def peer_by_datagram(self, ip: int, port: int, _: int) -> Peer:
        return _at(self._session.by_datagram, ip, port)

    def chat(self, sender: int, to: int, text: str, guaranteed: int) -> None:
        local, remote = self._destinations(sender, to, singly=False)
        for peer, named in remote:
            head = wire.body(Command.CHAT, sender, named, guaranteed, _AFTER_CHAT_HEAD)
            peer.tell(head + wire.text(text), bool(guaranteed))
        self._notify_chat(local, sender, to, text)

    def _notify_chat(self, players: list[Entry], sender: int, to: int, text: str) -> None:
        to_player, to_group = (0, to) if to in self._roster.groups else (to, 0)
        self._inbox.notify(players, Notice(DPSYS.CHAT, 0, sender, to_player, to_group, about=text))

    def _local_addressees(self, to: int) -> list[Entry]:
        if to == DPID.ALLPLAYERS or to == self._session.own.id:
            return self._roster.local
        return [player for player in self._addressees(to) if player.is_local]

    def _check_speaker(self, peer: Peer, sender: int) -> None:
        if not self._session.may_speak_for(peer, self._roster.player(sender).owner):
            raise Refused

    def take_chat(self, peer: Peer, reader: Reader) -> None:
        sender, to, _, place = reader.words(4)
        self._check_speaker(peer, sender)
        self._offer_chat(sender, to, reader.text_at(place) or "")

    def _offer_chat(self, sender: int, to: int, text: str) -> None:
        """A line names its group, and may overtake the news that one of ours is in it."""
        is_known = to == DPID.ALLPLAYERS or self._roster.has(to)
        players = self._local_addressees(to) if is_known else []
        if players or (is_known and to not in self._roster.groups):
            self._notify_chat(players, sender, to, text)
        else:
            self._early_chat.append((sender, to, text))
            del self._early_chat[: -limits.EARLY_CHANGES]

    def retry_chat(self) -> None:
        lines, self._early_chat = self._early_chat, []
        for sender, to, text in lines:
            if sender in self._roster.players:
                self._offer_chat(sender, to, text)

    def speaker_of(self, datagram: bytes, source: Address) -> Peer | None:
        """For one from a port that we do not know: some send from another than they listen on."""
        session = self._session
        candidates = [peer for peer in session.peers.values() if peer.datagram[0] == source[0]]
        if not candidates:
            return None
        if session.is_reliable:
            entry = self._roster.by_index.get(frames.sender_of(datagram))
        else:
            entry = self._roster.players.get(int.from_bytes(datagram[:4], "little"))
        return next(
            (peer for peer in candidates if entry and entry.owner == peer.id), candidates[0]
        )

    def unsent(self) -> list[Sending]:
        backlogs = [peer.backlog for peer in self._session.peers.values()]
        parts = [one for log in backlogs for one in (*log.begun(), *log.waiting())]
        return [*{one.serial: one for one in parts}.values()]

    def follow(self, sending: Sending) -> None:
        """Each of its parts has gone, or is waiting."""
        self._has_deadlines |= sending.deadline < Sending.deadline
        sending.part_done()

    def cancel(self, chosen: Callable[[Sending], bool]) -> bool:
        """Returns whether all were in time."""
        for peer in self._session.peers.values():
            peer.backlog.withdraw(chosen, DPERR.CANCELLED.code)
        return not any(map(chosen, self.unsent()))

    def expire(self) -> None:
        if self._has_deadlines:
            now = self._session.clock()
            for peer in self._session.peers.values():
                peer.backlog.withdraw(lambda one: one.deadline < now, DPERR.TIMEOUT.code)
            self._has_deadlines = any(one.deadline < Sending.deadline for one in self.unsent())

    def report_when_done(self, sending: Sending, flags: int, timeout: int, context: int) -> None:
        clock = self._session.clock
        start = clock()

        def report(sent: Sending) -> None:
            given = sent.sender, sent.to, flags, sent.priority, timeout, context, sent.number
            notice = Notice(DPSYS.SENDCOMPLETE, *given, sent.result, int((clock() - start) * 1000))
            self._inbox.notify([one for one in self._roster.local if one.id == sent.sender], notice)

        if not flags & DPSEND.NOSENDCOMPLETEMSG:
            sending.when_done = report


def _at(peers: dict[Address, Peer], ip: int, port: int) -> Peer:
    if not (peer := peers.get((wire.dotted(ip), port))):
        raise Refused
    return peer
