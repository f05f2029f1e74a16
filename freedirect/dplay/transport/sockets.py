"""This module is the transport under DirectPlay's protocol: TCP and UDP over IPv4.

Each socket has a thread that blocks in `recv`. Under Wine, waiting in `select` first would cost
more than the rest of a round trip. Sending never waits for a peer.
"""

from __future__ import annotations

import _socket
import _thread
import select
import sys
import time
from _struct import pack

from freedirect.dplay.session import limits
from freedirect.dplay.session.wire.codec import SEARCH_PORT, Address
from freedirect.dplay.transport import socket_calls
from freedirect.dplay.transport.socket_calls import DatagramWriter, SocketReader, StreamWriter

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from freedirect.dplay.session.delivery.receiver import StreamParser
    from freedirect.dplay.session.dispatcher import CommandDispatcher
    from freedirect.dplay.session.platform import OsServices

    Socket = _socket.socket

_TICK = 0.025  # seconds
_READ_SIZE = 1 << 16
_SOCKET_BUFFER_SIZE = 1 << 20
# The UDP socket must be blocking for its reader, so sends get the shortest time-out, 1 ms.
_SEND_TIMEOUT = pack("I", 1) if sys.platform == "win32" else pack("ll", 0, 1000)


# Each idle thread's wake-up lock and job list. The threads never end: games exit straight after
# Close, and a thread that was ending at that moment could disturb the exit.
_idle_threads: list[tuple[_thread.LockType, list[Callable[[], None]]]] = []


def _run_on_thread(work: Callable[..., None], *arguments: object) -> None:
    try:
        wakeup, jobs = _idle_threads.pop()
    except IndexError:
        wakeup, jobs = _thread.allocate_lock(), []
        wakeup.acquire()
        try:
            _thread.start_new_thread(_run_worker, (wakeup, jobs))
        except RuntimeError as error:
            raise OSError from error
    jobs.append(lambda: work(*arguments))
    wakeup.release()


def _run_worker(wakeup: _thread.LockType, jobs: list[Callable[[], None]]) -> None:
    while wakeup.acquire():
        jobs.pop()()
        _idle_threads.append((wakeup, jobs))


def resolve(name: str) -> str | None:
    try:
        # Pass bytes, since a str would load the slow IDNA codec.
        found = _socket.getaddrinfo(name.encode(), None, _socket.AF_INET)
    except (OSError, ValueError):
        return None
    return str(found[0][4][0])


