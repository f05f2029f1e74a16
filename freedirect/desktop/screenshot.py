"""Saves a picture as a PNG file, on a thread of its own."""

from __future__ import annotations

import _thread
import os
import time
import zlib

from freedirect.desktop import modules
from freedirect.diagnostics import log
from freedirect.settings import settings

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable


def save(pixels: bytes, width: int, height: int, *, tell: Callable[[str], None]) -> None:
    """The pixels are blue, green, red and a spare byte."""

    def work() -> None:
        folder = modules.located(settings.screenshot_folder)
        try:
            tell(f"Saved {_write(folder, _png(pixels, width, height))}")
        except OSError as error:
            tell("The screenshot could not be saved")
            log.write(
                f"No screenshot can be saved in {folder}: {error.strerror}. Set screenshot_folder."
            )

    _thread.start_new_thread(work, ())


def _write(folder: str, content: bytes) -> str:
    os.makedirs(folder, exist_ok=True)
    stem = f"{os.path.splitext(modules.program)[0]} {time.strftime('%Y-%m-%d %H.%M.%S')}"
    number = 1
    while True:
        name = f"{stem}.png" if number == 1 else f"{stem} ({number}).png"
        try:
            with open(os.path.join(folder, name), "xb") as file:
                file.write(content)
        except FileExistsError:
            number += 1
        else:
            return name


def _png(pixels: bytes, width: int, height: int) -> bytes:
    """Row by row, so that the game's calls can have the interpreter in between."""
    packer = zlib.compressobj()
    packed = []
    row = bytearray(1 + 3 * width)  # the first byte says that it is not filtered
    for start in range(0, len(pixels), 4 * width):
        for channel in range(3):
            row[1 + channel :: 3] = pixels[start + 2 - channel : start + 4 * width : 4]
        packed.append(packer.compress(row))
    eight_bit_rgb = bytes([8, 2, 0, 0, 0])
    return b"".join(
        [
            b"\x89PNG\r\n\x1a\n",
            _chunk(b"IHDR", width.to_bytes(4) + height.to_bytes(4) + eight_bit_rgb),
            _chunk(b"IDAT", b"".join([*packed, packer.flush()])),
            _chunk(b"IEND", b""),
        ]
    )


def _chunk(kind: bytes, data: bytes) -> bytes:
    return len(data).to_bytes(4) + kind + data + zlib.crc32(kind + data).to_bytes(4)
