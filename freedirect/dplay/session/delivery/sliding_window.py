"""The sliding window of [MC-DPL4R] sends, retransmits and acknowledges frames (datagrams).

Reliable and unreliable messages are numbered separately. A frame's `sequence` is its number in its
message, from 1. Its `serial` counts the message's transmissions, and the acknowledgement echoes it.
All of these numbers wrap at 256, hence the `& 0xFF` on each difference.

Like Windows, we send no NACK: an acknowledgement that skips a frame implies its loss.
"""

from __future__ import annotations

import cython
from cython import NULL, bint, cast, declare, double, inline, p_uchar, sizeof, uchar, void
from cython import address as addr
from cython import pointer as ptr
from cython.cimports.c_api import DWORD
from cython.cimports.freedirect.dplay.session.delivery.channels import (
    Channel,
    Message,
    RoutingHeader,
    add_pending_part,
    header_from_bytes,
)
from cython.cimports.freedirect.dplay.session.delivery.sliding_window import (
    MAX_IN_FLIGHT,
    SLOT_COUNT,
    WINDOW,
    OutgoingMessage,
)
from cython.cimports.freedirect.dplay.session.platform import OsServices, Writer
from cython.cimports.freedirect.dplay.session.wire.frames import (
    ACK,
    DATA,
    END,
    EXTENDED,
    MAX_PAYLOAD,
    RELIABLE,
    REQUEST_ACK,
    START,
    WHOLE,
    Frame,
    make_header,
    write_frame,
)
from cython.cimports.libc.stdint import int64_t
from cython.cimports.libc.stdlib import free, malloc
from cython.cimports.libc.string import memcpy, memset

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from freedirect.dplay.session.delivery.queues import PendingSend, SendQueue
    from freedirect.dplay.session.delivery.reliable_link import CompleteMessage, Fragment

MAX_FRAME_PAYLOAD, WINDOW_SIZE = MAX_PAYLOAD, WINDOW  # for Python

_INITIAL_TIMEOUT = declare(double, 1.0)
_MIN_TIMEOUT = declare(double, 0.03)
_MAX_TIMEOUT = declare(double, 3.0)


@cython.cclass
class SlidingWindow(Channel):
    """This base class is the compiled part of a `ReliableLink`."""

    def __init__(self, writer: Writer, os_services: OsServices) -> None:
        Channel.__init__(self, writer)
        self.expected_id = self._oldest_id = self._next_reliable_id = self._next_unreliable_id = 1
        self.has_reliable_fragments = self.has_unreliable_fragments = False
        self._os_services, self._timeout = os_services, _INITIAL_TIMEOUT
        self._pending_sends: dict[int, PendingSend] = {}  # tracked sends, by message id

    def __dealloc__(self) -> None:
        for index in range(SLOT_COUNT):
            free(self._outgoing[index].content)

    def reassemble_reliable(
        self, sender: int, dest: int, message_id: int, sequence: int, fragment: Fragment
    ) -> tuple[int, list[CompleteMessage]]:
        raise NotImplementedError

    def reassemble_unreliable(
        self, sender: int, dest: int, message_id: int, sequence: int, fragment: Fragment
    ) -> tuple[int, list[CompleteMessage]]:
        raise NotImplementedError

    def in_flight(self) -> list[PendingSend]:
        pending_sends = [*self._pending_sends.values()]
        for index in range(SLOT_COUNT):
            outgoing = addr(self._outgoing[index])
            if outgoing.content and outgoing.is_game_message and not outgoing.is_tracked:
                pending_sends.append(add_pending_part(addr(outgoing.message)))
        return pending_sends

    def clear_in_flight(self) -> None:
        self._pending_sends = {}
        for index in range(SLOT_COUNT):
            if self._outgoing[index].content:
                _release_slot(self, addr(self._outgoing[index]))

    def send_reliable(
        self, header: ptr[RoutingHeader], content: p_uchar, size: cython.int, message: ptr[Message]
    ) -> void:
        """Send a message, or queue it if it must wait. A tracked one is always queued."""
        is_tracked: bint = message and message.pending
        if self.size or is_tracked or not _start_message(self, header, content, size, message):
            with cython.gil:
                _send_queue(self).add(
                    (header.data[: header.size], content[:size], add_pending_part(message))
                )
        _fill_window(self)

    def send_unreliable(
        self, header: ptr[RoutingHeader], content: p_uchar, size: cython.int
    ) -> void:
        outgoing = declare(OutgoingMessage)
        _init_outgoing(addr(outgoing), header, content, size, self._next_unreliable_id)
        self._next_unreliable_id += 1
        for index in range(outgoing.frame_count):
            _transmit(self, addr(outgoing), index, 0)

    def send(self, header: bytes, content: bytes, guaranteed: bint = True) -> None:
        """Send a command."""
        packed = header_from_bytes(header)
        if guaranteed:
            self.send_reliable(addr(packed), content, len(content), NULL)
        else:
            self.send_unreliable(addr(packed), content, len(content))

    def retransmit_overdue(self) -> None:
        now, is_late = self._os_services.now(), False
        for index in range(_messages_in_flight(self)):
            outgoing = _slot(self, self._oldest_id + index)
            if outgoing.content and now - outgoing.send_time > self._timeout:
                _retransmit(self, outgoing)
                is_late = True
        if is_late:  # back off: more copies would only slow down a congested peer
            self._timeout = min(2 * self._timeout, _MAX_TIMEOUT)
        _fill_window(self)

    def handle_ack(self, frame: ptr[Frame]) -> void:
        message_id, sequence = frame.message_id, frame.sequence
        if frame.flags & EXTENDED:  # a NACK names the first missing frame, one byte further on
            message_id, sequence = frame.sequence, frame.serial - 1
        outgoing = _slot(self, message_id)
        if not frame.flags & RELIABLE or not outgoing.content or outgoing.message_id != message_id:
            return
        newly_acked: cython.int = sequence - outgoing.frames_acked & 0xFF
        if outgoing.frames_acked + newly_acked > outgoing.frames_sent:
            return
        if newly_acked:
            _apply_ack(self, outgoing, newly_acked, frame.serial == outgoing.serial - 1 & 0xFF)
        elif outgoing.frames_acked >= outgoing.recovery_end:
            _retransmit(self, outgoing)
        _fill_window(self)

    def accept_single_frame(self, frame: ptr[Frame]) -> bint:
        """Acknowledge a frame that is a whole message and in order, and return True.

        Return False for any other frame, which the caller must pass to `accept_fragment`.
        """
        if frame.flags & WHOLE != WHOLE:
            return False
        if frame.flags & RELIABLE:
            if self.has_reliable_fragments or frame.message_id != self.expected_id:
                return False
            self.expected_id += 1
        elif self.has_unreliable_fragments:
            return False
        _acknowledge(self, frame)
        return True

    def accept_fragment(self, frame: ptr[Frame]) -> list[CompleteMessage]:
        """Acknowledge a frame, and return the messages that it completes."""
        fragment = bool(frame.flags & START), bool(frame.flags & END), frame.data[: frame.size]
        reassemble = (
            self.reassemble_reliable if frame.flags & RELIABLE else self.reassemble_unreliable
        )
        frame.sequence, completed = reassemble(
            frame.sender, frame.dest, frame.message_id, frame.sequence, fragment
        )
        _acknowledge(self, frame)
        return completed


