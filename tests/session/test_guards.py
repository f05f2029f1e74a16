"""Bad packets and dishonest peers, on the network in memory."""

import random

import pytest
import session_bridge as bridge

from freedirect.api.dplay.errors import DPERR
from freedirect.api.dplay.flags import DPID, DPSESSION, DPSYS
from freedirect.session import actions, frames, limits, messages, wire
from freedirect.session.records import Description, Entry
from freedirect.session.wire import Command
from tests.session.world import APPLICATION, World, error_of

THIRD = ("10.9.9.9", 2300)
QUERY = wire.body(Command.ENUMSESSIONS) + APPLICATION + wire.words(0, 0)
JOINING = wire.body(Command.REQUESTPLAYERID, 9)


def stranger_to(world):
    stranger = world.game()
    stranger.search()
    return stranger


def machine(number, address):
    entry = Entry()
    entry.id, entry.owner, entry.is_system = number, number, True
    entry.stream = entry.datagram = address
    return entry


def promised_id(world, stranger, host):
    stranger.forge(host, JOINING)
    reply = [
        data for _, kind, to, data in world.contacts if (kind, to) == ("stream", stranger.address)
    ]
    return int.from_bytes(reply[-1][28:32], "little")


def lies_about(victim, hearer):
    """Each is something that only the victim, or only the host, may say."""
    player = victim.roster.player(victim.me).copy()
    player.data, player.short = b"forged", "forged"
    invented = player.copy()
    invented.id += 1000
    server = invented.copy()
    server.id = DPID.SERVERPLAYER
    return [
        wire.words(victim.me, hearer.me) + b"forged",
        wire.body(Command.PLAYERWRAPPER, victim.me, hearer.me) + b"forged",
        wire.body(Command.CHAT, victim.me, hearer.me, 0, 24) + wire.text("forged"),
        *map(messages.creation, (invented, server)),
        *map(messages.deletion, (player, victim.session.own, hearer.session.own)),
        messages.new_data(player),
        messages.new_name(player),
        messages.new_description(Description()),
        messages.introduction(0, machine(5, THIRD)),
        wire.body(Command.YOUAREDEAD),
        wire.body(Command.IAMNAMESERVER, 0, victim.session.own.id, 7, 0),
        wire.body(Command.ASK4MULTICAST, 0, victim.me, 20, victim.me, hearer.me) + b"forged",
    ]


@pytest.mark.parametrize("flags", [0, DPSESSION.MULTICASTSERVER])
@pytest.mark.parametrize("has_joined", [False, True])
@pytest.mark.parametrize("hearer", [0, 1], ids=["host", "guest"])
def test_nobody_speaks_for_another(world, kind, flags, has_joined, hearer):
    games = world.party(4, kind | flags)
    hearer, victim, liar = games[hearer], games[2], games[3] if has_joined else stranger_to(world)
    before, lies = hearer.view(), lies_about(victim, hearer)
    refused = hearer.arrivals.refused
    for lie in lies:
        liar.forge(hearer, lie)
        liar.forge(hearer, lie, claiming=victim.address) if not has_joined else None
        datagram = wire.framed(wire.socket_address(victim.address), lie)
        if datagram[20:24] == b"play" and not has_joined:
            world.send_datagram(liar.datagram_address, hearer.datagram_address, datagram)
    index_of = hearer.roster.index_of
    frame = frames.indexes(index_of(victim.me), index_of(hearer.me)) + b"\x38\1\1\0forged"
    world.send_datagram(liar.datagram_address, hearer.datagram_address, frame if kind else lies[0])
    world.run()
    assert (hearer.receive(), hearer.view()) == ([], before)
    assert hearer.arrivals.refused - refused > len(lies)
    assert not any(to[0] == THIRD[0] for _, _, to, _ in world.contacts)


