"""Gives the game the display mode that it asks for, on a desktop that stays as it is."""

from __future__ import annotations

from _core import lib

from freedirect.desktop import windows
from freedirect.settings import settings

_world = lib.world


def set_mode(mode: tuple[int, int, int] | None, desktop_bits: int = 0) -> None:
    """Change the width, height and bits that the game is told of. None is the desktop's."""
    told = mode or (*windows.desktop_size(), desktop_bits or settings.desktop_depth)
    _world.width, _world.height, _world.bits = told
    _world.replaced = bool(mode)
    _world.green_bits = 5 if settings.high_colour == 555 else 6
