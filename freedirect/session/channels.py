"""The compiled front of a backlog: a message that can go at once never meets the interpreter."""

import cython
from cython.cimports.freedirect.session.outside import Outlet
from cython.cimports.libc.string import memcpy

from freedirect.session.queues import Sending


@cython.cfunc
@cython.exceptval(check=False)
def head_of(data: bytes) -> Head:
    head = cython.declare(Head)
    head.size = len(data)
    memcpy(head.data, cython.cast(cython.p_uchar, data), head.size)
    return head


@cython.cfunc
def sending_of(message: cython.pointer[Message]) -> object:
    """For a part of a message that must wait. One of ours has neither."""
    if not message:
        return None
    if message.sending:
        sending = cython.cast(object, message.sending)
    else:
        sending = Sending(message.sender, message.to, message.size)
    sending.serial = message.serial
    sending.parts += 1
    return sending


@cython.cclass
class Channel:
    """Its subclasses in Python are `Backlog`s too."""

    def __init__(self, outlet: Outlet) -> None:
        self.outlet = outlet


@cython.cclass
class Spout(Channel):
    """The front of a `Pipe`."""

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def pour(
        self, data: cython.p_uchar, size: cython.int, message: cython.pointer[Message]
    ) -> cython.void:
        taken: cython.int = 0 if self.is_busy else self.outlet.put(data, size)
        if taken < size:
            with cython.gil:
                self.keep(data[taken:size], sending_of(message))

    def send(self, data: bytes) -> None:
        self.pour(data, len(data), cython.NULL)
