"""Puts together a message that its sender has cut up. We never need to cut one ourselves."""

from __future__ import annotations

from freedirect.session import limits, wire
from freedirect.session.wire import Address, Command, Malformed, Reader, Refused

COMMANDS = (Command.PACKET, Command.PACKET2_DATA)


class _Partial:
    def __init__(self) -> None:
        self.content = bytearray()
        self.pieces = 0
        self.is_delivered = False


class Pieces:
    def __init__(self) -> None:
        self._partials: dict[tuple[Address, bytes], _Partial] = {}  # the oldest first

    def add(self, address: Address, reader: Reader, longest: int) -> tuple[bytes, bytes]:
        """The acknowledgement that is due, and the message if this completes it."""
        guid = reader.take(16)
        index, size, offset, count, whole_size, place = reader.words(6)
        data = reader.at(place).take(size)
        if not size or index >= count or not offset + size <= whole_size <= longest:
            raise Malformed
        answer = b""
        if reader.command == Command.PACKET2_DATA:
            answer = wire.body(Command.PACKET2_ACK) + guid + wire.words(index)
        partial = self._partials.pop((address, guid), None) or _Partial()
        if index > partial.pieces:
            raise Refused
        self._partials[address, guid] = partial
        if len(self._partials) > limits.MESSAGES_IN_PIECES:
            del self._partials[next(iter(self._partials))]
        if index < partial.pieces or partial.is_delivered:
            return answer, b""
        if offset != len(partial.content):
            raise Malformed
        partial.content += data
        partial.pieces += 1
        if partial.pieces < count:
            return answer, b""
        whole, partial.content, partial.is_delivered = bytes(partial.content), bytearray(), True
        return answer, whole
