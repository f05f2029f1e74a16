"""This module implements the methods of IDirectPlay version 1 whose parameters later changed."""

from __future__ import annotations

from _core import ffi

from freedirect.api.dplay.errors import DPERR
from freedirect.api.dplay.flags import DPENUMPLAYERS, DPOPEN, DPSESSION
from freedirect.api.model import ComError
from freedirect.com.memory import Memory, writable
from freedirect.dplay import conversion, enumeration, marshalling, win32
from freedirect.dplay.session import actions
from freedirect.dplay.session.wire.records import RosterEntry, SessionDescription

TYPE_CHECKING = False
if TYPE_CHECKING:
    from _core import CData

    from freedirect.dplay.connection import Connection
    from freedirect.dplay.players import Players
    from freedirect.dplay.sessions import Sessions


def _read_names(short_name: int, long_name: int) -> conversion.Names:
    return marshalling.read_text(short_name, True), marshalling.read_text(long_name, True)


class Version1:
    def __init__(self, connection: Connection, sessions: Sessions, players: Players) -> None:
        self._connection, self._sessions, self._players = connection, sessions, players

    def _find_instance(self, session_id: int) -> bytes:
        """Return a session's GUID. Version 1 identifies a session by a DWORD: we use `id_mask`."""
        for instance, found in self._connection.node().search.found.items():
            if found.description.id_mask == session_id:
                return instance
        raise DPERR.NOSESSIONS

    def v1_enum_sessions(
        self, requested: int, timeout: int, callback: int, context: int, flags: int
    ) -> None:
        call = win32.wrap_callback(callback)

        def report(found: SessionDescription | None, time_left: CData, status: int) -> int:
            buffer = (
                conversion.v1_description_struct(found, DPOPEN.JOIN).to_buffer() if found else 0
            )
            return call(buffer, context, time_left, status)

        self._sessions.search(conversion.read_v1_description(requested)[0], timeout, flags, report)

    def v1_open(self, description: int) -> None:
        requested, flags = conversion.read_v1_description(description)
        if flags & DPOPEN.JOIN:
            requested.instance = self._find_instance(requested.id_mask)
        # Version 1 has no message for a new host: its sessions simply continue.
        requested.flags = DPSESSION.MIGRATEHOST | DPSESSION.KEEPALIVE
        self._sessions.open_session(requested, flags)
        self._connection.node().inbox.suppressed_types = conversion.MESSAGES_NOT_IN_V1

    def enable_new_players(self, enable: int) -> None:
        session = self._connection.session()
        description = session.roster.description.copy()
        description.flags &= ~DPSESSION.NEWPLAYERSDISABLED
        description.flags |= 0 if enable else DPSESSION.NEWPLAYERSDISABLED
        actions.set_description(session, description)

    def v1_get_caps(self, caps: int) -> None:
        self._sessions.get_caps(caps, 0, is_v1=True)

    def v1_get_player_caps(self, player: int, caps: int) -> None:
        self._sessions.get_player_caps(player, caps, 0, is_v1=True)

    def v1_create_player(self, short_name: int, long_name: int, event: int) -> int:
        player = RosterEntry()
        if event:
            # We never close the event, since some games close it themselves.
            writable(event, 4)  # raises if the pointer is invalid
            player.event = win32.new_event()
            Memory(event).write_dword(player.event)
        return self._players.add(player, _read_names(short_name, long_name))

    def v1_create_group(self, short_name: int, long_name: int) -> int:
        return self._players.add(RosterEntry(is_group=True), _read_names(short_name, long_name))

    def v1_set_player_name(self, player: int, short_name: int, long_name: int) -> None:
        self._players.rename(
            self._connection.roster().player(player), _read_names(short_name, long_name), 0
        )

    def v1_get_player_name(
        self, player: int, short_name: int, short_size: int, long_name: int, long_size: int
    ) -> None:
        entry, failure = self._connection.roster().player(player), None
        for text, buffer, size in (
            (entry.short_name, short_name, short_size),
            (entry.long_name, long_name, long_size),
        ):
            try:
                if size:
                    marshalling.write_output(
                        marshalling.encode_text(text or "", True), buffer, size
                    )
            except ComError as error:
                failure = error if buffer else failure  # a game may want only one name
        if failure:
            raise failure

    def v1_enum_players(self, session: int, callback: int, context: int, flags: int) -> None:
        self._enumerate(enumeration.select_players, session, callback, context, flags)

    def v1_enum_groups(self, session: int, callback: int, context: int, flags: int) -> None:
        self._enumerate(enumeration.select_groups, session, callback, context, flags)

    def v1_enum_group_players(self, group: int, callback: int, context: int, flags: int) -> None:
        self._enumerate(
            enumeration.select_members(group), 0, callback, context, flags & ~DPENUMPLAYERS.SESSION
        )

    def _enumerate(
        self, select: enumeration.Selector, session: int, callback: int, context: int, flags: int
    ) -> None:
        call = win32.wrap_callback(callback)
        instance = self._find_instance(session) if flags & DPENUMPLAYERS.SESSION else None
        for entry, _ in select(enumeration.get_roster(self._connection, instance), flags):
            texts = (
                marshalling.encode_text(text or "", True)
                for text in (entry.short_name, entry.long_name)
            )
            names = [ffi.new("char[]", text) for text in texts]
            location = DPENUMPLAYERS.LOCAL if entry.is_local else DPENUMPLAYERS.REMOTE
            if not call(entry.id, *names, location | DPENUMPLAYERS.GROUP * entry.is_group, context):
                return
