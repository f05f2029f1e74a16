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

from freedirect.session import limits
from freedirect.session.wire import SEARCH_PORT, Address

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from contextlib import AbstractContextManager

    from freedirect.session.arrivals import Arrivals, Stream

    Socket = _socket.socket

_TICK = 0.025
_LONGEST_DATAGRAM = 1 << 16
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
        lock: AbstractContextManager[object],
        report: Callable[[str, BaseException], None],
    ) -> None:
        self._arrivals, self._lock, self._report = arrivals, lock, report
        self._is_open = True
        self._listeners: list[Socket] = []
        self._incoming: dict[Socket, Stream] = {}  # the oldest first
        self._outgoing: dict[Address, Socket] = {}
        self._connecting: set[Socket] = set()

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
        _start(self._read_datagrams, self._datagrams, self._arrivals.datagram)
        _start(self._keep_time)
        return listener.getsockname()[1], self._datagrams.getsockname()[1]

    def hear_searches(self) -> None:
        try:
            listener = self._bound(_socket.SOCK_DGRAM, [SEARCH_PORT], shared=True)
        except OSError as error:
            self._report(f"Port {SEARCH_PORT} is taken, so nobody can find this session", error)
        else:
            _start(self._read_datagrams, listener, self._arrivals.query)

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

    def send_datagram(self, address: Address, data: bytes) -> None:
        try:
            self._datagrams.sendto(data, address)
        except OSError:
            pass  # as if it were lost on the way

    def write(self, address: Address, data: bytes | memoryview) -> int:
        connection = self._outgoing.get(address)
        try:
            if not connection:
                connection = self._outgoing[address] = _socket.socket()
                self._connecting.add(connection)
                _start(self._connect, connection, address)
            return 0 if connection in self._connecting else connection.send(data)
        except OSError:
            return 0  # it is full, or else its thread will say that it has broken

    def hang_up(self, address: Address) -> None:
        if connection := self._outgoing.pop(address, None):
            self._connecting.discard(connection)
            _close(connection)

    def close(self) -> None:
        self._is_open = False
        for one in (*self._listeners, *self._outgoing.values(), *self._incoming):
            _close(one)
        self._outgoing.clear()

    def _call(self, action: Callable[..., object], *arguments: object) -> object:
        """A fault of ours must not end the thread, or the game would go deaf."""
        inbox = self._arrivals.inbox
        due: set[int] = set()
        with self._lock:
            inbox.due = due
            try:
                result = self._is_open and action(*arguments)
            except Exception as error:
                self._report("DirectPlay failed on a packet", error)
                result = False
            inbox.due = None
        for event in due:
            inbox.signal(event)
        return result

    def _keep_time(self) -> None:
        while self._is_open:
            time.sleep(_TICK)
            self._call(self._arrivals.tick)

    def _read_datagrams(self, listener: Socket, take: Callable[[bytes, Address], None]) -> None:
        while self._is_open:
            try:
                data, source = listener.recvfrom(_LONGEST_DATAGRAM)
            except ConnectionError:
                continue  # Windows' way of saying that an earlier one found nobody
            except OSError:
                time.sleep(_TICK)
                continue
            self._call(take, data, source)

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
            idle = next(
                (one for one, stream in self._incoming.items() if not stream.is_peers), None
            )
            if not idle:
                return False
            del self._incoming[idle]
            _close(idle)
        stream = self._arrivals.stream_from(ip)
        _start(self._serve, connection, stream)
        self._incoming[connection] = stream
        return True

    def _serve(self, connection: Socket, stream: Stream) -> None:
        self._read(connection, stream, blocks=True)
        with self._lock:
            self._incoming.pop(connection, None)
            connection.close()

    def _read(self, connection: Socket, stream: Stream, *, blocks: bool) -> None:
        inbox = self._arrivals.inbox
        while self._is_open:
            if inbox.size > limits.INBOX:
                time.sleep(_TICK)  # TCP then holds the sender back
                continue
            try:
                if not blocks:
                    select.select([connection], [], [connection])
                data = connection.recv(_LONGEST_DATAGRAM)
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
            self._call(self._connected, connection)
            self._read(connection, self._arrivals.stream_from(address[0]), blocks=False)
        self._call(self._ended, connection, address)

    def _connected(self, connection: Socket) -> None:
        self._connecting.discard(connection)
        self._arrivals.connected()

    def _ended(self, connection: Socket, address: Address) -> None:
        if self._outgoing.get(address) is connection:
            self._arrivals.broken(address)


def _close(one: Socket) -> None:
    """Outside Windows, closing alone does not wake the thread that is reading."""
    try:
        one.shutdown(_socket.SHUT_RDWR)
    except OSError:
        pass
    try:
        one.close()
    except OSError:
        pass
