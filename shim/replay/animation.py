"""Writes an animated PNG a frame at a time. Pillow would hold all the frames in memory."""

import io
import struct
import zlib
from collections.abc import Iterable, Iterator
from typing import BinaryIO

from PIL import Image, ImageChops

from shim.replay.playing import Frame

_SIGNATURE = 8
_LAST_FRAME = 1000  # milliseconds
_LONGEST_FRAME = 0xFFFF


def write(file: BinaryIO, frames: Iterable[Frame], count: int, size: tuple[int, int]) -> None:
    """A frame that is smaller than `size` lies in the middle."""
    sequence = iter(range(1 << 31))
    before = None

    def chunk(kind: bytes, data: bytes) -> None:
        file.write(len(data).to_bytes(4) + kind + data + zlib.crc32(kind + data).to_bytes(4))

    for frame, milliseconds in _timed(frames):
        picture = Image.new("RGB", size)
        width, height = frame.picture.size
        picture.paste(frame.picture, ((size[0] - width) // 2, (size[1] - height) // 2))
        box = (ImageChops.difference(before, picture).getbbox() or (0, 0, 1, 1)) if before else None
        part = picture.crop(box)
        encoded = io.BytesIO()
        part.save(encoded, "PNG")
        chunks = list(_chunks(encoded.getvalue()))
        if not before:
            file.write(encoded.getvalue()[:_SIGNATURE])
            chunk(*chunks[0])
            chunk(b"acTL", struct.pack(">II", count, 0))
        place = box[:2] if box else (0, 0)
        timing = min(max(milliseconds, 1), _LONGEST_FRAME), 1000
        chunk(b"fcTL", struct.pack(">5I2H2B", next(sequence), *part.size, *place, *timing, 0, 0))
        for data in (data for kind, data in chunks if kind == b"IDAT"):
            if before:
                chunk(b"fdAT", next(sequence).to_bytes(4) + data)
            else:
                chunk(b"IDAT", data)
        before = picture
    chunk(b"IEND", b"")


def _timed(frames: Iterable[Frame]) -> Iterator[tuple[Frame, int]]:
    """Each with how long it showed."""
    last = None
    for frame in frames:
        if last:
            yield last, frame.milliseconds - last.milliseconds
        last = frame
    if last:
        yield last, _LAST_FRAME


def _chunks(png: bytes) -> Iterator[tuple[bytes, bytes]]:
    place = _SIGNATURE
    while place < len(png):
        size, kind = struct.unpack_from(">I4s", png, place)
        yield kind, png[place + 8 : place + 8 + size]
        place += size + 12
