"""Messages go to standard error and to `freedirect/freedirect.log`. A quiet run makes no file."""

from __future__ import annotations

import sys

from _core import ffi, lib

from freedirect.api.win32 import WIN32

# A failure in a game's loop repeats each frame, so a message is written once, up to this many.
_MOST_MESSAGES = 200
_written: set[str] = set()


def write(message: str) -> None:
    if message in _written or len(_written) >= _MOST_MESSAGES:
        return
    mode = "ab" if _written else "wb"
    _written.add(message)
    line = f"freedirect: {message}\n".encode(errors="replace")
    lib.WriteFile(
        lib.GetStdHandle(WIN32.STD_ERROR_HANDLE), line, len(line), ffi.new("DWORD *"), ffi.NULL
    )
    try:
        with open(f"{sys.prefix}/freedirect.log", mode) as file:
            file.write(line)
    except OSError:
        pass  # a read-only game folder must not stop the game


def exception(context: str, error: BaseException) -> None:
    import traceback

    write(f"{context}:\n{''.join(traceback.format_exception(error)).rstrip()}")