@cython.cfunc
def _send_queue(window: Any) -> SendQueue:
    """Return the window as a `SendQueue`, from which its Python subclass also derives."""
    return window


@inline
def _slot(window: SlidingWindow, message_id: cython.int) -> ptr[OutgoingMessage]:
    return addr(window._outgoing[message_id % SLOT_COUNT])


@inline
def _messages_in_flight(window: SlidingWindow) -> cython.int:
    """Return the number of message ids from the oldest unacknowledged to the newest."""
    return window._next_reliable_id - window._oldest_id & 0xFF


def _init_outgoing(
    outgoing: ptr[OutgoingMessage],
    header: ptr[RoutingHeader],
    content: p_uchar,
    size: cython.int,
    message_id: cython.int,
) -> void:
    memset(outgoing, 0, sizeof(OutgoingMessage))
    outgoing.header = header[0]
    outgoing.content = content
    outgoing.size = size
    outgoing.message_id = message_id
    outgoing.frame_count = (size + MAX_PAYLOAD - 1) // MAX_PAYLOAD


def _partly_sent(window: SlidingWindow) -> ptr[OutgoingMessage]:
    """Return the newest message if some of its frames are unsent, and otherwise null."""
    newest = _slot(window, window._next_reliable_id - 1 & 0xFF)
    return newest if newest.content and newest.frames_sent < newest.frame_count else NULL


def _has_room(window: SlidingWindow) -> bint:
    return (
        window._frames_in_flight < MAX_IN_FLIGHT
        and _messages_in_flight(window) < WINDOW
        and not _partly_sent(window)
    )


def _start_message(
    window: SlidingWindow,
    header: ptr[RoutingHeader],
    content: p_uchar,
    size: cython.int,
    message: ptr[Message],
) -> bint:
    """Copy a message into the window, and return whether there was room."""
    copy = cast(p_uchar, malloc(size) if _has_room(window) else NULL)
    if not copy:
        return False
    memcpy(copy, content, size)
    outgoing = _slot(window, window._next_reliable_id)
    _init_outgoing(outgoing, header, copy, size, window._next_reliable_id)
    if message:
        outgoing.is_game_message, outgoing.message = True, message[0]
    window._next_reliable_id += 1
    window.is_busy = True
    return True


