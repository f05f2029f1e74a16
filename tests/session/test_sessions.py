"""Finding, joining and leaving. The rules are those of [MC-DPL4CS] 3 and the DirectX 7 SDK."""

import pytest

from freedirect.api.dplay.errors import DPERR
from freedirect.api.dplay.flags import DPENUMSESSIONS, DPID, DPPLAYER, DPSESSION, DPSYS
from freedirect.session import actions, limits
from freedirect.session.records import NO_GUID, Description, Entry
from tests.session.world import APPLICATION, EVERYONE, World, error_of

CREATED, DESTROYED = DPSYS.CREATEPLAYERORGROUP, DPSYS.DESTROYPLAYERORGROUP
ALL, LOCKED = DPENUMSESSIONS.ALL, DPENUMSESSIONS.PASSWORDREQUIRED


def test_nothing_listens_before_it_is_needed_or_after(world):
    game = world.game()
    world.run()
    assert not world.sockets
    game.host()
    assert [one.ports for one in world.sockets] == [(2300, 2350)]
    game.leave()
    assert not world.sockets


@pytest.mark.parametrize(
    ("flags", "password", "names"),
    [
        (0, None, "open"),
        (DPENUMSESSIONS.AVAILABLE, "wrong", "open"),
        (0, "word", "locked open private"),
        (LOCKED, None, "locked open"),
        (ALL, None, "closed full no_players open"),
        (ALL | LOCKED, "wrong", "closed full locked no_players open"),
    ],
)
def test_which_sessions_answer(world, flags, password, names):
    world.game().host(name="open")
    world.game().host(name="full", most_players=1).create()
    world.game().host(DPSESSION.JOINDISABLED, name="closed")
    world.game().host(DPSESSION.NEWPLAYERSDISABLED, name="no_players")
    world.game().host(name="locked", password="word")
    world.game().host(DPSESSION.PRIVATE, name="private", password="word")
    world.game().host(name="another game", application=b"x" * 16)
    found = world.game().search(flags, password)
    assert sorted(one.name for one in found) == names.split()
    assert not any(one.password for one in found)


def test_a_search_for_any_game_gives_the_whole_description(world):
    world.game().host(name="방 1", password="word", most_players=5, user=(1, 2, 3, 4)).create()
    (found,) = world.game().search(LOCKED, application=NO_GUID)
    assert (found.application, found.flags) == (APPLICATION, DPSESSION.PASSWORDREQUIRED)
    assert (found.name, found.players, found.most_players) == ("방 1", 1, 5)
    assert found.user == (1, 2, 3, 4)


def test_a_running_search_finds_new_sessions_and_forgets_old_ones(world):
    seeker = world.game().station
    seeker.look_for(Description(APPLICATION), 0, [(EVERYONE, 47624)], 1)
    world.run(3)
    host = world.game().host()
    assert world.run(2, lambda: seeker.search.found)
    host.leave()
    assert world.run(7, lambda: not seeker.search.found)


def test_a_host_with_a_port_of_its_own_is_found_there(world):
    host = world.game().host(port=6000)
    assert len(world.game().search(target=(host.ip, 6000))) == 1
    assert world.game().join().session.host.stream == (host.ip, 6000)


@pytest.mark.parametrize("password", [None, "", "wor", "Word", "word "])
def test_nobody_joins_without_the_password(world, kind, password):
    host, guest = world.game().host(kind, password="word"), world.game()
    assert error_of(guest.join, password) == DPERR.INVALIDPASSWORD.code
    assert not host.session.peers
    assert guest.join("word").roster.description.password == "word"


def test_the_player_limit_holds_when_two_ask_at_once(world, kind):
    host, *guests = world.party(3, kind, most_players=4)
    requests = [actions.create(guest.session, Entry()) for guest in guests]
    world.run()
    assert [one.error and one.error.code for one in requests] == [None, DPERR.NONEWPLAYERS.code]
    assert error_of(host.create) == DPERR.CANTCREATEPLAYER.code
    assert error_of(world.game().join) == DPERR.NONEWPLAYERS.code


