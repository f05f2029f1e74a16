"""Sends over the transport. Each machine has one stream from us, which never makes us wait."""

from __future__ import annotations

from freedirect.session import limits, wire
from freedirect.session.channels import Spout
from freedirect.session.queues import Backlog, Sending
from freedirect.session.wire import ANYWHERE, Address, Refused

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Protocol

    from freedirect.session.outside import Outlet

    class Transport(Protocol):
        """It tells the station what arrives, but never from inside one of these."""

        def open(self, streams: Sequence[int], datagrams: Sequence[int]) -> tuple[int, int]:
            """Listen on the first free port of each kind, and return them. May raise OSError."""

        def hear_searches(self) -> None:
            """Listen on the port for searches too, which other programs may share."""

        def datagrams_to(self, address: Address) -> Outlet: ...

        def stream_to(self, address: Address) -> Outlet:
            """It connects when it is first written to, and takes nothing until then."""

        def hang_up(self, address: Address) -> None: ...

        def close(self) -> None: ...


_BATCH = 1 << 16
_LOWEST_PORT = 1024  # below it are the system's services, which no game is


class Pipe(Spout, Backlog):
    def __init__(self, outlet: Outlet) -> None:
        Spout.__init__(self, outlet)
        Backlog.__init__(self)
        self.is_strangers = True
        self.idle = 0
        self.forget_begun()

    def begun(self) -> list[Sending]:
        return self._begun

    def forget_begun(self) -> None:
        self._begin(b"", [])

    def _begin(self, data: bytes | bytearray, sendings: list[Sending]) -> None:
        self._rest, self._begun, self.is_busy = memoryview(data), sendings, bool(data)

    def keep(self, rest: bytes, sending: Sending | None) -> None:
        """What the outlet has not taken."""
        if self.is_busy:
            self.add((b"", rest, sending))
        else:
            self._begin(rest, [sending] if sending else [])

    def flush(self) -> None:
        while self.is_busy and (taken := self.outlet.write(bytes(self._rest[:_BATCH]))):
            self.stalled = 0
            self._rest = self._rest[taken:]
            if not self._rest:
                self._refill()

    def _refill(self) -> None:
        for sent in self._begun:
            sent.part_done()
        batch, sendings = bytearray(), []
        while self.parcels and len(batch) < _BATCH:
            _, message, sending = self.take()
            batch += message
            sendings += [sending] if sending else []
        self._begin(batch, sendings)


class Post:
    def __init__(self, transport: Transport, ports: tuple[int, int]) -> None:
        self.transport = transport
        self.stream_port, self.datagram_port = ports
        self.own_address = wire.socket_address((ANYWHERE, self.stream_port))
        self.pipes: dict[Address, Pipe] = {}

    def pipe(self, address: Address) -> Pipe:
        """For a machine in the session, or the host that we are asking. It stays until hung up."""
        if address not in self.pipes:
            self.pipes[address] = Pipe(self.transport.stream_to(address))
        self.pipes[address].is_strangers = False
        return self.pipes[address]

    def stream(self, address: Address, body: bytes) -> None:
        self.pipe(address).send(wire.framed(self.own_address, body))

    def datagram(self, address: Address, body: bytes) -> None:
        self.transport.datagrams_to(address).write(wire.framed(self.own_address, body))

    def answer(self, address: Address, body: bytes) -> None:
        """For a machine that has not joined."""
        if address not in self.pipes:
            strangers = sum(pipe.is_strangers for pipe in self.pipes.values())
            if strangers >= limits.STRANGERS or address[1] < _LOWEST_PORT:
                raise Refused
            self.pipes[address] = Pipe(self.transport.stream_to(address))
        pipe = self.pipes[address]
        if pipe.size > limits.FROM_STRANGER:
            raise Refused
        pipe.idle = 0
        pipe.send(wire.framed(self.own_address, body))

    def hang_up(self, address: Address) -> None:
        if pipe := self.pipes.pop(address, None):
            pipe.abandon()
            self.transport.hang_up(address)

    def dismiss(self, address: Address) -> None:
        """Hang up on a machine that has left, once it has what we wrote."""
        if (pipe := self.pipes.get(address)) and pipe.is_busy:
            pipe.is_strangers, pipe.idle = True, 0
        else:
            self.hang_up(address)

    def flush(self) -> None:
        for pipe in self.pipes.values():
            pipe.flush()

    def age(self) -> None:
        for address, pipe in list(self.pipes.items()):
            pipe.idle += 1
            if pipe.is_strangers and pipe.idle > limits.STRANGER_IDLE:
                self.hang_up(address)
