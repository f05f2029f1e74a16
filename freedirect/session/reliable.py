"""The link to one machine in a session with DPSESSION_DIRECTPLAYPROTOCOL. [MC-DPL4R].

Its `Window` sends. Here, messages are put together from frames, and into their order.
"""

from __future__ import annotations

from freedirect.session import limits
from freedirect.session.queues import Backlog
from freedirect.session.window import FRAME_SIZE, WINDOW_SIZE, Window
from freedirect.session.wire import Malformed, Refused

TYPE_CHECKING = False
if TYPE_CHECKING:
    from freedirect.session.outside import Outlet, Surroundings

    Piece = tuple[bool, bool, bytes]  # whether it is the first, and the last; and its data
    Whole = tuple[int, int, bytes]  # the indexes of its sender and receiver, and a message


class _Incoming:
    def __init__(self, sender: int, to: int) -> None:
        self.sender, self.to = sender, to
        self.content = bytearray()
        self.frames = 0
        self.is_whole = False
        self._early: dict[int, Piece] = {}

    def add(self, sequence: int, piece: Piece) -> None:
        ahead = 0 if piece[0] and not self.frames else sequence - 1 - self.frames & 0xFF
        if ahead < 2 * WINDOW_SIZE and not self.is_whole:
            self._early[self.frames + ahead] = piece
        while self.frames in self._early and not self.is_whole:
            _, self.is_whole, data = self._early.pop(self.frames)
            self.content += data
            self.frames += 1


class Link(Window, Backlog):
    def __init__(self, outlet: Outlet, surroundings: Surroundings) -> None:
        Window.__init__(self, outlet, surroundings)
        Backlog.__init__(self)
        self._in: dict[int, _Incoming] = {}
        self._unreliable: dict[int, _Incoming] = {}

    def take_reliable(
        self, sender: int, to: int, number: int, sequence: int, piece: Piece
    ) -> tuple[int, list[Whole]]:
        """The sequence number to acknowledge, and the messages that this frame completes."""
        if (ahead := number - self.expected & 0xFF) >= 0x100 - WINDOW_SIZE:
            return sequence, []  # we have had it, and our answer was lost
        # The next message always has room, or the link would never move on.
        others = sum(len(one.content) for one in self._in.values()) if ahead else 0
        if ahead >= WINDOW_SIZE or others > limits.MESSAGE:
            raise Refused
        message = self._in.setdefault(number, _Incoming(sender, to))
        if len(message.content) > limits.MESSAGE:
            raise Malformed
        message.add(sequence, piece)
        wholes = []
        while (first := self._in.get(self.expected)) and first.is_whole:
            del self._in[self.expected]
            self.expected = self.expected + 1 & 0xFF
            wholes.append((first.sender, first.to, bytes(first.content)))
        self.has_reliable_parts = bool(self._in)
        return message.frames & 0xFF, wholes

    def take_unreliable(
        self, sender: int, to: int, number: int, sequence: int, piece: Piece
    ) -> tuple[int, list[Whole]]:
        # A remnant must be gone before its number comes round again.
        parts = self._unreliable.items()
        self._unreliable = {
            n: one for n, one in parts if not WINDOW_SIZE <= number - n & 0xFF < 0xF0
        }
        message = self._unreliable.pop(number, None) or _Incoming(sender, to)
        message.add(sequence, piece)
        if len(message.content) > limits.UNGUARANTEED + FRAME_SIZE:
            raise Malformed
        if not message.is_whole:
            self._unreliable[number] = message
        self.has_unreliable_parts = bool(self._unreliable)
        if message.is_whole:
            return sequence, [(message.sender, message.to, bytes(message.content))]
        return sequence, []
