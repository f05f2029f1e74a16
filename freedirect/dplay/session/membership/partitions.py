"""This module resolves a partition: a guest has lost a peer that the host may still reach.

A guest is any machine but the host. Of two guests that cannot reach each other, the one that joined
later leaves. That guest decides for itself, from the host's roster (its list of the session's
members), so no guest can expel another by a false report.
"""

from __future__ import annotations

from freedirect.dplay.session import limits
from freedirect.dplay.session.wire import codec, commands
from freedirect.dplay.session.wire.codec import Command, Reader, RejectedPacket

TYPE_CHECKING = False
if TYPE_CHECKING:
    from freedirect.dplay.session.session import Session

_MAX_QUERIES = 3


class PartitionResolver:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._lost: dict[int, int] = {}  # seconds since each machine was lost, by its id

    def add_lost_peer(self, machine: int) -> None:
        self._lost[machine] = 0

    def _overdue(self) -> set[int]:
        """Return the lost machines that joined before us and should have timed out by now."""
        index_of = self._session.roster.index_of
        local_index = index_of(self._session.local_machine.id)
        timed_out = (
            dpid for dpid, seconds in self._lost.items() if seconds >= limits.PARTITION_TIMEOUT
        )
        return {dpid for dpid in timed_out if index_of(dpid) < local_index}

    def tick_second(self) -> None:
        max_seconds = _MAX_QUERIES * limits.PARTITION_TIMEOUT
        self._lost = {
            dpid: seconds + 1 for dpid, seconds in self._lost.items() if seconds < max_seconds
        }
        host = self._session.host
        if host and any(
            self._lost[dpid] % limits.PARTITION_TIMEOUT == 0 for dpid in self._overdue()
        ):
            host.send_command(codec.encode_command(Command.ENUMPLAYER))

    def handle_roster(self, reader: Reader) -> None:
        if not (overdue := self._overdue()):
            raise RejectedPacket
        session = self._session
        if any(entry.id in overdue for entry in commands.read_roster(reader)[1]):
            session.broadcast(commands.encode_delete(session.local_machine))
            session.end()
        for dpid in overdue:
            del self._lost[dpid]

    def announce_lost_peers(self) -> None:
        """Tell the peers to drop the machines that we have lost. Call this on becoming the host."""
        for machine in self._lost:
            self._session.broadcast(commands.encode_ids(Command.DELETEPLAYER, machine))
        self._lost = {}
