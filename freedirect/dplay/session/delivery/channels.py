"""This module is the compiled part of a send queue, which sends without the GIL if it can."""

import cython
from cython.cimports.freedirect.dplay.session.platform import Writer
from cython.cimports.libc.string import memcpy

from freedirect.dplay.session.delivery.queues import PendingSend


@cython.cfunc
@cython.exceptval(check=False)
def header_from_bytes(data: bytes) -> RoutingHeader:
    header = cython.declare(RoutingHeader)
    header.size = len(data)
    memcpy(header.data, cython.cast(cython.p_uchar, data), header.size)
    return header


@cython.cfunc
def add_pending_part(message: cython.pointer[Message]) -> object:
    """Return the `PendingSend` of a message that must be queued, with one more part counted.

    For a command, `message` is null and the result is None.
    """
    if not message:
        return None
    if message.pending:
        pending = cython.cast(object, message.pending)
    else:
        pending = PendingSend(message.sender, message.dest, message.size)
    pending.serial = message.serial
    pending.parts_left += 1
    return pending


@cython.cclass
class Channel:
    """A channel sends to one machine. Its Python subclasses also derive from `SendQueue`."""

    def __init__(self, writer: Writer) -> None:
        self.writer = writer


@cython.cclass
class TcpChannelBase(Channel):
    """This base class is the compiled part of a `TcpChannel`."""

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def send_raw(
        self, data: cython.p_uchar, size: cython.int, message: cython.pointer[Message]
    ) -> cython.void:
        written: cython.int = 0 if self.is_busy else self.writer.write_raw(data, size)
        if written < size:
            with cython.gil:
                self.queue_unsent(data[written:size], add_pending_part(message))

    def send(self, data: bytes) -> None:
        self.send_raw(data, len(data), cython.NULL)
