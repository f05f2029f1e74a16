"""Messages go to standard error and to `freedirect/freedirect.log`. A quiet run makes no file."""

from __future__ import annotations

import _thread
import sys

from _core import ffi, lib

from freedirect.api.win32 import WIN32

# A failure in a game's loop repeats each frame, so a message is written once, up to this many.
_MOST_MESSAGES = 200
_LONGEST_MESSAGE = 8192
_LARGEST_FILE = 2 << 20
_written: set[str] = set()
_size = 0
_lock = _thread.RLock()


def write(message: str) -> None:
    if message not in _written and len(_written) < _MOST_MESSAGES:
        _written.add(message)
        _append(f"freedirect: {message[-_LONGEST_MESSAGE:]}")


def note(topic: str, message: str) -> None:
    """A line that the player has asked for, and that is no complaint."""
    _append(f"freedirect [{topic}] {message[:_LONGEST_MESSAGE]}")


def exception(context: str, error: BaseException) -> None:
    import traceback

    story = "".join(traceback.format_exception(error)).rstrip()
    write(f"{context}:\n{story[-_LONGEST_MESSAGE // 2 :]}")


def _append(text: str) -> None:
    """A file that has grown too large loses its older half."""
    global _size
    line = f"{text}\n".encode(errors="replace")
    with _lock:
        lib.WriteFile(
            lib.GetStdHandle(WIN32.STD_ERROR_HANDLE), line, len(line), ffi.new("DWORD *"), ffi.NULL
        )
        try:
            with open(f"{sys.prefix}/freedirect.log", "a+b" if _size else "wb") as file:
                if _size + len(line) > _LARGEST_FILE:
                    file.seek(_size // 2)
                    line = file.read().partition(b"\n")[2] + line
                    _size = file.truncate(0)
                _size += file.write(line)
        except OSError:
            pass  # a read-only game folder must not stop the game
