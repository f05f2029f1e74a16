"""A reliable link connects two machines under DPSESSION_DIRECTPLAYPROTOCOL, as in [MC-DPL4R].

Its base class `SlidingWindow` sends. This module reassembles received frames into messages, and
puts the messages in order. Message ids and sequence numbers wrap at 256, hence each `& 0xFF`.
"""

from __future__ import annotations

from freedirect.dplay.session import limits
from freedirect.dplay.session.delivery.queues import SendQueue
from freedirect.dplay.session.delivery.sliding_window import (
    MAX_FRAME_PAYLOAD,
    WINDOW_SIZE,
    SlidingWindow,
)
from freedirect.dplay.session.wire.codec import MalformedPacket, RejectedPacket

TYPE_CHECKING = False
if TYPE_CHECKING:
    from freedirect.dplay.session.platform import OsServices, Writer

    Fragment = tuple[bool, bool, bytes]  # (is first, is last, data)
    CompleteMessage = tuple[int, int, bytes]  # (sender's player index, recipient's, content)

_MAX_REORDERING = 16  # how many ids a late unreliable frame may lag behind a newer message


class _PartialMessage:
    def __init__(self, sender: int, dest: int) -> None:
        self.sender, self.dest = sender, dest
        self.content = bytearray()
        self.frame_count = 0
        self.is_complete = False
        self._out_of_order: dict[int, Fragment] = {}

    def add(self, sequence: int, fragment: Fragment) -> None:
        starts_message = fragment[0] and not self.frame_count
        ahead = 0 if starts_message else (sequence - 1 - self.frame_count) & 0xFF
        if ahead < 2 * WINDOW_SIZE and not self.is_complete:
            self._out_of_order[self.frame_count + ahead] = fragment
        while self.frame_count in self._out_of_order and not self.is_complete:
            _, self.is_complete, data = self._out_of_order.pop(self.frame_count)
            self.content += data
            self.frame_count += 1


class ReliableLink(SlidingWindow, SendQueue):
    def __init__(self, writer: Writer, os_services: OsServices) -> None:
        SlidingWindow.__init__(self, writer, os_services)
        SendQueue.__init__(self)
        self._reliable: dict[int, _PartialMessage] = {}
        self._unreliable: dict[int, _PartialMessage] = {}

    def reassemble_reliable(
        self, sender: int, dest: int, message_id: int, sequence: int, fragment: Fragment
    ) -> tuple[int, list[CompleteMessage]]:
        """Return the sequence number to acknowledge, and the messages that this frame completes."""
        if (ahead := (message_id - self.expected_id) & 0xFF) >= 0x100 - WINDOW_SIZE:
            return sequence, []  # a duplicate: our acknowledgement was lost
        # The next message in order is exempt from the size limit, or the link could stall.
        buffered_size = sum(len(other.content) for other in self._reliable.values()) if ahead else 0
        if ahead >= WINDOW_SIZE or buffered_size > limits.MAX_MESSAGE_SIZE:
            raise RejectedPacket
        message = self._reliable.setdefault(message_id, _PartialMessage(sender, dest))
        if len(message.content) > limits.MAX_MESSAGE_SIZE:
            raise MalformedPacket
        message.add(sequence, fragment)
        completed = []
        while (first := self._reliable.get(self.expected_id)) and first.is_complete:
            del self._reliable[self.expected_id]
            self.expected_id = (self.expected_id + 1) & 0xFF
            completed.append((first.sender, first.dest, bytes(first.content)))
        self.has_reliable_fragments = bool(self._reliable)
        return message.frame_count & 0xFF, completed

    def reassemble_unreliable(
        self, sender: int, dest: int, message_id: int, sequence: int, fragment: Fragment
    ) -> tuple[int, list[CompleteMessage]]:
        # Drop old partial messages before their ids wrap around. An id that seems nearly 256
        # behind is really a little ahead of this frame, so its message stays.
        partials = self._unreliable.items()
        self._unreliable = {
            other_id: other
            for other_id, other in partials
            if not WINDOW_SIZE <= (message_id - other_id) & 0xFF < 0x100 - _MAX_REORDERING
        }
        message = self._unreliable.pop(message_id, None) or _PartialMessage(sender, dest)
        message.add(sequence, fragment)
        if len(message.content) > limits.MAX_UNGUARANTEED_SIZE + MAX_FRAME_PAYLOAD:
            raise MalformedPacket
        if not message.is_complete:
            self._unreliable[message_id] = message
        self.has_unreliable_fragments = bool(self._unreliable)
        if message.is_complete:
            return sequence, [(message.sender, message.dest, bytes(message.content))]
        return sequence, []
