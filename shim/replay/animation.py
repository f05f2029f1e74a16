"""This module streams frames to an animated PNG. Pillow would hold all the frames in memory."""

import io
import struct
import zlib
from collections.abc import Iterable, Iterator
from typing import BinaryIO

from PIL import Image, ImageChops

from shim.replay.playback import Frame

_SIGNATURE_SIZE = 8
_LAST_FRAME_MS = 1000
_MAX_FRAME_MS = 0xFFFF


def write(file: BinaryIO, frames: Iterable[Frame], count: int, size: tuple[int, int]) -> None:
    """Write the animation. Centre any frame that is smaller than `size`."""
    sequence = iter(range(1 << 31))
    previous = None

    def write_chunk(kind: bytes, data: bytes) -> None:
        file.write(len(data).to_bytes(4) + kind + data + zlib.crc32(kind + data).to_bytes(4))

    for frame, milliseconds in _with_durations(frames):
        image = Image.new("RGB", size)
        width, height = frame.image.size
        image.paste(frame.image, ((size[0] - width) // 2, (size[1] - height) // 2))
        box = (
            (ImageChops.difference(previous, image).getbbox() or (0, 0, 1, 1)) if previous else None
        )
        changed = image.crop(box)
        encoded = io.BytesIO()
        changed.save(encoded, "PNG")
        chunks = list(_chunks(encoded.getvalue()))
        if not previous:
            file.write(encoded.getvalue()[:_SIGNATURE_SIZE])
            write_chunk(*chunks[0])
            write_chunk(b"acTL", struct.pack(">II", count, 0))
        position = box[:2] if box else (0, 0)
        timing = min(max(milliseconds, 1), _MAX_FRAME_MS), 1000
        write_chunk(
            b"fcTL", struct.pack(">5I2H2B", next(sequence), *changed.size, *position, *timing, 0, 0)
        )
        for data in (data for kind, data in chunks if kind == b"IDAT"):
            if previous:
                write_chunk(b"fdAT", next(sequence).to_bytes(4) + data)
            else:
                write_chunk(b"IDAT", data)
        previous = image
    write_chunk(b"IEND", b"")


def _with_durations(frames: Iterable[Frame]) -> Iterator[tuple[Frame, int]]:
    """Yield each frame with its duration in milliseconds."""
    previous = None
    for frame in frames:
        if previous:
            yield previous, frame.milliseconds - previous.milliseconds
        previous = frame
    if previous:
        yield previous, _LAST_FRAME_MS


def _chunks(png: bytes) -> Iterator[tuple[bytes, bytes]]:
    offset = _SIGNATURE_SIZE
    while offset < len(png):
        size, kind = struct.unpack_from(">I4s", png, offset)
        yield kind, png[offset + 8 : offset + 8 + size]
        offset += size + 12
