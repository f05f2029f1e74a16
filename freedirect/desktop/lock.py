"""The lock that guards the screen and all of DirectDraw. Each of the game's calls holds it.

cffi lets go of the GIL during a call, so nobody waits for this lock while holding that one.
"""

from _core import lib


class Locked:
    def __enter__(self) -> None:
        lib.enter_lock(lib.display_lock)

    def __exit__(self, *_: object) -> None:
        lib.exit_lock(lib.display_lock)


class Unlocked:
    """Lets other threads in while this one sleeps, or sends a message that one must answer."""

    lock = lib.display_lock

    def __enter__(self) -> None:
        self._depth: int = lib.leave_lock(self.lock)

    def __exit__(self, *error: object) -> None:
        lib.return_to_lock(self.lock, self._depth)
