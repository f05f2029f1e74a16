"""This module logs to standard error and `freedirect/freedirect.log`, created on first use."""

from __future__ import annotations

import _thread
import sys

from _core import ffi, lib

from freedirect.api.win32 import WIN32
from freedirect.text import printable

# A failure in a game's loop repeats every frame, so each distinct message is written only once.
_MAX_MESSAGES = 200
_MAX_MESSAGE_LENGTH = 8192
_MAX_FILE_SIZE = 2 << 20
_written: set[str] = set()
_size = 0  # of the log file
_lock = _thread.RLock()


def write(message: str) -> None:
    if message not in _written and len(_written) < _MAX_MESSAGES:
        _written.add(message)
        _append(f"freedirect: {message[-_MAX_MESSAGE_LENGTH:]}")


def note(topic: str, message: str) -> None:
    """Log a diagnostic line that a setting asked for. Unlike `write`, this allows repeats."""
    _append(f"freedirect [{topic}] {message[:_MAX_MESSAGE_LENGTH]}")


def exception(context: str, error: BaseException) -> None:
    import traceback

    details = "".join(traceback.format_exception(error)).rstrip()
    write(f"{context}:\n{details[-_MAX_MESSAGE_LENGTH // 2 :]}")


def _append(text: str) -> None:
    """Write a line. If the file would grow too large, discard its older half first."""
    global _size
    if not text.replace("\n", "").isprintable():
        text = "\n".join(map(printable, text.split("\n")))
    line = f"{text}\n".encode(errors="replace")
    with _lock:
        lib.WriteFile(
            lib.GetStdHandle(WIN32.STD_ERROR_HANDLE), line, len(line), ffi.new("DWORD *"), ffi.NULL
        )
        try:
            with open(f"{sys.prefix}/freedirect.log", "a+b" if _size else "wb") as file:
                if _size + len(line) > _MAX_FILE_SIZE:
                    file.seek(_size // 2)
                    line = file.read().partition(b"\n")[2] + line
                    _size = file.truncate(0)
                _size += file.write(line)
        except OSError:
            pass  # a read-only game folder must not stop the game
