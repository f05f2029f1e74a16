"""These tests check the handling of bad packets and dishonest peers, on the simulated network."""

import random

import pytest
import session_bridge as bridge

from freedirect.api.dplay.errors import DPERR
from freedirect.api.dplay.flags import DPID, DPSESSION, DPSYS
from freedirect.dplay.session import actions, limits
from freedirect.dplay.session.wire import codec, commands, frames
from freedirect.dplay.session.wire.codec import Command
from freedirect.dplay.session.wire.records import RosterEntry, SessionDescription
from tests.session.simulation import APPLICATION, SimulatedNetwork, error_of

THIRD_PARTY = ("10.9.9.9", 2300)
QUERY = codec.encode_command(Command.ENUMSESSIONS) + APPLICATION + codec.pack_dwords(0, 0)
ID_REQUEST = codec.encode_command(Command.REQUESTPLAYERID, 9)


def new_non_member(network):
    non_member = network.game()
    non_member.search()
    return non_member


def new_machine(number, address):
    entry = RosterEntry()
    entry.id, entry.owner, entry.is_machine = number, number, True
    entry.tcp_address = entry.udp_address = address
    return entry


def reserve_id(network, non_member, host):
    non_member.inject(host, ID_REQUEST)
    reply = [
        data
        for _, protocol, dest, data in network.packet_log
        if (protocol, dest) == ("stream", non_member.address)
    ]
    return int.from_bytes(reply[-1][28:32], "little")


def forgeries_about(victim, receiver):
    """Return messages that only the victim, or only the host, may send."""
    player = victim.roster.player(victim.player_id).copy()
    player.data, player.short_name = b"forged", "forged"
    invented = player.copy()
    invented.id += 1000
    server = invented.copy()
    server.id = DPID.SERVERPLAYER
    return [
        codec.pack_dwords(victim.player_id, receiver.player_id) + b"forged",
        codec.encode_command(Command.PLAYERWRAPPER, victim.player_id, receiver.player_id)
        + b"forged",
        codec.encode_command(Command.CHAT, victim.player_id, receiver.player_id, 0, 24)
        + codec.encode_text("forged"),
        *map(commands.encode_create, (invented, server)),
        *map(
            commands.encode_delete,
            (player, victim.session.local_machine, receiver.session.local_machine),
        ),
        commands.encode_data_change(player),
        commands.encode_name_change(player),
        commands.encode_description_change(SessionDescription()),
        commands.encode_add_forward(0, new_machine(5, THIRD_PARTY)),
        codec.encode_command(Command.YOUAREDEAD),
        codec.encode_command(Command.IAMNAMESERVER, 0, victim.session.local_machine.id, 7, 0),
        codec.encode_command(
            Command.ASK4MULTICAST, 0, victim.player_id, 20, victim.player_id, receiver.player_id
        )
        + b"forged",
    ]


@pytest.mark.parametrize("flags", [0, DPSESSION.MULTICASTSERVER])
@pytest.mark.parametrize("has_joined", [False, True])
@pytest.mark.parametrize("receiver", [0, 1], ids=["host", "guest"])
def test_nobody_speaks_for_another(network, protocol, flags, has_joined, receiver):
    games = network.create_session(4, protocol | flags)
    receiver, victim, forger = (
        games[receiver],
        games[2],
        games[3] if has_joined else new_non_member(network),
    )
    before, forgeries = receiver.roster_state(), forgeries_about(victim, receiver)
    refused = receiver.dispatcher.rejected_count
    for forgery in forgeries:
        forger.inject(receiver, forgery)
        forger.inject(receiver, forgery, claimed_address=victim.address) if not has_joined else None
        datagram = codec.add_envelope(codec.pack_sockaddr(victim.address), forgery)
        if datagram[20:24] == b"play" and not has_joined:
            network.send_datagram(forger.datagram_address, receiver.datagram_address, datagram)
    index_of = receiver.roster.index_of
    frame = (
        frames.pack_indexes(index_of(victim.player_id), index_of(receiver.player_id))
        + b"\x38\1\1\0forged"
    )
    network.send_datagram(
        forger.datagram_address, receiver.datagram_address, frame if protocol else forgeries[0]
    )
    network.run()
    assert (receiver.receive(), receiver.roster_state()) == ([], before)
    assert receiver.dispatcher.rejected_count - refused > len(forgeries)
    assert not any(dest[0] == THIRD_PARTY[0] for _, _, dest, _ in network.packet_log)