def test_a_peer_at_the_same_address_cannot_borrow_anothers_datagram_port(world):
    host = world.game().host()
    victim, liar = (world.game("10.5.5.5").join() for _ in range(2))
    host.me, victim.me = host.create(), victim.create()
    world.run()
    host.receive()
    for lie in (wire.words(victim.me, host.me) + b"forged", messages.deletion(victim.session.own)):
        framed = wire.framed(wire.socket_address(victim.address), lie)
        for datagram in (lie, framed):
            world.send_datagram(liar.datagram_address, host.datagram_address, datagram)
    world.run()
    assert (host.receive(), len(host.session.peers)) == ([], 2)


@pytest.mark.parametrize("guaranteed", [False, True])
def test_a_route_that_was_in_use_ends_with_its_player(world, kind, guaranteed):
    host, guest = world.party(2, kind)
    guest.send(host.me, b"before", guaranteed)
    world.run()
    actions.destroy(host.session, host.roster.player(guest.me))
    guest.send(host.me, b"after", guaranteed)  # it has not heard yet
    world.run()
    assert (host.data(), host.arrivals.refused) == ([b"before"], 1)
    assert error_of(guest.send, host.me, b"x", guaranteed) == DPERR.INVALIDPLAYER.code


def test_a_route_that_one_peer_uses_is_not_open_to_another(world):
    host, victim, liar = world.party(3)
    victim.send(host.me, b"true")
    world.run()
    forged = wire.words(victim.me, host.me) + b"forged"
    world.send_datagram(liar.datagram_address, host.datagram_address, forged)
    liar.forge(host, forged)
    assert (host.data(), host.arrivals.refused) == ([b"true"], 2)


def test_claiming_to_host_does_not_depose_a_living_host(world):
    host, *guests = world.party(3, DPSESSION.MIGRATEHOST)
    heir, other = sorted(guests, key=lambda guest: guest.session.own.id)
    heir.forge(other, wire.body(Command.IAMNAMESERVER, 0, heir.session.own.id, 7, 0))
    heir.forge(other, wire.body(Command.YOUAREDEAD))
    assert (other.news(), other.session.host.stream) == ([], host.address)


def test_a_stranger_cannot_turn_us_on_a_third_address(world):
    host, guest = world.party(2)
    stranger = stranger_to(world)
    for body in (QUERY, JOINING, wire.body(Command.PING, 5, 0), wire.body(Command.ENUMPLAYER)):
        stranger.forge(host, body, claiming=THIRD)
        datagram = wire.framed(wire.socket_address(THIRD), body)
        world.send_datagram(stranger.datagram_address, (host.ip, wire.SEARCH_PORT), datagram)
    number = promised_id(world, stranger, host)
    stranger.forge(host, messages.application(machine(number, THIRD), None, 0))
    world.run(10)
    assert guest.session.peers[number].stream == stranger.address
    assert {to[0] for _, _, to, _ in world.contacts} == {
        *(game.ip for game in (host, guest, stranger)),
        "255.255.255.255",
    }


def test_an_answer_cannot_send_a_seeker_elsewhere(world):
    seeker, liar = stranger_to(world), stranger_to(world)
    liar.forge(
        seeker, wire.body(Command.ENUMSESSIONSREPLY) + Description().pack() + bytes(4), THIRD
    )
    assert [found.address for found in seeker.station.search.found.values()] == [liar.address]


def test_we_do_not_connect_to_the_systems_ports(world):
    host = world.game().host()
    stranger_to(world).forge(host, QUERY, claiming=("0.0.0.0", 25))
    assert all(to[1] != 25 for _, _, to, _ in world.contacts) and host.arrivals.refused == 1


def test_there_is_no_way_round_the_password(world):
    (host,), stranger = world.party(1, password="secret"), stranger_to(world)
    number = promised_id(world, stranger, host)
    player = Entry()
    player.id = player.owner = number
    no_password = bytearray(messages.application(machine(number, THIRD), "x", 0))
    no_password[24:28] = bytes(4)
    for body in (
        messages.creation(player),
        wire.body(Command.ENUMPLAYER),
        wire.words(number, host.me) + b"hello",
        bytes(no_password),
        messages.application(machine(number, THIRD), "secret", 0),  # its one try is spent
    ):
        stranger.forge(host, body)
    assert (host.receive(), host.session.peers) == ([], {})
    assert not any(wire.text("secret") in data for _, _, _, data in world.contacts)


