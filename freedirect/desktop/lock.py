"""This module wraps the display lock, which guards the screen and all of DirectDraw.

Each DirectDraw call holds the display lock. It cannot deadlock with the GIL: cffi releases the GIL
during every C call, so a thread that is waiting for the display lock never holds the GIL.
"""

from _core import lib


class Locked:
    def __enter__(self) -> None:
        lib.enter_lock(lib.display_lock)

    def __exit__(self, *_: object) -> None:
        lib.exit_lock(lib.display_lock)


class Unlocked:
    """A block without the lock, for sleeping or for sending a message to another thread."""

    lock = lib.display_lock

    def __enter__(self) -> None:
        self._lock_count: int = lib.release_lock_fully(self.lock)

    def __exit__(self, *error: object) -> None:
        lib.reacquire_lock(self.lock, self._lock_count)
