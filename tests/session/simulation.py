"""This module simulates a network, a clock and the games that use them."""

import heapq
import itertools
import random

import session_bridge as bridge

from freedirect.api.dplay.flags import DPENUMSESSIONS, DPID
from freedirect.dplay.session import actions
from freedirect.dplay.session.node import Node
from freedirect.dplay.session.wire import codec
from freedirect.dplay.session.wire.records import RosterEntry, SessionDescription

APPLICATION = b"the application."
BROADCAST = "255.255.255.255"
TICK = 0.025


class SimulatedNetwork:
    """Datagrams may be lost, duplicated and reordered. Streams arrive in order, split anywhere."""

    def __init__(self, seed=0):
        self.random = random.Random(seed)
        self.now = 100.0
        self.loss = self.duplication = self.jitter = 0.0
        self.sockets = []
        self.blocked = set()  # (source IP, dest IP) pairs between which nothing passes
        self.packet_log = []  # (source IP, protocol, dest address, data)
        self._events = []
        self._order = itertools.count()
        self._ips = (f"10.0.{number // 200}.{number % 200 + 1}" for number in itertools.count())
        self._schedule(TICK, self._tick)

    def _schedule(self, delay, action):
        heapq.heappush(self._events, (self.now + delay, next(self._order), action))

    def _tick(self):
        for sockets in list(self.sockets):
            if not sockets.is_frozen:
                sockets.dispatcher.tick()
        self._schedule(TICK, self._tick)

    def run(self, seconds=0.2, until=bool):
        end = self.now + seconds
        while self._events[0][0] <= end and not until():
            self.now, _, action = heapq.heappop(self._events)
            action()
        self.now = self.now if until() else end
        return until()

    def game(self, ip=None):
        return Game(self, ip or next(self._ips))

    def create_session(self, size, flags=0, **description):
        """Return games in one session, each with a player and an empty inbox."""
        games = [self.game() for _ in range(size)]
        games[0].host(flags, **description)
        for game in games[1:]:
            game.join(description.get("password"))
        for number, game in enumerate(games):
            is_server = game.session.is_client_server and not number
            game.player_id = game.create(f"player {number}", flags=0x100 * is_server)
        self.run()
        for game in games:
            game.receive()
        return games

    def send_datagram(self, source, target, data):
        self.packet_log.append((source[0], "datagram", target, data))
        for _ in range(
            (self.random.random() >= self.loss) + (self.random.random() < self.duplication)
        ):
            delay = 0.001 + self.random.random() * self.jitter
            self._schedule(delay, lambda: self._deliver(source, target, data))

    def _deliver(self, source, target, data):
        for sockets in list(self.sockets):
            if target[0] in (sockets.ip, BROADCAST) and not sockets.is_frozen:
                if (source[0], sockets.ip) in self.blocked:
                    continue
                if target[1] == sockets.ports[1]:
                    bridge.on_datagram(sockets.dispatcher, data, source)
                elif target[1] == codec.SEARCH_PORT and sockets.is_listening_for_searches:
                    bridge.on_search_datagram(sockets.dispatcher, data, source)

    def listener(self, address):
        return next((each for each in self.sockets if (each.ip, each.ports[0]) == address), None)


class Connection:
    BUFFER_SIZE = 1 << 16

    def __init__(self, owner, address):
        self.owner, self.address = owner, address
        self.target = owner.network.listener(address)
        self.parser = self.target and self.target.dispatcher.create_parser(owner.ip)
        self.unread = bytearray()
        self.is_connected = False
        owner.network._schedule(0.002, self._connect)

    def _connect(self):
        if self.target and not self.target.is_frozen:
            self.is_connected = True
            self.owner.dispatcher.on_connected()
        elif not self.target:
            self.reset()

    def reset(self):
        if self.owner.outgoing.get(self.address) is self and not self.owner.is_frozen:
            self.owner.dispatcher.on_disconnected(self.address)

    def write(self, data):
        written = bytes(data[: self.BUFFER_SIZE - len(self.unread)]) if self.is_connected else b""
        if written and not self.unread:
            self.owner.network._schedule(0.001, self._read)
        self.unread += written
        return len(written)

    def _read(self):
        network, target = self.owner.network, self.target
        if target not in network.sockets:
            return
        is_blocked = (self.owner.ip, target.ip) in network.blocked
        if is_blocked or target.is_frozen or target.never_reads or target.dispatcher.inbox.is_full:
            network._schedule(TICK, self._read)
            return
        while self.unread:
            size = network.random.randint(1, 2 * len(self.unread))
            data, self.unread = bytes(self.unread[:size]), self.unread[size:]
            if target in network.sockets and not self.parser.feed(data):
                self.reset()
                return


