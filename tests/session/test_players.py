"""These tests check that every machine applies and reports each change to players and groups."""

import random

import pytest

from freedirect.api.dplay.errors import DPERR
from freedirect.api.dplay.flags import DPGROUP, DPPLAYER, DPSESSION, DPSYS
from freedirect.dplay.session import actions, limits
from freedirect.dplay.session.membership.roster import Roster
from freedirect.dplay.session.wire.records import RosterEntry, SessionDescription
from tests.session.simulation import SimulatedNetwork, error_of


def test_each_change_has_its_system_message_on_every_machine(network, protocol):
    games = _, creator, _ = network.create_session(3, protocol)
    session, roster = creator.session, creator.roster
    player, outer, other = (
        creator.create(),
        creator.create(is_group=True),
        creator.create(is_group=True),
    )
    inner = creator.create(is_group=True, parent=outer)
    actions.add_member(session, roster.group(inner), roster.player(player))
    actions.add_member(session, roster.group(other), roster.group(inner))
    actions.set_data(session, roster.player(player), b"data")
    actions.set_name(session, roster.group(outer), "short", "long")
    actions.destroy(session, roster.player(player))
    actions.destroy(session, roster.group(outer))
    network.run()
    for game in games:
        assert game.system_messages() == [
            *((DPSYS.CREATEPLAYERORGROUP, each) for each in (player, outer, other, inner)),
            (DPSYS.ADDPLAYERTOGROUP, inner, player),
            (DPSYS.ADDGROUPTOGROUP, other, inner),
            (DPSYS.SETPLAYERORGROUPDATA, player),
            (DPSYS.SETPLAYERORGROUPNAME, outer),
            (DPSYS.DELETEPLAYERFROMGROUP, inner, player),
            (DPSYS.DESTROYPLAYERORGROUP, player),
            (DPSYS.DELETEGROUPFROMGROUP, other, inner),
            (DPSYS.DESTROYPLAYERORGROUP, inner),
            (DPSYS.DESTROYPLAYERORGROUP, outer),
        ]


def _change_something(game, rng):
    session, roster = game.session, game.roster
    everything = [*roster.players.values(), *roster.groups.values()]
    local_entry = rng.choice([entry for entry in everything if entry.is_local])
    group = rng.choice([*roster.groups.values(), None])
    data = rng.randbytes(rng.choice([0, 1, 255, 256, 70_000 * (roster.size < 500_000)]))
    name = rng.choice([None, "", "name", "\u0100\U0001f600\ud800"])
    match rng.randrange(7):
        case 0:
            game.create(name, data=data, flags=rng.choice([0, DPPLAYER.SPECTATOR]))
        case 1:
            flags = rng.choice([0, DPGROUP.HIDDEN, DPGROUP.STAGINGAREA])
            game.create(name, is_group=True, flags=flags, parent=group.id if group else 0)
        case 2:
            actions.set_data(session, local_entry, data)
        case 3:
            actions.set_name(session, local_entry, name, rng.choice([None, "long"]))
        case 4 if local_entry.id != game.player_id:
            actions.destroy(session, local_entry)
        case 5 if group and local_entry is not group:
            actions.add_member(session, group, local_entry)
        case 6 if group and group.members:
            actions.remove_member(session, group, roster.player(next(iter(group.members))))


def _check_lists(roster):
    """Check the lists that enumerations read against the entries themselves."""
    groups = roster.groups.values()
    assert [*roster.root.members] == [*roster.players]
    for group in (roster.root, *groups):
        assert [*group.children] == [child.id for child in groups if child.parent == group.id]
        for serials in (group.members, group.children, group.shortcuts):
            assert [*serials.values()] == sorted({*serials.values()})
    for entry in (*roster.players.values(), *groups):
        holders = {group.id for group in groups if entry.id in group.members | group.shortcuts}
        assert entry.containers == holders


