"""These tests check finding, joining and leaving, against [MC-DPL4CS] 3 and the DirectX 7 SDK."""

import pytest

from freedirect.api.dplay.errors import DPERR
from freedirect.api.dplay.flags import DPENUMSESSIONS, DPID, DPPLAYER, DPSESSION, DPSYS
from freedirect.dplay.session import actions, limits
from freedirect.dplay.session.wire.records import NO_GUID, RosterEntry, SessionDescription
from tests.session.simulation import APPLICATION, BROADCAST, SimulatedNetwork, error_of

CREATED, DESTROYED = DPSYS.CREATEPLAYERORGROUP, DPSYS.DESTROYPLAYERORGROUP
ALL, LOCKED = DPENUMSESSIONS.ALL, DPENUMSESSIONS.PASSWORDREQUIRED


def test_nothing_listens_before_it_is_needed_or_after(network):
    game = network.game()
    network.run()
    assert not network.sockets
    game.host()
    assert [each.ports for each in network.sockets] == [(2300, 2350)]
    game.leave()
    assert not network.sockets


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
def test_which_sessions_answer(network, flags, password, names):
    network.game().host(name="open")
    network.game().host(name="full", max_players=1).create()
    network.game().host(DPSESSION.JOINDISABLED, name="closed")
    network.game().host(DPSESSION.NEWPLAYERSDISABLED, name="no_players")
    network.game().host(name="locked", password="word")
    network.game().host(DPSESSION.PRIVATE, name="private", password="word")
    network.game().host(name="another game", application=b"x" * 16)
    found = network.game().search(flags, password)
    assert sorted(each.name for each in found) == names.split()
    assert not any(each.password for each in found)


def test_a_search_for_any_game_gives_the_whole_description(network):
    network.game().host(name="방 1", password="word", max_players=5, user=(1, 2, 3, 4)).create()
    (found,) = network.game().search(LOCKED, application=NO_GUID)
    assert (found.application, found.flags) == (APPLICATION, DPSESSION.PASSWORDREQUIRED)
    assert (found.name, found.player_count, found.max_players) == ("방 1", 1, 5)
    assert found.user == (1, 2, 3, 4)


def test_a_running_search_finds_new_sessions_and_forgets_old_ones(network):
    searcher = network.game().node
    searcher.start_search(SessionDescription(APPLICATION), 0, [(BROADCAST, 47624)], 1)
    network.run(3)
    host = network.game().host()
    assert network.run(2, lambda: searcher.search.found)
    host.leave()
    assert network.run(7, lambda: not searcher.search.found)


def test_a_host_with_a_port_of_its_own_is_found_there(network):
    host = network.game().host(port=6000)
    assert len(network.game().search(target=(host.ip, 6000))) == 1
    assert network.game().join().session.host.tcp_address == (host.ip, 6000)


@pytest.mark.parametrize("password", [None, "", "wor", "Word", "word "])
def test_nobody_joins_without_the_password(network, protocol, password):
    host, guest = network.game().host(protocol, password="word"), network.game()
    assert error_of(guest.join, password) == DPERR.INVALIDPASSWORD.code
    assert not host.session.peers
    assert guest.join("word").roster.description.password == "word"


def test_the_player_limit_holds_when_two_ask_at_once(network, protocol):
    host, *guests = network.create_session(3, protocol, max_players=4)
    requests = [actions.create(guest.session, RosterEntry()) for guest in guests]
    network.run()
    assert [each.error and each.error.code for each in requests] == [None, DPERR.NONEWPLAYERS.code]
    assert error_of(host.create) == DPERR.CANTCREATEPLAYER.code
    assert error_of(network.game().join) == DPERR.NONEWPLAYERS.code


@pytest.mark.parametrize("flag", [DPSESSION.JOINDISABLED, DPSESSION.NEWPLAYERSDISABLED])
@pytest.mark.parametrize("delay", [0, 0.003, 0.0045])
def test_a_closed_session_keeps_out_even_one_who_is_on_the_way(network, flag, delay):
    (host,), late = network.create_session(1), network.game()
    handshake = late.node.join(late.search()[0].instance, None)
    network.run(delay)
    host.change_description(flags=flag)
    assert error_of(late.wait_for_request, handshake) == DPERR.NONEWPLAYERS.code
    assert not host.session.peers
    host.change_description(flags=0)
    assert late.join().create()