def test_a_guest_cannot_make_a_player_without_the_hosts_leave(world):
    host, guest = world.party(2, most_players=2)
    extra = guest.roster.player(guest.me).copy()
    extra.id += 5
    guest.forge(host, messages.creation(extra))
    assert len(host.view()) == 2


def test_a_crowd_of_strangers_costs_a_bounded_amount_and_passes(world):
    host = world.game().host()
    for number in range(200):
        address = f"10.7.7.{number}", 2300
        Sink(world, address)
        stream = host.arrivals.stream_from(address[0])
        stream.feed(
            b"".join(wire.framed(wire.socket_address(address), b) for b in (QUERY, JOINING))
        )
    assert len(host.station.post.pipes) == limits.STRANGERS
    world.run(limits.STRANGER_IDLE + 2)
    assert not host.station.post.pipes
    assert world.game().join().session


class Sink:
    """It accepts connections, and never reads."""

    is_frozen, is_deaf, outgoing = False, True, {}

    def __init__(self, world, address):
        self.ip, self.ports, self.arrivals = address[0], (address[1], 0), self
        self.hears_searches = False
        world.sockets.append(self)

    def stream_from(self, ip):
        return self

    def tick(self):
        pass


@pytest.mark.parametrize(
    "data",
    [
        bytes(20),
        b"GET / HTTP/1.1\r\nHost: x\r\n\r\n",
        wire.words(0xFAB00000 | 19) + wire.socket_address(THIRD),
        wire.words(0xFAB00000 | limits.FROM_STRANGER + 1) + wire.socket_address(THIRD),
    ],
    ids=["zeros", "another protocol", "short", "oversized"],
)
def test_a_senseless_stream_is_closed_and_counted(world, data):
    host = world.game().host()
    assert not host.arrivals.stream_from("10.8.8.8").feed(data)
    assert host.arrivals.malformed == 1


def _conversation(flags):
    """Real packets of every kind, and the games that they were for."""
    world = World(flags)
    games = host, guest, _ = world.party(3, flags, name="name", password="word")
    group = guest.create("group", is_group=True, data=b"data")
    actions.link(guest.session, guest.roster.group(group), guest.roster.player(guest.me))
    actions.set_data(guest.session, guest.roster.group(group), b"other")
    actions.set_name(guest.session, guest.roster.player(guest.me), "short", "long")
    guest.session.traffic.chat(guest.me, 0, "chat", 1)
    host.change(name="new")
    for guaranteed in (False, True):
        guest.send(0, b"x" * 1500, guaranteed)
    world.game().join("word")
    world.run(limits.PING_AFTER + 1)
    packets = {data for _, _, _, data in world.contacts if data}
    own = host.station.post.own_address
    piece = (
        wire.body(Command.PACKET2_DATA)
        + bytes(16)
        + wire.words(0, 8, 0, 1, 8, 48)
        + b"play\4\0\0\0"
    )
    packets |= {wire.framed(own, body) for body in (piece, *lies_about(guest, host))}
    return world, games, sorted(packets)


def _mutated(packet, chance):
    data = bytearray(packet)
    for _ in range(chance.randint(0, 3)):
        place = chance.randrange(len(data) + 1)
        match chance.randrange(5):
            case 0:
                del data[place:]
            case 1:
                data[place : place + 1] = chance.randbytes(1)
            case 2:
                number = chance.choice([0, 1, 7, 8, 28, len(data), 1 << 31, 0xFFFFFFFF])
                data[place & ~3 : (place & ~3) + 4] = wire.words(number)
            case 3:
                data[24:25] = [chance.randrange(0x3A)]
            case 4:
                data[place:place] = chance.randbytes(chance.randrange(9))
    if data[20:24] == b"play" and chance.random() < 0.9:
        data[:4] = wire.words(0xFAB00000 | len(data))
    return bytes(data)


