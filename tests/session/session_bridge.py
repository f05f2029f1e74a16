"""Lets Python stand in for the compiled protocol's owner, and call what that would."""

import cython
from cython.cimports.freedirect.session.carrier import Carrier
from cython.cimports.freedirect.session.channels import TAKEN, Message
from cython.cimports.freedirect.session.frames import ACK, Frame, read_frame
from cython.cimports.freedirect.session.intake import Intake
from cython.cimports.freedirect.session.outside import Outlet, Surroundings
from cython.cimports.freedirect.session.window import Window
from cython.cimports.table import HANDLE

from freedirect.api.model import ComError
from freedirect.session import wire


@cython.cclass
class Home(Surroundings):
    _signal: object
    _clock: object
    _lock: object

    def __init__(self, signal, clock, lock=None):
        self._signal, self._clock, self._lock = signal, clock, lock

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def enter(self) -> cython.void:
        with cython.gil:
            self._lock.acquire()

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def leave(self) -> cython.void:
        with cython.gil:
            self._lock.release()

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def wake(self, event: HANDLE) -> cython.void:
        with cython.gil:
            self._signal(event)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def now(self) -> cython.double:
        with cython.gil:
            return self._clock()


@cython.cclass
class Into(Outlet):
    """Its function returns how much it took, or nothing for all."""

    _write: object

    def __init__(self, write):
        self._write = write

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def put(self, data: cython.p_uchar, size: cython.int) -> cython.int:
        with cython.gil:
            return _taken(self._write(data[:size]), size)


def _taken(result, size):
    return size if result is None else result


def send(carrier: Carrier, sender, to, data: bytes, guaranteed, sending):
    followed = cython.cast(cython.p_void, sending) if sending else cython.NULL
    message = Message(
        sender, to, 0, cython.cast(cython.p_uchar, data), len(data), guaranteed, followed
    )
    result = carrier.send(cython.address(message))
    if result:
        raise ComError(result)


def datagram(intake: Intake, data: bytes, source):
    intake.datagram(data, len(data), wire.undotted(source[0]), source[1])


def query(intake: Intake, data: bytes, source):
    intake.query(data, len(data), wire.undotted(source[0]), source[1])


def receive(link: Window, data: bytes):
    """The messages that a frame completes."""
    frame = cython.declare(Frame)
    assert read_frame(data, len(data), cython.address(frame)) == TAKEN
    if frame.flags & ACK:
        link.take_answer(cython.address(frame))
        return []
    if link.take_whole(cython.address(frame)):
        return [(frame.sender, frame.to, frame.data[: frame.size])]
    return link.take_part(cython.address(frame))