class SocketTransport:
    def __init__(
        self,
        dispatcher: CommandDispatcher,
        lock: OsServices,
        find_function: Callable[[bytes], int],
        log_error: Callable[[str, BaseException], None],
    ) -> None:
        """Create the transport. `find_function` returns a socket function's address by name."""
        socket_calls.set_functions(find_function(b"sendto"), find_function(b"recvfrom"))
        self._dispatcher, self._lock, self._log_error = dispatcher, lock, log_error
        self._is_open = True
        self._listeners: list[Socket] = []
        self._incoming: dict[Socket, StreamParser] = {}  # the oldest first
        self._outgoing: dict[Address, Socket] = {}
        self._writers: dict[Address, StreamWriter] = {}
        self._readers: dict[Socket, SocketReader] = {}

    def open(self, tcp_ports: Sequence[int], udp_ports: Sequence[int]) -> tuple[int, int]:
        try:
            return self._open(tcp_ports, udp_ports)
        except OSError as error:
            self._log_error("DirectPlay cannot open its ports", error)
            raise

    def _open(self, tcp_ports: Sequence[int], udp_ports: Sequence[int]) -> tuple[int, int]:
        listener = self._bind(_socket.SOCK_STREAM, tcp_ports)
        self._udp_socket = self._bind(_socket.SOCK_DGRAM, udp_ports)
        self._udp_socket.setsockopt(_socket.SOL_SOCKET, _socket.SO_BROADCAST, 1)
        self._udp_socket.setsockopt(_socket.SOL_SOCKET, _socket.SO_RCVBUF, _SOCKET_BUFFER_SIZE)
        self._udp_socket.setsockopt(_socket.SOL_SOCKET, _socket.SO_SNDBUF, _SOCKET_BUFFER_SIZE)
        self._udp_socket.setsockopt(_socket.SOL_SOCKET, _socket.SO_SNDTIMEO, _SEND_TIMEOUT)
        _run_on_thread(self._accept, listener)
        _run_on_thread(_read_datagrams, self._create_reader(self._udp_socket), False)
        _run_on_thread(self._run_timer)
        return listener.getsockname()[1], self._udp_socket.getsockname()[1]

    def listen_for_searches(self) -> None:
        try:
            listener = self._bind(_socket.SOCK_DGRAM, [SEARCH_PORT], shared=True)
        except OSError as error:
            self._log_error(f"Port {SEARCH_PORT} is taken, so nobody can find this session", error)
        else:
            _run_on_thread(_read_datagrams, self._create_reader(listener), True)

    def _bind(self, socket_type: int, ports: Sequence[int], *, shared: bool = False) -> Socket:
        is_stream = socket_type == _socket.SOCK_STREAM
        failure = OSError()
        for port in ports:
            listener = _socket.socket(_socket.AF_INET, socket_type)
            try:
                # Outside Windows, a TCP port needs this option to be reused at once.
                if shared or (is_stream and sys.platform != "win32"):
                    listener.setsockopt(_socket.SOL_SOCKET, _socket.SO_REUSEADDR, 1)
                listener.bind(("0.0.0.0", port))
                if is_stream:
                    listener.listen(limits.MAX_MACHINES)
            except OSError as error:
                listener.close()
                failure = error
            else:
                self._listeners.append(listener)
                return listener
        raise failure

    def _create_reader(self, sock: Socket) -> SocketReader:
        reader = self._readers[sock] = SocketReader(sock.fileno(), self._dispatcher)
        return reader

    def datagram_writer(self, address: Address) -> DatagramWriter:
        return DatagramWriter(self._udp_socket.fileno(), address)

    def stream_writer(self, address: Address) -> StreamWriter:
        writer = self._writers[address] = StreamWriter(lambda: self._start_connecting(address))
        return writer

    def _start_connecting(self, address: Address) -> None:
        if address not in self._outgoing:
            try:
                connection = _socket.socket()
                _run_on_thread(self._connect, connection, address)
            except OSError:
                return  # the next write tries again
            self._outgoing[address] = connection

    def disconnect(self, address: Address) -> None:
        if writer := self._writers.pop(address, None):
            writer.detach()
        if connection := self._outgoing.pop(address, None):
            self._close(connection)

    def close(self) -> None:
        self._is_open = False
        for address in list(self._writers):
            self.disconnect(address)
        for sock in (*self._listeners, *self._incoming):
            self._close(sock)

    def _close(self, sock: Socket) -> None:
        """Close a socket and stop its reader, since the handle may soon be reused."""
        if reader := self._readers.pop(sock, None):
            reader.is_open = False
        try:
            sock.shutdown(_socket.SHUT_RDWR)  # outside Windows, closing does not wake the reader
        except OSError:
            pass
        try:
            sock.close()
        except OSError:
            pass

    def _call_locked(self, action: Callable[..., object], *arguments: object) -> object:
        """Call `action` under the lock, and report any exception so that the thread survives."""
        with self._lock:
            try:
                return self._is_open and action(*arguments)
            except Exception as error:
                self._log_error("DirectPlay failed on a packet", error)
                return False

    def _run_timer(self) -> None:
        while self._is_open:
            time.sleep(_TICK)
            self._call_locked(self._dispatcher.tick)

    def _accept(self, listener: Socket) -> None:
        while self._is_open:
            try:
                handle, (ip, _) = listener._accept()  # type: ignore[attr-defined]
                connection = _socket.socket(_socket.AF_INET, _socket.SOCK_STREAM, 0, handle)
            except OSError:
                time.sleep(_TICK)
                continue
            if not self._call_locked(self._admit, connection, ip):
                connection.close()

    def _admit(self, connection: Socket, ip: str) -> bool:
        if len(self._incoming) >= limits.MAX_CONNECTIONS:
            # Evict the oldest connection from outside the session, so idle ones cannot block joins.
            parsers, is_member = self._incoming.items(), self._dispatcher.is_member
            evicted = next(
                (sock for sock, parser in parsers if not is_member(parser.sender_address)), None
            )
            if not evicted:
                return False
            del self._incoming[evicted]
            self._close(evicted)
        parser = self._dispatcher.create_parser(ip)
        reader = SocketReader(connection.fileno(), self._dispatcher)
        _run_on_thread(self._read_incoming, connection, reader, parser)
        self._incoming[connection], self._readers[connection] = parser, reader
        return True

    def _read_incoming(
        self, connection: Socket, reader: SocketReader, parser: StreamParser
    ) -> None:
        while reader.read_stream(parser):
            time.sleep(_TICK)  # the inbox is full, and TCP holds the sender back
        with self._lock:
            self._incoming.pop(connection, None)
            self._close(connection)

    def _read_outgoing(self, connection: Socket, parser: StreamParser) -> None:
        """Read an outgoing connection, which is non-blocking, mainly to detect its end."""
        while self._is_open:
            if self._dispatcher.inbox.is_full:
                time.sleep(_TICK)
                continue
            try:
                select.select([connection], [], [connection])
                data = connection.recv(_READ_SIZE)
            except BlockingIOError:
                continue
            except (OSError, ValueError):
                return
            if not data or not self._call_locked(parser.feed, data):
                return

    def _connect(self, connection: Socket, address: Address) -> None:
        try:
            connection.setsockopt(_socket.IPPROTO_TCP, _socket.TCP_NODELAY, 1)
            connection.settimeout(limits.REPLY_TIMEOUT)
            connection.connect(address)
            connection.setblocking(False)
        except OSError:
            pass
        else:
            self._call_locked(self._on_connected, connection, address)
            self._read_outgoing(connection, self._dispatcher.create_parser(address[0]))
        self._call_locked(self._on_disconnected, connection, address)

    def _on_connected(self, connection: Socket, address: Address) -> None:
        if self._outgoing.get(address) is connection:
            self._writers[address].attach(connection.fileno())
            self._dispatcher.on_connected()

    def _on_disconnected(self, connection: Socket, address: Address) -> None:
        if self._outgoing.get(address) is connection:
            self._dispatcher.on_disconnected(address)


def _read_datagrams(reader: SocketReader, search_only: bool) -> None:
    while reader.is_open:
        reader.read_datagrams(search_only)
        time.sleep(_TICK)
