"""A network and a clock in memory, and a game to put on them."""

import heapq
import itertools
import random

import session_bridge as bridge

from freedirect.api.dplay.flags import DPENUMSESSIONS, DPID
from freedirect.session import actions, wire
from freedirect.session.records import Description, Entry
from freedirect.session.station import Station

APPLICATION = b"the application."
EVERYONE = "255.255.255.255"
TICK = 0.025


class World:
    """Datagrams may be lost, doubled and reordered. Streams arrive in order, cut anywhere."""

    def __init__(self, seed=0):
        self.random = random.Random(seed)
        self.now = 100.0
        self.loss = self.doubling = self.jitter = 0.0
        self.sockets = []
        self.cut = set()  # each (from, to): nothing passes between those IP addresses, that way
        self.contacts = []  # each (from, kind, to, data)
        self._events = []
        self._order = itertools.count()
        self._ips = (f"10.0.{number // 200}.{number % 200 + 1}" for number in itertools.count())
        self._later(TICK, self._tick)

    def _later(self, delay, action):
        heapq.heappush(self._events, (self.now + delay, next(self._order), action))

    def _tick(self):
        for sockets in list(self.sockets):
            if not sockets.is_frozen:
                sockets.arrivals.tick()
        self._later(TICK, self._tick)

    def run(self, seconds=0.2, until=bool):
        end = self.now + seconds
        while self._events[0][0] <= end and not until():
            self.now, _, action = heapq.heappop(self._events)
            action()
        self.now = self.now if until() else end
        return until()

    def game(self, ip=None):
        return Game(self, ip or next(self._ips))

    def party(self, size, flags=0, **description):
        """Games in one session, each with a player, and with nothing left to receive."""
        games = [self.game() for _ in range(size)]
        games[0].host(flags, **description)
        for game in games[1:]:
            game.join(description.get("password"))
        for number, game in enumerate(games):
            is_server = game.session.has_server and not number
            game.me = game.create(f"player {number}", flags=0x100 * is_server)
        self.run()
        for game in games:
            game.receive()
        return games

    def send_datagram(self, source, target, data):
        self.contacts.append((source[0], "datagram", target, data))
        for _ in range(
            (self.random.random() >= self.loss) + (self.random.random() < self.doubling)
        ):
            delay = 0.001 + self.random.random() * self.jitter
            self._later(delay, lambda: self._deliver(source, target, data))

    def _deliver(self, source, target, data):
        for sockets in list(self.sockets):
            if target[0] in (sockets.ip, EVERYONE) and not sockets.is_frozen:
                if (source[0], sockets.ip) in self.cut:
                    continue
                if target[1] == sockets.ports[1]:
                    bridge.datagram(sockets.arrivals, data, source)
                elif target[1] == wire.SEARCH_PORT and sockets.hears_searches:
                    bridge.query(sockets.arrivals, data, source)

    def listener(self, address):
        return next((one for one in self.sockets if (one.ip, one.ports[0]) == address), None)


class Connection:
    ROOM = 1 << 16

    def __init__(self, owner, address):
        self.owner, self.address = owner, address
        self.target = owner.world.listener(address)
        self.stream = self.target and self.target.arrivals.stream_from(owner.ip)
        self.unread = bytearray()
        self.is_made = False
        owner.world._later(0.002, self._connect)

    def _connect(self):
        if self.target and not self.target.is_frozen:
            self.is_made = True
            self.owner.arrivals.connected()
        elif not self.target:
            self.reset()

    def reset(self):
        if self.owner.outgoing.get(self.address) is self and not self.owner.is_frozen:
            self.owner.arrivals.broken(self.address)

    def write(self, data):
        taken = bytes(data[: self.ROOM - len(self.unread)]) if self.is_made else b""
        if taken and not self.unread:
            self.owner.world._later(0.001, self._read)
        self.unread += taken
        return len(taken)

    def _read(self):
        world, target = self.owner.world, self.target
        if target not in world.sockets:
            return
        is_cut = (self.owner.ip, target.ip) in world.cut
        if is_cut or target.is_frozen or target.is_deaf or target.arrivals.inbox.is_full:
            world._later(TICK, self._read)
            return
        while self.unread:
            size = world.random.randint(1, 2 * len(self.unread))
            data, self.unread = bytes(self.unread[:size]), self.unread[size:]
            if target in world.sockets and not self.stream.feed(data):
                self.reset()
                return


