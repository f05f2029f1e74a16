"""This module saves screenshots as PNG files."""

from __future__ import annotations

import _thread
import io
import os
import time

from freedirect.desktop.process import modules
from freedirect.diagnostics import log
from freedirect.settings import settings

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator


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
    import png  # imported here, on the screenshot's thread, so that the game does not wait

    content = io.BytesIO()
    png.Writer(width, height, greyscale=False).write(content, _rgb_rows(pixels, width))
    return content.getvalue()


def _rgb_rows(pixels: bytes, width: int) -> Iterator[bytearray]:
    """Convert one row at a time, so that the game's calls can take the GIL in between."""
    for start in range(0, len(pixels), 4 * width):
        row = bytearray(3 * width)
        for channel in range(3):
            row[channel::3] = pixels[start + 2 - channel : start + 4 * width : 4]
        yield row
