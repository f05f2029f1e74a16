"""The machines of an open session: who is in it, who hosts, and what follows when one goes."""

from __future__ import annotations

from freedirect.api.dplay.errors import DPERR
from freedirect.api.dplay.flags import DPSESSION, DPSYS
from freedirect.api.model import ComError
from freedirect.session import frames, limits, messages, reliable, wire
from freedirect.session.hosting import Hosting
from freedirect.session.peers import Peer
from freedirect.session.queues import Held, Notice, Request
from freedirect.session.records import Entry, Flag
from freedirect.session.roster import Roster
from freedirect.session.splits import Splits
from freedirect.session.traffic import Traffic
from freedirect.session.wire import Address, Command, Refused

TYPE_CHECKING = False
if TYPE_CHECKING:
    from freedirect.session.carrier import Carrier
    from freedirect.session.outside import Surroundings
    from freedirect.session.post import Post
    from freedirect.session.records import Description

CHANGEABLE_FLAGS = (
    DPSESSION.NEWPLAYERSDISABLED
    | DPSESSION.JOINDISABLED
    | DPSESSION.NODATAMESSAGES
    | DPSESSION.PRIVATE
    | DPSESSION.PASSWORDREQUIRED
)
_FIRST_WITH_ANNOUNCEMENT = 10  # the dialect from which a new host says so