class Sockets:
    def __init__(self, world, ip, arrivals):
        self.world, self.ip, self.arrivals = world, ip, arrivals
        self.hears_searches = self.is_frozen = self.is_deaf = False
        self.outgoing = {}

    def open(self, streams, datagrams):
        taken = {port for one in self.world.sockets if one.ip == self.ip for port in one.ports}
        self.ports = tuple(
            next(p for p in ports if p not in taken) for ports in (streams, datagrams)
        )
        self.world.sockets.append(self)
        return self.ports

    def hear_searches(self):
        self.hears_searches = True

    def datagrams_to(self, address):
        source = self.ip, self.ports[1]
        return bridge.Into(lambda data: self.world.send_datagram(source, address, data))

    def stream_to(self, address):
        return bridge.Into(lambda data: self.write(address, data))

    def write(self, address, data):
        if address not in self.outgoing:
            self.world.contacts.append((self.ip, "connection", address, b""))
            self.outgoing[address] = Connection(self, address)
        taken = self.outgoing[address].write(data)
        if taken:
            self.world.contacts.append((self.ip, "stream", address, bytes(data[:taken])))
        return taken

    def hang_up(self, address):
        self.outgoing.pop(address, None)

    def close(self):
        self.world.sockets.remove(self)
        self.outgoing = {}
        for other in self.world.sockets:
            for connection in other.outgoing.values():
                if connection.target is self:
                    self.world._later(0.0005, connection.reset)


class Game:
    def __init__(self, world, ip):
        self.world, self.ip = world, ip
        self.signals = []
        self.me = 0
        self.station = Station(
            lambda arrivals: Sockets(world, ip, arrivals),
            bridge.Home(self.signals.append, lambda: world.now),
            world.random.randbytes,
        )
        self.arrivals = self.station.arrivals

    session = property(lambda self: self.station.session)
    roster = property(lambda self: self.session.roster)
    sockets = property(lambda self: self.station.post.transport)
    address = property(lambda self: (self.ip, self.sockets.ports[0]))
    datagram_address = property(lambda self: (self.ip, self.sockets.ports[1]))

    def host(self, flags=0, port=0, **values):
        description = Description(APPLICATION, flags)
        vars(description).update(values)
        self.station.host(description, port)
        return self

    def search(self, flags=0, password=None, application=APPLICATION, target=None):
        wanted = Description(application)
        wanted.password = password
        self.station.search.found.clear()
        self.station.look_for(wanted, flags, [target or (EVERYONE, wire.SEARCH_PORT)], 0.1)
        self.world.run(1)
        self.station.search.stop()
        return [found.description for found in self.station.search.found.values()]

    def complete(self, request):
        assert self.world.run(60, lambda: request.is_done)
        if request.error:
            raise request.error

    def join(self, password=None):
        (found,) = self.search(DPENUMSESSIONS.ALL | DPENUMSESSIONS.PASSWORDREQUIRED, password)
        self.complete(self.station.join(found.instance, password))
        return self

    def create(self, short=None, *, is_group=False, flags=0, **values):
        entry = Entry(is_group=is_group, flags=flags)
        vars(entry).update(values, short=short)
        self.complete(actions.create(self.session, entry))
        return entry.id

    def change(self, **values):
        description = self.roster.description.copy()
        vars(description).update(values)
        actions.describe(self.session, description)

    def send(self, to, data, guaranteed=True, sending=None):
        bridge.send(self.station.carrier, self.me, to, data, guaranteed, sending)

    def receive(self):
        inbox = self.station.inbox
        letters = inbox.letters()
        inbox.clear()
        return letters

    def data(self):
        return [content for sender, _, content in self.receive() if sender != DPID.SYSMSG]

    def news(self):
        """Each system message for `me`: its kind, then the id that it is about or its numbers."""
        notices = [one for sender, to, one in self.receive() if (sender, to) == (0, self.me)]
        return [
            (one.kind, *([one.about.id] if isinstance(one.about, Entry) else one.numbers))
            for one in notices
        ]

    def leave(self):
        self.station.leave()
        self.world.run(2, lambda: not self.session.is_busy)
        self.station.close()

    def crash(self):
        self.sockets.close()

    def vanish(self):
        self.sockets.is_frozen = True

    def forge(self, target, body, claiming=None):
        """Puts a message of our choice on a new stream from this machine."""
        own = wire.socket_address(claiming or (wire.ANYWHERE, self.address[1]))
        target.arrivals.stream_from(self.ip).feed(wire.framed(own, body))
        self.world.run()

    def view(self):
        """All that the machines of a session should agree on."""
        entries = {**self.roster.players, **self.roster.groups}
        return {
            number: (
                e.owner,
                e.short,
                e.long,
                e.data,
                e.flags,
                e.parent,
                {*e.members, *e.shortcuts},
            )
            for number, e in entries.items()
        }


def error_of(action, *arguments, **options):
    try:
        action(*arguments, **options)
    except Exception as error:
        return getattr(error, "code", error)
    return None
