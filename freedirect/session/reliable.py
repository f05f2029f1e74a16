"""The link to one machine in a session with DPSESSION_DIRECTPLAYPROTOCOL. [MC-DPL4R].

Reliable and unreliable messages are numbered apart, and each message numbers its frames from 1.
As on Windows, we send no NACK: an acknowledgement that skips something says as much.
"""

from __future__ import annotations

from _struct import pack

from freedirect.session import limits
from freedirect.session.queues import Backlog, Sending
from freedirect.session.wire import Malformed, Refused

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    Whole = tuple[int, int, bytes]  # the indexes of its sender and receiver, and a message

_EXTENDED, _BIG, _DATA, _START, _END, _ASK, _ACK, _RELIABLE = (0x80 >> bit for bit in range(8))
_WHOLE = _START | _END
_FRAME = 1400
_WINDOW = 24  # of messages; and of the frames in one
_MOST_IN_FLIGHT = 48
_FIRST_WAIT, _LEAST_WAIT, _MOST_WAIT = 1.0, 0.03, 3.0
_ACK_SIZE = 12


def indexes(sender: int, to: int) -> bytes:
    if sender | to < 0x80:
        return bytes((sender, to))
    head = bytearray()
    for index in (sender, to):
        while index > 0x7F:
            head.append(index & 0x7F | 0x80)
            index >>= 7
        head.append(index)
    return bytes(head)


def read_indexes(frame: bytes) -> tuple[int, int, bytes]:
    """With the rest of the frame."""
    if len(frame) > 5 and (frame[0] | frame[1]) < 0x80:
        return frame[0], frame[1], frame[2:]
    found, place = [], 0
    for _ in range(2):
        index = 0
        for shift in (0, 7, 14):
            if place + 4 >= len(frame):
                raise Malformed
            byte = frame[place]
            place += 1
            index |= (byte & 0x7F) << shift
            if byte < 0x80:
                break
        if byte > 0x7F or index > 0xFFFF:
            raise Malformed
        found.append(index)
    return found[0], found[1], frame[place:]


class _Outgoing:
    def __init__(self, head: bytes, content: bytes, number: int, sending: Sending | None) -> None:
        self.head, self.content, self.number, self.sending = head, content, number, sending
        self.frames = (len(content) + _FRAME - 1) // _FRAME
        self.sent = self.acknowledged = 0  # frames
        self.mending_until = 0  # the frames before this were out when one was lost
        self.serial = 0
        self.turn = 0  # of its last frame, among all that the link has sent
        self.time = 0.0

    def frame(self, place: int, flags: int) -> bytes:
        flags |= _DATA | _START * (place == 0) | _END * (place == self.frames - 1)
        numbers = bytes((flags, self.number, place + 1 & 0xFF, self.serial & 0xFF))
        self.serial += 1
        return self.head + numbers + self.content[place * _FRAME : (place + 1) * _FRAME]


class _Incoming:
    def __init__(self, sender: int, to: int) -> None:
        self.sender, self.to = sender, to
        self.content = bytearray()
        self.frames = 0
        self.is_whole = False
        self._early: dict[int, tuple[bool, bytes]] = {}

    def add(self, flags: int, sequence: int, data: bytes) -> None:
        ahead = 0 if flags & _START and not self.frames else sequence - 1 - self.frames & 0xFF
        if ahead < 2 * _WINDOW and not self.is_whole:
            self._early[self.frames + ahead] = bool(flags & _END), data
        while self.frames in self._early and not self.is_whole:
            self.is_whole, data = self._early.pop(self.frames)
            self.content += data
            self.frames += 1


