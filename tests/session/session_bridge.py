"""This module lets tests implement the compiled base classes, and call compiled methods."""

import cython
from cython import NULL, cast, declare, double, int, p_uchar, p_void, void
from cython import address as addr
from cython.cimports.c_api import HANDLE
from cython.cimports.freedirect.dplay.session.delivery.channels import ACCEPTED, Message
from cython.cimports.freedirect.dplay.session.delivery.forwarder import Forwarder
from cython.cimports.freedirect.dplay.session.delivery.receiver import Receiver
from cython.cimports.freedirect.dplay.session.delivery.sliding_window import SlidingWindow
from cython.cimports.freedirect.dplay.session.platform import OsServices, Writer
from cython.cimports.freedirect.dplay.session.wire.frames import ACK, Frame, read_frame

from freedirect.api.model import ComError
from freedirect.dplay.session.wire import codec


@cython.cclass
class PythonOsServices(OsServices):
    _signal: object
    _clock: object
    _lock: object

    def __init__(self, signal, clock, lock=None):
        self._signal, self._clock, self._lock = signal, clock, lock

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def acquire_lock(self) -> void:
        with cython.gil:
            self._lock.acquire()

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def release_lock(self) -> void:
        with cython.gil:
            self._lock.release()

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def set_event(self, event: HANDLE) -> void:
        with cython.gil:
            self._signal(event)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def now(self) -> double:
        with cython.gil:
            return self._clock()


@cython.cclass
class CallbackWriter(Writer):
    """This writer calls a function, which returns the bytes written, or None for all."""

    _write: object

    def __init__(self, write):
        self._write = write

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def write_raw(self, data: p_uchar, size: int) -> int:
        with cython.gil:
            return _bytes_written(self._write(data[:size]), size)


@cython.ccall
def _bytes_written(result, size):
    return size if result is None else result


@cython.ccall
def send(forwarder: Forwarder, sender, dest, data: bytes, guaranteed, pending):
    tracked = cast(p_void, pending) if pending else NULL
    message = Message(sender, dest, 0, cast(p_uchar, data), len(data), guaranteed, tracked, 0, 0)
    result = forwarder.send(addr(message))
    if result:
        raise ComError(result)


@cython.ccall
def on_datagram(receiver: Receiver, data: bytes, source):
    receiver.on_datagram(data, len(data), codec.ip_from_string(source[0]), source[1])


@cython.ccall
def on_search_datagram(receiver: Receiver, data: bytes, source):
    receiver.on_search_datagram(data, len(data), codec.ip_from_string(source[0]), source[1])


@cython.ccall
def receive(link: SlidingWindow, data: bytes):
    """Pass a frame to a link, and return the messages that it completes."""
    frame = declare(Frame)
    assert read_frame(data, len(data), addr(frame)) == ACCEPTED
    if frame.flags & ACK:
        link.handle_ack(addr(frame))
        return []
    if link.accept_single_frame(addr(frame)):
        return [(frame.sender, frame.dest, frame.data[: frame.size])]
    return link.accept_fragment(addr(frame))
