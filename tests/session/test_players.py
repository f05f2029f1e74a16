"""Players and groups: every machine sees each change, and is told of it."""

import random

import pytest

from freedirect.api.dplay.errors import DPERR
from freedirect.api.dplay.flags import DPGROUP, DPPLAYER, DPSESSION, DPSYS
from freedirect.session import actions, limits
from tests.session.world import World, error_of


def test_each_change_has_its_system_message_on_every_machine(world, kind):
    games = _, maker, _ = world.party(3, kind)
    session, roster = maker.session, maker.roster
    player, outer, other = maker.create(), maker.create(is_group=True), maker.create(is_group=True)
    inner = maker.create(is_group=True, parent=outer)
    actions.link(session, roster.group(inner), roster.player(player))
    actions.link(session, roster.group(other), roster.group(inner))
    actions.set_data(session, roster.player(player), b"data")
    actions.set_name(session, roster.group(outer), "short", "long")
    actions.destroy(session, roster.player(player))
    actions.destroy(session, roster.group(outer))
    world.run()
    for game in games:
        assert game.news() == [
            *((DPSYS.CREATEPLAYERORGROUP, one) for one in (player, outer, other, inner)),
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


def _change_something(game, chance):
    session, roster = game.session, game.roster
    everything = [*roster.players.values(), *roster.groups.values()]
    own = chance.choice([entry for entry in everything if entry.is_local])
    group = chance.choice([*roster.groups.values(), None])
    data = chance.randbytes(chance.choice([0, 1, 255, 256, 70_000 * (roster.size < 500_000)]))
    name = chance.choice([None, "", "name", "\u0100\U0001f600\ud800"])
    match chance.randrange(7):
        case 0:
            game.create(name, data=data, flags=chance.choice([0, DPPLAYER.SPECTATOR]))
        case 1:
            flags = chance.choice([0, DPGROUP.HIDDEN, DPGROUP.STAGINGAREA])
            game.create(name, is_group=True, flags=flags, parent=group.id if group else 0)
        case 2:
            actions.set_data(session, own, data)
        case 3:
            actions.set_name(session, own, name, chance.choice([None, "long"]))
        case 4 if own.id != game.me:
            actions.destroy(session, own)
        case 5 if group and own is not group:
            actions.link(session, group, own)
        case 6 if group and group.members:
            actions.unlink(session, group, roster.player(next(iter(group.members))))


@pytest.mark.parametrize("seed", range(6))
def test_after_any_changes_all_agree_and_so_does_a_newcomer(kind, seed):
    world, chance = World(seed), random.Random(seed)
    games = world.party(3, kind)
    for _ in range(120):
        _change_something(chance.choice(games), chance)
        world.run(0.1)
    games.append(world.game().join())
    assert len(games[0].view()) > 10
    assert all(game.view() == games[0].view() for game in games)
    assert not any(game.arrivals.malformed or game.arrivals.refused for game in games[:3])


def test_only_the_owner_changes_a_player_but_the_host_may_destroy_it(world, kind):
    host, guest, other = world.party(3, kind)
    theirs = other.roster.player(guest.me)
    assert error_of(actions.set_data, other.session, theirs, b"x") == DPERR.ACCESSDENIED.code
    assert error_of(actions.set_name, other.session, theirs, "", "") == DPERR.ACCESSDENIED.code
    assert error_of(actions.destroy, other.session, theirs) == DPERR.ACCESSDENIED.code
    actions.destroy(host.session, host.roster.player(guest.me))
    world.run()
    assert set(guest.view()) == set(other.view()) == {host.me, other.me}


def test_without_data_messages_the_data_still_arrives(world):
    host, guest = world.party(2, DPSESSION.NODATAMESSAGES)
    actions.set_data(host.session, host.roster.player(host.me), b"quiet")
    world.run()
    assert (guest.news(), guest.roster.player(host.me).data) == ([], b"quiet")


def test_the_roster_always_fits_one_message(world):
    (host,) = world.party(1)
    host.create(data=bytes(limits.ROSTER - 1000))
    assert error_of(host.create, data=bytes(1000)) == DPERR.OUTOFMEMORY.code
    assert world.game().join().view() == host.view()


def test_anyone_may_destroy_a_group(world, kind):
    games = host, guest, _ = world.party(3, kind)
    group = host.create(is_group=True)
    world.run()
    actions.destroy(guest.session, guest.roster.group(group))
    world.run()
    assert not any(game.roster.groups for game in games)


@pytest.mark.parametrize("is_thrown_out", [False, True])
@pytest.mark.parametrize("seed", range(8))
def test_the_host_may_act_on_a_player_that_others_have_not_heard_of(seed, is_thrown_out):
    world = World(seed)
    host, *guests = world.party(4, DPSESSION.DIRECTPLAYPROTOCOL)
    group = host.roster.group(host.create(is_group=True))
    world.loss = 0.3
    new = guests[0].create()
    assert world.run(10, lambda: host.roster.has(new))
    actions.link(host.session, group, host.roster.player(new))
    if is_thrown_out:
        actions.destroy(host.session, host.roster.player(new))
    world.loss = 0
    world.run(5)
    assert all(guest.view() == host.view() for guest in guests)


def test_ids_are_positive_as_signed_numbers(world):
    assert all(0 < world.game().host().create() < 1 << 31 for _ in range(20))
