"""This module reassembles messages that their sender has fragmented. We never fragment."""

from __future__ import annotations

from freedirect.dplay.session import limits
from freedirect.dplay.session.wire import codec
from freedirect.dplay.session.wire.codec import (
    Address,
    Command,
    MalformedPacket,
    Reader,
    RejectedPacket,
)

COMMANDS = (Command.PACKET, Command.PACKET2_DATA)


class _PartialMessage:
    def __init__(self) -> None:
        self.content = bytearray()
        self.fragment_count = 0
        self.is_delivered = False


class Reassembler:
    def __init__(self) -> None:
        self._partials: dict[tuple[Address, bytes], _PartialMessage] = {}  # the oldest first

    def add(self, address: Address, reader: Reader, max_size: int) -> tuple[bytes, bytes]:
        """Return the acknowledgement to send and the completed message. Either may be empty."""
        guid = reader.read_bytes(16)
        index, size, offset, count, total_size, data_offset = reader.read_dwords(6)
        data = reader.at(data_offset).read_bytes(size)
        if not size or index >= count or not offset + size <= total_size <= max_size:
            raise MalformedPacket
        ack = b""
        if reader.command == Command.PACKET2_DATA:
            ack = codec.encode_command(Command.PACKET2_ACK) + guid + codec.pack_dwords(index)
        partial = self._partials.pop((address, guid), None) or _PartialMessage()
        if index > partial.fragment_count:
            raise RejectedPacket
        self._partials[address, guid] = partial
        if len(self._partials) > limits.MAX_PARTIAL_MESSAGES:
            del self._partials[next(iter(self._partials))]
        if index < partial.fragment_count or partial.is_delivered:
            return ack, b""
        if offset != len(partial.content):
            raise MalformedPacket
        partial.content += data
        partial.fragment_count += 1
        if partial.fragment_count < count:
            return ack, b""
        message, partial.content, partial.is_delivered = bytes(partial.content), bytearray(), True
        return ack, message
