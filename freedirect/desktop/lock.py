"""This module wraps the display lock, which guards the screen and all of DirectDraw.

Each DirectDraw call holds it. cffi releases the GIL during a call, so no thread waits for the
display lock while it holds the GIL.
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
        self._depth: int = lib.release_lock_fully(self.lock)

    def __exit__(self, *error: object) -> None:
        lib.reacquire_lock(self.lock, self._depth)
