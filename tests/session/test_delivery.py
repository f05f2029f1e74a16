"""These tests check the delivery of game messages, with and without the reliable protocol."""

import random

import pytest

from freedirect.api.dplay.errors import DPERR
from freedirect.api.dplay.flags import DPID, DPSEND, DPSESSION, DPSYS
from freedirect.dplay.session import actions, limits
from freedirect.dplay.session.delivery.queues import PendingSend
from freedirect.dplay.session.delivery.router import Router
from freedirect.dplay.session.wire import codec, commands
from freedirect.dplay.session.wire.records import RosterEntry
from tests.session.simulation import SimulatedNetwork, error_of

RELIABLE = DPSESSION.DIRECTPLAYPROTOCOL


@pytest.mark.parametrize("loss", [0, 0.1, 0.3])
def test_10000_guaranteed_messages_arrive_once_and_in_order(network, protocol, loss):
    host, guest = network.create_session(2, protocol)
    network.loss, network.duplication, network.jitter = loss, loss / 2, loss / 20
    sent = [b"%d" % number for number in range(10_000)]
    for message in sent:
        host.send(guest.player_id, message)
    assert network.run(600, lambda: not host.session.is_busy)
    network.run()
    assert guest.game_messages() == sent


@pytest.mark.parametrize("seed", range(3))
def test_messages_of_every_size_survive_a_bad_network_both_ways(protocol, seed):
    network, rng = SimulatedNetwork(seed), random.Random(seed)
    games = network.create_session(2, protocol)
    network.loss, network.duplication, network.jitter = 0.1, 0.05, 0.01
    sizes = [1, 1399, 1400, 1401, 2800, 40_000, 400_000, limits.MAX_GUARANTEED_SIZE, *range(1, 300)]
    sent = [rng.randbytes(size) for size in rng.sample(sizes, len(sizes))]
    for message in sent:
        for game in games:
            game.send(DPID.ALLPLAYERS, message)
    assert network.run(120, lambda: not any(game.session.is_busy for game in games))
    network.run()
    assert all(game.game_messages() == sent for game in games)


def test_an_unguaranteed_message_is_whole_or_lost_and_never_repeated(network, protocol):
    host, guest = network.create_session(2, protocol)
    host.send(guest.player_id, bytes(limits.MAX_UNGUARANTEED_SIZE), guaranteed=False)
    network.run()
    assert guest.game_messages() == [bytes(limits.MAX_UNGUARANTEED_SIZE)]
    network.loss = 0.2
    sent = [b"%04d" % number * 1000 for number in range(1000)]
    for message in sent:
        host.send(guest.player_id, message, guaranteed=False)
    network.run(3)
    received = guest.game_messages()
    assert 400 < len(received) < 900 and received == sorted(set(received) & set(sent))


def test_a_message_that_is_too_big_is_refused(network):
    host, guest = network.create_session(2)
    for size, guaranteed in ((1_048_548, True), (65_480, False)):
        assert (
            error_of(host.send, guest.player_id, bytes(size), guaranteed) == DPERR.SENDTOOBIG.code
        )


@pytest.mark.parametrize("guaranteed", [False, True])
def test_who_gets_what_is_sent_to_a_group_or_to_all(network, protocol, guaranteed):
    host, guest = network.create_session(2, protocol)
    local_player, remote_player, group = (
        host.create(event=7),
        guest.create(event=8),
        guest.create(is_group=True),
    )
    network.run()
    for member in (host.player_id, local_player, remote_player):
        actions.add_member(host.session, host.roster.group(group), host.roster.player(member))
    network.run()
    for dest, expected in (
        (group, [local_player, remote_player]),
        (0, [local_player, remote_player, guest.player_id]),
        (host.player_id, []),
    ):
        for game in (host, guest):
            game.receive(), game.signalled_events.clear()
        host.send(dest, b"x", guaranteed)
        network.run()
        assert host.receive() + guest.receive() == [
            (host.player_id, each, b"x") for each in expected
        ]
        assert host.signalled_events + guest.signalled_events == [7, 8][: len(expected)]


def test_a_route_follows_the_members_of_its_group(network, protocol):
    host, guest = network.create_session(2, protocol)
    group, member = (
        host.roster.group(host.create(is_group=True)),
        host.roster.player(guest.player_id),
    )
    host.send(group.id, b"too early")
    actions.add_member(host.session, group, member)
    host.send(group.id, b"in time")
    actions.remove_member(host.session, group, member)
    host.send(group.id, b"too late")
    network.run()
    assert guest.game_messages() == [b"in time"]


