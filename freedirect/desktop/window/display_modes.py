"""This module lists the display modes that a game is offered.

Many games copy the modes into an array of fixed length without checking it. The usual list
therefore has at most 64 entries, and the short list at most 32. Each size counts four times,
because it is listed at 8, 16, 24 and 32 bits.
"""

from __future__ import annotations

from freedirect.desktop.window import windows
from freedirect.settings import settings

_DEPTH_COUNT = 4
_MAX_ENTRIES = {"usual": 64, "short": 32}

# The sizes are in order of importance, since the list is cut at its limit.
_SIZES = [
    (640, 480),
    (800, 600),
    (1024, 768),
    (320, 200),
    (320, 240),
    (640, 400),
    (512, 384),
    (400, 300),
    (1152, 864),
    (1280, 960),
    (1280, 1024),
    (1600, 1200),
    (1280, 720),
    (1920, 1080),
    (1280, 800),
    (1600, 900),
]


def sizes() -> list[tuple[int, int]]:
    """Return the width and height of each listed mode, in ascending order.

    The list always has the desktop's size. The player's `extra_modes` are added beyond its limit.
    """
    candidates = list(dict.fromkeys([windows.desktop_size(), *_SIZES]))
    listed = candidates[: _MAX_ENTRIES[settings.mode_list] // _DEPTH_COUNT]
    return sorted({*listed, *settings.extra_modes})