def test_who_may_still_make_players_in_a_closed_session(network, protocol):
    host, guest = network.create_session(2, protocol)
    host.change_description(flags=protocol | DPSESSION.JOINDISABLED)
    assert guest.create()
    host.change_description(flags=protocol | DPSESSION.NEWPLAYERSDISABLED)
    assert error_of(guest.create) == DPERR.NONEWPLAYERS.code
    assert guest.create(is_group=True)


def test_the_description_changes_everywhere_and_only_by_the_host(network, protocol):
    host, guest = network.create_session(2, protocol)
    host.change_description(name="new", password="word", user=(5, 6, 7, 8), application=NO_GUID)
    network.run()
    seen = guest.roster.description
    assert (seen.name, seen.password, seen.user) == ("new", "word", (5, 6, 7, 8))
    assert (seen.application, seen.flags) == (APPLICATION, protocol | DPSESSION.PASSWORDREQUIRED)
    assert host.system_messages() == guest.system_messages() == [(DPSYS.SETSESSIONDESC,)]
    assert error_of(guest.change_description) == DPERR.ACCESSDENIED.code
    assert error_of(host.change_description, max_players=1) == DPERR.INVALIDPARAMS.code
    assert (
        error_of(host.change_description, flags=protocol | DPSESSION.KEEPALIVE)
        == DPERR.INVALIDPARAMS.code
    )


def test_players_can_be_seen_from_outside_unless_there_is_a_password(network):
    host, _ = network.create_session(2)
    outsider = network.game()
    (found,) = outsider.search()
    outsider.wait_for_request(handshake := outsider.node.request_roster(found.instance))
    assert {each.short_name for each in handshake.entries} == {None, "player 0", "player 1"}
    assert {each.tcp_address for each in handshake.entries} == {("0.0.0.0", 0)}
    host.change_description(password="word")
    assert error_of(outsider.wait_for_request, outsider.node.request_roster(found.instance))


@pytest.mark.parametrize("seed", range(5))
def test_eight_who_join_at_once_agree_and_all_hear_each_other(protocol, seed):
    network = SimulatedNetwork(seed)
    host, guests = network.game().host(protocol), [network.game() for _ in range(7)]
    instances = [guest.search()[0].instance for guest in guests]
    network.loss, network.jitter = 0.1, 0.02
    waiting = {
        guest: guest.node.join(each, None) for guest, each in zip(guests, instances, strict=True)
    }
    games, players = [host, *guests], {host: RosterEntry()}
    actions.create(host.session, players[host])
    for _ in range(2000):
        network.run(0.002)
        for guest in [guest for guest, handshake in waiting.items() if handshake.is_done]:
            assert not waiting.pop(guest).error
            actions.create(guest.session, players.setdefault(guest, RosterEntry()))
    network.run(10)
    assert all(
        game.roster_state() == host.roster_state() and len(game.roster_state()) == 8
        for game in games
    )
    for game in games:
        game.player_id = players[game].id
        game.send(DPID.ALLPLAYERS, game.ip.encode())
    network.run(10)
    for game in games:
        assert sorted(game.game_messages()) == [
            other.ip.encode() for other in games if other is not game
        ]


def test_machines_beyond_the_limit_are_turned_away(network, monkeypatch):
    monkeypatch.setattr(limits, "MAX_MACHINES", 3)
    network.create_session(3)
    assert error_of(network.game().join) == DPERR.NONEWPLAYERS.code


def test_a_guest_beside_the_host_is_reached_at_the_hosts_address(network):
    host = network.game().host()
    near = network.game(host.ip).join().session.local_machine.id
    host.roster.machines[near].tcp_address = "127.0.0.1", 2301
    assert network.game().join().session.peers[near].tcp_address == (host.ip, 2301)


