"""This module implements the methods that create and change players and groups, and chat."""

from __future__ import annotations

from freedirect.api.dplay import structs
from freedirect.api.dplay.errors import DPERR
from freedirect.api.dplay.flags import DPSEND, DPSET
from freedirect.dplay import conversion, marshalling
from freedirect.dplay.game_memory import read_data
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
        dpid: int = entry.id
        return dpid

    def create_player(
        self, interface: Interface, name: int, event: int, data: int, size: int, flags: int
    ) -> int:
        self._connection.check_initialized()
        player = RosterEntry(flags=flags)
        player.event, player.data = event, read_data(data, size)
        return self.add(player, conversion.read_names(name, interface.is_ansi))

    def create_group(
        self, interface: Interface, name: int, data: int, size: int, flags: int, parent: int = 0
    ) -> int:
        self._connection.check_initialized()
        group = RosterEntry(is_group=True, flags=flags)
        group.parent, group.data = parent, read_data(data, size)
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

    def set_player_name(self, interface: Interface, player: int, name: int, flags: int) -> None:
        self.rename(self._player(player), conversion.read_names(name, interface.is_ansi), flags)

    def set_group_name(self, interface: Interface, group: int, name: int, flags: int) -> None:
        self.rename(self._group(group), conversion.read_names(name, interface.is_ansi), flags)

    def rename(self, entry: RosterEntry, names: conversion.Names, flags: int) -> None:
        if flags & ~(DPSET.LOCAL | DPSET.GUARANTEED):
            raise DPERR.INVALIDPARAMS
        actions.set_name(self._connection.session(), entry, *names, shared=not flags & DPSET.LOCAL)

    def send_chat_message(
        self, interface: Interface, sender: int, dest: int, flags: int, chat: int
    ) -> None:
        if not (session := self._connection.node().session):
            raise DPERR.INVALIDPLAYER
        text = marshalling.read_text(
            marshalling.read_struct(structs.DPCHAT, chat).lpszMessage, interface.is_ansi
        )
        if text is None:
            raise DPERR.INVALIDPARAMS
        session.router.send_chat(sender, dest, text, flags & DPSEND.GUARANTEED)