class Link(Backlog):
    def __init__(self, transmit: Callable[[bytes], None], clock: Callable[[], float]) -> None:
        super().__init__()
        self._transmit, self._clock = transmit, clock
        self._out: dict[int, _Outgoing] = {}  # the oldest first
        self._newest: _Outgoing | None = None
        self._next_reliable = self._next_unreliable = self._expected = 1
        self._in_flight = self._turn = self._received = 0
        self._round_trip, self._spread, self._wait = 0.0, 0.0, _FIRST_WAIT
        self._in: dict[int, _Incoming] = {}
        self._unreliable: dict[int, _Incoming] = {}

    def begun(self) -> list[Sending]:
        return [message.sending for message in self._out.values() if message.sending]

    @property
    def is_busy(self) -> bool:
        return bool(self._out)

    def abandon(self) -> None:
        super().abandon()
        self._out, self._newest = {}, None

    def send(self, head: bytes, content: bytes, sending: Sending | None = None) -> None:
        self.add((head, content, sending))
        if len(self._out) < _WINDOW:
            self._pump()

    def send_unreliably(self, head: bytes, content: bytes) -> None:
        message = _Outgoing(head, content, self._next_unreliable, None)
        self._next_unreliable = self._next_unreliable + 1 & 0xFF
        for place in range(message.frames):
            self._transmit(message.frame(place, 0))

    def retry(self) -> None:
        now = self._clock()
        late = [message for message in self._out.values() if now - message.time > self._wait]
        for message in late:
            self._mend(message)
        if late:  # it may be slow and not deaf, and then more copies only make it slower
            self._wait = min(2 * self._wait, _MOST_WAIT)

    def _pump(self) -> None:
        while self._in_flight < _MOST_IN_FLIGHT:
            message = self._newest
            if not message or message.sent == message.frames:
                oldest = next(iter(self._out), self._next_reliable)
                if not self.parcels or self._next_reliable - oldest & 0xFF >= _WINDOW:
                    return
                head, content, sending = self.take()
                message = _Outgoing(head, content, self._next_reliable, sending)
                self._newest = self._out[message.number] = message
                self._next_reliable = self._next_reliable + 1 & 0xFF
            if message.sent - message.acknowledged >= _WINDOW:
                return
            message.sent += 1
            self._in_flight += 1
            self._send_frame(message, message.sent - 1)

    def _send_frame(self, message: _Outgoing, place: int) -> None:
        self._turn += 1
        message.turn, message.time = self._turn, self._clock()
        self._transmit(message.frame(place, _RELIABLE | _ASK))

    def _mend(self, message: _Outgoing) -> None:
        message.mending_until = message.sent
        self._send_frame(message, message.acknowledged)

    def receive(self, sender: int, to: int, frame: bytes, has_room: bool) -> list[Whole]:
        """The messages that this frame completes. Without room, its sender must try again."""
        flags, number, sequence, serial = frame[:4]
        if flags & _BIG or bool(flags & _DATA) == bool(flags & _ACK):
            raise Malformed
        if flags & _ACK:
            self._take_answer(flags, frame)
            return []
        if flags & _EXTENDED or len(frame) == 4 or len(frame) > 2 * _FRAME:
            raise Malformed
        if not has_room:
            raise Refused
        self._received += len(frame)
        if self._unreliable and not flags & _RELIABLE:
            # A remnant must be gone before its number comes round again.
            for old in [old for old in self._unreliable if _WINDOW <= number - old & 0xFF < 0xF0]:
                del self._unreliable[old]
        if flags & _WHOLE == _WHOLE and not flags & _RELIABLE:
            wholes = [(sender, to, frame[4:])]
        elif flags & _WHOLE == _WHOLE and number == self._expected and not self._in:
            self._expected, wholes = number + 1 & 0xFF, [(sender, to, frame[4:])]
        else:
            take = self._take_reliable if flags & _RELIABLE else self._take_unreliable
            sequence, wholes = take(_Incoming(sender, to), flags, number, sequence, frame[4:])
        if flags & (_RELIABLE | _ASK) or flags & _WHOLE == _END:
            counts = self._received & 0xFFFFFFFF, int(self._clock() * 1000) & 0xFFFFFFFF
            answer = pack("<4B2I", _ACK | flags & _RELIABLE, number, sequence, serial, *counts)
            self._transmit(indexes(to, sender) + answer)
        return wholes

    def _take_reliable(
        self, new: _Incoming, flags: int, number: int, sequence: int, data: bytes
    ) -> tuple[int, list[Whole]]:
        """With the sequence number to acknowledge."""
        if (ahead := number - self._expected & 0xFF) >= 0x100 - _WINDOW:
            return sequence, []  # we have had it, and our answer was lost
        # The next message always has room, or the link would never move on.
        others = sum(len(one.content) for one in self._in.values()) if ahead else 0
        if ahead >= _WINDOW or others > limits.MESSAGE:
            raise Refused
        message = self._in.setdefault(number, new)
        if len(message.content) > limits.MESSAGE:
            raise Malformed
        message.add(flags, sequence, data)
        wholes = []
        while (first := self._in.get(self._expected)) and first.is_whole:
            del self._in[self._expected]
            self._expected = self._expected + 1 & 0xFF
            wholes.append((first.sender, first.to, bytes(first.content)))
        return message.frames & 0xFF, wholes

    def _take_unreliable(
        self, new: _Incoming, flags: int, number: int, sequence: int, data: bytes
    ) -> tuple[int, list[Whole]]:
        message = self._unreliable.pop(number, new)
        message.add(flags, sequence, data)
        if len(message.content) > limits.UNGUARANTEED + _FRAME:
            raise Malformed
        if message.is_whole:
            return sequence, [(message.sender, message.to, bytes(message.content))]
        self._unreliable[number] = message
        return sequence, []

    def _take_answer(self, flags: int, frame: bytes) -> None:
        if len(frame) < _ACK_SIZE:
            raise Malformed
        # A NACK names the first frame that is missing.
        number, sequence = (frame[2], frame[3] - 1) if flags & _EXTENDED else frame[1:3]
        message = self._out.get(number) if flags & _RELIABLE else None
        if not message:
            return
        more = sequence - message.acknowledged & 0xFF
        if message.acknowledged + more > message.sent:
            return
        if more:
            self._advance(message, more, frame[3] == message.serial - 1 & 0xFF)
        elif message.acknowledged >= message.mending_until:
            self._mend(message)
        if self.parcels or self._out:
            self._pump()

    def _advance(self, message: _Outgoing, frames: int, answers_last: bool) -> None:
        message.acknowledged += frames
        self._in_flight -= frames
        self.stalled = 0
        if answers_last:
            self._measure(self._clock() - message.time)
            for earlier in self._out.values():
                if earlier is message:
                    break
                if earlier.turn < message.turn:
                    self._mend(earlier)
        if message.acknowledged == message.frames:
            del self._out[message.number]
            if message.sending:
                message.sending.part_done()
        elif message.acknowledged < message.mending_until:
            self._send_frame(message, message.acknowledged)

    def _measure(self, seconds: float) -> None:
        self._round_trip = self._round_trip or seconds
        self._spread += (abs(seconds - self._round_trip) - self._spread) / 4
        self._round_trip += (seconds - self._round_trip) / 8
        self._wait = min(self._round_trip * 1.5 + 4 * self._spread + _LEAST_WAIT, _MOST_WAIT)
