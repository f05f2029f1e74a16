"""This module asks a host to admit this machine, or only to list its players."""

from __future__ import annotations

from freedirect.api.dplay.errors import DPERR
from freedirect.dplay.session import limits
from freedirect.dplay.session.delivery.queues import DeferredMessages, Request
from freedirect.dplay.session.wire import codec, commands
from freedirect.dplay.session.wire.codec import Command, Reader
from freedirect.dplay.session.wire.records import EntryFlag, RosterEntry, SessionDescription

TYPE_CHECKING = False
if TYPE_CHECKING:
    from freedirect.dplay.session.delivery.connection_pool import ConnectionPool
    from freedirect.dplay.session.membership.search import FoundSession


class Handshake(Request):
    """A handshake fetches the roster (the players and groups). With `local_machine`, it joins."""

    def __init__(
        self,
        connections: ConnectionPool,
        found: FoundSession,
        local_machine: RosterEntry | None = None,
        password: str | None = None,
    ) -> None:
        super().__init__()
        self.host, self.local_machine = found.address, local_machine
        self.description = found.description
        self.entries: list[RosterEntry] = []
        self.deferred = DeferredMessages()  # peers' commands may arrive before the roster
        self._connections, self._password = connections, password
        request = codec.encode_command(
            Command.REQUESTPLAYERID, EntryFlag.SYSTEM_PLAYER | EntryFlag.LOCAL
        )
        connections.send_tcp(
            self.host, request if local_machine else codec.encode_command(Command.ENUMPLAYER)
        )

    @property
    def has_requested_join(self) -> bool:
        return bool(self.local_machine and self.local_machine.id)

    def handle_reply(self, reader: Reader) -> bool:
        """Handle a command from the host, and return whether it was part of this handshake."""
        if (
            reader.command == Command.REQUESTPLAYERREPLY
            and self.local_machine
            and not self.local_machine.id
        ):
            self._request_join(self.local_machine, reader)
        elif reader.command == Command.ADDFORWARDREPLY:
            self.finish(commands.to_error(reader.read_int()))
        elif reader.command in commands.ROSTER_REPLIES and (
            self.has_requested_join or not self.local_machine
        ):
            self._handle_roster(*commands.read_roster(reader))
        else:
            return False
        return True

    def _request_join(self, local_machine: RosterEntry, reader: Reader) -> None:
        dpid, error = commands.read_id_reply(reader)
        if error or not dpid:
            self.finish(error or DPERR.GENERIC)
            return
        local_machine.id = local_machine.owner = dpid
        self.seconds_left = 2 * limits.REPLY_TIMEOUT  # the host first waits for the other machines
        self._connections.send_tcp(
            self.host,
            commands.encode_join_request(local_machine, self._password, self.description.id_mask),
        )

    def _handle_roster(self, description: SessionDescription, entries: list[RosterEntry]) -> None:
        for entry in entries:
            entry.owner = entry.id if entry.is_machine else entry.owner
        self.description, self.entries = description, entries
        self.finish()