@pytest.mark.parametrize("flag", [DPSESSION.JOINDISABLED, DPSESSION.NEWPLAYERSDISABLED])
@pytest.mark.parametrize("delay", [0, 0.003, 0.0045])
def test_a_closed_session_keeps_out_even_one_who_is_on_the_way(world, flag, delay):
    (host,), late = world.party(1), world.game()
    visit = late.station.join(late.search()[0].instance, None)
    world.run(delay)
    host.change(flags=flag)
    assert error_of(late.complete, visit) == DPERR.NONEWPLAYERS.code
    assert not host.session.peers
    host.change(flags=0)
    assert late.join().create()


def test_who_may_still_make_players_in_a_closed_session(world, kind):
    host, guest = world.party(2, kind)
    host.change(flags=kind | DPSESSION.JOINDISABLED)
    assert guest.create()
    host.change(flags=kind | DPSESSION.NEWPLAYERSDISABLED)
    assert error_of(guest.create) == DPERR.NONEWPLAYERS.code
    assert guest.create(is_group=True)


def test_the_description_changes_everywhere_and_only_by_the_host(world, kind):
    host, guest = world.party(2, kind)
    host.change(name="new", password="word", user=(5, 6, 7, 8), application=NO_GUID)
    world.run()
    seen = guest.roster.description
    assert (seen.name, seen.password, seen.user) == ("new", "word", (5, 6, 7, 8))
    assert (seen.application, seen.flags) == (APPLICATION, kind | DPSESSION.PASSWORDREQUIRED)
    assert host.news() == guest.news() == [(DPSYS.SETSESSIONDESC,)]
    assert error_of(guest.change) == DPERR.ACCESSDENIED.code
    assert error_of(host.change, most_players=1) == DPERR.INVALIDPARAMS.code
    assert error_of(host.change, flags=kind | DPSESSION.KEEPALIVE) == DPERR.INVALIDPARAMS.code


def test_players_can_be_seen_from_outside_unless_there_is_a_password(world):
    host, _ = world.party(2)
    outsider = world.game()
    (found,) = outsider.search()
    outsider.complete(visit := outsider.station.look_into(found.instance))
    assert {one.short for one in visit.entries} == {None, "player 0", "player 1"}
    assert {one.stream for one in visit.entries} == {("0.0.0.0", 0)}
    host.change(password="word")
    assert error_of(outsider.complete, outsider.station.look_into(found.instance))


@pytest.mark.parametrize("seed", range(5))
def test_eight_who_join_at_once_agree_and_all_hear_each_other(kind, seed):
    world = World(seed)
    host, guests = world.game().host(kind), [world.game() for _ in range(7)]
    instances = [guest.search()[0].instance for guest in guests]
    world.loss, world.jitter = 0.1, 0.02
    waiting = {
        guest: guest.station.join(one, None) for guest, one in zip(guests, instances, strict=True)
    }
    games, players = [host, *guests], {host: Entry()}
    actions.create(host.session, players[host])
    for _ in range(2000):
        world.run(0.002)
        for guest in [guest for guest, visit in waiting.items() if visit.is_done]:
            assert not waiting.pop(guest).error
            actions.create(guest.session, players.setdefault(guest, Entry()))
    world.run(10)
    assert all(game.view() == host.view() and len(game.view()) == 8 for game in games)
    for game in games:
        game.me = players[game].id
        game.send(DPID.ALLPLAYERS, game.ip.encode())
    world.run(10)
    for game in games:
        assert sorted(game.data()) == [other.ip.encode() for other in games if other is not game]


def test_machines_beyond_the_limit_are_turned_away(world, monkeypatch):
    monkeypatch.setattr(limits, "MACHINES", 3)
    world.party(3)
    assert error_of(world.game().join) == DPERR.NONEWPLAYERS.code


def test_a_guest_beside_the_host_is_reached_at_the_hosts_address(world):
    host = world.game().host()
    near = world.game(host.ip).join().session.own.id
    host.roster.machines[near].stream = "127.0.0.1", 2301
    assert world.game().join().session.peers[near].stream == (host.ip, 2301)


