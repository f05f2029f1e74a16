"""What the parts of a DirectPlay object share: its provider, its station, and waiting."""

from __future__ import annotations

import time

from freedirect.api.dplay.errors import DPERR
from freedirect.diagnostics import log
from freedirect.dplay import addresses, system, transfer
from freedirect.session import limits, wire
from freedirect.session.records import Description
from freedirect.session.roster import Roster
from freedirect.session.station import Station
from freedirect.settings import settings

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from freedirect.session.arrivals import Arrivals
    from freedirect.session.post import Transport
    from freedirect.session.queues import Request
    from freedirect.session.session import Session

_EVERYONE = "255.255.255.255"
_THIS_MACHINE = "127.255.255.255"  # unlike 127.0.0.1, it reaches every program that is hosting
_LOOK_EVERY = 0.002
_WINDOWS = transfer.Windows()


def _sockets(arrivals: Arrivals) -> Transport:
    from freedirect.sockets import Sockets  # many games only ask whether a lobby started them

    return Sockets(arrivals, _WINDOWS, system.socket_function, log.exception)


class Connection(transfer.Terminal):
    def __init__(self) -> None:
        self.provider = b""
        self.host_name = ""
        self.port = 0
        self.is_released = False
        self._station = Station(_sockets, _WINDOWS)
        super().__init__(self._station.carrier)

    def initialize(self, provider: bytes, host_name: str = "", port: int = 0) -> None:
        if self.is_initialized:
            raise DPERR.ALREADYINITIALIZED
        if provider not in addresses.PROVIDERS:
            raise DPERR.UNAVAILABLE
        self.provider, self.host_name, self.port = provider, host_name, port
        self.is_initialized = True

    def station(self) -> Station:
        if not self.is_initialized:
            raise DPERR.UNINITIALIZED
        return self._station

    def session(self) -> Session:
        if not (session := self.station().session):
            raise DPERR.NOSESSIONS
        return session

    def roster(self) -> Roster:
        """Without a session it is empty, so every id is wrong."""
        session = self.station().session
        return session.roster if session else Roster(Description())

    def search_targets(self) -> list[wire.Address]:
        port = self.port or wire.SEARCH_PORT
        if self.host_name:
            return self._resolved(self.host_name, port)
        nearby = dict.fromkeys([_EVERYONE, *system.networks().values(), _THIS_MACHINE])
        further = self._resolved(settings.address, port) if settings.address else []
        return [*((ip, port) for ip in nearby), *further]

    def _resolved(self, name: str, port: int) -> list[wire.Address]:
        from freedirect.sockets import resolve

        with system.Unlocked():
            ip = resolve(name)
        self._check_alive()
        if not ip:
            log.write(f"DirectPlay cannot find a machine called {name!r}.")
            return []
        return [(_THIS_MACHINE if ip == "127.0.0.1" else ip, port)]

    def _check_alive(self) -> None:
        if self.is_released:
            raise DPERR.INVALIDOBJECT

    def wait(self, seconds: float, is_done: Callable[[], object] = bool) -> None:
        deadline = time.perf_counter() + seconds
        while not is_done() and time.perf_counter() < deadline:
            with system.Unlocked():
                time.sleep(_LOOK_EVERY)
            self._check_alive()

    def complete(self, request: Request) -> None:
        self.wait(float("inf"), lambda: request.is_done)
        if request.error:
            raise request.error

    def close(self) -> None:
        station = self._station
        station.leave()
        if session := station.session:
            self.wait(
                limits.FAREWELL, lambda: station.session is not session or not session.is_busy
            )
        station.close()
        arrivals = station.arrivals
        if arrivals.malformed:
            log.write(
                f"DirectPlay has dropped {arrivals.malformed} malformed packets, "
                f"and {arrivals.refused} that came from the wrong sender or at the wrong time."
            )
