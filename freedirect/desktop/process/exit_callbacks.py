"""This module runs callbacks when the game exits, though not on a crash or TerminateProcess."""

from __future__ import annotations

from _core import lib

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

_callbacks: list[Callable[[], None]] = []


def at_exit(callback: Callable[[], None]) -> None:
    _callbacks.append(callback)
    lib.exit_state.has_callbacks = True


def run_exit_callbacks() -> None:
    while _callbacks:
        _callbacks.pop()()