@cython.cfunc
@cython.with_gil
@cython.exceptval(check=False)
def _start_queued_message(window: SlidingWindow) -> bint:
    header, content, pending = _send_queue(window).queue[0]
    packed, message_id = header_from_bytes(header), window._next_reliable_id
    if not _start_message(window, addr(packed), content, len(content), NULL):
        return False
    _send_queue(window).pop()
    if pending:
        window._pending_sends[message_id] = pending
        _slot(window, message_id).is_tracked = True
    return True


def _fill_window(window: SlidingWindow) -> void:
    while window._frames_in_flight < MAX_IN_FLIGHT:
        outgoing = _partly_sent(window)
        if outgoing and outgoing.frames_sent - outgoing.frames_acked < WINDOW:
            outgoing.frames_sent += 1
            window._frames_in_flight += 1
            _send_frame(window, outgoing, outgoing.frames_sent - 1)
        elif not window.size or not _has_room(window) or not _start_queued_message(window):
            return


def _transmit(
    window: SlidingWindow, outgoing: ptr[OutgoingMessage], index: cython.int, flags: cython.int
) -> void:
    flags |= DATA | START * (index == 0) | END * (index == outgoing.frame_count - 1)
    fields = declare(uchar[4], [flags, outgoing.message_id, index + 1, outgoing.serial])
    outgoing.serial += 1
    start: cython.int = index * MAX_PAYLOAD
    write_frame(
        window.writer,
        addr(outgoing.header),
        fields,
        outgoing.content + start,
        min(MAX_PAYLOAD, outgoing.size - start),
    )


def _send_frame(window: SlidingWindow, outgoing: ptr[OutgoingMessage], index: cython.int) -> void:
    window._send_order += 1
    outgoing.send_order, outgoing.send_time = window._send_order, window._os_services.now()
    _transmit(window, outgoing, index, RELIABLE | REQUEST_ACK)


def _retransmit(window: SlidingWindow, outgoing: ptr[OutgoingMessage]) -> void:
    outgoing.recovery_end = outgoing.frames_sent
    _send_frame(window, outgoing, outgoing.frames_acked)


def _acknowledge(window: SlidingWindow, frame: ptr[Frame]) -> void:
    window._bytes_received += 4 + frame.size
    is_last_of_several: bint = frame.flags & WHOLE == END
    if frame.flags & (RELIABLE | REQUEST_ACK) or is_last_of_several:
        header = make_header(frame.dest, frame.sender)
        flags: cython.int = ACK | frame.flags & RELIABLE
        fields = declare(uchar[4], [flags, frame.message_id, frame.sequence, frame.serial])
        counts = declare(
            DWORD[2], [window._bytes_received, cast(int64_t, window._os_services.now() * 1000)]
        )
        write_frame(window.writer, addr(header), fields, counts, 8)


def _apply_ack(
    window: SlidingWindow,
    outgoing: ptr[OutgoingMessage],
    frame_count: cython.int,
    acks_latest_transmission: bint,
) -> void:
    outgoing.frames_acked += frame_count
    window._frames_in_flight -= frame_count
    window.stalled_seconds = 0
    if acks_latest_transmission:
        _update_round_trip(window, window._os_services.now() - outgoing.send_time)
        # Retransmit the earlier messages whose latest frame was sent before the acknowledged one.
        for index in range(outgoing.message_id - window._oldest_id & 0xFF):
            earlier = _slot(window, window._oldest_id + index)
            if earlier.content and cast(cython.int, earlier.send_order - outgoing.send_order) < 0:
                _retransmit(window, earlier)
    if outgoing.frames_acked == outgoing.frame_count:
        _release_slot(window, outgoing)
        if outgoing.is_tracked:
            with cython.gil:
                window._pending_sends.pop(outgoing.message_id).part_done()
    elif outgoing.frames_acked < outgoing.recovery_end:
        _send_frame(window, outgoing, outgoing.frames_acked)


def _release_slot(window: SlidingWindow, outgoing: ptr[OutgoingMessage]) -> void:
    free(outgoing.content)
    outgoing.content = NULL
    while _messages_in_flight(window) and not _slot(window, window._oldest_id).content:
        window._oldest_id += 1
    window.is_busy = _messages_in_flight(window) > 0


def _update_round_trip(window: SlidingWindow, seconds: double) -> void:
    if not window._round_trip:
        window._round_trip = seconds
    error: double = seconds - window._round_trip
    window._round_trip_deviation += (max(error, -error) - window._round_trip_deviation) / 4
    window._round_trip += error / 8
    window._timeout = min(
        window._round_trip * 1.5 + 4 * window._round_trip_deviation + _MIN_TIMEOUT, _MAX_TIMEOUT
    )
