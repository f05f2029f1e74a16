"""The transport under DirectPlay's protocol: TCP and UDP over IPv4.

Each socket has a thread that sleeps in `recv`. Under Wine, waiting in `select` first would cost
more than the rest of a round trip. Sending never waits for a peer.
"""

from __future__ import annotations

import _socket
import _thread
import select
import sys
import time
from _struct import pack

from freedirect import socket_calls
from freedirect.session import limits
from freedirect.session.wire import SEARCH_PORT, Address
from freedirect.socket_calls import DatagramOutlet, Reader, StreamOutlet

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from freedirect.session.arrivals import Arrivals
    from freedirect.session.intake import Stream
    from freedirect.session.outside import Surroundings

    Socket = _socket.socket

_TICK = 0.025
_AT_ONCE = 1 << 16
_BUFFER = 1 << 20
# The socket for datagrams must block for its reader. This is the least that a sender can wait.
_A_MILLISECOND = pack("I", 1) if sys.platform == "win32" else pack("ll", 0, 1000)


# Threads whose work is done: the lock that each waits for, and where its next work goes. They never
# end, since games exit straight after Close, and one that was ending then could spoil the exit.
_parked: list[tuple[_thread.LockType, list[Callable[[], None]]]] = []


def _start(work: Callable[..., None], *arguments: object) -> None:
    try:
        bell, jobs = _parked.pop()
    except IndexError:
        bell, jobs = _thread.allocate_lock(), []
        bell.acquire()
        try:
            _thread.start_new_thread(_labour, (bell, jobs))
        except RuntimeError as error:
            raise OSError from error
    jobs.append(lambda: work(*arguments))
    bell.release()


def _labour(bell: _thread.LockType, jobs: list[Callable[[], None]]) -> None:
    while bell.acquire():
        jobs.pop()()
        _parked.append((bell, jobs))


def resolve(name: str) -> str | None:
    try:
        # As bytes, since text would load the slow codec for international names.
        found = _socket.getaddrinfo(name.encode(), None, _socket.AF_INET)
    except (OSError, ValueError):
        return None
    return str(found[0][4][0])


