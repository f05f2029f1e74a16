"""This module has the interpreted methods of IDirectPlay 1 whose parameters later changed."""

from __future__ import annotations

from freedirect.api.dplay.flags import DPOPEN, DPSESSION
from freedirect.com.memory import Memory, writable
from freedirect.dplay import conversion, marshalling, win32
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
            requested.instance = self._connection.find_instance(requested.id_mask)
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
