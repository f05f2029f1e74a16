"""These tests compare our bytes with the examples and layouts of [MC-DPL4CS] and [MC-DPL4R]."""

import struct

import pytest
import session_bridge as bridge

from freedirect.api.dplay.flags import DPENUMSESSIONS, DPSESSION
from freedirect.dplay.session.delivery import reliable_link
from freedirect.dplay.session.wire import codec
from freedirect.dplay.session.wire.frames import pack_indexes
from tests.session.simulation import SimulatedNetwork

GAME = bytes.fromhex("a052a50bffe0cf119c4e00a0c905425e")
INSTANCE = bytes.fromhex("21faa08e42fcb546afd35e1584fbbb60")
PORT_2300 = bytes.fromhex("0200 08fc 00000000 0000000000000000")


def utf16(text):
    return (text + "\0").encode("utf-16-le")


def pack_command(command, layout="", *values):
    return b"play" + struct.pack(f"<HH{layout}", command, 14, *values)


def test_the_example_of_a_search(network):
    network.game().search(DPENUMSESSIONS.ALL, "Password", GAME)
    _, _, target, sent = network.packet_log[0]
    assert target == ("255.255.255.255", 47624)
    header = struct.pack("<I", 0xFAB << 20 | 70) + PORT_2300
    assert sent == header + pack_command(2, "16sII", GAME, 32, 2) + utf16("Password")


def test_the_example_of_its_answer(network):
    values = {"name": "LOTHAIR", "password": "Password", "max_players": 1000, "user": (0, 2, 3, 4)}
    host = network.game().host(DPSESSION.MIGRATEHOST, application=GAME, instance=INSTANCE, **values)
    host.create()
    host.roster.description.id_mask = 0x1E52A0A1
    network.game().search(DPENUMSESSIONS.ALL, "Password", GAME)
    sent = next(data for _, protocol, _, data in network.packet_log if protocol == "stream")
    description = 80, 0x404, INSTANCE, GAME, 1000, 1, 0, 0, 0x1E52A0A1, 0, 0, 2, 3, 4
    header = struct.pack("<I", 0xFAB << 20 | 128) + PORT_2300
    assert sent == header + pack_command(1, "II16s16s11I", *description, 92) + utf16("LOTHAIR")


def test_joining_takes_the_steps_of_the_specification(network):
    host, first = network.create_session(2)
    second = network.game()
    (found,) = second.search()
    network.packet_log.clear()
    second.wait_for_request(second.node.join(found.instance, None))
    steps = [
        (ip, dest[0], data[24])
        for ip, protocol, dest, data in network.packet_log
        if protocol == "stream"
    ]
    assert steps == [
        (second.ip, host.ip, 0x05),
        (host.ip, second.ip, 0x07),
        (second.ip, host.ip, 0x13),
        (host.ip, first.ip, 0x2E),
        (first.ip, host.ip, 0x2F),
        (host.ip, second.ip, 0x29),
    ]


def new_link(sent, clock):
    return reliable_link.ReliableLink(
        bridge.CallbackWriter(sent.append), bridge.PythonOsServices(None, clock)
    )


@pytest.mark.parametrize(
    ("index", "encoding"),
    [(1, "01"), (127, "7f"), (128, "8001"), (16384, "808001"), (0xFFFE, "feff03")],
)
def test_player_indexes(index, encoding):
    assert pack_indexes(index, 2) == bytes.fromhex(encoding + "02")
    frame = bytes.fromhex(encoding + "02 38010100") + b"data"
    assert bridge.receive(new_link([], lambda: 0), frame) == [(index, 2, b"data")]


def test_frames_and_their_acknowledgements():
    frames, acks = [], []
    sender, receiver = (new_link(frames, lambda: 0), new_link(acks, lambda: 7))
    sender.send(b"\1\3", b"x" * 3000)
    # Each has DATA, RELIABLE and REQUEST_ACK. The first has START, and the last has END.
    assert [frame[:6].hex() for frame in frames] == ["010335010100", "010325010201", "01032d010302"]
    completed = [bridge.receive(receiver, frame) for frame in frames]
    assert completed == [[], [], [(1, 3, b"x" * 3000)]]
    assert acks[-1] == bytes.fromhex("030103010302") + struct.pack("<II", 3012, 7000)


def test_no_more_than_24_messages_are_out_and_a_nack_brings_one_again():
    frames = []
    link = new_link(frames, lambda: 0)
    for _ in range(30):
        link.send(b"\1\3", b"x")
    assert [frame[3] for frame in frames] == list(range(1, 25))
    bridge.receive(link, bytes.fromhex("03 01 83 00 05 01") + bytes(8))
    assert frames[24:] == [bytes.fromhex("01033d050101") + b"x"]


@pytest.mark.parametrize("command", [0x15, 0x30])
def test_a_message_in_pieces_is_put_together(network, command):
    host, guest = network.create_session(2)
    message = struct.pack("<II", guest.player_id, host.player_id) + b"abcdefgh"
    network.packet_log.clear()
    for index in (0, 0, 1, 1):
        header = pack_command(command, "16s6I", INSTANCE, index, 8, 8 * index, 2, 16, 48)
        guest.inject(host, header + message[8 * index :][:8])
    assert host.game_messages() == [b"abcdefgh"]
    acks = [data[20:] for _, protocol, _, data in network.packet_log if protocol == "stream"]
    expected = [pack_command(0x31, "16sI", INSTANCE, index) for index in (0, 0, 1, 1)]
    assert acks == (expected if command == 0x30 else [])


@pytest.mark.parametrize("command", [0x25, 0x26])
def test_the_host_passes_on_what_it_is_asked_to(protocol, command):
    network = SimulatedNetwork()
    host, requester, other = network.create_session(3, protocol | DPSESSION.MULTICASTSERVER)
    ids = b"" if protocol else codec.pack_dwords(requester.player_id, 0)
    requester.inject(host, pack_command(command, "3I", 0, requester.player_id, 20) + ids + b"hello")
    renaming = pack_command(0x10, "4I", 0, requester.player_id, 24, 0) + utf16("new")
    requester.inject(host, pack_command(command, "3I", 0, requester.player_id, 20) + renaming)
    for game in (host, other):
        assert game.receive()[0] == (requester.player_id, game.player_id, b"hello")
        assert game.roster.player(requester.player_id).short_name == "new"


def test_a_receiver_that_turns_slow_is_not_buried_in_copies():
    now, frames, acks, received = [0.0], [], [], []
    sender = new_link(frames, lambda: now[0])
    receiver = new_link(acks, lambda: now[0])
    for _ in range(1000):
        sender.send(b"\1\3", b"x")
    delivered = 0
    while len(received) < 1000:
        now[0] += 0.0001 if len(received) < 100 else 0.025
        sender.retransmit_overdue()
        received += bridge.receive(receiver, frames[delivered])
        bridge.receive(sender, acks[delivered])
        delivered += 1
    assert delivered < 1200
