"""This module saves screenshots as PNG files."""

from __future__ import annotations

import _thread
import os
import time
import zlib

from freedirect.desktop.process import modules
from freedirect.diagnostics import log
from freedirect.settings import settings

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable


def save(pixels: bytes, width: int, height: int, *, notify: Callable[[str], None]) -> None:
    """Save BGRX pixels on a new thread, which then reports the result to the player."""

    def encode_and_write() -> None:
        folder = modules.resolve_path(settings.screenshot_folder)
        try:
            notify(f"Saved {_write_new_file(folder, _encode_png(pixels, width, height))}")
        except OSError as error:
            notify("The screenshot could not be saved")
            log.write(
                f"No screenshot can be saved in {folder}: {error.strerror}. Set screenshot_folder."
            )

    _thread.start_new_thread(encode_and_write, ())


def _write_new_file(folder: str, content: bytes) -> str:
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


def _encode_png(pixels: bytes, width: int, height: int) -> bytes:
    """Encode a PNG row by row, so that the game's calls can take the GIL in between."""
    compressor = zlib.compressobj()
    compressed = []
    row = bytearray(1 + 3 * width)  # the first byte is the filter type: none
    for start in range(0, len(pixels), 4 * width):
        for channel in range(3):
            row[1 + channel :: 3] = pixels[start + 2 - channel : start + 4 * width : 4]
        compressed.append(compressor.compress(row))
    eight_bit_rgb = bytes([8, 2, 0, 0, 0])
    return b"".join(
        [
            b"\x89PNG\r\n\x1a\n",
            _chunk(b"IHDR", width.to_bytes(4) + height.to_bytes(4) + eight_bit_rgb),
            _chunk(b"IDAT", b"".join([*compressed, compressor.flush()])),
            _chunk(b"IEND", b""),
        ]
    )


def _chunk(kind: bytes, data: bytes) -> bytes:
    return len(data).to_bytes(4) + kind + data + zlib.crc32(kind + data).to_bytes(4)
