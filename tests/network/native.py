"""Games on real sockets, without Wine. test_native.py runs each scene here in a namespace."""

import ctypes
import errno
import signal
import socket
import struct
import subprocess
import sys
import threading
import time

import tests.session.native_build  # noqa: F401
from freedirect.api.dplay.errors import DPERR
from freedirect.api.dplay.flags import DPSESSION, DPSYS
from freedirect.session import actions, limits, wire
from freedirect.session.station import Station
from freedirect.sockets import Sockets
from tests.session import world

HERE = ("127.255.255.255", wire.SEARCH_PORT)


class RealWorld:
    """The scene holds the lock, except while time passes."""

    def __init__(self):
        self.lock = threading.Lock()
        self.lock.acquire()
        self.faults = []
        sys.unraisablehook = self.faults.append  # where compiled code reports

    def run(self, seconds=0.2, until=bool):
        end = time.monotonic() + seconds
        while not until() and time.monotonic() < end:
            self.lock.release()
            time.sleep(0.005)
            self.lock.acquire()
        assert not self.faults
        return until()

    def wait_for(self, condition):
        assert self.run(60, condition)


def from_libc(name):
    return ctypes.cast(getattr(ctypes.CDLL(None), name.decode()), ctypes.c_void_p).value


class Game(world.Game):
    def __init__(self, real):
        self.world, self.ip, self.got = real, "127.0.0.1", []
        home = world.bridge.Home(print, time.monotonic, real.lock)

        def sockets(arrivals):
            return Sockets(arrivals, home, from_libc, lambda *fault: real.faults.append(fault))

        self.station = Station(sockets, home)
        self.arrivals = self.station.arrivals

    def search(self, flags=0, password=None):
        wanted, search = world.Description(world.APPLICATION), self.station.search
        wanted.password = password
        self.station.look_for(wanted, flags, [HERE], 0.2)
        self.world.wait_for(lambda: search.found)
        return [found.description for found in search.found.values()]

    def has(self, count):
        self.got += self.data()
        return len(self.got) >= count


def party(real, size, flags, **values):
    games = [Game(real).host(flags, **values)]
    games += [Game(real).join(values.get("password")) for _ in range(size - 1)]
    for number, game in enumerate(games):
        game.me = game.create(f"player {number}")
    real.wait_for(lambda: all(len(game.view()) == size for game in games))
    return games


def eight_players(real, flags):
    limits.PING_AFTER, limits.STREAM_PING_AFTER = 1, 2  # so that a dead host is found sooner
    games = party(real, 8, int(flags) | DPSESSION.MIGRATEHOST)
    for _ in range(2):
        for number in range(200):
            for game in games:
                game.send(0, wire.words(game.me, number))
        real.wait_for(lambda: all(game.has(200 * (len(games) - 1)) for game in games))
        for game in games:
            for other in games:
                theirs = [one for one in game.got if one[:4] == wire.words(other.me)]
                count = 0 if other is game else 200
                assert theirs == [wire.words(other.me, number) for number in range(count)]
            game.got.clear()
        games.remove(host := next(game for game in games if game.session.hosting))
        host.sockets.close()
        real.wait_for(lambda: all(len(game.view()) == len(games) for game in games))
    assert sum((DPSYS.HOST,) in game.news() for game in games) == 1


def a_slow_peer(real):
    limits.INBOX = 1 << 20
    host, slow = party(real, 2, 0)
    sent = 0
    while not world.error_of(host.send, slow.me, sent.to_bytes(4) * 100_000):
        sent += 1
        real.run(0.001)
    real.wait_for(lambda: slow.has(sent))
    assert sent > 20 and slow.got == [number.to_bytes(4) * 100_000 for number in range(sent)]


def a_choked_wire(real):
    host, guest = party(real, 2, 0)
    subprocess.check_call("tc qdisc add dev lo root tbf rate 8bit burst 70k limit 100m", shell=True)
    signal.alarm(60)  # a sender that waited for room would wait for days
    for _ in range(100):
        host.send(guest.me, bytes(60_000), guaranteed=False)


def a_taken_port(real):
    with socket.create_server(("0.0.0.0", 6000)):
        assert world.error_of(Game(real).host, port=6000) == DPERR.UNAVAILABLE.code
    assert [error.errno for _, error in real.faults] == [errno.EADDRINUSE]


def bad_callers(real):
    host, guest = party(real, 2, 0)
    port = host.station.post.stream_port
    idle = []
    for _ in range(limits.CONNECTIONS + 20):
        idle.append(socket.create_connection(("127.0.0.1", port), timeout=30))
        real.run(0.001)
    idle[-1].sendall(b"this is not DirectPlay at all")
    with socket.socket(type=socket.SOCK_DGRAM) as datagrams:
        for data in (b"", b"play", bytes(60_000)):
            datagrams.sendto(data, ("127.0.0.1", wire.SEARCH_PORT))
    real.wait_for(lambda: host.arrivals.malformed == 4)
    assert idle[0].recv(1) == b""
    Game(real).join()
    guest.send(host.me, b"still here")
    real.wait_for(lambda: host.has(1))


def every_command(real, capture):
    """Writes what went over loopback as a pcap file."""
    tap = socket.socket(socket.AF_PACKET, socket.SOCK_RAW)
    tap.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1 << 22)
    tap.bind(("lo", 0x0800))
    tap.setblocking(False)
    packets = []

    def settle():
        real.run(0.05)  # the dissector reads only the first message of a segment
        while not world.error_of(lambda: packets.append(tap.recv(1 << 17))):
            pass

    host, guest = party(real, 2, DPSESSION.MIGRATEHOST, name="Session name", password="word")
    session, roster = guest.session, guest.roster
    group, other = (roster.group(guest.create(name, is_group=True)) for name in ("Group", "Other"))
    guest.create("Inner", is_group=True, parent=group.id)
    player = roster.player(guest.me)
    third = Game(real)
    for step in (
        lambda: None,
        lambda: actions.link(session, group, player),
        lambda: actions.link(session, group, other),
        lambda: actions.set_data(session, player, b"data"),
        lambda: actions.set_data(session, group, bytes(300)),
        lambda: actions.set_name(session, player, "Short", "Long"),
        lambda: actions.set_name(session, group, "Team", None),
        lambda: session.traffic.chat(guest.me, 0, "chat", 1),
        lambda: guest.send(0, b"guaranteed"),
        lambda: guest.send(0, b"unguaranteed", False),
        lambda: host.change(name="Renamed"),
        lambda: world.error_of(third.join, "wrong"),
        lambda: third.join("word"),
        lambda: actions.unlink(session, group, player),
        lambda: actions.unlink(session, group, other),
        lambda: actions.destroy(session, other),
        lambda: session.host.tell(wire.body(wire.Command.PING, session.own.id, 1), False),
        host.leave,
        lambda: real.wait_for(lambda: not (guest.session.host and third.session.host)),
    ):
        step()
        settle()
    with open(capture, "wb") as file:
        file.write(struct.pack("<IHHiIII", 0xA1B2C3D4, 2, 4, 0, 0, 1 << 17, 1))
        for number, packet in enumerate(packets):
            file.write(struct.pack("<4I", 0, number, len(packet), len(packet)) + packet)


if __name__ == "__main__":
    globals()[sys.argv[1]](RealWorld(), *sys.argv[2:])
    print("done")
