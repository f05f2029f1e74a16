"""The recording's file and its events. docs/formats.md describes them.

This module needs no game, so the command line reads recordings with it too.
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

Event = tuple[int, tuple[int, ...], list[bytes]]  # its kind, words and blobs

MAGIC = b"freedirect recording\x1a\n"
FORMAT = 1
LARGEST_BLOB = 64 << 20
LARGEST_BLOCK = 128 << 20  # inflated
FULL_BLOCK = 1 << 20
MOST_PIXELS = 30_000_000  # of a frame

_HEAD = struct.Struct(f"<{len(MAGIC)}sH")
_BLOCK = struct.Struct("<II")  # the length and checksum of what follows this one's own checksum
_EVENT = struct.Struct("<BBB")
_WORD = struct.Struct("<I")
_FASTEST = 1


class Refusal(Exception):
    """Why a file cannot be replayed, as the rest of a sentence that begins with its name."""


def damage(what: str) -> Refusal:
    return Refusal(f"is damaged: {what}")


def encoded(kind: int, words: Sequence[int] = (), blobs: Sequence[bytes] = ()) -> bytes:
    numbers = [*(word & 0xFFFFFFFF for word in words), *map(len, blobs)]
    head = _EVENT.pack(kind, len(words), len(blobs))
    return b"".join([head, struct.pack(f"<{len(numbers)}I", *numbers), *blobs])


def area(words: Sequence[int]) -> tuple[int, int, int, int]:
    """Of a frame or a desktop. Raises ValueError if no screen is like that."""
    left, top, right, bottom = corners = tuple(map(signed, words))
    width, height = right - left, bottom - top
    if min(width, height) < 1 or width * height > MOST_PIXELS or max(map(abs, corners)) >> 15:
        raise ValueError
    return left, top, right, bottom


def decoded(stream: BinaryIO) -> Iterator[Event]:
    def exactly(size: int) -> bytes:
        if size > LARGEST_BLOCK or len(data := stream.read(size)) < size:
            raise damage("an event is not whole")
        return data

    while kind := stream.read(1):
        words, blobs = exactly(2)
        numbers = struct.unpack(f"<{words + blobs}I", exactly(4 * (words + blobs)))
        yield kind[0], numbers[:words], [exactly(size) for size in numbers[words:]]


class Writer:
    def __init__(self, file: BinaryIO) -> None:
        self._file = file
        self._packer = zlib.compressobj(_FASTEST)
        self._waiting: list[bytes] = []
        self._size = 0
        file.write(_HEAD.pack(MAGIC, FORMAT))

    def add(self, event: bytes) -> None:
        self._waiting.append(event)
        self._size += len(event)
        if self._size > FULL_BLOCK:
            self.flush()

    def flush(self) -> None:
        """What has been added so far will outlast a crash."""
        if self._waiting:
            events, self._waiting, self._size = b"".join(self._waiting), [], 0
            data = self._packer.compress(events) + self._packer.flush(zlib.Z_SYNC_FLUSH)
            head = _BLOCK.pack(len(data), zlib.crc32(data))
            self._file.write(head + _WORD.pack(zlib.crc32(head)) + data)
            self._file.flush()


def read(file: SupportsRead[bytes]) -> Iterator[Event]:
    """Up to the last whole block. Only a recording that was not cut off ends with END."""
    import io

    head = file.read(_HEAD.size)
    if len(head) < _HEAD.size or not head.startswith(MAGIC):
        raise Refusal("is not a freedirect recording")
    if (version := _HEAD.unpack(head)[1]) != FORMAT:
        raise Refusal(f"has format {version}, which needs a newer freedirect")
    unpacker = zlib.decompressobj()
    for place, data in _blocks(file):
        try:
            events = unpacker.decompress(data, LARGEST_BLOCK)
        except zlib.error:
            raise damage(f"the block at byte {place} cannot be inflated") from None
        if unpacker.unconsumed_tail:
            raise damage(f"the block at byte {place} is too large")
        yield from decoded(io.BytesIO(events))


def _blocks(file: SupportsRead[bytes]) -> Iterator[tuple[int, bytes]]:
    """A length has its own checksum, or a damaged one would look like a cut."""
    place = _HEAD.size
    while len(head := file.read(_BLOCK.size + _WORD.size)) == _BLOCK.size + _WORD.size:
        size, checksum = _BLOCK.unpack_from(head)
        if (
            head[_BLOCK.size :] != _WORD.pack(zlib.crc32(head[: _BLOCK.size]))
            or size > LARGEST_BLOCK
        ):
            raise damage(f"the block at byte {place} has a wrong length")
        if len(data := file.read(size)) < size:
            return
        if zlib.crc32(data) != checksum:
            raise damage(f"the block at byte {place} has a wrong checksum")
        yield place, data
        place += len(head) + size
