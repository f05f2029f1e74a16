"""The game's own messages, and its chat."""

from __future__ import annotations

from _struct import Struct

from freedirect.api.dplay.errors import DPERR
from freedirect.api.dplay.flags import DPID, DPSEND, DPSESSION, DPSYS
from freedirect.session import limits, reliable, wire
from freedirect.session.queues import Notice, Sending
from freedirect.session.wire import SIGNATURE, Address, Command, Malformed, Reader, Refused

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from freedirect.session.peers import Peer
    from freedirect.session.records import Entry
    from freedirect.session.session import Session

    Route = tuple[list[Entry], list[tuple[Peer, bytes]]]  # local players; machines, with a head

_IDS = Struct("<II")
_WRAPPER = wire.body(Command.PLAYERWRAPPER)
_AFTER_CHAT_HEAD = 24


class Traffic:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._roster, self._inbox, self._post = session.roster, session.inbox, session.post
        self._has_ids = not session.flags & DPSESSION.NOMESSAGEID
        self._send_datagram = session.post.transport.send_datagram
        # Worked out once for each pair of ids, until the roster changes.
        self._routes: dict[tuple[int, int], Route] = {}
        self._has_deadlines = False
        self._early_chat: list[tuple[int, int, str]] = []  # from, to, text
        self._roster.when_changed = self._routes.clear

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

    def _route(self, sender: int, to: int) -> Route:
        is_reliable, index_of = self._session.is_reliable, self._roster.index_of

        def head(named: int) -> bytes:
            if is_reliable:
                return reliable.indexes(index_of(sender), index_of(named))
            return _IDS.pack(sender, named) if self._has_ids else b""

        # The others may not have heard yet who is in a group, but each knows its own players.
        singly = is_reliable or to in self._roster.groups
        local, remote = self._destinations(sender, to, singly)
        heads = {(peer, head(named)): None for peer, named in remote}
        route = self._routes[sender, to] = local, [*heads]
        return route

    def send(
        self, sender: int, to: int, data: bytes, guaranteed: int, sending: Sending | None = None
    ) -> None:
        """It goes to all of its addressees, or to none."""
        route = None if self._session.is_over else self._routes.get((sender, to))
        local, remote = route or self._route(sender, to)
        if len(data) > (limits.GUARANTEED if guaranteed else limits.UNGUARANTEED):
            raise DPERR.SENDTOOBIG
        if local and self._inbox.is_full:
            raise DPERR.BUSY
        if guaranteed:
            for peer, _ in remote:
                if (peer.link or peer.pipe).size > limits.BACKLOG:
                    raise DPERR.BUSY
            sending = sending or Sending(sender, to, len(data))
            self._has_deadlines |= sending.deadline < Sending.deadline
        for peer, head in remote:
            if peer.is_broken:
                continue
            if guaranteed and sending:
                sending.parts += 1
                self._send_guaranteed(peer, head, data, sending)
            elif peer.link:
                peer.link.send_unreliably(head, _WRAPPER + data if data[:4] == SIGNATURE else data)
            else:
                datagram = head + data
                if datagram[:4] == SIGNATURE or datagram[20:24] == SIGNATURE:
                    self._post.datagram(peer.datagram, _WRAPPER + datagram)
                else:
                    self._send_datagram(peer.datagram, datagram)
        if local:
            self._inbox.add(sender, local, data)
        if sending:
            sending.part_done()

    def _send_guaranteed(self, peer: Peer, head: bytes, data: bytes, sending: Sending) -> None:
        content = data if peer.link else head + data
        if content[:4] == SIGNATURE:
            content = _WRAPPER + content
        if peer.link:
            peer.link.send(head, content, sending)
        else:
            peer.pipe.send(wire.framed(self._post.own_address, content), sending)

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

    def take(self, peer: Peer, content: bytes) -> None:
        if not self._has_ids:
            if not content:
                raise Malformed
            self._inbox.add_unaddressed(self._roster.local, content)
        elif len(content) > _IDS.size:
            sender, to = _IDS.unpack_from(content)
            self.deliver(peer, sender, to, content[8:])
        else:
            raise Malformed

    def deliver(self, peer: Peer, sender: int, to: int, data: bytes) -> None:
        players = self._roster.players
        source, target = players.get(sender), players.get(to)
        if not source or source.owner != peer.id:
            self._check_speaker(peer, sender)
        if not data:
            raise Malformed
        addressees = [target] if target and target.is_local else self._local_addressees(to)
        self._inbox.add(sender, addressees, data)

    def speaker_of(self, datagram: bytes, source: Address) -> Peer:
        """For one from a port that we do not know: some send from another than they listen on."""
        session = self._session
        candidates = [peer for peer in session.peers.values() if peer.datagram[0] == source[0]]
        if not candidates:
            raise Refused
        if session.is_reliable:
            entry = self._roster.by_index.get(reliable.read_indexes(datagram)[0])
        else:
            entry = self._roster.players.get(int.from_bytes(datagram[:4], "little"))
        return next(
            (peer for peer in candidates if entry and entry.owner == peer.id), candidates[0]
        )

    def unsent(self) -> list[Sending]:
        backlogs = [peer.backlog for peer in self._session.peers.values()]
        return [*{one: None for log in backlogs for one in (*log.begun(), *log.waiting())}]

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