@pytest.mark.parametrize(
    ("how", "seconds"), [("leave", 0.1), ("crash", 3), ("freeze", limits.IDLE_TIMEOUT + 1)]
)
class TestDeparture:
    def test_a_guest_leaves_its_groups_to_the_host(self, network, protocol, how, seconds):
        host, leaver, other = network.create_session(3, protocol)
        group = leaver.create(is_group=True)
        network.run()
        host.receive(), other.receive()
        getattr(leaver, how)()
        network.run(seconds)
        assert host.system_messages() == other.system_messages() == [(DESTROYED, leaver.player_id)]
        actions.set_data(host.session, host.roster.group(group), b"mine now")
        assert network.game().join().roster_state() == other.roster_state() == host.roster_state()

    def test_the_hosts_group_goes_on_under_the_next(self, network, protocol, how, seconds):
        games = host, *guests = network.create_session(3, protocol | DPSESSION.MIGRATEHOST)
        next_host, other = sorted(guests, key=lambda guest: guest.session.local_machine.id)
        group = host.create(is_group=True)
        for game in games:
            actions.add_member(
                host.session, host.roster.group(group), host.roster.player(game.player_id)
            )
        network.run()
        getattr(host, how)()
        assert network.run(seconds, lambda: next_host.session.hosting)
        actions.set_data(next_host.session, next_host.roster.group(group), b"mine now")
        next_host.send(group, b"go on")
        network.run(seconds)
        assert (other.game_messages(), other.roster_state()) == (
            [b"go on"],
            next_host.roster_state(),
        )

    def test_the_session_ends_with_its_host(self, network, protocol, how, seconds):
        host, guest = network.create_session(2, protocol)
        getattr(host, how)()
        network.run(seconds)
        assert guest.system_messages() == [(DESTROYED, host.player_id), (DPSYS.SESSIONLOST,)]
        assert error_of(guest.send, DPID.ALLPLAYERS, b"x") == DPERR.CONNECTIONLOST.code

    def test_the_lowest_id_hosts_next(self, network, protocol, how, seconds):
        host, *guests = network.create_session(4, protocol | DPSESSION.MIGRATEHOST, password="word")
        next_host = min(guests, key=lambda guest: guest.session.local_machine.id)
        getattr(host, how)()
        network.run(seconds)
        for guest in guests:
            assert guest.system_messages() == [(DESTROYED, host.player_id)] + [(DPSYS.HOST,)] * (
                guest is next_host
            )
        assert error_of(network.game().join) == DPERR.INVALIDPASSWORD.code
        guests.append(network.game().join("word"))
        created = [guest.create() for guest in guests]
        network.run()
        assert all(guest.roster_state() == next_host.roster_state() for guest in guests)
        assert len(next_host.roster_state()) == 3 + len(set(created)) == 7


@pytest.mark.parametrize("seed", range(4))
def test_a_player_asked_for_while_the_host_is_dying_is_made(protocol, seed):
    network = SimulatedNetwork(seed)
    host, *guests = network.create_session(4, protocol | DPSESSION.MIGRATEHOST)
    host.crash()
    requests = [actions.create(guest.session, RosterEntry()) for guest in guests]
    network.run(5)
    assert all(request.is_done and not request.error for request in requests)
    assert all(
        guest.roster_state() == guests[0].roster_state() and len(guest.roster_state()) == 6
        for guest in guests
    )


@pytest.mark.parametrize("seed", range(25))
def test_a_player_is_made_although_the_host_vanishes_while_another_joins(protocol, seed):
    network = SimulatedNetwork(seed)
    host, *guests = network.create_session(3, protocol | DPSESSION.MIGRATEHOST)
    late = network.game()
    (found,) = late.search()
    network.run(network.random.random())
    network.blocked = {
        (host.ip, guest.ip) for guest in guests[: seed % 3]
    }  # they miss the newcomer
    network.run(network.random.choice([0, 3]))
    late.node.join(found.instance, None)
    network.run(0.1)
    host.freeze()
    network.loss = 0.1
    requests = [actions.create(guest.session, RosterEntry()) for guest in guests]
    assert network.run(60, lambda: all(request.is_done for request in requests))
    assert [request.error for request in requests] == [None, None]
    network.run(5)
    assert (
        guests[0].roster_state() == guests[1].roster_state() and len(guests[0].roster_state()) == 4
    )


@pytest.mark.parametrize("ways", [[(1, 2)], [(2, 1)], [(1, 2), (2, 1)]], ids=str)
def test_of_two_guests_that_cannot_reach_each_other_the_later_leaves(network, protocol, ways):
    games = host, earlier, later, other = network.create_session(4, protocol)
    network.blocked = {(games[source].ip, games[target].ip) for source, target in ways}
    network.run(2 * limits.IDLE_TIMEOUT + 32)
    assert later.system_messages()[-1] == (DPSYS.SESSIONLOST,)
    assert (
        host.system_messages()
        == earlier.system_messages()
        == other.system_messages()
        == [(DESTROYED, later.player_id)]
    )


@pytest.mark.parametrize("how", ["crash", "freeze", "leave"])
def test_nobody_leaves_over_a_guest_that_has_really_gone(network, protocol, how):
    host, earlier, later = network.create_session(3, protocol)
    network.blocked = {(earlier.ip, later.ip)}
    getattr(earlier, how)()
    network.run(90)
    assert host.system_messages() == later.system_messages() == [(DESTROYED, earlier.player_id)]


