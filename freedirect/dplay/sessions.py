"""The methods that choose a provider, and find, open and describe a session."""

from __future__ import annotations

from _core import ffi

from freedirect.api.dplay import structs
from freedirect.api.dplay.errors import DPERR
from freedirect.api.dplay.flags import (
    DPCAPS,
    DPCONNECTION,
    DPENUMSESSIONS,
    DPESC,
    DPGETCAPS,
    DPLAY,
    DPOPEN,
    DPPLAYERCAPS,
    DPSESSION,
    SERVICE_PROVIDER,
)
from freedirect.com.memory import Memory
from freedirect.diagnostics import log
from freedirect.dplay import addresses, forms, layout, system
from freedirect.session import actions, limits, wire
from freedirect.session.records import NO_GUID, Description

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from _core import CData

    from freedirect.api.model import Interface
    from freedirect.dplay.connection import Connection

    Report = Callable[[Description | None, CData, int], int]  # a session, the time-out, flags

_SEARCH_FLAGS = (
    DPENUMSESSIONS.AVAILABLE
    | DPENUMSESSIONS.ALL
    | DPLAY.ENUMSESSIONS_PREVIOUS
    | DPENUMSESSIONS.ASYNC
    | DPENUMSESSIONS.STOPASYNC
    | DPENUMSESSIONS.PASSWORDREQUIRED
    | DPENUMSESSIONS.RETURNSTATUS
)
_USUAL_SEARCH = 1500  # milliseconds
_ASK_EVERY = 0.5  # seconds, since a datagram may be lost
_LEAST_PERIOD = 0.1
_FIRST_CAPS = 28  # before DirectX 3, DPCAPS ended with dwLatency
_OF_STREAMS = DPCAPS.GUARANTEEDOPTIMIZED | DPCAPS.GUARANTEEDSUPPORTED | DPCAPS.ASYNCSUPPORTED
_OF_LINKS = (
    DPCAPS.ASYNCCANCELSUPPORTED
    | DPCAPS.ASYNCCANCELALLSUPPORTED
    | DPCAPS.SENDTIMEOUTSUPPORTED
    | DPCAPS.SENDPRIORITYSUPPORTED
)


