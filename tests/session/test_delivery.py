"""The game's messages, over streams and over the reliable protocol."""

import random

import pytest

from freedirect.api.dplay.errors import DPERR
from freedirect.api.dplay.flags import DPID, DPSEND, DPSESSION, DPSYS
from freedirect.session import actions, limits, messages, wire
from freedirect.session.queues import Sending
from freedirect.session.records import Entry
from tests.session.world import World, error_of

LINKS = DPSESSION.DIRECTPLAYPROTOCOL


@pytest.mark.parametrize("loss", [0, 0.1, 0.3])
def test_10000_guaranteed_messages_arrive_once_and_in_order(world, kind, loss):
    host, guest = world.party(2, kind)
    world.loss, world.doubling, world.jitter = loss, loss / 2, loss / 20
    sent = [b"%d" % number for number in range(10_000)]
    for message in sent:
        host.send(guest.me, message)
    assert world.run(600, lambda: not host.session.is_busy)
    world.run()
    assert guest.data() == sent


@pytest.mark.parametrize("seed", range(3))
def test_messages_of_every_size_survive_a_bad_network_both_ways(kind, seed):
    world, chance = World(seed), random.Random(seed)
    games = world.party(2, kind)
    world.loss, world.doubling, world.jitter = 0.1, 0.05, 0.01
    sizes = [1, 1399, 1400, 1401, 2800, 40_000, 400_000, limits.GUARANTEED, *range(1, 300)]
    sent = [chance.randbytes(size) for size in chance.sample(sizes, len(sizes))]
    for message in sent:
        for game in games:
            game.send(DPID.ALLPLAYERS, message)
    assert world.run(120, lambda: not any(game.session.is_busy for game in games))
    world.run()
    assert all(game.data() == sent for game in games)


def test_an_unguaranteed_message_is_whole_or_lost_and_never_repeated(world, kind):
    host, guest = world.party(2, kind)
    host.send(guest.me, bytes(limits.UNGUARANTEED), guaranteed=False)
    world.run()
    assert guest.data() == [bytes(limits.UNGUARANTEED)]
    world.loss = 0.2
    sent = [b"%04d" % number * 1000 for number in range(1000)]
    for message in sent:
        host.send(guest.me, message, guaranteed=False)
    world.run(3)
    got = guest.data()
    assert 400 < len(got) < 900 and got == sorted(set(got) & set(sent))


def test_a_message_that_is_too_big_is_refused(world):
    host, guest = world.party(2)
    for size, guaranteed in ((1_048_548, True), (65_480, False)):
        assert error_of(host.send, guest.me, bytes(size), guaranteed) == DPERR.SENDTOOBIG.code


@pytest.mark.parametrize("guaranteed", [False, True])
def test_who_gets_what_is_sent_to_a_group_or_to_all(world, kind, guaranteed):
    host, guest = world.party(2, kind)
    near, far, group = host.create(event=7), guest.create(event=8), guest.create(is_group=True)
    world.run()
    for member in (host.me, near, far):
        actions.link(host.session, host.roster.group(group), host.roster.player(member))
    world.run()
    for to, expected in ((group, [near, far]), (0, [near, far, guest.me]), (host.me, [])):
        for game in (host, guest):
            game.receive(), game.signals.clear()
        host.send(to, b"x", guaranteed)
        world.run()
        assert host.receive() + guest.receive() == [(host.me, one, b"x") for one in expected]
        assert host.signals + guest.signals == [7, 8][: len(expected)]


def test_a_route_follows_the_members_of_its_group(world, kind):
    host, guest = world.party(2, kind)
    group, member = host.roster.group(host.create(is_group=True)), host.roster.player(guest.me)
    host.send(group.id, b"too early")
    actions.link(host.session, group, member)
    host.send(group.id, b"in time")
    actions.unlink(host.session, group, member)
    host.send(group.id, b"too late")
    world.run()
    assert guest.data() == [b"in time"]


def test_there_may_be_more_routes_than_are_remembered(world, kind):
    host, guest = world.party(2, kind)
    senders, hearers = ([game.create() for _ in range(20)] for game in (host, guest))
    world.run()
    guest.receive()
    pairs = [(sender, to) for sender in senders for to in hearers] * 2
    for host.me, to in pairs:
        host.send(to, b"x")
    world.run()
    assert guest.receive() == [(*pair, b"x") for pair in pairs]


def test_a_machine_may_send_from_another_port_than_it_listens_on(world, kind):
    host, guest = world.party(2, kind)
    world.loss = 1
    guest.send(host.me, b"x", guaranteed=False)
    world.loss = 0
    world.send_datagram((guest.ip, 50_000), host.datagram_address, world.contacts[-1][3])
    world.run()
    assert host.receive() == [(guest.me, host.me, b"x")]


def test_a_message_that_waits_for_several_machines_counts_once(world, kind):
    host, *guests = world.party(3, kind)
    for size in (100_000, 5):
        host.send(DPID.ALLPLAYERS, bytes(size))
    assert sorted(one.size for one in host.session.traffic.unsent()) == [5, 100_000]
    world.run()
    assert not host.session.traffic.unsent() and all(len(one.data()) == 2 for one in guests)


