"""The window of [MC-DPL4R]: it sends frames, sends them again, and acknowledges them.

Reliable and unreliable messages are numbered apart, and each message numbers its frames from 1.
As on Windows, we send no NACK: an acknowledgement that skips something says as much.
"""

from __future__ import annotations

import cython
from cython.cimports.freedirect.session.channels import (
    Channel,
    Head,
    Message,
    head_of,
    sending_of,
)
from cython.cimports.freedirect.session.frames import (
    ACK,
    ASK,
    DATA,
    END,
    EXTENDED,
    FRAME,
    RELIABLE,
    START,
    WHOLE,
    Frame,
    head_between,
    write_frame,
)
from cython.cimports.freedirect.session.outside import Outlet, Surroundings
from cython.cimports.libc.stdint import int64_t
from cython.cimports.libc.stdlib import free, malloc
from cython.cimports.libc.string import memcpy, memset
from cython.cimports.table import DWORD

TYPE_CHECKING = False
if TYPE_CHECKING:
    from freedirect.session.queues import Sending
    from freedirect.session.reliable import Whole

FRAME_SIZE, WINDOW_SIZE = FRAME, WINDOW  # for Python

_FIRST_WAIT = cython.declare(cython.double, 1.0)
_LEAST_WAIT = cython.declare(cython.double, 0.03)
_MOST_WAIT = cython.declare(cython.double, 3.0)


@cython.cclass
class Window(Channel):
    """The front of a `Link`."""

    def __init__(self, outlet: Outlet, surroundings: Surroundings) -> None:
        Channel.__init__(self, outlet)
        self.expected = self._oldest = self._next_reliable = self._next_unreliable = 1
        self.has_reliable_parts = self.has_unreliable_parts = False
        self._surroundings, self._wait = surroundings, _FIRST_WAIT
        self._sendings: dict[int, Sending] = {}  # by number, for those that are followed

    def __dealloc__(self) -> None:
        for place in range(SLOTS):
            free(self._out[place].content)

    def begun(self) -> list[Sending]:
        found = [*self._sendings.values()]
        for place in range(SLOTS):
            out = cython.address(self._out[place])
            if out.content and out.is_games and not out.is_followed:
                found.append(sending_of(cython.address(out.message)))
        return found

    def forget_begun(self) -> None:
        self._sendings = {}
        for place in range(SLOTS):
            if self._out[place].content:
                _retire(self, cython.address(self._out[place]))

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def pour(
        self,
        head: cython.pointer[Head],
        content: cython.p_uchar,
        size: cython.int,
        message: cython.pointer[Message],
    ) -> cython.void:
        """Sends reliably. One that the game follows goes by the backlog, like all that wait."""
        is_followed: cython.bint = message and message.sending
        if self.size or is_followed or not _begin(self, head, content, size, message):
            with cython.gil:
                self.add((head.data[: head.size], content[:size], sending_of(message)))
        _pump(self)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def spill(
        self, head: cython.pointer[Head], content: cython.p_uchar, size: cython.int
    ) -> cython.void:
        """Sends unreliably."""
        out = cython.declare(Outgoing)
        _prepare(cython.address(out), head, content, size, self._next_unreliable)
        self._next_unreliable += 1
        for place in range(out.frames):
            _transmit(self, cython.address(out), place, 0)

    def send(self, head: bytes, content: bytes, guaranteed: cython.bint = True) -> None:
        """One of ours."""
        packed = head_of(head)
        if guaranteed:
            self.pour(cython.address(packed), content, len(content), cython.NULL)
        else:
            self.spill(cython.address(packed), content, len(content))

    def retry(self) -> None:
        now, is_late = self._surroundings.now(), False
        for place in range(_span(self)):
            out = _slot(self, self._oldest + place)
            if out.content and now - out.time > self._wait:
                _mend(self, out)
                is_late = True
        if is_late:  # it may be slow and not deaf, and then more copies only make it slower
            self._wait = min(2 * self._wait, _MOST_WAIT)
        _pump(self)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def take_answer(self, frame: cython.pointer[Frame]) -> cython.void:
        number, sequence = frame.number, frame.sequence
        if frame.flags & EXTENDED:  # a NACK, which names the first frame that is missing
            number, sequence = frame.sequence, frame.serial - 1
        out = _slot(self, number)
        if not frame.flags & RELIABLE or not out.content or out.number != number:
            return
        more: cython.int = sequence - out.acknowledged & 0xFF
        if out.acknowledged + more > out.sent:
            return
        if more:
            _advance(self, out, more, frame.serial == out.serial - 1 & 0xFF)
        elif out.acknowledged >= out.mending_until:
            _mend(self, out)
        _pump(self)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def take_whole(self, frame: cython.pointer[Frame]) -> cython.bint:
        """Returns whether it was a message by itself, and in its turn. If not, `take_part`."""
        if frame.flags & WHOLE != WHOLE:
            return False
        if frame.flags & RELIABLE:
            if self.has_reliable_parts or frame.number != self.expected:
                return False
            self.expected += 1
        elif self.has_unreliable_parts:
            return False
        _acknowledge(self, frame)
        return True

    @cython.cfunc
    def take_part(self, frame: cython.pointer[Frame]) -> list[Whole]:
        """The messages that it completes."""
        piece = bool(frame.flags & START), bool(frame.flags & END), frame.data[: frame.size]
        take = self.take_reliable if frame.flags & RELIABLE else self.take_unreliable
        frame.sequence, wholes = take(frame.sender, frame.to, frame.number, frame.sequence, piece)
        _acknowledge(self, frame)
        return wholes


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _slot(window: Window, number: cython.int) -> cython.pointer[Outgoing]:
    return cython.address(window._out[number % SLOTS])


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _span(window: Window) -> cython.int:
    """From the oldest message that is out to the newest."""
    return window._next_reliable - window._oldest & 0xFF


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _prepare(
    out: cython.pointer[Outgoing],
    head: cython.pointer[Head],
    content: cython.p_uchar,
    size: cython.int,
    number: cython.int,
) -> cython.void:
    memset(out, 0, cython.sizeof(Outgoing))
    out.head, out.content, out.size, out.number = head[0], content, size, number
    out.frames = (size + FRAME - 1) // FRAME


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _unfinished(window: Window) -> cython.pointer[Outgoing]:
    """The newest, if some of its frames have yet to go."""
    newest = _slot(window, window._next_reliable - 1 & 0xFF)
    return newest if newest.content and newest.sent < newest.frames else cython.NULL


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _has_room(window: Window) -> cython.bint:
    return window._in_flight < MOST_IN_FLIGHT and _span(window) < WINDOW and not _unfinished(window)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _begin(
    window: Window,
    head: cython.pointer[Head],
    content: cython.p_uchar,
    size: cython.int,
    message: cython.pointer[Message],
) -> cython.bint:
    """Returns whether there was room."""
    copy = cython.cast(cython.p_uchar, malloc(size) if _has_room(window) else cython.NULL)
    if not copy:
        return False
    memcpy(copy, content, size)
    out = _slot(window, window._next_reliable)
    _prepare(out, head, copy, size, window._next_reliable)
    if message:
        out.is_games, out.message = True, message[0]
    window._next_reliable += 1
    window.is_busy = True
    return True


