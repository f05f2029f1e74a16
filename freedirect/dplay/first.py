"""The methods of the first IDirectPlay whose parameters later changed."""

from __future__ import annotations

from _core import ffi

from freedirect.api.dplay.errors import DPERR
from freedirect.api.dplay.flags import DPENUMPLAYERS, DPOPEN, DPSESSION
from freedirect.api.model import ComError
from freedirect.com.memory import Memory, writable
from freedirect.dplay import forms, layout, listing, system
from freedirect.session import actions
from freedirect.session.records import Description, Entry

TYPE_CHECKING = False
if TYPE_CHECKING:
    from _core import CData

    from freedirect.dplay.connection import Connection
    from freedirect.dplay.players import Players
    from freedirect.dplay.sessions import Sessions


def _names(short: int, long: int) -> forms.Names:
    return layout.read_text(short, True), layout.read_text(long, True)


class FirstVersion:
    def __init__(self, connection: Connection, sessions: Sessions, players: Players) -> None:
        self._connection, self._sessions, self._players = connection, sessions, players

    def _instance(self, number: int) -> bytes:
        """This version knows a session by a number, for which we give its mask."""
        for instance, found in self._connection.station().search.found.items():
            if found.description.mask == number:
                return instance
        raise DPERR.NOSESSIONS

    def first_enum_sessions(
        self, wanted: int, timeout: int, callback: int, context: int, flags: int
    ) -> None:
        call = system.callback(callback)

        def report(found: Description | None, time_left: CData, status: int) -> int:
            lent = forms.first_description(found, DPOPEN.JOIN).lent() if found else 0
            return call(lent, context, time_left, status)

        self._sessions.search(forms.read_first_description(wanted)[0], timeout, flags, report)

    def first_open(self, description: int) -> None:
        wanted, flags = forms.read_first_description(description)
        if flags & DPOPEN.JOIN:
            wanted.instance = self._instance(wanted.mask)
        # This version has no message for a new host: its sessions just go on.
        wanted.flags = DPSESSION.MIGRATEHOST | DPSESSION.KEEPALIVE
        self._sessions.begin(wanted, flags)
        self._connection.station().inbox.hidden = forms.NOT_IN_FIRST_VERSION

    def enable_new_players(self, enable: int) -> None:
        session = self._connection.session()
        new = session.roster.description.copy()
        new.flags &= ~DPSESSION.NEWPLAYERSDISABLED
        new.flags |= 0 if enable else DPSESSION.NEWPLAYERSDISABLED
        actions.describe(session, new)

    def first_get_caps(self, caps: int) -> None:
        self._sessions.get_caps(caps, 0, is_first_version=True)

    def first_get_player_caps(self, player: int, caps: int) -> None:
        self._sessions.get_player_caps(player, caps, 0, is_first_version=True)

    def first_create_player(self, short: int, long: int, event: int) -> int:
        player = Entry()
        if event:
            # We never close it, since some games do.
            writable(event, 4)
            player.event = system.new_event()
            Memory(event).write_dword(player.event)
        return self._players.add(player, _names(short, long))

    def first_create_group(self, short: int, long: int) -> int:
        return self._players.add(Entry(is_group=True), _names(short, long))

    def first_set_player_name(self, player: int, short: int, long: int) -> None:
        self._players.rename(self._connection.roster().player(player), _names(short, long), 0)

    def first_get_player_name(
        self, player: int, short: int, short_size: int, long: int, long_size: int
    ) -> None:
        entry, failure = self._connection.roster().player(player), None
        for text, buffer, size in ((entry.short, short, short_size), (entry.long, long, long_size)):
            try:
                if size:
                    layout.give(layout.encoded(text or "", True), buffer, size)
            except ComError as error:
                failure = error if buffer else failure  # a game may want only one of the two
        if failure:
            raise failure

    def first_enum_players(self, session: int, callback: int, context: int, flags: int) -> None:
        self._enumerate(listing.players, session, callback, context, flags)

    def first_enum_groups(self, session: int, callback: int, context: int, flags: int) -> None:
        self._enumerate(listing.groups, session, callback, context, flags)

    def first_enum_group_players(self, group: int, callback: int, context: int, flags: int) -> None:
        self._enumerate(
            listing.members_of(group), 0, callback, context, flags & ~DPENUMPLAYERS.SESSION
        )

    def _enumerate(
        self, choose: listing.Chooser, session: int, callback: int, context: int, flags: int
    ) -> None:
        call = system.callback(callback)
        instance = self._instance(session) if flags & DPENUMPLAYERS.SESSION else None
        for entry, _ in choose(listing.roster_of(self._connection, instance), flags):
            texts = (layout.encoded(text or "", True) for text in (entry.short, entry.long))
            names = [ffi.new("char[]", text) for text in texts]
            place = DPENUMPLAYERS.LOCAL if entry.is_local else DPENUMPLAYERS.REMOTE
            if not call(entry.id, *names, place | DPENUMPLAYERS.GROUP * entry.is_group, context):
                return