class SimulatedTransport:
    def __init__(self, network, ip, dispatcher):
        self.network, self.ip, self.dispatcher = network, ip, dispatcher
        self.is_listening_for_searches = self.is_frozen = self.never_reads = False
        self.outgoing = {}

    def open(self, streams, datagrams):
        taken = {port for each in self.network.sockets if each.ip == self.ip for port in each.ports}
        self.ports = tuple(
            next(p for p in ports if p not in taken) for ports in (streams, datagrams)
        )
        self.network.sockets.append(self)
        return self.ports

    def listen_for_searches(self):
        self.is_listening_for_searches = True

    def datagram_writer(self, address):
        source = self.ip, self.ports[1]
        return bridge.CallbackWriter(lambda data: self.network.send_datagram(source, address, data))

    def stream_writer(self, address):
        return bridge.CallbackWriter(lambda data: self.write(address, data))

    def write(self, address, data):
        if address not in self.outgoing:
            self.network.packet_log.append((self.ip, "connection", address, b""))
            self.outgoing[address] = Connection(self, address)
        written = self.outgoing[address].write(data)
        if written:
            self.network.packet_log.append((self.ip, "stream", address, bytes(data[:written])))
        return written

    def disconnect(self, address):
        self.outgoing.pop(address, None)

    def close(self):
        self.network.sockets.remove(self)
        self.outgoing = {}
        for other in self.network.sockets:
            for connection in other.outgoing.values():
                if connection.target is self:
                    self.network._schedule(0.0005, connection.reset)


class Game:
    def __init__(self, network, ip):
        self.network, self.ip = network, ip
        self.signalled_events = []
        self.player_id = 0
        self.node = Node(
            lambda dispatcher: SimulatedTransport(network, ip, dispatcher),
            bridge.PythonOsServices(self.signalled_events.append, lambda: network.now),
            network.random.randbytes,
        )
        self.dispatcher = self.node.dispatcher

    session = property(lambda self: self.node.session)
    roster = property(lambda self: self.session.roster)
    sockets = property(lambda self: self.node.connections.transport)
    address = property(lambda self: (self.ip, self.sockets.ports[0]))
    datagram_address = property(lambda self: (self.ip, self.sockets.ports[1]))

    def host(self, flags=0, port=0, **values):
        description = SessionDescription(APPLICATION, flags)
        vars(description).update(values)
        self.node.host(description, port)
        return self

    def search(self, flags=0, password=None, application=APPLICATION, target=None):
        requested = SessionDescription(application)
        requested.password = password
        self.node.search.found.clear()
        self.node.start_search(requested, flags, [target or (BROADCAST, codec.SEARCH_PORT)], 0.1)
        self.network.run(1)
        self.node.search.stop()
        return [found.description for found in self.node.search.found.values()]

    def wait_for_request(self, request):
        assert self.network.run(60, lambda: request.is_done)
        if request.error:
            raise request.error

    def join(self, password=None):
        (found,) = self.search(DPENUMSESSIONS.ALL | DPENUMSESSIONS.PASSWORDREQUIRED, password)
        self.wait_for_request(self.node.join(found.instance, password))
        return self

    def create(self, short_name=None, *, is_group=False, flags=0, **values):
        entry = RosterEntry(is_group=is_group, flags=flags)
        for name, value in {"short_name": short_name, **values}.items():
            setattr(entry, name, value)
        self.wait_for_request(actions.create(self.session, entry))
        return entry.id

    def change_description(self, **values):
        description = self.roster.description.copy()
        vars(description).update(values)
        actions.set_description(self.session, description)

    def send(self, dest, data, guaranteed=True, pending=None):
        bridge.send(self.node.forwarder, self.player_id, dest, data, guaranteed, pending)

    def receive(self):
        inbox = self.node.inbox
        items = inbox.items()
        inbox.clear()
        return items

    def game_messages(self):
        return [content for sender, _, content in self.receive() if sender != DPID.SYSMSG]

    def system_messages(self):
        """Return each system message for our player: its kind, then its subject's id or numbers."""
        system_messages = [
            each for sender, dest, each in self.receive() if (sender, dest) == (0, self.player_id)
        ]
        return [
            (
                each.message_type,
                *([each.subject.id] if isinstance(each.subject, RosterEntry) else each.numbers),
            )
            for each in system_messages
        ]

    def leave(self):
        self.node.leave()
        self.network.run(2, lambda: not self.session.is_busy)
        self.node.close()

    def crash(self):
        self.sockets.close()

    def freeze(self):
        self.sockets.is_frozen = True

    def inject(self, target, body, claimed_address=None):
        """Send `body` to the target on a new stream from this machine."""
        sockaddr = codec.pack_sockaddr(claimed_address or (codec.ANY_IP, self.address[1]))
        target.dispatcher.create_parser(self.ip).feed(codec.add_envelope(sockaddr, body))
        self.network.run()

    def roster_state(self):
        """Return the state on which all machines of a session should agree."""
        entries = {**self.roster.players, **self.roster.groups}
        return {
            number: (
                entry.owner,
                entry.short_name,
                entry.long_name,
                entry.data,
                entry.flags,
                entry.parent,
                {*entry.members, *entry.shortcuts},
            )
            for number, entry in entries.items()
        }


def error_of(action, *arguments, **options):
    try:
        action(*arguments, **options)
    except Exception as error:
        return getattr(error, "code", error)
    return None
