"""This module is the compiled part of a send queue, which sends without the GIL if it can."""

from __future__ import annotations

import cython
from cython import NULL, cast, declare, int, p_uchar, void
from cython import pointer as ptr
from cython.cimports.freedirect.dplay.session.delivery.channels import Message, RoutingHeader
from cython.cimports.freedirect.dplay.session.platform import Writer
from cython.cimports.libc.string import memcpy

from freedirect.dplay.session.delivery.queues import PendingSend

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


@cython.cfunc
@cython.exceptval(check=False)
def header_from_bytes(data: bytes) -> RoutingHeader:
    header = declare(RoutingHeader)
    header.size = len(data)
    memcpy(header.data, cast(p_uchar, data), header.size)
    return header


@cython.cfunc
def new_pending_send(message: ptr[Message]) -> Any:
    pending = PendingSend(message.sender, message.dest, message.size)
    pending.message_id, pending.priority = message.message_id, message.priority
    return pending


@cython.cfunc
def add_pending_part(message: ptr[Message]) -> Any:
    """Return the `PendingSend` of a message that must be queued, with one more part counted.

    A part is the copy for one machine. For a protocol command, `message` is null: return None.
    """
    if not message:
        return None
    if message.pending:
        pending: Any = cast(object, message.pending)
    else:
        pending = new_pending_send(message)
    pending.send_number = message.send_number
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

    def send_raw(self, data: p_uchar, size: int, message: ptr[Message]) -> void:
        written: int = 0 if self.is_busy else self.writer.write_raw(data, size)
        if written < size:
            with cython.gil:
                self.queue_unsent(data[written:size], add_pending_part(message))

    def queue_unsent(self, unsent: bytes, pending: PendingSend | None) -> None:
        raise NotImplementedError

    def send(self, data: bytes) -> None:
        self.send_raw(data, len(data), NULL)