@pytest.mark.parametrize("seed", range(6))
def test_a_split_does_not_outlive_a_change_of_host(protocol, seed):
    network = SimulatedNetwork(seed)
    host, *guests = network.create_session(4, protocol | DPSESSION.MIGRATEHOST)
    network.blocked = {(guests[0].ip, guests[1].ip), (guests[1].ip, guests[0].ip)}
    network.run(limits.IDLE_TIMEOUT + 2)
    host.crash()
    network.run(90)
    together = [guest for guest in guests if guests[2].player_id in guest.roster_state()]
    assert len(together) == 2 and together[0].roster_state() == together[1].roster_state()


def test_the_host_and_its_heir_may_go_together(network, protocol):
    host, *guests = network.create_session(4, protocol | DPSESSION.MIGRATEHOST)
    next_host, second_next_host, last = sorted(
        guests, key=lambda guest: guest.session.local_machine.id
    )
    host.freeze(), next_host.freeze()
    network.run(limits.IDLE_TIMEOUT + 2)
    assert (
        second_next_host.session.hosting
        and last.session.host.id == second_next_host.session.local_machine.id
    )


def test_quiet_players_stay_through_loss_and_through_a_firewall(network, protocol):
    games = network.create_session(3, protocol)
    for network.loss in (0.1, 0.1 if protocol else 1):  # a reliable link needs UDP
        network.run(120)
        assert not any(game.system_messages() for game in games)


def test_one_who_wakes_too_late_learns_that_the_session_is_lost(network, protocol):
    host, sleeper = network.create_session(2, protocol)
    sleeper.freeze()
    network.run(20)
    sleeper.sockets.is_frozen = False
    network.run(limits.TCP_PING_AFTER_IDLE + 2)
    assert sleeper.system_messages()[-1] == (DPSYS.SESSIONLOST,)
    assert host.system_messages() == [(DESTROYED, sleeper.player_id)]


def test_a_crashed_game_can_come_straight_back(network, protocol):
    host, guest = network.create_session(2, protocol)
    guest.crash()
    again = network.game(guest.ip).join().create()
    network.run()
    assert host.system_messages() == [(DESTROYED, guest.player_id), (CREATED, again)]


def test_joining_fails_in_time_when_the_host_has_gone(network):
    for how, error in (("crash", DPERR.NOCONNECTION), ("freeze", DPERR.TIMEOUT)):
        host, guest = network.game().host(), network.game()
        (found,) = guest.search()
        getattr(host, how)()
        handshake = guest.node.join(found.instance, None)
        assert network.run(limits.REPLY_TIMEOUT + 2, lambda handshake=handshake: handshake.is_done)
        assert handshake.error.code == error.code


def test_clients_of_a_server_know_only_the_server(network, protocol):
    server, first, second = network.create_session(3, protocol | DPSESSION.CLIENTSERVER)
    assert server.player_id == DPID.SERVERPLAYER
    assert set(first.roster_state()) == {server.player_id, first.player_id}
    assert error_of(server.create) == DPERR.ACCESSDENIED.code
    assert error_of(first.create, flags=DPPLAYER.SERVERPLAYER) == DPERR.INVALIDFLAGS.code
    group = server.create(is_group=True)
    actions.add_member(
        server.session, server.roster.group(group), server.roster.player(second.player_id)
    )
    server.send(group, b"group")
    server.send(DPID.ALLPLAYERS, b"all")
    first.send(DPID.ALLPLAYERS, b"up")
    network.run()
    assert [game.game_messages() for game in (server, first, second)] == [
        [b"up"],
        [b"all"],
        [b"group", b"all"],
    ]
    assert first.address not in second.session.by_tcp_address and group not in second.roster_state()


@pytest.mark.parametrize("seed", range(6))
def test_a_newcomer_held_up_by_a_silent_guest_is_not_given_up_by_the_rest(protocol, seed):
    network = SimulatedNetwork(seed)
    (host, guest, silent), late = network.create_session(3, protocol), network.game()
    (found,) = late.search()
    network.run(seed / 6)
    silent.send(DPID.ALLPLAYERS, b"last words")
    silent.freeze()
    network.loss = 0.1
    late.wait_for_request(late.node.join(found.instance, None))
    late.create()
    network.run(limits.IDLE_TIMEOUT + 2)
    assert (
        late.roster_state() == guest.roster_state() == host.roster_state()
        and len(host.roster_state()) == 3
    )
