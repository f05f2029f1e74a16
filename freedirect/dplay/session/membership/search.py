"""This module searches for sessions, and keeps those that have replied."""

from __future__ import annotations

from freedirect.dplay.session import limits
from freedirect.dplay.session.wire import codec, commands
from freedirect.dplay.session.wire.codec import Address, Command, Reader, RejectedPacket
from freedirect.dplay.session.wire.records import SessionDescription

TYPE_CHECKING = False
if TYPE_CHECKING:
    from freedirect.dplay.session.delivery.connection_pool import ConnectionPool

_QUERY_SIZE = 32
# A session leaves the list once it has missed this many queries, and for this many seconds.
_MISSED_QUERIES = 5
_MIN_LIFETIME = 5.0


class FoundSession:
    def __init__(self, description: SessionDescription, address: Address, last_seen: float) -> None:
        self.description, self.address, self.last_seen = description, address, last_seen


class Search:
    def __init__(self) -> None:
        self.found: dict[bytes, FoundSession] = {}  # by instance GUID
        self.unlisted: dict[bytes, FoundSession] = {}  # still joinable until the next search
        self.is_running = False
        self._query = b""
        self._targets: list[Address] = []
        self._period = self._next_time = self._started = 0.0

    def start(
        self,
        requested: SessionDescription,
        flags: int,
        targets: list[Address],
        period: float,
        now: float,
    ) -> None:
        password = codec.encode_text(requested.password or None)
        tail = codec.pack_dwords(*codec.part_offsets(_QUERY_SIZE, password), flags) + password
        self._query = codec.encode_command(Command.ENUMSESSIONS) + requested.application + tail
        self._targets, self._period, self.unlisted = targets, period, {}
        self.is_running, self._next_time, self._started = True, now, now

    def stop(self) -> None:
        self.is_running = False

    def stop_and_unlist(self) -> None:
        """Stop searching and empty the list, but keep its sessions joinable.

        Games stop searching when the player has chosen a session, and only then join it.
        """
        self.stop()
        self.unlisted, self.found = self.unlisted | self.found, {}

    def tick(self, connections: ConnectionPool, now: float) -> None:
        if not self.is_running or now < self._next_time:
            return
        self._next_time = now + self._period
        oldest = now - max(_MISSED_QUERIES * self._period, _MIN_LIFETIME)
        if oldest > self._started:
            self.found = {
                key: found for key, found in self.found.items() if found.last_seen > oldest
            }
        for target in self._targets:
            connections.send_udp(target, self._query)

    def handle_reply(self, address: Address, reader: Reader, now: float) -> None:
        name_offset = reader.at(codec.COMMAND_HEADER_SIZE + SessionDescription.SIZE).read_int()
        description = commands.read_description(reader, name_offset)
        earlier = self.found.get(description.instance)
        if not self._query or (not earlier and len(self.found) >= limits.MAX_FOUND_SESSIONS):
            raise RejectedPacket
        # A host on this machine answers at each of its addresses. Any of them will do.
        self.found[description.instance] = FoundSession(description, address, now)