def test_a_peer_at_the_same_address_cannot_borrow_anothers_datagram_port(network):
    host = network.game().host()
    victim, forger = (network.game("10.5.5.5").join() for _ in range(2))
    host.player_id, victim.player_id = host.create(), victim.create()
    network.run()
    host.receive()
    for forgery in (
        codec.pack_dwords(victim.player_id, host.player_id) + b"forged",
        commands.encode_delete(victim.session.local_machine),
    ):
        enveloped = codec.add_envelope(codec.pack_sockaddr(victim.address), forgery)
        for datagram in (forgery, enveloped):
            network.send_datagram(forger.datagram_address, host.datagram_address, datagram)
    network.run()
    assert (host.receive(), len(host.session.peers)) == ([], 2)


@pytest.mark.parametrize("guaranteed", [False, True])
def test_a_route_that_was_in_use_ends_with_its_player(network, protocol, guaranteed):
    host, guest = network.create_session(2, protocol)
    guest.send(host.player_id, b"before", guaranteed)
    network.run()
    actions.destroy(host.session, host.roster.player(guest.player_id))
    guest.send(host.player_id, b"after", guaranteed)  # the guest does not know yet
    network.run()
    assert (host.game_messages(), host.dispatcher.rejected_count) == ([b"before"], 1)
    assert error_of(guest.send, host.player_id, b"x", guaranteed) == DPERR.INVALIDPLAYER.code


def test_a_route_that_one_peer_uses_is_not_open_to_another(network):
    host, victim, forger = network.create_session(3)
    victim.send(host.player_id, b"true")
    network.run()
    forged = codec.pack_dwords(victim.player_id, host.player_id) + b"forged"
    network.send_datagram(forger.datagram_address, host.datagram_address, forged)
    forger.inject(host, forged)
    assert (host.game_messages(), host.dispatcher.rejected_count) == ([b"true"], 2)


def test_claiming_to_host_does_not_depose_a_living_host(network):
    host, *guests = network.create_session(3, DPSESSION.MIGRATEHOST)
    next_host, other = sorted(guests, key=lambda guest: guest.session.local_machine.id)
    next_host.inject(
        other,
        codec.encode_command(Command.IAMNAMESERVER, 0, next_host.session.local_machine.id, 7, 0),
    )
    next_host.inject(other, codec.encode_command(Command.YOUAREDEAD))
    assert (other.system_messages(), other.session.host.tcp_address) == ([], host.address)


def test_a_stranger_cannot_turn_us_on_a_third_address(network):
    host, guest = network.create_session(2)
    non_member = new_non_member(network)
    for body in (
        QUERY,
        ID_REQUEST,
        codec.encode_command(Command.PING, 5, 0),
        codec.encode_command(Command.ENUMPLAYER),
    ):
        non_member.inject(host, body, claimed_address=THIRD_PARTY)
        datagram = codec.add_envelope(codec.pack_sockaddr(THIRD_PARTY), body)
        network.send_datagram(non_member.datagram_address, (host.ip, codec.SEARCH_PORT), datagram)
    number = reserve_id(network, non_member, host)
    non_member.inject(host, commands.encode_join_request(new_machine(number, THIRD_PARTY), None, 0))
    network.run(10)
    assert guest.session.peers[number].tcp_address == non_member.address
    assert {dest[0] for _, _, dest, _ in network.packet_log} == {
        *(game.ip for game in (host, guest, non_member)),
        "255.255.255.255",
    }


def test_an_answer_cannot_send_a_seeker_elsewhere(network):
    searcher, forger = new_non_member(network), new_non_member(network)
    forger.inject(
        searcher,
        codec.encode_command(Command.ENUMSESSIONSREPLY) + SessionDescription().pack() + bytes(4),
        THIRD_PARTY,
    )
    assert [found.address for found in searcher.node.search.found.values()] == [forger.address]


def test_we_do_not_connect_to_the_systems_ports(network):
    host = network.game().host()
    new_non_member(network).inject(host, QUERY, claimed_address=("0.0.0.0", 25))
    assert (
        all(dest[1] != 25 for _, _, dest, _ in network.packet_log)
        and host.dispatcher.rejected_count == 1
    )


