"""This module has the methods that choose a provider, and find, open and describe a session."""

from __future__ import annotations

from _core import ffi

from freedirect.api.dplay.errors import DPERR
from freedirect.api.dplay.flags import (
    DPCONNECTION,
    DPENUMSESSIONS,
    DPESC,
    DPLAY,
    DPOPEN,
    DPSESSION,
    SERVICE_PROVIDER,
)
from freedirect.com.memory import Memory
from freedirect.diagnostics import log
from freedirect.dplay import addresses, conversion, win32
from freedirect.dplay.session import actions
from freedirect.dplay.session.wire.records import NO_GUID, SessionDescription

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from _core import CData

    from freedirect.api.model import Interface
    from freedirect.dplay.connection import Connection

    # This calls the game's EnumSessions callback with a session, a time-out pointer and flags.
    Report = Callable[[SessionDescription | None, CData, int], int]

_SEARCH_FLAGS = (
    DPENUMSESSIONS.AVAILABLE
    | DPENUMSESSIONS.ALL
    | DPLAY.ENUMSESSIONS_PREVIOUS
    | DPENUMSESSIONS.ASYNC
    | DPENUMSESSIONS.STOPASYNC
    | DPENUMSESSIONS.PASSWORDREQUIRED
    | DPENUMSESSIONS.RETURNSTATUS
)
_DEFAULT_SEARCH_TIME = 1500  # milliseconds
_QUERY_INTERVAL = 0.5  # seconds; the query is repeated, since a datagram may be lost
_MIN_QUERY_INTERVAL = 0.1


class Sessions:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def enum_connections(
        self, interface: Interface, callback: Callable[..., int], context: int, flags: int
    ) -> None:
        flags = flags or DPCONNECTION.DIRECTPLAY
        if flags & ~(DPCONNECTION.DIRECTPLAY | DPCONNECTION.DIRECTPLAYLOBBY):
            raise DPERR.INVALIDFLAGS
        for guid, title in addresses.PROVIDERS.items() if flags & DPCONNECTION.DIRECTPLAY else ():
            address = addresses.compose([(SERVICE_PROVIDER.raw, guid), (NO_GUID, b"")])
            name = conversion.name_struct(title, None, interface.is_ansi).to_buffer()
            arguments = (
                addresses.persistent_copy(guid),
                addresses.persistent_copy(address),
                len(address),
                name,
            )
            with win32.Unlocked():
                if not callback(*arguments, flags, context):
                    return

    def initialize_connection(self, address: Memory, flags: int) -> None:
        if flags:
            raise DPERR.INVALIDFLAGS
        self._connection.initialize(*addresses.parse_destination(addresses.read(address)))

    def enum_sessions(
        self,
        interface: Interface,
        requested: int,
        timeout: int,
        callback: int,
        context: int,
        flags: int,
    ) -> None:
        node = self._connection.node()
        is_stopping = flags & DPENUMSESSIONS.STOPASYNC and not flags & ~_SEARCH_FLAGS
        if is_stopping and not (requested and callback):
            node.search.stop_and_unlist()
            return
        call = win32.wrap_callback(callback)

        def report(found: SessionDescription | None, time_left: CData, status: int) -> int:
            buffer = (
                conversion.description_struct(found, interface.is_ansi).to_buffer() if found else 0
            )
            return call(buffer, time_left, status, context)

        description = conversion.read_description(requested, interface.is_ansi, has_name=False)
        self.search(description, timeout, flags, report)

    def search(
        self, requested: SessionDescription, timeout: int, flags: int, report: Report
    ) -> None:
        if flags & ~_SEARCH_FLAGS:
            raise DPERR.INVALIDPARAMS
        search = self._connection.node().search
        time_left = ffi.new("DWORD *", timeout or _DEFAULT_SEARCH_TIME)
        reported: set[bytes] = set()  # the sessions' instance GUIDs
        is_blocking = not flags & (DPENUMSESSIONS.ASYNC | DPENUMSESSIONS.STOPASYNC)
        if is_blocking or flags & DPENUMSESSIONS.STOPASYNC:
            search.stop_and_unlist()
        elif not search.is_running:
            period = max(time_left[0] / 1000, _MIN_QUERY_INTERVAL)
            self._start_search(requested, flags, period)
        while True:
            if is_blocking:
                self.search_for(requested, flags, (time_left[0] or _DEFAULT_SEARCH_TIME) / 1000)
            for instance, found in list(search.found.items()):
                if instance not in reported and not report(found.description, time_left, 0):
                    return
                reported.add(instance)
            wants_more = report(None, time_left, DPESC.TIMEDOUT)
            if not wants_more or not is_blocking or self._connection.node().session:
                return

    def _start_search(self, requested: SessionDescription, flags: int, period: float) -> None:
        targets = self._connection.search_targets()
        self._connection.node().start_search(requested, flags, targets, period)

    def search_for(
        self,
        requested: SessionDescription,
        flags: int,
        seconds: float,
        is_done: Callable[[], object] = lambda: False,
    ) -> None:
        self._start_search(requested, flags, _QUERY_INTERVAL)
        self._connection.wait(seconds, is_done)
        self._connection.node().search.stop()

    def open(self, interface: Interface, description: int, flags: int) -> None:
        is_joining = bool(flags & DPOPEN.JOIN)
        requested = conversion.read_description(
            description, interface.is_ansi, has_name=not is_joining
        )
        requested.instance = requested.instance if is_joining else NO_GUID
        self.open_session(requested, flags)

    def secure_open(
        self, interface: Interface, description: int, flags: int, security: int, credentials: int
    ) -> None:
        """Open a session. The extra arguments matter only to secure sessions, which are refused."""
        self.open(interface, description, flags)

    def open_session(self, description: SessionDescription, flags: int) -> None:
        node = self._connection.node()
        if flags & DPOPEN.JOIN:
            self._connection.wait_for_request(node.join(description.instance, description.password))
        elif flags & DPOPEN.CREATE:
            if description.flags & DPSESSION.SECURESERVER:
                log.write("The game wants a secure DirectPlay session, which is not implemented.")
            node.host(description, self._connection.port)
        else:
            raise DPERR.INVALIDFLAGS

    def close(self) -> None:
        self._connection.check_initialized()
        self._connection.close()

    def set_session_desc(self, interface: Interface, description: int, flags: int) -> None:
        session = self._connection.session()
        actions.set_description(
            session, conversion.read_description(description, interface.is_ansi)
        )
