"""The two calls that every message makes on a socket, without the GIL.

`sockets.py` makes and ends the sockets, with the standard library. It finds the system's functions
too: as an import of the core, Winsock would slow the start of every game.
"""

import cython
from cython.cimports.freedirect.session.channels import word_at
from cython.cimports.freedirect.session.intake import Intake, Stream
from cython.cimports.freedirect.session.outside import Outlet
from cython.cimports.table import HANDLE

from freedirect.session import wire

_send_to = cython.declare(SendTo)
_receive_from = cython.declare(ReceiveFrom)


def use(send_to: HANDLE, receive_from: HANDLE) -> None:
    """The addresses of `sendto` and `recvfrom`."""
    global _send_to, _receive_from
    _send_to, _receive_from = cython.cast(SendTo, send_to), cython.cast(ReceiveFrom, receive_from)


@cython.cclass
class DatagramOutlet(Outlet):
    _socket: HANDLE
    _address: cython.uchar[ADDRESS_SIZE]

    def __init__(self, socket: HANDLE, address: wire.Address) -> None:
        self._socket, self._address = socket, wire.socket_address(address)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def put(self, data: cython.p_uchar, size: cython.int) -> cython.int:
        """One that fails is as if it were lost on the way."""
        _send_to(self._socket, data, size, 0, self._address, ADDRESS_SIZE)
        return size


@cython.cclass
class StreamOutlet(Outlet):
    """It asks for a connection when one is first needed, and takes nothing until it has one."""

    _socket: HANDLE
    _is_connected: cython.bint
    _connect: object

    def __init__(self, connect: object) -> None:
        self._connect = connect

    def attach(self, socket: HANDLE) -> None:
        self._socket, self._is_connected = socket, True

    def detach(self) -> None:
        self._is_connected, self._connect = False, None

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def put(self, data: cython.p_uchar, size: cython.int) -> cython.int:
        if self._is_connected:
            # If it fails it is full, or else its thread will say that it has broken.
            return max(_send_to(self._socket, data, size, 0, cython.NULL, 0), 0)
        if self._connect is not None:
            with cython.gil:
                self._connect()
        return 0


@cython.cclass
class Reader:
    """Sleeps in a socket, and gives what comes to the intake."""

    # The owner clears it, under the lock.
    is_open = cython.declare(cython.bint, visibility="public")
    _socket: HANDLE
    _intake: Intake
    _buffer: cython.uchar[BUFFER_SIZE]

    def __init__(self, socket: HANDLE, intake: Intake) -> None:
        self._socket, self._intake, self.is_open = socket, intake, True

    def read_datagrams(self, are_queries: cython.bint) -> None:
        """Until it is closed, or keeps failing."""
        source = cython.declare(cython.uchar[ADDRESS_SIZE])
        failures: cython.int = 0
        with cython.nogil:
            # A few failures are Windows' way of saying that earlier datagrams found nobody.
            while self.is_open and failures < MOST_FAILURES:
                room: cython.int = ADDRESS_SIZE
                size = _receive_from(
                    self._socket, self._buffer, BUFFER_SIZE, 0, source, cython.address(room)
                )
                failures = failures + 1 if size < 0 else 0
                if failures:
                    continue
                ip, port = (
                    word_at(cython.address(source[4])),
                    cython.cast(cython.int, source[2] << 8 | source[3]),
                )
                self._intake.inbox.lock()
                if self.is_open and are_queries:
                    self._intake.query(self._buffer, size, ip, port)
                elif self.is_open:
                    self._intake.datagram(self._buffer, size, ip, port)
                self._intake.inbox.unlock()

    def read_stream(self, stream: Stream) -> bool:
        """Until it ends, or the inbox is full. Returns whether there is more to read."""
        goes_on: cython.bint = True
        with cython.nogil:
            while goes_on and self.is_open and self._intake.inbox.has_room():
                size = _receive_from(
                    self._socket, self._buffer, BUFFER_SIZE, 0, cython.NULL, cython.NULL
                )
                self._intake.inbox.lock()
                goes_on = size > 0 and self.is_open and stream.take(self._buffer, size)
                self._intake.inbox.unlock()
        return goes_on and self.is_open