@pytest.mark.parametrize(
    ("how", "seconds"), [("leave", 0.1), ("crash", 3), ("vanish", limits.SILENCE + 1)]
)
class TestGoing:
    def test_a_guest_leaves_its_groups_to_the_host(self, world, kind, how, seconds):
        host, going, other = world.party(3, kind)
        group = going.create(is_group=True)
        world.run()
        host.receive(), other.receive()
        getattr(going, how)()
        world.run(seconds)
        assert host.news() == other.news() == [(DESTROYED, going.me)]
        actions.set_data(host.session, host.roster.group(group), b"mine now")
        assert world.game().join().view() == other.view() == host.view()

    def test_the_hosts_group_goes_on_under_the_next(self, world, kind, how, seconds):
        games = host, *guests = world.party(3, kind | DPSESSION.MIGRATEHOST)
        heir, other = sorted(guests, key=lambda guest: guest.session.own.id)
        group = host.create(is_group=True)
        for game in games:
            actions.link(host.session, host.roster.group(group), host.roster.player(game.me))
        world.run()
        getattr(host, how)()
        assert world.run(seconds, lambda: heir.session.hosting)
        actions.set_data(heir.session, heir.roster.group(group), b"mine now")
        heir.send(group, b"go on")
        world.run(seconds)
        assert (other.data(), other.view()) == ([b"go on"], heir.view())

    def test_the_session_ends_with_its_host(self, world, kind, how, seconds):
        host, guest = world.party(2, kind)
        getattr(host, how)()
        world.run(seconds)
        assert guest.news() == [(DESTROYED, host.me), (DPSYS.SESSIONLOST,)]
        assert error_of(guest.send, DPID.ALLPLAYERS, b"x") == DPERR.CONNECTIONLOST.code

    def test_the_lowest_id_hosts_next(self, world, kind, how, seconds):
        host, *guests = world.party(4, kind | DPSESSION.MIGRATEHOST, password="word")
        heir = min(guests, key=lambda guest: guest.session.own.id)
        getattr(host, how)()
        world.run(seconds)
        for guest in guests:
            assert guest.news() == [(DESTROYED, host.me)] + [(DPSYS.HOST,)] * (guest is heir)
        assert error_of(world.game().join) == DPERR.INVALIDPASSWORD.code
        guests.append(world.game().join("word"))
        made = [guest.create() for guest in guests]
        world.run()
        assert all(guest.view() == heir.view() for guest in guests)
        assert len(heir.view()) == 3 + len(set(made)) == 7


@pytest.mark.parametrize("seed", range(4))
def test_a_player_asked_for_while_the_host_is_dying_is_made(kind, seed):
    world = World(seed)
    host, *guests = world.party(4, kind | DPSESSION.MIGRATEHOST)
    host.crash()
    requests = [actions.create(guest.session, Entry()) for guest in guests]
    world.run(5)
    assert all(request.is_done and not request.error for request in requests)
    assert all(guest.view() == guests[0].view() and len(guest.view()) == 6 for guest in guests)


@pytest.mark.parametrize("seed", range(25))
def test_a_player_is_made_although_the_host_vanishes_while_another_joins(kind, seed):
    world = World(seed)
    host, *guests = world.party(3, kind | DPSESSION.MIGRATEHOST)
    late = world.game()
    (found,) = late.search()
    world.run(world.random.random())
    world.cut = {(host.ip, guest.ip) for guest in guests[: seed % 3]}  # they miss the newcomer
    world.run(world.random.choice([0, 3]))
    late.station.join(found.instance, None)
    world.run(0.1)
    host.vanish()
    world.loss = 0.1
    requests = [actions.create(guest.session, Entry()) for guest in guests]
    assert world.run(60, lambda: all(request.is_done for request in requests))
    assert [request.error for request in requests] == [None, None]
    world.run(5)
    assert guests[0].view() == guests[1].view() and len(guests[0].view()) == 4


@pytest.mark.parametrize("ways", [[(1, 2)], [(2, 1)], [(1, 2), (2, 1)]], ids=str)
def test_of_two_guests_that_cannot_reach_each_other_the_later_leaves(world, kind, ways):
    games = host, earlier, later, other = world.party(4, kind)
    world.cut = {(games[source].ip, games[target].ip) for source, target in ways}
    world.run(2 * limits.SILENCE + 32)
    assert later.news()[-1] == (DPSYS.SESSIONLOST,)
    assert host.news() == earlier.news() == other.news() == [(DESTROYED, later.me)]