def test_there_is_no_way_round_the_password(network):
    (host,), non_member = network.create_session(1, password="secret"), new_non_member(network)
    number = reserve_id(network, non_member, host)
    player = RosterEntry()
    player.id = player.owner = number
    no_password = bytearray(commands.encode_join_request(new_machine(number, THIRD_PARTY), "x", 0))
    no_password[24:28] = bytes(4)
    for body in (
        commands.encode_create(player),
        codec.encode_command(Command.ENUMPLAYER),
        codec.pack_dwords(number, host.player_id) + b"hello",
        bytes(no_password),
        commands.encode_join_request(
            new_machine(number, THIRD_PARTY), "secret", 0
        ),  # its one attempt is used up
    ):
        non_member.inject(host, body)
    assert (host.receive(), host.session.peers) == ([], {})
    assert not any(codec.encode_text("secret") in data for _, _, _, data in network.packet_log)


def test_a_guest_cannot_make_a_player_without_the_hosts_leave(network):
    host, guest = network.create_session(2, max_players=2)
    extra = guest.roster.player(guest.player_id).copy()
    extra.id += 5
    guest.inject(host, commands.encode_create(extra))
    assert len(host.roster_state()) == 2


def test_a_crowd_of_strangers_costs_a_bounded_amount_and_passes(network):
    host = network.game().host()
    for number in range(200):
        address = f"10.7.7.{number}", 2300
        Sink(network, address)
        stream = host.dispatcher.create_parser(address[0])
        stream.feed(
            b"".join(
                codec.add_envelope(codec.pack_sockaddr(address), b) for b in (QUERY, ID_REQUEST)
            )
        )
    assert len(host.node.connections.channels) == limits.MAX_NON_MEMBERS
    network.run(limits.NON_MEMBER_TIMEOUT + 2)
    assert not host.node.connections.channels
    assert network.game().join().session


class Sink:
    """A sink accepts connections, and never reads."""

    is_frozen, never_reads, outgoing = False, True, {}

    def __init__(self, network, address):
        self.ip, self.ports, self.dispatcher = address[0], (address[1], 0), self
        self.is_listening_for_searches = False
        network.sockets.append(self)

    def create_parser(self, ip):
        return self

    def tick(self):
        pass


@pytest.mark.parametrize(
    "data",
    [
        bytes(20),
        b"GET / HTTP/1.1\r\nHost: x\r\n\r\n",
        codec.pack_dwords(0xFAB00000 | 19) + codec.pack_sockaddr(THIRD_PARTY),
        codec.pack_dwords(0xFAB00000 | limits.MAX_NON_MEMBER_SIZE + 1)
        + codec.pack_sockaddr(THIRD_PARTY),
    ],
    ids=["zeros", "another protocol", "short", "oversized"],
)
def test_a_senseless_stream_is_closed_and_counted(network, data):
    host = network.game().host()
    assert not host.dispatcher.create_parser("10.8.8.8").feed(data)
    assert host.dispatcher.malformed_count == 1


def _record_packets(flags):
    """Return a network, its games, and real packets of every kind that they exchanged."""
    network = SimulatedNetwork(flags)
    games = host, guest, _ = network.create_session(3, flags, name="name", password="word")
    group = guest.create("group", is_group=True, data=b"data")
    actions.add_member(
        guest.session, guest.roster.group(group), guest.roster.player(guest.player_id)
    )
    actions.set_data(guest.session, guest.roster.group(group), b"other")
    actions.set_name(guest.session, guest.roster.player(guest.player_id), "short", "long")
    guest.session.router.send_chat(guest.player_id, 0, "chat", 1)
    host.change_description(name="new")
    for guaranteed in (False, True):
        guest.send(0, b"x" * 1500, guaranteed)
    network.game().join("word")
    network.run(limits.PING_AFTER_IDLE + 1)
    packets = {data for _, _, _, data in network.packet_log if data}
    sockaddr = host.node.connections.local_sockaddr
    fragment = (
        codec.encode_command(Command.PACKET2_DATA)
        + bytes(16)
        + codec.pack_dwords(0, 8, 0, 1, 8, 48)
        + b"play\4\0\0\0"
    )
    packets |= {
        codec.add_envelope(sockaddr, body) for body in (fragment, *forgeries_about(guest, host))
    }
    return network, games, sorted(packets)