@pytest.mark.parametrize(
    "parents", [{5: 6, 6: 7, 7: 0}, {5: 6, 6: 7, 7: 5}], ids=["children first", "a cycle"]
)
def test_a_group_is_destroyed_with_its_descendants_in_any_order_of_loading(parents):
    entries = [RosterEntry(is_group=True) for _ in parents]
    for entry, (dpid, parent) in zip(entries, parents.items(), strict=True):
        entry.id, entry.parent = dpid, parent
    roster = Roster(SessionDescription())
    roster.load(entries)
    _check_lists(roster)
    roster.remove(roster.group(7))
    assert (roster.groups, roster.root.children, roster.size) == ({}, {}, 0)


@pytest.mark.parametrize("seed", range(6))
def test_after_any_changes_all_agree_and_so_does_a_newcomer(protocol, seed):
    network, rng = SimulatedNetwork(seed), random.Random(seed)
    games = network.create_session(3, protocol)
    for _ in range(120):
        _change_something(rng.choice(games), rng)
        network.run(0.1)
    games.append(network.game().join())
    assert len(games[0].roster_state()) > 10
    assert all(game.roster_state() == games[0].roster_state() for game in games)
    for game in games:
        _check_lists(game.roster)
    assert not any(
        game.dispatcher.malformed_count or game.dispatcher.rejected_count for game in games[:3]
    )


def test_only_the_owner_changes_a_player_but_the_host_may_destroy_it(network, protocol):
    host, guest, other = network.create_session(3, protocol)
    foreign_player = other.roster.player(guest.player_id)
    assert (
        error_of(actions.set_data, other.session, foreign_player, b"x") == DPERR.ACCESSDENIED.code
    )
    assert (
        error_of(actions.set_name, other.session, foreign_player, "", "") == DPERR.ACCESSDENIED.code
    )
    assert error_of(actions.destroy, other.session, foreign_player) == DPERR.ACCESSDENIED.code
    actions.destroy(host.session, host.roster.player(guest.player_id))
    network.run()
    assert (
        set(guest.roster_state()) == set(other.roster_state()) == {host.player_id, other.player_id}
    )


def test_without_data_messages_the_data_still_arrives(network):
    host, guest = network.create_session(2, DPSESSION.NODATAMESSAGES)
    actions.set_data(host.session, host.roster.player(host.player_id), b"quiet")
    network.run()
    assert (guest.system_messages(), guest.roster.player(host.player_id).data) == ([], b"quiet")


def test_the_roster_always_fits_one_message(network):
    (host,) = network.create_session(1)
    host.create(data=bytes(limits.MAX_ROSTER_SIZE - 1000))
    assert error_of(host.create, data=bytes(1000)) == DPERR.OUTOFMEMORY.code
    assert network.game().join().roster_state() == host.roster_state()


def test_anyone_may_destroy_a_group(network, protocol):
    games = host, guest, _ = network.create_session(3, protocol)
    group = host.create(is_group=True)
    network.run()
    actions.destroy(guest.session, guest.roster.group(group))
    network.run()
    assert not any(game.roster.groups for game in games)


@pytest.mark.parametrize("is_destroyed", [False, True])
@pytest.mark.parametrize("seed", range(8))
def test_the_host_may_act_on_a_player_that_others_have_not_heard_of(seed, is_destroyed):
    network = SimulatedNetwork(seed)
    host, *guests = network.create_session(4, DPSESSION.DIRECTPLAYPROTOCOL)
    group = host.roster.group(host.create(is_group=True))
    network.loss = 0.3
    new = guests[0].create()
    assert network.run(10, lambda: host.roster.has(new))
    actions.add_member(host.session, group, host.roster.player(new))
    if is_destroyed:
        actions.destroy(host.session, host.roster.player(new))
    network.loss = 0
    network.run(5)
    assert all(guest.roster_state() == host.roster_state() for guest in guests)


def test_ids_are_positive_as_signed_numbers(network):
    assert all(0 < network.game().host().create() < 1 << 31 for _ in range(20))