@pytest.mark.parametrize("how", ["crash", "vanish", "leave"])
def test_nobody_leaves_over_a_guest_that_has_really_gone(world, kind, how):
    host, earlier, later = world.party(3, kind)
    world.cut = {(earlier.ip, later.ip)}
    getattr(earlier, how)()
    world.run(90)
    assert host.news() == later.news() == [(DESTROYED, earlier.me)]


@pytest.mark.parametrize("seed", range(6))
def test_a_split_does_not_outlive_a_change_of_host(kind, seed):
    world = World(seed)
    host, *guests = world.party(4, kind | DPSESSION.MIGRATEHOST)
    world.cut = {(guests[0].ip, guests[1].ip), (guests[1].ip, guests[0].ip)}
    world.run(limits.SILENCE + 2)
    host.crash()
    world.run(90)
    together = [guest for guest in guests if guests[2].me in guest.view()]
    assert len(together) == 2 and together[0].view() == together[1].view()


def test_the_host_and_its_heir_may_go_together(world, kind):
    host, *guests = world.party(4, kind | DPSESSION.MIGRATEHOST)
    heir, next_heir, last = sorted(guests, key=lambda guest: guest.session.own.id)
    host.vanish(), heir.vanish()
    world.run(limits.SILENCE + 2)
    assert next_heir.session.hosting and last.session.host.id == next_heir.session.own.id


def test_quiet_players_stay_through_loss_and_through_a_firewall(world, kind):
    games = world.party(3, kind)
    for world.loss in (0.1, 0.1 if kind else 1):  # a link is nothing without datagrams
        world.run(120)
        assert not any(game.news() for game in games)


def test_one_who_wakes_too_late_learns_that_the_session_is_lost(world, kind):
    host, sleeper = world.party(2, kind)
    sleeper.vanish()
    world.run(20)
    sleeper.sockets.is_frozen = False
    world.run(limits.STREAM_PING_AFTER + 2)
    assert sleeper.news()[-1] == (DPSYS.SESSIONLOST,)
    assert host.news() == [(DESTROYED, sleeper.me)]


def test_a_crashed_game_can_come_straight_back(world, kind):
    host, guest = world.party(2, kind)
    guest.crash()
    again = world.game(guest.ip).join().create()
    world.run()
    assert host.news() == [(DESTROYED, guest.me), (CREATED, again)]


def test_joining_fails_in_time_when_the_host_has_gone(world):
    for how, error in (("crash", DPERR.NOCONNECTION), ("vanish", DPERR.TIMEOUT)):
        host, guest = world.game().host(), world.game()
        (found,) = guest.search()
        getattr(host, how)()
        visit = guest.station.join(found.instance, None)
        assert world.run(limits.ANSWER + 2, lambda visit=visit: visit.is_done)
        assert visit.error.code == error.code


def test_clients_of_a_server_know_only_the_server(world, kind):
    server, first, second = world.party(3, kind | DPSESSION.CLIENTSERVER)
    assert server.me == DPID.SERVERPLAYER
    assert set(first.view()) == {server.me, first.me}
    assert error_of(server.create) == DPERR.ACCESSDENIED.code
    assert error_of(first.create, flags=DPPLAYER.SERVERPLAYER) == DPERR.INVALIDFLAGS.code
    group = server.create(is_group=True)
    actions.link(server.session, server.roster.group(group), server.roster.player(second.me))
    server.send(group, b"group")
    server.send(DPID.ALLPLAYERS, b"all")
    first.send(DPID.ALLPLAYERS, b"up")
    world.run()
    assert [game.data() for game in (server, first, second)] == [
        [b"up"],
        [b"all"],
        [b"group", b"all"],
    ]
    assert first.address not in second.session.by_stream and group not in second.view()


@pytest.mark.parametrize("seed", range(6))
def test_a_newcomer_held_up_by_a_silent_guest_is_not_given_up_by_the_rest(kind, seed):
    world = World(seed)
    (host, guest, silent), late = world.party(3, kind), world.game()
    (found,) = late.search()
    world.run(seed / 6)
    silent.send(DPID.ALLPLAYERS, b"last words")
    silent.vanish()
    world.loss = 0.1
    late.complete(late.station.join(found.instance, None))
    late.create()
    world.run(limits.SILENCE + 2)
    assert late.view() == guest.view() == host.view() and len(host.view()) == 3