class Sockets:
    def __init__(
        self,
        arrivals: Arrivals,
        lock: Surroundings,
        find: Callable[[bytes], int],
        report: Callable[[str, BaseException], None],
    ) -> None:
        """`find` gives the address of one of the system's functions for sockets."""
        socket_calls.use(find(b"sendto"), find(b"recvfrom"))
        self._arrivals, self._lock, self._report = arrivals, lock, report
        self._is_open = True
        self._listeners: list[Socket] = []
        self._incoming: dict[Socket, Stream] = {}  # the oldest first
        self._outgoing: dict[Address, Socket] = {}
        self._outlets: dict[Address, StreamOutlet] = {}
        self._readers: dict[Socket, Reader] = {}

    def open(self, streams: Sequence[int], datagrams: Sequence[int]) -> tuple[int, int]:
        try:
            return self._open(streams, datagrams)
        except OSError as error:
            self._report("DirectPlay cannot open its ports", error)
            raise

    def _open(self, streams: Sequence[int], datagrams: Sequence[int]) -> tuple[int, int]:
        listener = self._bound(_socket.SOCK_STREAM, streams)
        self._datagrams = self._bound(_socket.SOCK_DGRAM, datagrams)
        self._datagrams.setsockopt(_socket.SOL_SOCKET, _socket.SO_BROADCAST, 1)
        self._datagrams.setsockopt(_socket.SOL_SOCKET, _socket.SO_RCVBUF, _BUFFER)
        self._datagrams.setsockopt(_socket.SOL_SOCKET, _socket.SO_SNDBUF, _BUFFER)
        self._datagrams.setsockopt(_socket.SOL_SOCKET, _socket.SO_SNDTIMEO, _A_MILLISECOND)
        _start(self._accept, listener)
        _start(_read_datagrams, self._reader(self._datagrams), False)
        _start(self._keep_time)
        return listener.getsockname()[1], self._datagrams.getsockname()[1]

    def hear_searches(self) -> None:
        try:
            listener = self._bound(_socket.SOCK_DGRAM, [SEARCH_PORT], shared=True)
        except OSError as error:
            self._report(f"Port {SEARCH_PORT} is taken, so nobody can find this session", error)
        else:
            _start(_read_datagrams, self._reader(listener), True)

    def _bound(self, kind: int, ports: Sequence[int], *, shared: bool = False) -> Socket:
        is_stream = kind == _socket.SOCK_STREAM
        failure = OSError()
        for port in ports:
            listener = _socket.socket(_socket.AF_INET, kind)
            try:
                # Elsewhere, this is what lets a port be used again at once, as it can on Windows.
                if shared or (is_stream and sys.platform != "win32"):
                    listener.setsockopt(_socket.SOL_SOCKET, _socket.SO_REUSEADDR, 1)
                listener.bind(("0.0.0.0", port))
                if is_stream:
                    listener.listen(limits.MACHINES)
            except OSError as error:
                listener.close()
                failure = error
            else:
                self._listeners.append(listener)
                return listener
        raise failure

    def _reader(self, one: Socket) -> Reader:
        reader = self._readers[one] = Reader(one.fileno(), self._arrivals)
        return reader

    def datagrams_to(self, address: Address) -> DatagramOutlet:
        return DatagramOutlet(self._datagrams.fileno(), address)

    def stream_to(self, address: Address) -> StreamOutlet:
        outlet = self._outlets[address] = StreamOutlet(lambda: self._dial(address))
        return outlet

    def _dial(self, address: Address) -> None:
        if address not in self._outgoing:
            try:
                connection = _socket.socket()
                _start(self._connect, connection, address)
            except OSError:
                return  # the next write tries again
            self._outgoing[address] = connection

    def hang_up(self, address: Address) -> None:
        if outlet := self._outlets.pop(address, None):
            outlet.detach()
        if connection := self._outgoing.pop(address, None):
            self._close(connection)

    def close(self) -> None:
        self._is_open = False
        for address in list(self._outlets):
            self.hang_up(address)
        for one in (*self._listeners, *self._incoming):
            self._close(one)

    def _close(self, one: Socket) -> None:
        """Its number may soon be another socket's, so its reader must stop."""
        if reader := self._readers.pop(one, None):
            reader.is_open = False
        try:
            one.shutdown(_socket.SHUT_RDWR)  # outside Windows, closing does not wake the reader
        except OSError:
            pass
        try:
            one.close()
        except OSError:
            pass

    def _call(self, action: Callable[..., object], *arguments: object) -> object:
        """A fault of ours must not end the thread, or the game would go deaf."""
        with self._lock:
            try:
                return self._is_open and action(*arguments)
            except Exception as error:
                self._report("DirectPlay failed on a packet", error)
                return False

    def _keep_time(self) -> None:
        while self._is_open:
            time.sleep(_TICK)
            self._call(self._arrivals.tick)

    def _accept(self, listener: Socket) -> None:
        while self._is_open:
            try:
                number, (ip, _) = listener._accept()  # type: ignore[attr-defined]
                connection = _socket.socket(_socket.AF_INET, _socket.SOCK_STREAM, 0, number)
            except OSError:
                time.sleep(_TICK)
                continue
            if not self._call(self._admit, connection, ip):
                connection.close()

    def _admit(self, connection: Socket, ip: str) -> bool:
        if len(self._incoming) >= limits.CONNECTIONS:
            # Strangers who only hold connections open cannot keep others out.
            streams, is_member = self._incoming.items(), self._arrivals.is_member
            idle = next((one for one, stream in streams if not is_member(stream.speaker)), None)
            if not idle:
                return False
            del self._incoming[idle]
            self._close(idle)
        stream, reader = self._arrivals.stream_from(ip), Reader(connection.fileno(), self._arrivals)
        _start(self._serve, connection, reader, stream)
        self._incoming[connection], self._readers[connection] = stream, reader
        return True

    def _serve(self, connection: Socket, reader: Reader, stream: Stream) -> None:
        while reader.read_stream(stream):
            time.sleep(_TICK)  # the inbox is full, and TCP holds the sender back
        with self._lock:
            self._incoming.pop(connection, None)
            self._close(connection)

    def _watch(self, connection: Socket, stream: Stream) -> None:
        """One that we write to cannot block. Little comes back on it but its end."""
        while self._is_open:
            if self._arrivals.inbox.is_full:
                time.sleep(_TICK)
                continue
            try:
                select.select([connection], [], [connection])
                data = connection.recv(_AT_ONCE)
            except BlockingIOError:
                continue
            except (OSError, ValueError):
                return
            if not data or not self._call(stream.feed, data):
                return

    def _connect(self, connection: Socket, address: Address) -> None:
        try:
            connection.setsockopt(_socket.IPPROTO_TCP, _socket.TCP_NODELAY, 1)
            connection.settimeout(limits.ANSWER)
            connection.connect(address)
            connection.setblocking(False)
        except OSError:
            pass
        else:
            self._call(self._connected, connection, address)
            self._watch(connection, self._arrivals.stream_from(address[0]))
        self._call(self._ended, connection, address)

    def _connected(self, connection: Socket, address: Address) -> None:
        if self._outgoing.get(address) is connection:
            self._outlets[address].attach(connection.fileno())
            self._arrivals.connected()

    def _ended(self, connection: Socket, address: Address) -> None:
        if self._outgoing.get(address) is connection:
            self._arrivals.broken(address)


def _read_datagrams(reader: Reader, are_queries: bool) -> None:
    while reader.is_open:
        reader.read_datagrams(are_queries)
        time.sleep(_TICK)
