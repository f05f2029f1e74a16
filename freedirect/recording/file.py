"""This module reads and writes recording files, whose format docs/formats.md describes.

It needs no game, so the command line reads recordings with it too.
"""

from __future__ import annotations

import struct
import zlib

from freedirect.api.model import signed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence
    from typing import BinaryIO

    from _typeshed import SupportsRead

Event = tuple[int, tuple[int, ...], list[bytes]]  # an EVENT kind, 32-bit words, and byte strings

MAGIC = b"freedirect recording\x1a\n"
FORMAT_VERSION = 1
MAX_BLOB_SIZE = 64 << 20
MAX_BLOCK_SIZE = 128 << 20  # after decompression
FLUSH_SIZE = 1 << 20
MAX_FRAME_PIXELS = 30_000_000

_FILE_HEADER = struct.Struct(f"<{len(MAGIC)}sH")
# The data's length and CRC-32; the header's own CRC-32 follows.
_BLOCK_HEADER = struct.Struct("<II")
_EVENT_HEADER = struct.Struct("<BBB")
_WORD = struct.Struct("<I")
_COMPRESSION_LEVEL = 1


class RecordingError(Exception):
    """A file cannot be replayed. The message follows the file's name, as in "is damaged"."""


def make_corrupt_file_error(reason: str) -> RecordingError:
    return RecordingError(f"is damaged: {reason}")


def encode_event(kind: int, words: Sequence[int] = (), blobs: Sequence[bytes] = ()) -> bytes:
    numbers = [*(word & 0xFFFFFFFF for word in words), *map(len, blobs)]
    header = _EVENT_HEADER.pack(kind, len(words), len(blobs))
    return b"".join([header, struct.pack(f"<{len(numbers)}I", *numbers), *blobs])


def parse_rect(words: Sequence[int]) -> tuple[int, int, int, int]:
    """Return a frame's or desktop's rectangle. Raise ValueError if no screen could have it."""
    left, top, right, bottom = edges = tuple(map(signed, words))
    width, height = right - left, bottom - top
    # Each coordinate must fit in a signed 16-bit number.
    if min(width, height) < 1 or width * height > MAX_FRAME_PIXELS or max(map(abs, edges)) >> 15:
        raise ValueError
    return left, top, right, bottom


def decode_events(stream: BinaryIO) -> Iterator[Event]:
    def read_exactly(size: int) -> bytes:
        if size > MAX_BLOCK_SIZE or len(data := stream.read(size)) < size:
            raise make_corrupt_file_error("an event is not whole")
        return data

    while kind := stream.read(1):
        word_count, blob_count = read_exactly(2)
        count = word_count + blob_count
        numbers = struct.unpack(f"<{count}I", read_exactly(4 * count))
        yield kind[0], numbers[:word_count], [read_exactly(size) for size in numbers[word_count:]]


class Writer:
    def __init__(self, file: BinaryIO) -> None:
        self._file = file
        self._compressor = zlib.compressobj(_COMPRESSION_LEVEL)
        self._pending: list[bytes] = []
        self._size = 0
        file.write(_FILE_HEADER.pack(MAGIC, FORMAT_VERSION))

    def add(self, event: bytes) -> None:
        self._pending.append(event)
        self._size += len(event)
        if self._size > FLUSH_SIZE:
            self.flush()

    def flush(self) -> None:
        """Write the pending events as one block, so that they survive a crash."""
        if self._pending:
            events, self._pending, self._size = b"".join(self._pending), [], 0
            data = self._compressor.compress(events) + self._compressor.flush(zlib.Z_SYNC_FLUSH)
            header = _BLOCK_HEADER.pack(len(data), zlib.crc32(data))
            self._file.write(header + _WORD.pack(zlib.crc32(header)) + data)
            self._file.flush()


def read(file: SupportsRead[bytes]) -> Iterator[Event]:
    """Yield the events of all complete blocks. A truncated recording lacks the END event."""
    import io

    header = file.read(_FILE_HEADER.size)
    if len(header) < _FILE_HEADER.size or not header.startswith(MAGIC):
        raise RecordingError("is not a freedirect recording")
    if (version := _FILE_HEADER.unpack(header)[1]) != FORMAT_VERSION:
        raise RecordingError(f"has format {version}, which needs a newer freedirect")
    decompressor = zlib.decompressobj()
    for offset, data in _read_blocks(file):
        try:
            events = decompressor.decompress(data, MAX_BLOCK_SIZE)
        except zlib.error:
            raise make_corrupt_file_error(
                f"the block at byte {offset} cannot be inflated"
            ) from None
        if decompressor.unconsumed_tail:
            raise make_corrupt_file_error(f"the block at byte {offset} is too large")
        yield from decode_events(io.BytesIO(events))


def _read_blocks(file: SupportsRead[bytes]) -> Iterator[tuple[int, bytes]]:
    """Yield each block's offset and data. The header's checksum tells damage from truncation."""
    offset = _FILE_HEADER.size
    while (
        len(header := file.read(_BLOCK_HEADER.size + _WORD.size)) == _BLOCK_HEADER.size + _WORD.size
    ):
        size, checksum = _BLOCK_HEADER.unpack_from(header)
        if (
            header[_BLOCK_HEADER.size :] != _WORD.pack(zlib.crc32(header[: _BLOCK_HEADER.size]))
            or size > MAX_BLOCK_SIZE
        ):
            raise make_corrupt_file_error(f"the block at byte {offset} has a wrong length")
        if len(data := file.read(size)) < size:
            return
        if zlib.crc32(data) != checksum:
            raise make_corrupt_file_error(f"the block at byte {offset} has a wrong checksum")
        yield offset, data
        offset += len(header) + size