def test_there_may_be_more_routes_than_are_remembered(network, protocol):
    host, guest = network.create_session(2, protocol)
    senders, receivers = ([game.create() for _ in range(20)] for game in (host, guest))
    network.run()
    guest.receive()
    pairs = [(sender, dest) for sender in senders for dest in receivers] * 2
    for host.player_id, dest in pairs:
        host.send(dest, b"x")
    network.run()
    assert guest.receive() == [(*pair, b"x") for pair in pairs]


def test_a_machine_may_send_from_another_port_than_it_listens_on(network, protocol):
    host, guest = network.create_session(2, protocol)
    network.loss = 1
    guest.send(host.player_id, b"x", guaranteed=False)
    network.loss = 0
    network.send_datagram((guest.ip, 50_000), host.datagram_address, network.packet_log[-1][3])
    network.run()
    assert host.receive() == [(guest.player_id, host.player_id, b"x")]


def test_a_message_that_waits_for_several_machines_counts_once(network, protocol):
    host, *guests = network.create_session(3, protocol)
    for size in (100_000, 5):
        host.send(DPID.ALLPLAYERS, bytes(size))
    assert sorted(each.size for each in host.session.router.unsent()) == [5, 100_000]
    network.run()
    assert not host.session.router.unsent() and all(
        len(each.game_messages()) == 2 for each in guests
    )


@pytest.mark.parametrize("is_group_known", [False, True])
def test_a_message_to_a_group_may_overtake_the_news_of_it(network, protocol, is_group_known):
    creator, sender, member = network.create_session(3, protocol)
    network.blocked = set() if is_group_known else {(creator.ip, member.ip)}
    group = creator.create(is_group=True)
    network.run()
    network.blocked = {(creator.ip, member.ip)}
    actions.add_member(
        creator.session, creator.roster.group(group), creator.roster.player(member.player_id)
    )
    network.run()
    sender.send(group, b"first")
    sender.send(member.player_id, b"second")
    sender.session.router.send_chat(sender.player_id, group, "chat", 1)
    network.run()
    network.blocked = set()
    network.run(3)
    received = [each for _, _, each in member.receive()]
    assert [each for each in received if isinstance(each, bytes)] == [b"first", b"second"]
    assert (received[-1].subject, received[-1].numbers) == ("chat", (0, sender.player_id, 0, group))


@pytest.mark.parametrize("flags", [0, DPSESSION.NOMESSAGEID, RELIABLE])
@pytest.mark.parametrize("guaranteed", [False, True])
def test_data_that_looks_like_a_system_message_is_still_data(network, flags, guaranteed):
    host, guest = network.create_session(2, flags)
    delete_command = commands.encode_delete(host.session.local_machine)
    enveloped = codec.add_envelope(host.node.connections.local_sockaddr, delete_command)
    sent = [
        delete_command,
        enveloped,
        enveloped[8:],
        codec.encode_command(codec.Command.PLAYERWRAPPER),
    ]
    for message in sent:
        host.send(guest.player_id, message, guaranteed)
    network.run()
    assert guest.game_messages() == sent


def test_without_message_ids_nobody_knows_who_spoke(network):
    host, guest = network.create_session(2, DPSESSION.NOMESSAGEID)
    host.send(guest.player_id, b"x", guaranteed=False)
    network.run()
    assert network.packet_log[-1][3] == b"x"
    assert guest.receive() == [(DPID.UNKNOWN, DPID.UNKNOWN, b"x")]


@pytest.mark.parametrize("guaranteed", [0, 1])
def test_chat(network, protocol, guaranteed):
    host, guest = network.create_session(2, protocol)
    host.session.router.send_chat(host.player_id, guest.player_id, "안녕", guaranteed)
    network.run()
    ((_, _, system_message),) = guest.receive()
    assert (system_message.message_type, system_message.subject) == (DPSYS.CHAT, "안녕")
    assert system_message.numbers == (0, host.player_id, guest.player_id, 0)


def test_what_was_sent_before_closing_arrives(network, protocol):
    host, guest = network.create_session(2, protocol)
    for _ in range(500):
        guest.send(host.player_id, bytes(1000))
    guest.leave()
    network.run()
    assert len(host.game_messages()) == 500


