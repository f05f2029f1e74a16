"""The connection pool keeps one outgoing TCP connection to each machine, and never blocks on it."""

from __future__ import annotations

from freedirect.dplay.session import limits
from freedirect.dplay.session.delivery.channels import TcpChannelBase
from freedirect.dplay.session.delivery.queues import PendingSend, SendQueue
from freedirect.dplay.session.wire import codec
from freedirect.dplay.session.wire.codec import ANY_IP, Address, RejectedPacket

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Protocol

    from freedirect.dplay.session.platform import Writer

    class Transport(Protocol):
        """A transport passes on arriving data, but never from inside these methods."""

        def open(self, tcp_ports: Sequence[int], udp_ports: Sequence[int]) -> tuple[int, int]:
            """Listen on the first free TCP and UDP ports and return them, or raise OSError."""

        def listen_for_searches(self) -> None:
            """Also listen on the search port, which other programs may share."""

        def datagram_writer(self, address: Address) -> Writer: ...

        def stream_writer(self, address: Address) -> Writer:
            """Return a writer that connects at its first write, and accepts nothing until then."""

        def disconnect(self, address: Address) -> None: ...

        def close(self) -> None: ...


_BATCH_SIZE = 1 << 16
_LOWEST_PORT = 1024  # lower ports belong to system services, never to games


class TcpChannel(TcpChannelBase, SendQueue):
    def __init__(self, writer: Writer) -> None:
        TcpChannelBase.__init__(self, writer)
        SendQueue.__init__(self)
        self.is_non_member = True  # the machine is not in the session, so the channel times out
        self.idle_seconds = 0
        self.clear_in_flight()

    def in_flight(self) -> list[PendingSend]:
        return self._in_flight

    def clear_in_flight(self) -> None:
        self._start_batch(b"", [])

    def _start_batch(self, data: bytes | bytearray, pending_sends: list[PendingSend]) -> None:
        self._unsent, self._in_flight, self.is_busy = memoryview(data), pending_sends, bool(data)

    def queue_unsent(self, unsent: bytes, pending: PendingSend | None) -> None:
        """Queue the bytes that the writer has not accepted."""
        if self.is_busy:
            self.add((b"", unsent, pending))
        else:
            self._start_batch(unsent, [pending] if pending else [])

    def flush(self) -> None:
        while self.is_busy and (written := self.writer.write(bytes(self._unsent[:_BATCH_SIZE]))):
            self.stalled_seconds = 0
            self._unsent = self._unsent[written:]
            if not self._unsent:
                self._start_next_batch()

    def _start_next_batch(self) -> None:
        for sent in self._in_flight:
            sent.part_done()
        batch, pending_sends = bytearray(), []
        while self.queue and len(batch) < _BATCH_SIZE:
            _, message, pending = self.pop()
            batch += message
            pending_sends += [pending] if pending else []
        self._start_batch(batch, pending_sends)


class ConnectionPool:
    def __init__(self, transport: Transport, ports: tuple[int, int]) -> None:
        self.transport = transport
        self.tcp_port, self.udp_port = ports
        self.local_sockaddr = codec.pack_sockaddr((ANY_IP, self.tcp_port))
        self.channels: dict[Address, TcpChannel] = {}

    def open_channel(self, address: Address) -> TcpChannel:
        """Return the channel to a peer or a host. The channel lasts until `disconnect`."""
        if address not in self.channels:
            self.channels[address] = TcpChannel(self.transport.stream_writer(address))
        self.channels[address].is_non_member = False
        return self.channels[address]

    def send_tcp(self, address: Address, body: bytes) -> None:
        self.open_channel(address).send(codec.add_envelope(self.local_sockaddr, body))

    def send_udp(self, address: Address, body: bytes) -> None:
        self.transport.datagram_writer(address).write(codec.add_envelope(self.local_sockaddr, body))

    def send_to_non_member(self, address: Address, body: bytes) -> None:
        """Send a command over TCP to a machine that has not joined, within the limits."""
        if address not in self.channels:
            non_members = sum(channel.is_non_member for channel in self.channels.values())
            if non_members >= limits.MAX_NON_MEMBERS or address[1] < _LOWEST_PORT:
                raise RejectedPacket
            self.channels[address] = TcpChannel(self.transport.stream_writer(address))
        channel = self.channels[address]
        if channel.size > limits.MAX_NON_MEMBER_SIZE:
            raise RejectedPacket
        channel.idle_seconds = 0
        channel.send(codec.add_envelope(self.local_sockaddr, body))

    def disconnect(self, address: Address) -> None:
        if channel := self.channels.pop(address, None):
            channel.fail_all()
            self.transport.disconnect(address)

    def disconnect_when_sent(self, address: Address) -> None:
        """Disconnect from a machine that has left, giving queued data time to be sent."""
        if (channel := self.channels.get(address)) and channel.is_busy:
            channel.is_non_member, channel.idle_seconds = True, 0
        else:
            self.disconnect(address)

    def flush(self) -> None:
        for channel in self.channels.values():
            channel.flush()

    def tick_second(self) -> None:
        for address, channel in list(self.channels.items()):
            channel.idle_seconds += 1
            if channel.is_non_member and channel.idle_seconds > limits.NON_MEMBER_TIMEOUT:
                self.disconnect(address)