class Session:
    def __init__(
        self, description: Description, post: Post, carrier: Carrier, surroundings: Surroundings
    ) -> None:
        self.post, self.carrier, self.inbox = post, carrier, carrier.inbox
        self.clock, self._surroundings = surroundings.clock, surroundings
        self.roster = Roster(description, self.inbox)
        self.roster.when_changed = carrier.forget
        self.is_reliable = bool(description.flags & DPSESSION.DIRECTPLAYPROTOCOL)
        self.has_server = bool(description.flags & DPSESSION.CLIENTSERVER)
        self.own = Entry()
        self.peers: dict[int, Peer] = {}
        self.by_stream: dict[Address, Peer] = {}
        self.by_datagram: dict[Address, Peer] = {}
        self.host: Peer | None = None
        self.hosting: Hosting | None = None
        self.is_over = False
        self.traffic = Traffic(self)
        self.splits = Splits(self)
        self.held = Held()
        # Changes to a player or group that we have yet to hear of: sender, command, player, group.
        self.early: list[tuple[Peer, int, int, int]] = []
        self.is_host_new = False  # then the station should try the held messages again
        # The host answers in order, and its answers do not say to what.
        self._creations: list[tuple[Entry, Request]] = []

    @property
    def flags(self) -> int:
        return self.roster.description.flags

    def begin_hosting(self, own: Entry) -> None:
        self.own, self.hosting = own, Hosting(self)
        own.id = own.owner = self.hosting.new_id()
        own.is_host = True
        self.roster.add(own)

    def begin_as_guest(self, own: Entry, entries: list[Entry], host: Address) -> None:
        self.own = own
        self.roster.add(own)
        self.roster.load([entry for entry in entries if entry.owner != own.id])
        machines = [one for one in self.roster.machines.values() if one is not own]
        hosts = [machine for machine in machines if machine.is_host]
        if len(hosts) != 1:
            raise wire.Malformed
        hosts[0].stream, hosts[0].datagram = host, (host[0], hosts[0].datagram[1])
        for machine in machines:
            self.connect(machine, host[0])
        self.host = self.peers[hosts[0].id]
        self._pass_on_groups()

    def connect(self, machine: Entry, informant: str) -> Peer:
        """A machine that our informant reaches at its own address is at the informant's for us."""
        ip = machine.stream[0]
        ip = informant if ip == wire.ANYWHERE or ip.startswith("127.") else ip
        machine.stream, machine.datagram = (ip, machine.stream[1]), (ip, machine.datagram[1])
        if len(self.peers) + 1 >= limits.MACHINES or machine.stream in self.by_stream:
            raise Refused
        if not self.roster.has(machine.id):
            self.roster.add(machine)
        peer = Peer(machine, self.post, has_ids=not self.flags & DPSESSION.NOMESSAGEID)
        if self.is_reliable:
            index_of = self.roster.index_of
            peer.link = reliable.Link(peer.datagrams, self._surroundings)
            peer.link_head = frames.indexes(index_of(self.own.id), index_of(peer.id))
        self.peers[peer.id] = self.by_stream[peer.stream] = self.by_datagram[peer.datagram] = peer
        return peer

    def tell_all(self, body: bytes) -> None:
        for peer in self.peers.values():
            peer.tell(body)

    def tell_of(self, entry: Entry, body: bytes) -> None:
        """Clients of a server know nothing of each other, and groups are each side's own."""
        if not self.has_server or (entry.is_local and not entry.is_group):
            self.tell_all(body)
        elif entry.owner in self.peers:
            self.peers[entry.owner].tell(body)

    def create(self, entry: Entry) -> Request:
        request = Request()
        entry.owner, entry.is_local = self.own.id, True
        entry.stream, entry.datagram = self.own.stream, self.own.datagram
        self._ask_for_id(entry, request)
        return request

    def _ask_for_id(self, entry: Entry, request: Request) -> None:
        if self.hosting:
            try:
                self._created(entry, request, self.hosting.id_for_own(entry))
            except ComError as error:
                request.finish(error)
        elif self.host:
            self._creations.append((entry, request))
            command = Command.REQUESTGROUPID if entry.is_group else Command.REQUESTPLAYERID
            self.host.tell(wire.body(command, entry.wire_flags()))
        else:
            request.finish(DPERR.CONNECTIONLOST)

    def take_id(self, number: int, error: ComError | None) -> None:
        if not self._creations:
            raise Refused
        entry, request = self._creations.pop(0)
        if error or request.is_done:
            request.finish(error)
        else:
            self._created(entry, request, number)

    def _created(self, entry: Entry, request: Request, number: int) -> None:
        entry.id = number
        try:
            if entry.parent:
                self.roster.group(entry.parent)
            self.roster.add(entry)
        except ComError as error:
            request.finish(error)
        else:
            self.tell_of(entry, messages.creation(entry))
            request.finish()

    def tick(self) -> None:
        if self.is_reliable:
            self.traffic.expire()
            for peer in self.peers.values():
                assert peer.link
                peer.link.retry()

    def age(self) -> None:
        """A second has passed."""
        tick_count = int(self.clock() * 1000) & 0xFFFFFFFF
        is_heard = not self.inbox.is_full
        for peer in list(self.peers.values()):
            if peer.id in self.peers and peer.age(self.own.id, tick_count, is_heard):
                self.expel(peer)
        for _, request in self._creations:
            request.age()
        self.splits.age()
        if self.hosting:
            self.hosting.age()

    def expel(self, peer: Peer) -> None:
        """It has not said that it is going, so the host says it."""
        if self.hosting and not self.has_server:
            self.tell_all(messages.deletion(peer.machine))
        elif self.host and peer is not self.host:
            self.splits.add(peer.id)
        self.lose(peer)

    def lose(self, peer: Peer) -> None:
        self._forget(peer)
        if self.hosting:
            self.hosting.forget(peer)
        elif peer is self.host and self.flags & DPSESSION.MIGRATEHOST:
            self._migrate()
        elif peer is self.host:
            self.end()
        self._pass_on_groups()

    def _pass_on_groups(self) -> None:
        host = self.host.machine if self.host else self.own
        for group in self.roster.orphans():
            group.owner, group.is_local = host.id, host.is_local

    def _forget(self, peer: Peer) -> None:
        del self.peers[peer.id], self.by_stream[peer.stream]
        if self.by_datagram.get(peer.datagram) is peer:
            del self.by_datagram[peer.datagram]
        if peer.link:
            peer.link.abandon()
        if not peer.is_broken:
            self.post.dismiss(peer.stream)
        self.roster.remove(peer.machine)

    def _heir(self) -> int:
        """The machine that hosts next. Each works that out for itself."""
        return min(number for number, one in self.roster.machines.items() if not one.is_host)

    def is_heir(self, number: int) -> bool:
        return bool(self.host and self.flags & DPSESSION.MIGRATEHOST) and number == self._heir()

    def may_speak_for(self, peer: Peer, owner: int) -> bool:
        """A host that passes messages on speaks for all the others."""
        is_relay = peer is self.host and bool(self.flags & DPSESSION.MULTICASTSERVER)
        return owner == peer.id or (is_relay and owner in self.peers)

    def _migrate(self) -> None:
        for peer in self.peers.values():
            peer.grace = 0  # no table will come now
        heir = self._heir()
        self.roster.machines[heir].is_host = self.is_host_new = True
        self.host = self.peers.get(heir)
        if not self.host:
            self.hosting = Hosting(self, inherited=True)
            flags = Flag.SYSTEM | Flag.HOST | Flag.IN_GROUP
            addresses = self.own.addresses()
            for peer in self.peers.values():
                if peer.machine.dialect >= _FIRST_WITH_ANNOUNCEMENT:
                    head = wire.body(Command.IAMNAMESERVER, peer.id, heir, flags, len(addresses))
                    peer.tell(head + addresses)
            self.splits.announce()
            self.roster.notify(Notice(DPSYS.HOST))
        self._ask_again()

    def _ask_again(self) -> None:
        creations, self._creations = self._creations, []
        for entry, request in creations:
            if not request.is_done:
                request.seconds_left = limits.ANSWER  # most went on waiting for the last host
                self._ask_for_id(entry, request)

    def end(self) -> None:
        """The session has gone on without us, or has ended."""
        for peer in list(self.peers.values()):
            self._forget(peer)
        for group in self.roster.orphans():
            self.roster.remove(group)
        self.host, self.is_over = None, True
        self.carrier.forget()
        self.roster.notify(Notice(DPSYS.SESSIONLOST))
        self._ask_again()

    def say_farewell(self) -> None:
        for entry in (*self.roster.local, self.own):
            self.tell_all(messages.deletion(entry))
        self.host = self.hosting = None
        self.is_over = True
        self.carrier.forget()
        self._ask_again()

    @property
    def is_busy(self) -> bool:
        return any(peer.backlog.is_busy for peer in self.peers.values())
