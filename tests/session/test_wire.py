"""Bytes on the wire, against the examples and layouts of [MC-DPL4CS] and [MC-DPL4R]."""

import struct

import pytest
import session_bridge as bridge

from freedirect.api.dplay.flags import DPENUMSESSIONS, DPSESSION
from freedirect.session import reliable, wire
from freedirect.session.frames import indexes
from tests.session.world import World

GAME = bytes.fromhex("a052a50bffe0cf119c4e00a0c905425e")
INSTANCE = bytes.fromhex("21faa08e42fcb546afd35e1584fbbb60")
PORT_2300 = bytes.fromhex("0200 08fc 00000000 0000000000000000")


def utf16(text):
    return (text + "\0").encode("utf-16-le")


def play(command, layout="", *values):
    return b"play" + struct.pack(f"<HH{layout}", command, 14, *values)


def test_the_example_of_a_search(world):
    world.game().search(DPENUMSESSIONS.ALL, "Password", GAME)
    _, _, target, sent = world.contacts[0]
    assert target == ("255.255.255.255", 47624)
    head = struct.pack("<I", 0xFAB << 20 | 70) + PORT_2300
    assert sent == head + play(2, "16sII", GAME, 32, 2) + utf16("Password")


def test_the_example_of_its_answer(world):
    values = {"name": "LOTHAIR", "password": "Password", "most_players": 1000, "user": (0, 2, 3, 4)}
    host = world.game().host(DPSESSION.MIGRATEHOST, application=GAME, instance=INSTANCE, **values)
    host.create()
    host.roster.description.mask = 0x1E52A0A1
    world.game().search(DPENUMSESSIONS.ALL, "Password", GAME)
    sent = next(data for _, kind, _, data in world.contacts if kind == "stream")
    description = 80, 0x404, INSTANCE, GAME, 1000, 1, 0, 0, 0x1E52A0A1, 0, 0, 2, 3, 4
    head = struct.pack("<I", 0xFAB << 20 | 128) + PORT_2300
    assert sent == head + play(1, "II16s16s11I", *description, 92) + utf16("LOTHAIR")


def test_joining_takes_the_steps_of_the_specification(world):
    host, first = world.party(2)
    second = world.game()
    (found,) = second.search()
    world.contacts.clear()
    second.complete(second.station.join(found.instance, None))
    steps = [(ip, to[0], data[24]) for ip, kind, to, data in world.contacts if kind == "stream"]
    assert steps == [
        (second.ip, host.ip, 0x05),
        (host.ip, second.ip, 0x07),
        (second.ip, host.ip, 0x13),
        (host.ip, first.ip, 0x2E),
        (first.ip, host.ip, 0x2F),
        (host.ip, second.ip, 0x29),
    ]


def new_link(sent, clock):
    return reliable.Link(bridge.Into(sent.append), bridge.Home(None, clock))


@pytest.mark.parametrize(
    ("index", "form"),
    [(1, "01"), (127, "7f"), (128, "8001"), (16384, "808001"), (0xFFFE, "feff03")],
)
def test_player_indexes(index, form):
    assert indexes(index, 2) == bytes.fromhex(form + "02")
    frame = bytes.fromhex(form + "02 38010100") + b"data"
    assert bridge.receive(new_link([], lambda: 0), frame) == [(index, 2, b"data")]


def test_frames_and_their_acknowledgements():
    frames, answers = [], []
    sender, receiver = (
        new_link(frames, lambda: 0),
        new_link(answers, lambda: 7),
    )
    sender.send(b"\1\3", b"x" * 3000)
    # Data, reliable and asking for an answer; with start on the first and end on the last.
    assert [frame[:6].hex() for frame in frames] == ["010335010100", "010325010201", "01032d010302"]
    wholes = [bridge.receive(receiver, frame) for frame in frames]
    assert wholes == [[], [], [(1, 3, b"x" * 3000)]]
    assert answers[-1] == bytes.fromhex("030103010302") + struct.pack("<II", 3012, 7000)


def test_no_more_than_24_messages_are_out_and_a_nack_brings_one_again():
    frames = []
    link = new_link(frames, lambda: 0)
    for _ in range(30):
        link.send(b"\1\3", b"x")
    assert [frame[3] for frame in frames] == list(range(1, 25))
    bridge.receive(link, bytes.fromhex("03 01 83 00 05 01") + bytes(8))
    assert frames[24:] == [bytes.fromhex("01033d050101") + b"x"]


@pytest.mark.parametrize("command", [0x15, 0x30])
def test_a_message_in_pieces_is_put_together(world, command):
    host, guest = world.party(2)
    whole = struct.pack("<II", guest.me, host.me) + b"abcdefgh"
    world.contacts.clear()
    for index in (0, 0, 1, 1):
        head = play(command, "16s6I", INSTANCE, index, 8, 8 * index, 2, 16, 48)
        guest.forge(host, head + whole[8 * index :][:8])
    assert host.data() == [b"abcdefgh"]
    answers = [data[20:] for _, kind, _, data in world.contacts if kind == "stream"]
    expected = [play(0x31, "16sI", INSTANCE, index) for index in (0, 0, 1, 1)]
    assert answers == (expected if command == 0x30 else [])


@pytest.mark.parametrize("command", [0x25, 0x26])
def test_the_host_passes_on_what_it_is_asked_to(kind, command):
    world = World()
    host, asker, other = world.party(3, kind | DPSESSION.MULTICASTSERVER)
    ids = b"" if kind else wire.words(asker.me, 0)
    asker.forge(host, play(command, "3I", 0, asker.me, 20) + ids + b"hello")
    renaming = play(0x10, "4I", 0, asker.me, 24, 0) + utf16("new")
    asker.forge(host, play(command, "3I", 0, asker.me, 20) + renaming)
    for game in (host, other):
        assert game.receive()[0] == (asker.me, game.me, b"hello")
        assert game.roster.player(asker.me).short == "new"


def test_a_receiver_that_turns_slow_is_not_buried_in_copies():
    now, frames, answers, got = [0.0], [], [], []
    sender = new_link(frames, lambda: now[0])
    receiver = new_link(answers, lambda: now[0])
    for _ in range(1000):
        sender.send(b"\1\3", b"x")
    taken = 0
    while len(got) < 1000:
        now[0] += 0.0001 if len(got) < 100 else 0.025
        sender.retry()
        got += bridge.receive(receiver, frames[taken])
        bridge.receive(sender, answers[taken])
        taken += 1
    assert taken < 1200
