"""This module enumerates players and groups, in the order that Windows does."""

from __future__ import annotations

from freedirect.api.dplay.errors import DPERR
from freedirect.api.dplay.flags import DPENUMGROUPS, DPENUMPLAYERS, DPGROUP, DPPLAYER
from freedirect.com.memory import Memory
from freedirect.dplay import conversion, win32
from freedirect.dplay.session.membership.roster import Roster

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator

    from freedirect.api.model import Interface
    from freedirect.dplay.connection import Connection
    from freedirect.dplay.session.wire.records import RosterEntry

    EnumItem = tuple[RosterEntry, int]  # (entry, flags for the callback)
    Selector = Callable[[Roster, int], list[EnumItem]]

# An entry is listed only if it has all of these flags that the game has passed.
_FILTER_FLAGS = (
    DPPLAYER.SERVERPLAYER
    | DPPLAYER.SPECTATOR
    | DPGROUP.HIDDEN
    | DPGROUP.STAGINGAREA
    | DPENUMGROUPS.SHORTCUT
)
_LOCATION_FLAGS = DPENUMPLAYERS.LOCAL | DPENUMPLAYERS.REMOTE


def _matching(
    entries: Iterable[RosterEntry], flags: int, extra_flags: int = 0
) -> Iterator[EnumItem]:
    for entry in entries:
        entry_flags = entry.flags | extra_flags
        location = DPENUMPLAYERS.LOCAL if entry.is_local else DPENUMPLAYERS.REMOTE
        missing_flags = flags & _FILTER_FLAGS & ~entry_flags
        if not missing_flags and (flags & location or not flags & _LOCATION_FLAGS):
            yield entry, (flags & ~DPENUMPLAYERS.GROUP if entry.is_group else flags) | entry_flags


def select_players(roster: Roster, flags: int) -> list[EnumItem]:
    found = [*_matching(reversed(roster.players.values()), flags)]
    return found + select_groups(roster, flags) if flags & DPENUMPLAYERS.GROUP else found


def select_groups(roster: Roster, flags: int) -> list[EnumItem]:
    return [*_matching((group for group in roster.groups.values() if not group.parent), flags)]


def select_members(group: int) -> Selector:
    def select(roster: Roster, flags: int) -> list[EnumItem]:
        return [*_matching(map(roster.player, reversed(roster.group(group).members)), flags)]

    return select


def _select_subgroups(parent: int) -> Selector:
    def select(roster: Roster, flags: int) -> list[EnumItem]:
        shortcuts = map(roster.group, reversed(roster.group(parent).shortcuts))
        children = (group for group in reversed(roster.groups.values()) if group.parent == parent)
        return [*_matching(shortcuts, flags, DPENUMGROUPS.SHORTCUT), *_matching(children, flags)]

    return select


def get_roster(connection: Connection, instance: bytes | None) -> Roster:
    """Return the players and groups of the session with this GUID. None means the open session."""
    node = connection.node()
    if not instance or (node.session and node.session.roster.description.instance == instance):
        return connection.session().roster
    handshake = node.request_roster(instance)
    connection.wait_for_request(handshake)
    roster = Roster(handshake.description)
    roster.load(handshake.entries)
    return roster


class Enumeration:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def enum_players(self, interface: Interface, *arguments: int) -> None:
        self._enumerate(select_players, interface, *arguments)

    def enum_groups(self, interface: Interface, *arguments: int) -> None:
        self._enumerate(select_groups, interface, *arguments)

    def enum_group_players(self, interface: Interface, group: int, *arguments: int) -> None:
        self._enumerate(select_members(group), interface, *arguments)

    def enum_groups_in_group(self, interface: Interface, group: int, *arguments: int) -> None:
        self._enumerate(_select_subgroups(group), interface, *arguments)

    def _enumerate(
        self,
        select: Selector,
        interface: Interface,
        instance: int,
        callback: int,
        context: int,
        flags: int,
    ) -> None:
        self._connection.check_initialized()
        call = win32.wrap_callback(callback)
        if flags & DPENUMPLAYERS.SESSION and not instance:
            raise DPERR.INVALIDPARAMS
        requested = Memory(instance).read(16) if flags & DPENUMPLAYERS.SESSION else None
        for entry, found_flags in select(get_roster(self._connection, requested), flags):
            name = conversion.name_struct(
                entry.short_name, entry.long_name, interface.is_ansi
            ).to_buffer()
            if not call(entry.id, conversion.player_type(entry), name, found_flags, context):
                return