def _mutated(packet, rng):
    data = bytearray(packet)
    for _ in range(rng.randint(0, 3)):
        offset = rng.randrange(len(data) + 1)
        match rng.randrange(5):
            case 0:
                del data[offset:]
            case 1:
                data[offset : offset + 1] = rng.randbytes(1)
            case 2:
                number = rng.choice([0, 1, 7, 8, 28, len(data), 1 << 31, 0xFFFFFFFF])
                data[offset & ~3 : (offset & ~3) + 4] = codec.pack_dwords(number)
            case 3:
                data[24:25] = [rng.randrange(0x3A)]
            case 4:
                data[offset:offset] = rng.randbytes(rng.randrange(9))
    if data[20:24] == b"play" and rng.random() < 0.9:
        data[:4] = codec.pack_dwords(0xFAB00000 | len(data))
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
        network, games, packets = _record_packets(flags)
        rng, joiner = random.Random(seed), network.game()
        joiner.node.join(joiner.search(password="word")[0].instance, "word")
        games[0].freeze() if seed % 2 else None  # leaves the handshake unfinished
        for step in range(400):
            data = _mutated(rng.choice(packets), rng)
            sender, receiver = rng.sample([*games, joiner], 2)
            if rng.random() < 0.5:
                receiver.dispatcher.create_parser(sender.ip).feed(data)
            else:
                deliver = rng.choice([bridge.on_datagram] * 9 + [bridge.on_search_datagram])
                deliver(receiver.dispatcher, data, (sender.ip, rng.choice([2350, 9999])))
            network.run(0.01 * (step % 10 == 0))
        network.run(limits.IDLE_TIMEOUT + 2)
        for game in games:
            assert isinstance(error_of(game.send, 0, b"x"), int | None)
            game.roster_state(), game.leave()
            malformed += game.dispatcher.malformed_count
    assert malformed > 20 * rounds


def test_a_host_that_sends_a_damaged_table_only_fails_the_join():
    _, _, packets = _record_packets(0)
    table = max((each for each in packets if each[24:25] == b"\x29"), key=len)
    rng, outcomes = random.Random(0), set()
    for _ in range(1000):
        network = SimulatedNetwork()
        host, joiner = network.game().host(), network.game()
        joiner.node.start_search(SessionDescription(), 0, [host.datagram_address], 9)
        network.run(0.01)
        handshake = joiner.node.join(next(iter(joiner.node.search.found)), None)
        network.run(1, lambda handshake=handshake: handshake.has_requested_join)
        host.freeze()
        joiner.dispatcher.create_parser(host.ip).feed(_mutated(table, rng))
        outcomes.add(bool(joiner.session))
        if joiner.session:
            joiner.session.remove_peer(joiner.session.host)
            assert not joiner.roster_state()
    assert outcomes == {False, True}


def fragment(number, index, data, total_size):
    """Return one of the two fragments of a message."""
    header = codec.encode_command(Command.PACKET) + bytes([number]) * 16
    return header + codec.pack_dwords(index, len(data), index * len(data), 2, total_size, 48) + data


def test_a_strangers_pieces_do_not_push_out_a_peers(network):
    (host, guest), non_member = network.create_session(2), new_non_member(network)
    guest.inject(host, fragment(0, 0, codec.pack_dwords(guest.player_id, host.player_id), 16))
    for number in range(20):
        non_member.inject(host, fragment(number, 0, b"half", 8))
    guest.inject(host, fragment(0, 1, b"the rest", 16))
    assert host.game_messages() == [b"the rest"]


def test_a_stranger_cannot_crowd_out_what_comes_before_the_table(network):
    (host, guest), late, non_member = (
        network.create_session(2),
        network.game(),
        new_non_member(network),
    )
    handshake = late.node.join(late.search()[0].instance, None)
    network.run(1, lambda: handshake.has_requested_join)
    network.blocked = {(host.ip, late.ip)}
    for size in [1 << 19] * 8 + [1 << power for power in range(18, -1, -1)]:
        non_member.inject(late, codec.encode_command(Command.CHAT) + bytes(size))
    actions.set_data(guest.session, guest.roster.player(guest.player_id), b"newer than the table")
    network.run()
    network.blocked = set()
    late.wait_for_request(handshake)
    assert late.roster_state() == guest.roster_state()


def test_only_a_few_unfinished_messages_are_kept(network):
    host, guest = network.create_session(2)
    for number in range(100):
        guest.inject(host, fragment(number, 0, b"half", 1_000_000))
    assert len(host.dispatcher._member_fragments._partials) == limits.MAX_PARTIAL_MESSAGES
    guest.leave()
    network.run()
    assert host.system_messages() == [(DPSYS.DESTROYPLAYERORGROUP, guest.player_id)]