def test_a_peer_that_takes_nothing_gives_busy_and_is_then_lost(network, protocol, monkeypatch):
    monkeypatch.setattr(limits, "MAX_INBOX_SIZE", 100_000)
    host, slow, quick = network.create_session(3, protocol)
    for _ in range(2 * limits.MAX_SEND_QUEUE_SIZE // 60_000):
        if error := error_of(host.send, slow.player_id, bytes(60_000)):
            break
        network.run(0.01)
    assert error == DPERR.BUSY.code
    assert slow.node.inbox.size < 2_000_000
    host.send(quick.player_id, b"still here")
    network.run(limits.STALL_TIMEOUT + limits.IDLE_TIMEOUT + 2)
    assert quick.game_messages() == [b"still here"]
    assert host.system_messages() == [(DPSYS.DESTROYPLAYERORGROUP, slow.player_id)]


def test_a_full_inbox_loses_nothing_guaranteed(network, protocol, monkeypatch):
    monkeypatch.setattr(limits, "MAX_INBOX_SIZE", 10_000)
    host, guest = network.create_session(2, protocol)
    sent, received = [b"%05d" % number * 200 for number in range(500)], []
    for message in sent:
        host.send(guest.player_id, message)
    while network.now < 300 and len(received) < len(sent):
        network.run(0.5)
        received += guest.game_messages()
    assert received == sent


def test_each_of_many_routes_is_built_only_a_few_times(network, monkeypatch):
    built, build = [], Router.build_outgoing_route
    monkeypatch.setattr(
        Router, "build_outgoing_route", lambda *key: built.append(key) or build(*key)
    )
    host, guest = network.create_session(2, 0)
    groups = [host.roster.group(host.create(is_group=True)) for _ in range(600)]
    for group in groups[::2]:
        actions.add_member(host.session, group, host.roster.player(guest.player_id))
    messages = [b"%d" % number for number in range(len(groups))]
    for _ in range(4):
        built.clear()
        for group, message in zip(groups, messages, strict=True):
            host.send(group.id, message)
        network.run()
        assert guest.game_messages() == messages[::2]
    assert built == []


def _send_async(game, dest, number, priority=0, deadline=float("inf")):
    pending = PendingSend(game.player_id, dest, 1)
    pending.message_id, pending.priority, pending.deadline = number, priority, deadline
    game.session.router.notify_when_done(pending, DPSEND.ASYNC, 0, 0)
    game.send(dest, bytes([number]), pending=pending)


def _results(game):
    return {
        system_messages[7]: system_messages[8]
        for system_messages in game.system_messages()
        if system_messages[0] == DPSYS.SENDCOMPLETE
    }


def test_priorities_time_outs_and_cancelling(network):
    host, guest = network.create_session(2, RELIABLE)
    network.loss = 1
    for number in range(1, 31):  # 24 may be in flight at once
        _send_async(host, guest.player_id, number)
    _send_async(host, guest.player_id, 31, priority=5)
    _send_async(host, guest.player_id, 32, priority=9)
    _send_async(host, guest.player_id, 33, priority=9, deadline=network.now + 0.5)
    router = host.session.router
    assert router.cancel(lambda each: each.message_id == 26)
    assert not router.cancel(lambda each: each.message_id == 1)
    network.run(1)
    assert _results(host) == {26: DPERR.CANCELLED.code, 33: DPERR.TIMEOUT.code}
    assert len(router.unsent()) == 31
    network.loss = 0
    network.run(3)
    order = [*range(1, 25), 32, 31, 25, 27, 28, 29, 30]
    assert guest.game_messages() == [bytes([number]) for number in order]
    assert _results(host) == dict.fromkeys(order, 0)


def test_an_urgent_message_does_not_pass_the_making_of_its_sender(network):
    host, guest = network.create_session(2, RELIABLE)
    for number in range(30):
        _send_async(host, guest.player_id, number)
    actions.create(host.session, newcomer := RosterEntry())
    host.player_id = newcomer.id
    _send_async(host, guest.player_id, 99, priority=9)
    network.run()
    assert guest.receive()[-1] == (newcomer.id, guest.player_id, bytes([99]))


def test_a_send_to_one_who_vanishes_completes_with_an_error(network):
    host, guest = network.create_session(2, RELIABLE)
    guest.freeze()
    _send_async(host, guest.player_id, 1)
    network.run(limits.IDLE_TIMEOUT + 1)
    assert _results(host) == {1: DPERR.GENERIC.code}