FUZZED = [
    DPSESSION.MIGRATEHOST,
    DPSESSION.MIGRATEHOST | DPSESSION.DIRECTPLAYPROTOCOL,
    DPSESSION.MULTICASTSERVER | DPSESSION.NOMESSAGEID,
    DPSESSION.MULTICASTSERVER | DPSESSION.DIRECTPLAYPROTOCOL,
    DPSESSION.CLIENTSERVER,
]


@pytest.mark.parametrize("flags", FUZZED, ids=hex)
def test_no_packet_raises_or_leaves_a_roster_that_cannot_be_used(flags, rounds=25, first=0):
    malformed = 0
    for seed in range(first, first + rounds):
        world, games, packets = _conversation(flags)
        chance, joiner = random.Random(seed), world.game()
        joiner.station.join(joiner.search(password="word")[0].instance, "word")
        games[0].vanish() if seed % 2 else None  # then the joiner stays half way
        for step in range(400):
            data = _mutated(chance.choice(packets), chance)
            sender, hearer = chance.sample([*games, joiner], 2)
            if chance.random() < 0.5:
                hearer.arrivals.stream_from(sender.ip).feed(data)
            else:
                take = chance.choice([bridge.datagram] * 9 + [bridge.query])
                take(hearer.arrivals, data, (sender.ip, chance.choice([2350, 9999])))
            world.run(0.01 * (step % 10 == 0))
        world.run(limits.SILENCE + 2)
        for game in games:
            assert isinstance(error_of(game.send, 0, b"x"), int | None)
            game.view(), game.leave()
            malformed += game.arrivals.malformed
    assert malformed > 20 * rounds


def test_a_host_that_sends_a_damaged_table_only_fails_the_join():
    _, _, packets = _conversation(0)
    table = max((one for one in packets if one[24:25] == b"\x29"), key=len)
    chance, outcomes = random.Random(0), set()
    for _ in range(1000):
        world = World()
        host, joiner = world.game().host(), world.game()
        joiner.station.look_for(Description(), 0, [host.datagram_address], 9)
        world.run(0.01)
        visit = joiner.station.join(next(iter(joiner.station.search.found)), None)
        world.run(1, lambda visit=visit: visit.has_applied)
        host.vanish()
        joiner.arrivals.stream_from(host.ip).feed(_mutated(table, chance))
        outcomes.add(bool(joiner.session))
        if joiner.session:
            joiner.session.lose(joiner.session.host)
            assert not joiner.view()
    assert outcomes == {False, True}


def piece(number, index, data, whole_size):
    """One of two halves."""
    head = wire.body(Command.PACKET) + bytes([number]) * 16
    return head + wire.words(index, len(data), index * len(data), 2, whole_size, 48) + data


def test_a_strangers_pieces_do_not_push_out_a_peers(world):
    (host, guest), stranger = world.party(2), stranger_to(world)
    guest.forge(host, piece(0, 0, wire.words(guest.me, host.me), 16))
    for number in range(20):
        stranger.forge(host, piece(number, 0, b"half", 8))
    guest.forge(host, piece(0, 1, b"the rest", 16))
    assert host.data() == [b"the rest"]


def test_a_stranger_cannot_crowd_out_what_comes_before_the_table(world):
    (host, guest), late, stranger = world.party(2), world.game(), stranger_to(world)
    visit = late.station.join(late.search()[0].instance, None)
    world.run(1, lambda: visit.has_applied)
    world.cut = {(host.ip, late.ip)}
    for size in [1 << 19] * 8 + [1 << power for power in range(18, -1, -1)]:
        stranger.forge(late, wire.body(Command.CHAT) + bytes(size))
    actions.set_data(guest.session, guest.roster.player(guest.me), b"newer than the table")
    world.run()
    world.cut = set()
    late.complete(visit)
    assert late.view() == guest.view()


def test_only_a_few_unfinished_messages_are_kept(world):
    host, guest = world.party(2)
    for number in range(100):
        guest.forge(host, piece(number, 0, b"half", 1_000_000))
    assert len(host.arrivals._pieces._partials) == limits.MESSAGES_IN_PIECES
    guest.leave()
    world.run()
    assert host.news() == [(DPSYS.DESTROYPLAYERORGROUP, guest.me)]
