"""A node is one DirectPlay object's presence on the network: it searches, joins or hosts."""

from __future__ import annotations

import os

from freedirect.api.dplay.errors import DPERR
from freedirect.api.dplay.flags import DPSESSION
from freedirect.api.model import ComError
from freedirect.dplay.session.delivery.connection_pool import ConnectionPool
from freedirect.dplay.session.delivery.forwarder import Forwarder
from freedirect.dplay.session.delivery.inbox import Inbox
from freedirect.dplay.session.dispatcher import CommandDispatcher
from freedirect.dplay.session.membership.joining import Handshake
from freedirect.dplay.session.membership.search import FoundSession, Search
from freedirect.dplay.session.session import Session
from freedirect.dplay.session.wire import codec
from freedirect.dplay.session.wire.codec import ANY_IP, Address, MalformedPacket, RejectedPacket
from freedirect.dplay.session.wire.records import NO_GUID, RosterEntry, SessionDescription

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from freedirect.dplay.session.delivery.connection_pool import Transport
    from freedirect.dplay.session.platform import OsServices

_NO_MIGRATION_FLAGS = DPSESSION.CLIENTSERVER | DPSESSION.MULTICASTSERVER | DPSESSION.SECURESERVER


class Node:
    def __init__(
        self,
        make_transport: Callable[[CommandDispatcher], Transport],
        os_services: OsServices,
        random: Callable[[int], bytes] = os.urandom,
    ) -> None:
        self.inbox = Inbox(os_services)
        self.forwarder = Forwarder(self.inbox)
        self.search = Search()
        self.connections: ConnectionPool | None = None
        self.handshake: Handshake | None = None
        self.session: Session | None = None
        self.dispatcher = CommandDispatcher(self)
        self.clock, self._os_services = os_services.clock, os_services
        self._make_transport, self._random = make_transport, random
        self._open_count = 0
        self._next_second = 0.0

    def _listen(self, port: int = 0) -> ConnectionPool:
        if port:
            self._stop_listening()
        if not self.connections:
            # After a Close, use the next ports, so that peers do not mistake us for the old node.
            first = self._open_count % len(codec.TCP_PORTS)
            tcp_ports, udp_ports = (
                [port] if port else [*ports[first:], *ports[:first]]
                for ports in (codec.TCP_PORTS, codec.UDP_PORTS)
            )
            transport = self._make_transport(self.dispatcher)
            try:
                self.connections = ConnectionPool(transport, transport.open(tcp_ports, udp_ports))
            except OSError:
                transport.close()
                raise DPERR.UNAVAILABLE from None
            self._open_count += 1
            self._next_second = self.clock() + 1
        return self.connections

    def _stop_listening(self) -> None:
        if self.connections:
            self.connections.transport.close()
            self.connections = None

    def _new_local_machine(self, connections: ConnectionPool) -> RosterEntry:
        machine = RosterEntry()
        machine.is_machine = machine.is_local = True
        machine.tcp_address = ANY_IP, connections.tcp_port
        machine.udp_address = ANY_IP, connections.udp_port
        return machine

    def start_search(
        self, requested: SessionDescription, flags: int, targets: list[Address], period: float
    ) -> None:
        connections = self._listen()
        self.search.start(requested, flags, targets, period, self.clock())
        self.search.tick(connections, self.clock())

    def _check_not_open(self) -> None:
        if self.session:
            raise DPERR.ALREADYINITIALIZED
        if self.handshake:
            raise DPERR.BUSY

    def host(self, description: SessionDescription, port: int = 0) -> None:
        self._check_not_open()
        if description.flags & DPSESSION.MIGRATEHOST and description.flags & _NO_MIGRATION_FLAGS:
            raise DPERR.INVALIDFLAGS
        if description.flags & DPSESSION.SECURESERVER:
            raise DPERR.UNSUPPORTED
        description = description.with_password_flag()
        if description.instance == NO_GUID:
            description.instance = self._random(16)
        # Player ids are XORed with this mask. They must stay below 2**31, since some games store
        # them in an int and take a negative id for no player.
        description.id_mask = int.from_bytes(self._random(4), "little") >> 1
        description.reserved = 0
        connections = self._listen(port)
        self.search.stop()
        session = Session(description, connections, self.forwarder, self._os_services)
        session.begin_hosting(self._new_local_machine(connections))
        self._set_session(session)

    def _set_session(self, session: Session | None) -> None:
        self.session = session
        self.forwarder.set_session(session)

    def _find_session(self, instance: bytes) -> FoundSession:
        found = self.search.found.get(instance) or self.search.unlisted.get(instance)
        if not found:
            raise DPERR.NOSESSIONS
        if found.description.flags & DPSESSION.SECURESERVER:
            raise DPERR.UNSUPPORTED
        return found

    def join(self, instance: bytes, password: str | None) -> Handshake:
        self._check_not_open()
        found, connections = self._find_session(instance), self._listen()
        self.handshake = Handshake(
            connections, found, self._new_local_machine(connections), password
        )
        return self.handshake

    def request_roster(self, instance: bytes) -> Handshake:
        """Ask for the players and groups of the session with this GUID, without joining it."""
        found = self._find_session(instance)
        if found.description.flags & DPSESSION.PASSWORDREQUIRED:
            raise DPERR.ACCESSDENIED
        if self.handshake:
            raise DPERR.BUSY
        self.handshake = Handshake(self._listen(), found)
        return self.handshake

    def finish_handshake(self) -> None:
        handshake, connections = self.handshake, self.connections
        if not handshake or not handshake.is_done or not connections:
            return
        self.handshake = None
        if handshake.local_machine and not handshake.error:
            session = Session(handshake.description, connections, self.forwarder, self._os_services)
            try:
                session.begin_as_guest(handshake.local_machine, handshake.entries, handshake.host)
            except (MalformedPacket, RejectedPacket, ComError):
                self.dispatcher.malformed_count += 1
                handshake.error = DPERR.GENERIC
                for address in session.by_tcp_address:
                    connections.disconnect(address)
            else:
                self.search.stop()
                self._set_session(session)
                self.dispatcher.replay(handshake.deferred)
        if not self.session or handshake.host not in self.session.by_tcp_address:
            connections.disconnect(handshake.host)

    def leave(self) -> None:
        """Announce our departure. Call `close` afterwards, once the session is no longer busy."""
        if self.session and not self.session.has_ended:
            self.session.announce_leaving()

    def close(self) -> None:
        """End the session and stop listening. The sessions that were found stay joinable."""
        if self.handshake:
            self.handshake.finish(DPERR.NOCONNECTION)
        self.leave()
        self.handshake = None
        self._set_session(None)
        self.search.stop()
        self.inbox.clear()
        self._stop_listening()

    def tick(self) -> None:
        """Run the timers and send queued data. Call this about forty times a second."""
        if not self.connections:
            return
        now = self.clock()
        self.search.tick(self.connections, now)
        self.forwarder.free_stale_routes()
        if self.session:
            self.session.tick()
        self.connections.flush()
        if now >= self._next_second:
            self._next_second = max(self._next_second + 1, now + 0.5)
            self.connections.tick_second()
            if self.handshake:
                self.handshake.tick_second()
                self.finish_handshake()
            if self.session and not self.session.has_ended:
                self.session.tick_second()
                self.dispatcher.replay_after_migration()
