"""This module holds what the presenter and the audio device share in using SDL."""

from __future__ import annotations

import _thread

from _core import ffi, lib

# Video and audio start on different threads, and SDL's initialization is not thread-safe.
init_lock = _thread.allocate_lock()


class SdlError(RuntimeError):
    def __init__(self) -> None:
        super().__init__(ffi.string(lib.SDL_GetError()).decode(errors="replace"))
