"""What the picture's and the sound's use of SDL have in common."""

from __future__ import annotations

import _thread

from _core import ffi, lib

# SDL's parts start on threads of their own, and its first steps are not safe for two at once.
starting = _thread.allocate_lock()


class SdlError(RuntimeError):
    def __init__(self) -> None:
        super().__init__(ffi.string(lib.SDL_GetError()).decode(errors="replace"))