@cython.cfunc
@cython.with_gil
@cython.exceptval(check=False)
def _begin_from_backlog(window: Window) -> cython.bint:
    head, content, sending = window.parcels[0]
    packed, number = head_of(head), window._next_reliable
    if not _begin(window, cython.address(packed), content, len(content), cython.NULL):
        return False
    window.take()
    if sending:
        window._sendings[number] = sending
        _slot(window, number).is_followed = True
    return True


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _pump(window: Window) -> cython.void:
    while window._in_flight < MOST_IN_FLIGHT:
        out = _unfinished(window)
        if out and out.sent - out.acknowledged < WINDOW:
            out.sent += 1
            window._in_flight += 1
            _send_frame(window, out, out.sent - 1)
        elif not window.size or not _has_room(window) or not _begin_from_backlog(window):
            return


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _transmit(
    window: Window, out: cython.pointer[Outgoing], place: cython.int, flags: cython.int
) -> cython.void:
    flags |= DATA | START * (place == 0) | END * (place == out.frames - 1)
    numbers: cython.uchar[4] = [flags, out.number, place + 1, out.serial]
    out.serial += 1
    start: cython.int = place * FRAME
    write_frame(
        window.outlet,
        cython.address(out.head),
        numbers,
        out.content + start,
        min(FRAME, out.size - start),
    )


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _send_frame(window: Window, out: cython.pointer[Outgoing], place: cython.int) -> cython.void:
    window._turn += 1
    out.turn, out.time = window._turn, window._surroundings.now()
    _transmit(window, out, place, RELIABLE | ASK)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _mend(window: Window, out: cython.pointer[Outgoing]) -> cython.void:
    out.mending_until = out.sent
    _send_frame(window, out, out.acknowledged)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _acknowledge(window: Window, frame: cython.pointer[Frame]) -> cython.void:
    window._received += 4 + frame.size
    if frame.flags & (RELIABLE | ASK) or frame.flags & WHOLE == END:
        head = head_between(frame.to, frame.sender)
        flags: cython.int = ACK | frame.flags & RELIABLE
        numbers: cython.uchar[4] = [flags, frame.number, frame.sequence, frame.serial]
        counts: DWORD[2] = [
            window._received,
            cython.cast(int64_t, window._surroundings.now() * 1000),
        ]
        write_frame(window.outlet, cython.address(head), numbers, counts, 8)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _advance(
    window: Window, out: cython.pointer[Outgoing], frames: cython.int, answers_last: cython.bint
) -> cython.void:
    out.acknowledged += frames
    window._in_flight -= frames
    window.stalled = 0
    if answers_last:
        _measure(window, window._surroundings.now() - out.time)
        for place in range(out.number - window._oldest & 0xFF):
            earlier = _slot(window, window._oldest + place)
            if earlier.content and cython.cast(cython.int, earlier.turn - out.turn) < 0:
                _mend(window, earlier)
    if out.acknowledged == out.frames:
        _retire(window, out)
        if out.is_followed:
            with cython.gil:
                window._sendings.pop(out.number).part_done()
    elif out.acknowledged < out.mending_until:
        _send_frame(window, out, out.acknowledged)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _retire(window: Window, out: cython.pointer[Outgoing]) -> cython.void:
    free(out.content)
    out.content = cython.NULL
    while _span(window) and not _slot(window, window._oldest).content:
        window._oldest += 1
    window.is_busy = _span(window) > 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _measure(window: Window, seconds: cython.double) -> cython.void:
    if not window._round_trip:
        window._round_trip = seconds
    error: cython.double = seconds - window._round_trip
    window._spread += (max(error, -error) - window._spread) / 4
    window._round_trip += error / 8
    window._wait = min(window._round_trip * 1.5 + 4 * window._spread + _LEAST_WAIT, _MOST_WAIT)
