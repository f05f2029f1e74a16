"""Tells the player of `desktop_depth` when a game in a window really needs it."""

from __future__ import annotations

import time

from _core import ffi, lib

from freedirect.desktop import exiting
from freedirect.diagnostics import log

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from _core import CData

# The number of times that the picture is examined, a second apart.
_LOOKS = 30
_ROWS = 24
_FEWEST = 32  # odd pixels in those rows that count as evidence
_ADVICE_SHOWS = 20  # seconds

# The number of the frame in which a palette was last refused.
_refused_at: int | None = None


class DepthCheck:
    """Finds 8-bit or 16-bit pixels that a game has written into a 32-bit surface.

    They fill only the left quarter or half of each row, and put values into the spare bytes.
    """

    def __init__(self, tell: Callable[[str, float], None]) -> None:
        self._tell = tell
        self._looks_left = _LOOKS
        self._next_look = 0.0
        self._suspected = 0

    def look_at(self, picture: CData) -> None:
        is_desktop = picture.depth == 4 and not lib.world.replaced
        if not (self._looks_left and is_desktop and time.perf_counter() > self._next_look):
            return
        self._looks_left -= 1
        self._next_look = time.perf_counter() + 1
        before, self._suspected = self._suspected, _depth_written(picture)
        if before and before == self._suspected:
            self._looks_left = 0
            self._tell(f"Set desktop_depth = {before} for this game", _ADVICE_SHOWS)
            log.write(f"The game draws {before}-bit pixels. Set desktop_depth = {before}.")


def _depth_written(picture: CData) -> int:
    """Return 8 or 16, or 0 if the pixels look like those of 32 bits."""
    pixels = ffi.buffer(picture.pixels, picture.pitch * picture.height)
    starts = range(0, len(pixels), picture.pitch * max(picture.height // _ROWS, 1))
    # A game that knows the depth leaves the spare byte at 0 or 255.
    lines = [pixels[at : at + 4 * picture.width] for at in starts]
    rows = [line[3::4].replace(b"\xff", b"\0") for line in lines]
    reach = max(len(row.rstrip(b"\0")) for row in rows)
    odd = sum(len(row) - row.count(0) for row in rows)
    for bits in (8, 16):
        room = picture.width * bits // 32
        if 0.8 * room < reach <= room + 1 and odd > room * len(rows) // 50:
            return bits
    # Sprites carry such pixels all over the picture. But two 16-bit neighbours are often equal.
    words = memoryview(b"".join(lines)).cast("I") if odd >= _FEWEST else ()
    pairs = sum(0 < w >> 24 < 255 and w >> 16 == w & 0xFFFF and w >> 24 != w & 255 for w in words)
    return 16 if 4 * pairs > odd else 0


def palette_refused() -> None:
    """Many games try a palette and do without. One that needs it ends without drawing again."""
    global _refused_at
    if _refused_at is None:
        exiting.at_exit(_advise_of_palette)
    _refused_at = lib.pace.frames


def _advise_of_palette() -> None:
    if lib.pace.frames == _refused_at and not lib.pace.drawn:
        log.write("The game expects a 256-colour desktop. Try desktop_depth = 8.")
