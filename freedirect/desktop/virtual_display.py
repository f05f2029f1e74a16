"""This module sets the display mode that the game sees. The real desktop's mode never changes."""

from __future__ import annotations

from _core import lib

from freedirect.desktop.window import windows
from freedirect.settings import settings


def set_mode(mode: tuple[int, int, int] | None, desktop_bits: int = 0) -> None:
    """Set the width, height and bit depth that the game sees. None selects the desktop's."""
    reported = mode or (*windows.desktop_size(), desktop_bits or settings.desktop_depth)
    lib.virtual_mode.width, lib.virtual_mode.height, lib.virtual_mode.bits = reported
    lib.virtual_mode.is_set = bool(mode)
    lib.virtual_mode.green_bits = 5 if settings.high_colour == 555 else 6