@pytest.mark.parametrize("is_group_known", [False, True])
def test_a_message_to_a_group_may_overtake_the_news_of_it(world, kind, is_group_known):
    maker, speaker, member = world.party(3, kind)
    world.cut = set() if is_group_known else {(maker.ip, member.ip)}
    group = maker.create(is_group=True)
    world.run()
    world.cut = {(maker.ip, member.ip)}
    actions.link(maker.session, maker.roster.group(group), maker.roster.player(member.me))
    world.run()
    speaker.send(group, b"first")
    speaker.send(member.me, b"second")
    speaker.session.traffic.chat(speaker.me, group, "chat", 1)
    world.run()
    world.cut = set()
    world.run(3)
    got = [one for _, _, one in member.receive()]
    assert [one for one in got if isinstance(one, bytes)] == [b"first", b"second"]
    assert (got[-1].about, got[-1].numbers) == ("chat", (0, speaker.me, 0, group))


@pytest.mark.parametrize("flags", [0, DPSESSION.NOMESSAGEID, LINKS])
@pytest.mark.parametrize("guaranteed", [False, True])
def test_data_that_looks_like_a_system_message_is_still_data(world, flags, guaranteed):
    host, guest = world.party(2, flags)
    farewell = messages.deletion(host.session.own)
    framed = wire.framed(host.station.post.own_address, farewell)
    sent = [farewell, framed, framed[8:], wire.body(wire.Command.PLAYERWRAPPER)]
    for message in sent:
        host.send(guest.me, message, guaranteed)
    world.run()
    assert guest.data() == sent


def test_without_message_ids_nobody_knows_who_spoke(world):
    host, guest = world.party(2, DPSESSION.NOMESSAGEID)
    host.send(guest.me, b"x", guaranteed=False)
    world.run()
    assert world.contacts[-1][3] == b"x"
    assert guest.receive() == [(DPID.UNKNOWN, DPID.UNKNOWN, b"x")]


@pytest.mark.parametrize("guaranteed", [0, 1])
def test_chat(world, kind, guaranteed):
    host, guest = world.party(2, kind)
    host.session.traffic.chat(host.me, guest.me, "안녕", guaranteed)
    world.run()
    ((_, _, notice),) = guest.receive()
    assert (notice.kind, notice.about) == (DPSYS.CHAT, "안녕")
    assert notice.numbers == (0, host.me, guest.me, 0)


def test_what_was_sent_before_closing_arrives(world, kind):
    host, guest = world.party(2, kind)
    for _ in range(500):
        guest.send(host.me, bytes(1000))
    guest.leave()
    world.run()
    assert len(host.data()) == 500


def test_a_peer_that_takes_nothing_gives_busy_and_is_then_lost(world, kind, monkeypatch):
    monkeypatch.setattr(limits, "INBOX", 100_000)
    host, slow, quick = world.party(3, kind)
    for _ in range(2 * limits.BACKLOG // 60_000):
        if error := error_of(host.send, slow.me, bytes(60_000)):
            break
        world.run(0.01)
    assert error == DPERR.BUSY.code
    assert slow.station.inbox.size < 2_000_000
    host.send(quick.me, b"still here")
    world.run(limits.STALL + limits.SILENCE + 2)
    assert quick.data() == [b"still here"]
    assert host.news() == [(DPSYS.DESTROYPLAYERORGROUP, slow.me)]


def test_a_full_inbox_loses_nothing_guaranteed(world, kind, monkeypatch):
    monkeypatch.setattr(limits, "INBOX", 10_000)
    host, guest = world.party(2, kind)
    sent, got = [b"%05d" % number * 200 for number in range(500)], []
    for message in sent:
        host.send(guest.me, message)
    while world.now < 300 and len(got) < len(sent):
        world.run(0.5)
        got += guest.data()
    assert got == sent


def _send_later(game, to, number, priority=0, deadline=float("inf")):
    sending = Sending(game.me, to, 1)
    sending.number, sending.priority, sending.deadline = number, priority, deadline
    game.session.traffic.report_when_done(sending, DPSEND.ASYNC, 0, 0)
    game.send(to, bytes([number]), sending=sending)


def _results(game):
    return {news[7]: news[8] for news in game.news() if news[0] == DPSYS.SENDCOMPLETE}


def test_priorities_time_outs_and_cancelling(world):
    host, guest = world.party(2, LINKS)
    world.loss = 1
    for number in range(1, 31):  # 24 may be out at once
        _send_later(host, guest.me, number)
    _send_later(host, guest.me, 31, priority=5)
    _send_later(host, guest.me, 32, priority=9)
    _send_later(host, guest.me, 33, priority=9, deadline=world.now + 0.5)
    traffic = host.session.traffic
    assert traffic.cancel(lambda one: one.number == 26)
    assert not traffic.cancel(lambda one: one.number == 1)
    world.run(1)
    assert _results(host) == {26: DPERR.CANCELLED.code, 33: DPERR.TIMEOUT.code}
    assert len(traffic.unsent()) == 31
    world.loss = 0
    world.run(3)
    order = [*range(1, 25), 32, 31, 25, 27, 28, 29, 30]
    assert guest.data() == [bytes([number]) for number in order]
    assert _results(host) == dict.fromkeys(order, 0)


def test_an_urgent_message_does_not_pass_the_making_of_its_sender(world):
    host, guest = world.party(2, LINKS)
    for number in range(30):
        _send_later(host, guest.me, number)
    actions.create(host.session, newcomer := Entry())
    host.me = newcomer.id
    _send_later(host, guest.me, 99, priority=9)
    world.run()
    assert guest.receive()[-1] == (newcomer.id, guest.me, bytes([99]))


def test_a_send_to_one_who_vanishes_completes_with_an_error(world):
    host, guest = world.party(2, LINKS)
    guest.vanish()
    _send_later(host, guest.me, 1)
    world.run(limits.SILENCE + 1)
    assert _results(host) == {1: DPERR.GENERIC.code}
