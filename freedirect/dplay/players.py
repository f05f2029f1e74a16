"""This module implements the methods that create, change and query players and groups."""

from __future__ import annotations

from freedirect.api.dplay.errors import DPERR
from freedirect.api.dplay.flags import DPGET, DPID, DPSET
from freedirect.dplay import addresses, conversion, marshalling, win32
from freedirect.dplay.session import actions
from freedirect.dplay.session.wire.records import RosterEntry

TYPE_CHECKING = False
if TYPE_CHECKING:
    from freedirect.api.model import Interface
    from freedirect.dplay.connection import Connection


class Players:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def _player(self, dpid: int) -> RosterEntry:
        return self._connection.roster().player(dpid)

    def _group(self, dpid: int) -> RosterEntry:
        return self._connection.roster().group(dpid)

    def add(self, entry: RosterEntry, names: conversion.Names) -> int:
        if not (session := self._connection.node().session):
            raise DPERR.INVALIDPARAMS
        entry.short_name, entry.long_name = names
        self._connection.wait_for_request(actions.create(session, entry))
        return entry.id

    def create_player(
        self, interface: Interface, name: int, event: int, data: int, size: int, flags: int
    ) -> int:
        self._connection.check_initialized()
        player = RosterEntry(flags=flags)
        player.event, player.data = event, marshalling.read_data(data, size)
        return self.add(player, conversion.read_names(name, interface.is_ansi))

    def create_group(
        self, interface: Interface, name: int, data: int, size: int, flags: int, parent: int = 0
    ) -> int:
        self._connection.check_initialized()
        group = RosterEntry(is_group=True, flags=flags)
        group.parent, group.data = parent, marshalling.read_data(data, size)
        return self.add(group, conversion.read_names(name, interface.is_ansi))

    def create_group_in_group(
        self, interface: Interface, parent: int, name: int, data: int, size: int, flags: int
    ) -> int:
        return self.create_group(interface, name, data, size, flags, self._group(parent).id)

    def destroy_player(self, player: int) -> None:
        entry = self._player(player)
        actions.destroy(self._connection.session(), entry)

    def destroy_group(self, group: int) -> None:
        entry = self._group(group)
        actions.destroy(self._connection.session(), entry)

    def add_player_to_group(self, group: int, player: int) -> None:
        pair = self._group(group), self._player(player)
        actions.add_member(self._connection.session(), *pair)

    def delete_player_from_group(self, group: int, player: int) -> None:
        pair = self._group(group), self._player(player)
        actions.remove_member(self._connection.session(), *pair)

    def add_group_to_group(self, parent: int, group: int) -> None:
        pair = self._group(parent), self._group(group)
        actions.add_member(self._connection.session(), *pair)

    def delete_group_from_group(self, parent: int, group: int) -> None:
        pair = self._group(parent), self._group(group)
        actions.remove_member(self._connection.session(), *pair)

    def get_player_data(self, player: int, buffer: int, size: int, flags: int) -> None:
        _output_data(self._player(player), buffer, size, flags)

    def get_group_data(self, group: int, buffer: int, size: int, flags: int) -> None:
        _output_data(self._group(group), buffer, size, flags)

    def set_player_data(self, player: int, data: int, size: int, flags: int) -> None:
        self._set_data(self._player(player), marshalling.read_data(data, size), flags)

    def set_group_data(self, group: int, data: int, size: int, flags: int) -> None:
        self._set_data(self._group(group), marshalling.read_data(data, size), flags)

    def _set_data(self, entry: RosterEntry, data: bytes, flags: int) -> None:
        if flags not in (0, DPSET.LOCAL, DPSET.GUARANTEED):
            raise DPERR.INVALIDPARAMS
        if flags == DPSET.LOCAL:
            entry.local_data = data
        else:
            actions.set_data(self._connection.session(), entry, data)

    def get_player_name(self, interface: Interface, player: int, buffer: int, size: int) -> None:
        _output_name(self._player(player), interface, buffer, size)

    def get_group_name(self, interface: Interface, group: int, buffer: int, size: int) -> None:
        _output_name(self._group(group), interface, buffer, size)

    def set_player_name(self, interface: Interface, player: int, name: int, flags: int) -> None:
        self.rename(self._player(player), conversion.read_names(name, interface.is_ansi), flags)

    def set_group_name(self, interface: Interface, group: int, name: int, flags: int) -> None:
        self.rename(self._group(group), conversion.read_names(name, interface.is_ansi), flags)

    def rename(self, entry: RosterEntry, names: conversion.Names, flags: int) -> None:
        if flags & ~(DPSET.LOCAL | DPSET.GUARANTEED):
            raise DPERR.INVALIDPARAMS
        actions.set_name(self._connection.session(), entry, *names, shared=not flags & DPSET.LOCAL)

    def get_player_flags(self, player: int) -> int:
        return self._player(player).api_flags

    def get_group_flags(self, group: int) -> int:
        return self._group(group).api_flags

    def get_group_parent(self, group: int) -> int:
        return self._group(group).parent

    def get_player_address(self, player: int, buffer: int, size: int) -> None:
        roster = self._connection.roster()
        if player == DPID.ALLPLAYERS:  # this id asks for a list of modems
            raise DPERR.UNSUPPORTED
        entry = roster.player(player)
        ips = (
            [*win32.broadcasts_by_local_ip()]
            if entry.is_local
            else [roster.machines[entry.owner].tcp_address[0]]
        )
        address = addresses.for_machine(self._connection.provider, ips or ["127.0.0.1"])
        marshalling.write_output(address, buffer, size)


def _output_data(entry: RosterEntry, buffer: int, size: int, flags: int) -> None:
    marshalling.write_output(entry.local_data if flags & DPGET.LOCAL else entry.data, buffer, size)


def _output_name(entry: RosterEntry, interface: Interface, buffer: int, size: int) -> None:
    marshalling.write_output(
        conversion.name_struct(entry.short_name, entry.long_name, interface.is_ansi), buffer, size
    )
