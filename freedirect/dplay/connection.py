"""The connection holds a DirectPlay object's provider and its node, which runs the protocol."""

from __future__ import annotations

import time

from _core import ffi

from freedirect.api.dplay.errors import DPERR
from freedirect.diagnostics import log
from freedirect.dplay import addresses, send_receive, win32
from freedirect.dplay.session import limits
from freedirect.dplay.session.membership.roster import Roster
from freedirect.dplay.session.node import Node
from freedirect.dplay.session.wire import codec
from freedirect.dplay.session.wire.records import SessionDescription
from freedirect.settings import settings

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from freedirect.dplay.session.delivery.connection_pool import Transport
    from freedirect.dplay.session.delivery.queues import Request
    from freedirect.dplay.session.dispatcher import CommandDispatcher
    from freedirect.dplay.session.session import Session

_BROADCAST = "255.255.255.255"
_LOOPBACK_BROADCAST = "127.255.255.255"  # unlike 127.0.0.1, this reaches every local host program
_POLL_INTERVAL = 0.002  # seconds
_OS_SERVICES = send_receive.Win32OsServices()


def _create_transport(dispatcher: CommandDispatcher) -> Transport:
    # Import late, since many games only ask whether a lobby started them.
    from freedirect.dplay.transport.sockets import SocketTransport

    return SocketTransport(dispatcher, _OS_SERVICES, win32.find_winsock_function, log.exception)


class Connection:
    def __init__(self) -> None:
        self.provider = b""
        self.host_name = ""
        self.port = 0
        self.is_disposed = False
        self._node = Node(_create_transport, _OS_SERVICES)
        # The enumerations with DPENUMPLAYERS_SESSION that have not finished use these rosters.
        self.enumerated_rosters: list[Roster] = []
        self.state = ffi.new("PlayState *")
        # In CPython, `id` is the object's address.
        self.state.connection = id(self)
        self.state.forwarder = ffi.cast("void *", id(self._node.forwarder))

    def initialize(self, provider: bytes, host_name: str = "", port: int = 0) -> None:
        if self.provider:
            raise DPERR.ALREADYINITIALIZED
        if provider not in addresses.PROVIDERS:
            raise DPERR.UNAVAILABLE
        self.provider, self.host_name, self.port = provider, host_name, port
        self.state.is_initialized = True

    def check_initialized(self) -> None:
        if not self.provider:
            raise DPERR.UNINITIALIZED

    def node(self) -> Node:
        self.check_initialized()
        return self._node

    def session(self) -> Session:
        if not (session := self.node().session):
            raise DPERR.NOSESSIONS
        return session

    def roster(self) -> Roster:
        """Return the session's roster, or an empty roster in which every id is invalid."""
        session = self.node().session
        return session.roster if session else Roster(SessionDescription())

    def find_instance(self, session_id: int) -> bytes:
        """Return a session's GUID. Version 1 identifies a session by a DWORD: we use `id_mask`."""
        for instance, found in self.node().search.found.items():
            if found.description.id_mask == session_id:
                return instance
        raise DPERR.NOSESSIONS

    def fetch_roster(self, instance: bytes) -> Roster:
        """Return the players and groups of the session with this GUID, which need not be open."""
        node = self.node()
        if node.session and node.session.roster.description.instance == instance:
            return node.session.roster
        handshake = node.request_roster(instance)
        self.wait_for_request(handshake)
        roster = Roster(handshake.description)
        roster.load(handshake.entries)
        return roster

    def search_targets(self) -> list[codec.Address]:
        port = self.port or codec.SEARCH_PORT
        if self.host_name:
            return self._resolve(self.host_name, port)
        broadcasts = dict.fromkeys(
            [_BROADCAST, *win32.broadcasts_by_local_ip().values(), _LOOPBACK_BROADCAST]
        )
        configured = self._resolve(settings.address, port) if settings.address else []
        return [*((ip, port) for ip in broadcasts), *configured]

    def _resolve(self, name: str, port: int) -> list[codec.Address]:
        from freedirect.dplay.transport.sockets import resolve

        with win32.Unlocked():
            ip = resolve(name)
        self._check_not_disposed()
        if not ip:
            log.write(f"DirectPlay cannot find a machine called {name!r}.")
            return []
        return [(_LOOPBACK_BROADCAST if ip == "127.0.0.1" else ip, port)]

    def _check_not_disposed(self) -> None:
        """Fail if another thread has released the DirectPlay object while we were unlocked."""
        if self.is_disposed:
            raise DPERR.INVALIDOBJECT

    def wait(self, seconds: float, is_done: Callable[[], object] = lambda: False) -> None:
        deadline = time.perf_counter() + seconds
        while not is_done() and time.perf_counter() < deadline:
            with win32.Unlocked():
                time.sleep(_POLL_INTERVAL)
            self._check_not_disposed()

    def wait_for_request(self, request: Request) -> None:
        if not request.is_done:
            self.wait(float("inf"), lambda: request.is_done)
        if request.error:
            raise request.error

    def close(self) -> None:
        node = self._node
        node.leave()
        if session := node.session:
            self.wait(
                limits.CLOSE_TIMEOUT, lambda: node.session is not session or not session.is_busy
            )
        node.close()
        dispatcher = node.dispatcher
        if dispatcher.malformed_count:
            log.write(
                f"DirectPlay has dropped {dispatcher.malformed_count} malformed packets, and "
                f"{dispatcher.rejected_count} that came from the wrong sender or at the wrong time."
            )
