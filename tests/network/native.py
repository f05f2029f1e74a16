"""These scenarios use real sockets, without Wine. test_native.py runs each in a namespace."""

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
from freedirect.dplay.session import actions, limits
from freedirect.dplay.session.node import Node
from freedirect.dplay.session.wire import codec
from freedirect.dplay.transport.sockets import SocketTransport
from tests.session import simulation

LOOPBACK_SEARCH = ("127.255.255.255", codec.SEARCH_PORT)


class LoopbackNetwork:
    """The scenario holds the lock, except while it waits in `run`."""

    def __init__(self):
        self.lock = threading.Lock()
        self.lock.acquire()
        self.faults = []
        sys.unraisablehook = self.faults.append  # compiled code reports exceptions here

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


class Game(simulation.Game):
    def __init__(self, network):
        self.network, self.ip, self.received = network, "127.0.0.1", []
        os_services = simulation.bridge.PythonOsServices(print, time.monotonic, network.lock)

        def sockets(dispatcher):
            return SocketTransport(
                dispatcher, os_services, from_libc, lambda *fault: network.faults.append(fault)
            )

        self.node = Node(sockets, os_services)
        self.dispatcher = self.node.dispatcher

    def search(self, flags=0, password=None):
        requested, search = simulation.SessionDescription(simulation.APPLICATION), self.node.search
        requested.password = password
        self.node.start_search(requested, flags, [LOOPBACK_SEARCH], 0.2)
        self.network.wait_for(lambda: search.found)
        return [found.description for found in search.found.values()]

    def has_received(self, count):
        self.received += self.game_messages()
        return len(self.received) >= count


def create_session(network, size, flags, **values):
    games = [Game(network).host(flags, **values)]
    games += [Game(network).join(values.get("password")) for _ in range(size - 1)]
    for number, game in enumerate(games):
        game.player_id = game.create(f"player {number}")
    network.wait_for(lambda: all(len(game.roster_state()) == size for game in games))
    return games


def eight_players(network, flags):
    limits.PING_AFTER_IDLE, limits.TCP_PING_AFTER_IDLE = 1, 2  # so that a dead host is found sooner
    games = create_session(network, 8, int(flags) | DPSESSION.MIGRATEHOST)
    for _ in range(2):
        for number in range(200):
            for game in games:
                game.send(0, codec.pack_dwords(game.player_id, number))
        network.wait_for(lambda: all(game.has_received(200 * (len(games) - 1)) for game in games))
        for game in games:
            for other in games:
                from_other = [
                    each for each in game.received if each[:4] == codec.pack_dwords(other.player_id)
                ]
                count = 0 if other is game else 200
                assert from_other == [
                    codec.pack_dwords(other.player_id, number) for number in range(count)
                ]
            game.received.clear()
        games.remove(host := next(game for game in games if game.session.hosting))
        host.sockets.close()
        network.wait_for(lambda: all(len(game.roster_state()) == len(games) for game in games))
    assert sum((DPSYS.HOST,) in game.system_messages() for game in games) == 1


def slow_peer(network):
    limits.MAX_INBOX_SIZE = 1 << 20
    host, slow = create_session(network, 2, 0)
    sent = 0
    while not simulation.error_of(host.send, slow.player_id, sent.to_bytes(4) * 100_000):
        sent += 1
        network.run(0.001)
    network.wait_for(lambda: slow.has_received(sent))
    assert sent > 20 and slow.received == [number.to_bytes(4) * 100_000 for number in range(sent)]


def blocked_link(network):
    host, guest = create_session(network, 2, 0)
    subprocess.check_call("tc qdisc add dev lo root tbf rate 8bit burst 70k limit 100m", shell=True)
    signal.alarm(60)  # a sender that waited for room would wait for days
    for _ in range(100):
        host.send(guest.player_id, bytes(60_000), guaranteed=False)


def port_in_use(network):
    with socket.create_server(("0.0.0.0", 6000)):
        assert simulation.error_of(Game(network).host, port=6000) == DPERR.UNAVAILABLE.code
    assert [error.errno for _, error in network.faults] == [errno.EADDRINUSE]


def bad_connections(network):
    host, guest = create_session(network, 2, 0)
    port = host.node.connections.tcp_port
    idle = []
    for _ in range(limits.MAX_CONNECTIONS + 20):
        idle.append(socket.create_connection(("127.0.0.1", port), timeout=30))
        network.run(0.001)
    idle[-1].sendall(b"this is not DirectPlay at all")
    with socket.socket(type=socket.SOCK_DGRAM) as datagrams:
        for data in (b"", b"play", bytes(60_000)):
            datagrams.sendto(data, ("127.0.0.1", codec.SEARCH_PORT))
    network.wait_for(lambda: host.dispatcher.malformed_count == 4)
    assert idle[0].recv(1) == b""
    Game(network).join()
    guest.send(host.player_id, b"still here")
    network.wait_for(lambda: host.has_received(1))


def every_command(network, capture):
    """Send every kind of command, and write the loopback traffic to a pcap file."""
    sniffer = socket.socket(socket.AF_PACKET, socket.SOCK_RAW)
    sniffer.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1 << 22)
    sniffer.bind(("lo", 0x0800))
    sniffer.setblocking(False)
    packets = []

    def capture_packets():
        network.run(0.05)  # the dissector reads only the first message of a segment
        while not simulation.error_of(lambda: packets.append(sniffer.recv(1 << 17))):
            pass

    host, guest = create_session(
        network, 2, DPSESSION.MIGRATEHOST, name="Session name", password="word"
    )
    session, roster = guest.session, guest.roster
    group, other = (roster.group(guest.create(name, is_group=True)) for name in ("Group", "Other"))
    guest.create("Inner", is_group=True, parent=group.id)
    player = roster.player(guest.player_id)
    third = Game(network)
    for step in (
        lambda: None,
        lambda: actions.add_member(session, group, player),
        lambda: actions.add_member(session, group, other),
        lambda: actions.set_data(session, player, b"data"),
        lambda: actions.set_data(session, group, bytes(300)),
        lambda: actions.set_name(session, player, "Short", "Long"),
        lambda: actions.set_name(session, group, "Team", None),
        lambda: session.router.send_chat(guest.player_id, 0, "chat", 1),
        lambda: guest.send(0, b"guaranteed"),
        lambda: guest.send(0, b"unguaranteed", False),
        lambda: host.change_description(name="Renamed"),
        lambda: simulation.error_of(third.join, "wrong"),
        lambda: third.join("word"),
        lambda: actions.remove_member(session, group, player),
        lambda: actions.remove_member(session, group, other),
        lambda: actions.destroy(session, other),
        lambda: session.host.send_command(
            codec.encode_command(codec.Command.PING, session.local_machine.id, 1), False
        ),
        host.leave,
        lambda: network.wait_for(lambda: not (guest.session.host and third.session.host)),
    ):
        step()
        capture_packets()
    with open(capture, "wb") as file:
        file.write(struct.pack("<IHHiIII", 0xA1B2C3D4, 2, 4, 0, 0, 1 << 17, 1))
        for number, packet in enumerate(packets):
            file.write(struct.pack("<4I", 0, number, len(packet), len(packet)) + packet)


if __name__ == "__main__":
    globals()[sys.argv[1]](LoopbackNetwork(), *sys.argv[2:])
    print("done")
