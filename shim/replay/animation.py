"""This module streams frames to an animated PNG. Pillow would hold all the frames in memory."""

import struct
from collections.abc import Iterable, Iterator
from typing import BinaryIO

from PIL import Image, ImageChops
from PIL.PngImagePlugin import getchunks, putchunk

from shim.replay.playback import Frame

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_LAST_FRAME_MS = 1000
_MAX_FRAME_MS = 0xFFFF


def write(file: BinaryIO, frames: Iterable[Frame], count: int, size: tuple[int, int]) -> None:
    """Write the animation. Centre any frame that is smaller than `size`."""
    sequence = iter(range(1 << 31))
    previous = None

    for frame, milliseconds in _with_durations(frames):
        image = Image.new("RGB", size)
        width, height = frame.image.size
        image.paste(frame.image, ((size[0] - width) // 2, (size[1] - height) // 2))
        box = (
            (ImageChops.difference(previous, image).getbbox() or (0, 0, 1, 1)) if previous else None
        )
        changed = image.crop(box)
        chunks = [(name, data) for name, data, _ in getchunks(changed)]
        if not previous:
            file.write(_SIGNATURE)
            putchunk(file, *chunks[0])  # IHDR
            putchunk(file, b"acTL", struct.pack(">II", count, 0))
        position = box[:2] if box else (0, 0)
        delay_fraction = min(max(milliseconds, 1), _MAX_FRAME_MS), 1000
        putchunk(
            file,
            b"fcTL",
            struct.pack(">5I2H2B", next(sequence), *changed.size, *position, *delay_fraction, 0, 0),
        )
        for data in (data for name, data in chunks if name == b"IDAT"):
            if previous:
                putchunk(file, b"fdAT", next(sequence).to_bytes(4) + data)
            else:
                putchunk(file, b"IDAT", data)
        previous = image
    putchunk(file, b"IEND", b"")


def _with_durations(frames: Iterable[Frame]) -> Iterator[tuple[Frame, int]]:
    """Yield each frame with its duration in milliseconds."""
    previous = None
    for frame in frames:
        if previous:
            yield previous, frame.milliseconds - previous.milliseconds
        previous = frame
    if previous:
        yield previous, _LAST_FRAME_MS
