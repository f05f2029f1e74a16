"""The methods that enumerate players and groups, in the order that Windows does."""

from __future__ import annotations

from freedirect.api.dplay.errors import DPERR
from freedirect.api.dplay.flags import DPENUMGROUPS, DPENUMPLAYERS, DPGROUP, DPPLAYER
from freedirect.com.memory import Memory
from freedirect.dplay import forms, system
from freedirect.session.roster import Roster

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator

    from freedirect.api.model import Interface
    from freedirect.dplay.connection import Connection
    from freedirect.session.records import Entry

    Listed = tuple[Entry, int]  # with the flags for the callback
    Chooser = Callable[[Roster, int], list[Listed]]

_KINDS = (
    DPPLAYER.SERVERPLAYER
    | DPPLAYER.SPECTATOR
    | DPGROUP.HIDDEN
    | DPGROUP.STAGINGAREA
    | DPENUMGROUPS.SHORTCUT
)
_PLACES = DPENUMPLAYERS.LOCAL | DPENUMPLAYERS.REMOTE


def _matching(entries: Iterable[Entry], flags: int, more: int = 0) -> Iterator[Listed]:
    for entry in entries:
        own = entry.flags | more
        place = DPENUMPLAYERS.LOCAL if entry.is_local else DPENUMPLAYERS.REMOTE
        if not flags & _KINDS & ~own and (flags & place or not flags & _PLACES):
            yield entry, (flags & ~DPENUMPLAYERS.GROUP if entry.is_group else flags) | own


def players(roster: Roster, flags: int) -> list[Listed]:
    found = [*_matching(reversed(roster.players.values()), flags)]
    return found + groups(roster, flags) if flags & DPENUMPLAYERS.GROUP else found


def groups(roster: Roster, flags: int) -> list[Listed]:
    return [*_matching((group for group in roster.groups.values() if not group.parent), flags)]


def members_of(group: int) -> Chooser:
    def choose(roster: Roster, flags: int) -> list[Listed]:
        return [*_matching(map(roster.player, reversed(roster.group(group).members)), flags)]

    return choose


def _groups_in(parent: int) -> Chooser:
    def choose(roster: Roster, flags: int) -> list[Listed]:
        shortcuts = map(roster.group, reversed(roster.group(parent).shortcuts))
        children = (group for group in reversed(roster.groups.values()) if group.parent == parent)
        return [*_matching(shortcuts, flags, DPENUMGROUPS.SHORTCUT), *_matching(children, flags)]

    return choose


def roster_of(connection: Connection, instance: bytes | None) -> Roster:
    """Of a session that was found, or else of the open one."""
    station = connection.station()
    if not instance or (
        station.session and station.session.roster.description.instance == instance
    ):
        return connection.session().roster
    visit = station.look_into(instance)
    connection.complete(visit)
    roster = Roster(visit.description)
    roster.load(visit.entries)
    return roster


class Listing:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def enum_players(self, through: Interface, *arguments: int) -> None:
        self._enumerate(players, through, *arguments)

    def enum_groups(self, through: Interface, *arguments: int) -> None:
        self._enumerate(groups, through, *arguments)

    def enum_group_players(self, through: Interface, group: int, *arguments: int) -> None:
        self._enumerate(members_of(group), through, *arguments)

    def enum_groups_in_group(self, through: Interface, group: int, *arguments: int) -> None:
        self._enumerate(_groups_in(group), through, *arguments)

    def _enumerate(
        self,
        choose: Chooser,
        through: Interface,
        instance: int,
        callback: int,
        context: int,
        flags: int,
    ) -> None:
        self._connection.station()
        call = system.callback(callback)
        if flags & DPENUMPLAYERS.SESSION and not instance:
            raise DPERR.INVALIDPARAMS
        wanted = Memory(instance).read(16) if flags & DPENUMPLAYERS.SESSION else None
        for entry, found_flags in choose(roster_of(self._connection, wanted), flags):
            name = forms.name(entry.short, entry.long, through.is_ansi).lent()
            if not call(entry.id, forms.type_of(entry), name, found_flags, context):
                return
