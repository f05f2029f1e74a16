"""This module calls `sendto` and `recvfrom` without the GIL.

`SocketTransport` creates and closes the sockets with the standard library. It also looks up these
two functions: if the core DLL imported Winsock, every game would start more slowly.
"""

from __future__ import annotations

import cython
from cython import NULL, bint, cast, declare, int, p_uchar, uchar
from cython import address as addr
from cython.cimports.c_api import HANDLE, UINT_PTR
from cython.cimports.freedirect.dplay.session.delivery.channels import read_dword
from cython.cimports.freedirect.dplay.session.delivery.receiver import Receiver, StreamParser
from cython.cimports.freedirect.dplay.session.platform import Writer
from cython.cimports.freedirect.dplay.transport.socket_calls import (
    ADDRESS_SIZE,
    BUFFER_SIZE,
    MAX_FAILURES,
    ReceiveFrom,
    SendTo,
)

from freedirect.dplay.session.wire import codec

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

_send_to = declare(SendTo)
_receive_from = declare(ReceiveFrom)


@cython.ccall
def set_functions(send_to: UINT_PTR, receive_from: UINT_PTR) -> None:
    """Store the addresses of `sendto` and `recvfrom`."""
    global _send_to, _receive_from
    _send_to, _receive_from = cast(SendTo, send_to), cast(ReceiveFrom, receive_from)


@cython.cclass
class DatagramWriter(Writer):
    _socket: HANDLE
    _address: uchar[ADDRESS_SIZE]

    def __init__(self, socket: HANDLE, dest: codec.Address) -> None:
        self._socket, self._address = socket, codec.pack_sockaddr(dest)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def write_raw(self, data: p_uchar, size: int) -> int:
        """Send a datagram. A failure counts as packet loss."""
        _send_to(self._socket, data, size, 0, self._address, ADDRESS_SIZE)
        return size


@cython.cclass
class StreamWriter(Writer):
    """This writer requests a connection at its first write, and accepts nothing until connected."""

    _socket: HANDLE
    _is_connected: bint
    _connect: Any

    def __init__(self, connect: Callable[[], None] | None) -> None:
        self._connect = connect

    def attach(self, socket: HANDLE) -> None:
        self._socket, self._is_connected = socket, True

    def detach(self) -> None:
        self._is_connected, self._connect = False, None

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def write_raw(self, data: p_uchar, size: int) -> int:
        if self._is_connected:
            # A failure means a full buffer, or a broken connection, which its reader will report.
            return max(_send_to(self._socket, data, size, 0, NULL, 0), 0)
        if self._connect is not None:
            with cython.gil:
                self._connect()
        return 0


@cython.cclass
class SocketReader:
    """A socket reader blocks on a socket, and passes the data to the `Receiver`."""

    # The transport clears this flag, under DirectPlay's lock.
    is_open = declare(bint, visibility="public")
    _socket: HANDLE
    _receiver: Receiver
    _buffer: uchar[BUFFER_SIZE]

    def __init__(self, socket: HANDLE, receiver: Receiver) -> None:
        self._socket, self._receiver, self.is_open = socket, receiver, True

    def read_datagrams(self, search_only: bint) -> None:
        """Read until the socket closes or keeps failing. `search_only` is for the search port."""
        source = declare(uchar[ADDRESS_SIZE])
        failures: int = 0
        with cython.nogil:
            # Windows fails a few reads to report that earlier datagrams were undeliverable.
            while self.is_open and failures < MAX_FAILURES:
                source_size: int = ADDRESS_SIZE
                size = _receive_from(
                    self._socket, self._buffer, BUFFER_SIZE, 0, source, addr(source_size)
                )
                failures = failures + 1 if size < 0 else 0
                if failures:
                    continue
                ip, port = (read_dword(addr(source[4])), cast(int, source[2] << 8 | source[3]))
                self._receiver.inbox.lock()
                if self.is_open and search_only:
                    self._receiver.on_search_datagram(self._buffer, size, ip, port)
                elif self.is_open:
                    self._receiver.on_datagram(self._buffer, size, ip, port)
                self._receiver.inbox.unlock()

    def read_stream(self, parser: StreamParser) -> bool:
        """Read until the stream ends or the game's inbox is full. Return whether more remains."""
        has_more: bint = True
        with cython.nogil:
            while has_more and self.is_open and self._receiver.inbox.has_room():
                size = _receive_from(self._socket, self._buffer, BUFFER_SIZE, 0, NULL, NULL)
                self._receiver.inbox.lock()
                has_more = size > 0 and self.is_open and parser.parse(self._buffer, size)
                self._receiver.inbox.unlock()
        return has_more and self.is_open