class Sessions:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def initialize(self) -> None:
        """DirectX has only ever answered this."""
        raise DPERR.ALREADYINITIALIZED

    def enum_connections(
        self, through: Interface, callback: Callable[..., int], context: int, flags: int
    ) -> None:
        flags = flags or DPCONNECTION.DIRECTPLAY
        if flags & ~(DPCONNECTION.DIRECTPLAY | DPCONNECTION.DIRECTPLAYLOBBY):
            raise DPERR.INVALIDFLAGS
        for guid, title in addresses.PROVIDERS.items() if flags & DPCONNECTION.DIRECTPLAY else ():
            address = addresses.compose([(SERVICE_PROVIDER.raw, guid), (NO_GUID, b"")])
            name = forms.name(title, None, through.is_ansi).lent()
            lent = addresses.lasting(guid), addresses.lasting(address), len(address), name
            with system.Unlocked():
                if not callback(*lent, flags, context):
                    return

    def initialize_connection(self, address: Memory, flags: int) -> None:
        if flags:
            raise DPERR.INVALIDFLAGS
        self._connection.initialize(*addresses.destination(addresses.read(address)))

    def enum_sessions(
        self, through: Interface, wanted: int, timeout: int, callback: int, context: int, flags: int
    ) -> None:
        station = self._connection.station()
        is_stopping = flags & DPENUMSESSIONS.STOPASYNC and not flags & ~_SEARCH_FLAGS
        if is_stopping and not (wanted and callback):
            station.search.empty_list()
            return
        call = system.callback(callback)

        def report(found: Description | None, time_left: CData, status: int) -> int:
            lent = forms.description(found, through.is_ansi).lent() if found else 0
            return call(lent, time_left, status, context)

        description = forms.read_description(wanted, through.is_ansi, has_name=False)
        self.search(description, timeout, flags, report)

    def search(self, wanted: Description, timeout: int, flags: int, report: Report) -> None:
        if flags & ~_SEARCH_FLAGS:
            raise DPERR.INVALIDPARAMS
        search = self._connection.station().search
        time_left = ffi.new("DWORD *", timeout or _USUAL_SEARCH)
        reported: set[bytes] = set()
        is_blocking = not flags & (DPENUMSESSIONS.ASYNC | DPENUMSESSIONS.STOPASYNC)
        if is_blocking or flags & DPENUMSESSIONS.STOPASYNC:
            search.empty_list()
        elif not search.is_running:
            period = max(time_left[0] / 1000, _LEAST_PERIOD)
            self._start(wanted, flags, period)
        while True:
            if is_blocking:
                self.listen(wanted, flags, (time_left[0] or _USUAL_SEARCH) / 1000)
            for instance, found in list(search.found.items()):
                if instance not in reported and not report(found.description, time_left, 0):
                    return
                reported.add(instance)
            wants_more = report(None, time_left, DPESC.TIMEDOUT)
            if not wants_more or not is_blocking or self._connection.station().session:
                return

    def _start(self, wanted: Description, flags: int, period: float) -> None:
        targets = self._connection.search_targets()
        self._connection.station().look_for(wanted, flags, targets, period)

    def listen(
        self, wanted: Description, flags: int, seconds: float, enough: Callable[[], object] = bool
    ) -> None:
        self._start(wanted, flags, _ASK_EVERY)
        self._connection.wait(seconds, enough)
        self._connection.station().search.stop()

    def open(self, through: Interface, description: int, flags: int) -> None:
        is_joining = bool(flags & DPOPEN.JOIN)
        wanted = forms.read_description(description, through.is_ansi, has_name=not is_joining)
        wanted.instance = wanted.instance if is_joining else NO_GUID
        self.begin(wanted, flags)

    def secure_open(
        self, through: Interface, description: int, flags: int, security: int, credentials: int
    ) -> None:
        """Those two matter only in a secure session, which is refused."""
        self.open(through, description, flags)

    def begin(self, description: Description, flags: int) -> None:
        station = self._connection.station()
        if flags & DPOPEN.JOIN:
            self._connection.complete(station.join(description.instance, description.password))
        elif flags & DPOPEN.CREATE:
            if description.flags & DPSESSION.SECURESERVER:
                log.write("The game wants a secure DirectPlay session, which is not implemented.")
            station.host(description, self._connection.port)
        else:
            raise DPERR.INVALIDFLAGS

    def close(self) -> None:
        self._connection.station()
        self._connection.close()

    def get_session_desc(self, through: Interface, buffer: int, size: int) -> None:
        described = self._connection.session().roster.described()
        layout.give(forms.description(described, through.is_ansi), buffer, size)

    def set_session_desc(self, through: Interface, description: int, flags: int) -> None:
        session = self._connection.session()
        actions.describe(session, forms.read_description(description, through.is_ansi))

    def get_caps(self, caps: int, flags: int, is_first_version: bool = False) -> None:
        self._connection.station()
        self._write_caps(caps, _size_of_caps(caps, is_first_version), flags, 0, latency=500)

    def get_player_caps(
        self, player: int, caps: int, flags: int, is_first_version: bool = False
    ) -> None:
        roster, size = self._connection.roster(), _size_of_caps(caps, is_first_version)
        self._write_caps(caps, size, flags, DPPLAYERCAPS.LOCAL * roster.player(player).is_local, 0)

    def _write_caps(self, caps: int, size: int, flags: int, more: int, latency: int) -> None:
        """The figures are those of Windows' TCP/IP provider."""
        session, guaranteed = self._connection.station().session, flags & DPGETCAPS.GUARANTEED
        if session:
            more |= DPCAPS.ISHOST * bool(session.hosting) | _OF_LINKS * session.is_reliable
        found = layout.Flat(
            structs.DPCAPS,
            dwSize=size,
            dwFlags=_OF_STREAMS | more,
            dwMaxBufferSize=limits.GUARANTEED if guaranteed else limits.UNGUARANTEED,
            dwMaxPlayers=limits.MACHINES if guaranteed else 1 << 16,
            dwLatency=latency,
            dwMaxLocalPlayers=1 << 16,
            dwHeaderLength=wire.HEADER,
            dwTimeout=5000,
        )
        Memory(caps).write(found.at(caps)[:size])


def _size_of_caps(caps: int, is_first_version: bool) -> int:
    size = Memory(caps).read_dword()
    if size != ffi.sizeof(structs.DPCAPS.name) and not (is_first_version and size == _FIRST_CAPS):
        raise DPERR.INVALIDPARAMS
    return size
