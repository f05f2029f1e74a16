"""This module advises the player to set `desktop_depth` (bits per pixel) if a game needs it."""

from __future__ import annotations

import time

from _core import ffi, lib

from freedirect.desktop.process import exit_callbacks
from freedirect.diagnostics import log

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from _core import CData

# The number of times that the frame is examined, a second apart.
_MAX_CHECKS = 30
_SAMPLED_ROWS = 24
_MIN_SUSPECT_PIXELS = 32  # a pixel is suspect if its padding byte is neither 0 nor 255
_ADVICE_SECONDS = 20

# The number of the frame in which a palette was last refused.
_refused_in_frame: int | None = None


class DepthCheck:
    """A detector of 8-bit or 16-bit pixels that a game has written into a 32-bit surface.

    Such pixels fill only the left quarter or half of each row, and also fill the padding byte of
    each 32-bit pixel.
    """

    def __init__(self, notify: Callable[[str, float], None]) -> None:
        self._notify = notify
        self._checks_left = _MAX_CHECKS
        self._next_check_at = 0.0
        self._suspected_bits = 0

    def check(self, plane: CData) -> None:
        """Examine a frame's pixels, if they have 32 bits and the game has set no display mode."""
        uses_desktop = plane.bytes_per_pixel == 4 and not lib.virtual_mode.is_set
        if not (self._checks_left and uses_desktop and time.perf_counter() > self._next_check_at):
            return
        self._checks_left -= 1
        self._next_check_at = time.perf_counter() + 1
        previous_bits, self._suspected_bits = self._suspected_bits, _guess_bit_depth(plane)
        if previous_bits and previous_bits == self._suspected_bits:
            self._checks_left = 0
            self._notify(f"Set desktop_depth = {previous_bits} for this game", _ADVICE_SECONDS)
            log.write(
                f"The game draws {previous_bits}-bit pixels. Set desktop_depth = {previous_bits}."
            )


def _guess_bit_depth(plane: CData) -> int:
    """Return the bit depth that the game wrote: 8 or 16, or 0 if the pixels look like 32 bits."""
    pixels = ffi.buffer(plane.pixels, plane.pitch * plane.height)
    starts = range(0, len(pixels), plane.pitch * max(plane.height // _SAMPLED_ROWS, 1))
    # A game that knows the depth leaves the padding byte at 0 or 255.
    lines = [pixels[start : start + 4 * plane.width] for start in starts]
    padding_rows = [line[3::4].replace(b"\xff", b"\0") for line in lines]
    used_width = max(len(row.rstrip(b"\0")) for row in padding_rows)
    suspects = sum(len(row) - row.count(0) for row in padding_rows)
    for bits in (8, 16):
        expected_width = plane.width * bits // 32
        if (
            0.8 * expected_width < used_width <= expected_width + 1
            and suspects > expected_width * len(padding_rows) // 50
        ):
            return bits
    # Blits spread such pixels over whole rows. So also count DWORDs whose two halves are equal,
    # unless their bytes are all equal too.
    dwords = memoryview(b"".join(lines)).cast("I") if suspects >= _MIN_SUSPECT_PIXELS else ()
    pairs = sum(0 < d >> 24 < 255 and d >> 16 == d & 0xFFFF and d >> 24 != d & 255 for d in dwords)
    return 16 if 4 * pairs > suspects else 0


def note_palette_refused() -> None:
    """Note that a palette was refused, so that advice can be logged at exit.

    Many games try a palette and do without. A game that needs one exits without drawing again.
    """
    global _refused_in_frame
    if _refused_in_frame is None:
        exit_callbacks.at_exit(_advise_if_nothing_drawn)
    _refused_in_frame = lib.limiter.frame_count


def _advise_if_nothing_drawn() -> None:
    if lib.limiter.frame_count == _refused_in_frame and not lib.limiter.has_drawn:
        log.write("The game expects a 256-colour desktop. Try desktop_depth = 8.")
