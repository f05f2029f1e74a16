"""This module gives the player its standard streams, which Python cannot open under Wine."""

from __future__ import annotations

import _winapi
import json

from _core import ffi, lib

from freedirect.api.win32 import WIN32
from freedirect.recording.file import encode_event
from freedirect.state.recording import EVENT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence


class StandardInput:
    def read(self, size: int = 0) -> bytes:
        handle = _winapi.GetStdHandle(_winapi.STD_INPUT_HANDLE)  # type: ignore[attr-defined]
        data: bytes = _winapi.ReadFile(handle, size)[0]  # type: ignore[attr-defined]
        return data


def send(kind: int, words: Sequence[int] = (), blobs: Sequence[bytes] = ()) -> None:
    data, output = encode_event(kind, words, blobs), lib.GetStdHandle(WIN32.STD_OUTPUT_HANDLE)
    if not lib.WriteFile(output, data, len(data), ffi.new("DWORD *"), ffi.NULL):
        raise BrokenPipeError


def send_note(note: dict[str, object], *blobs: bytes) -> None:
    """Send a JSON message to the command line, which started the replay."""
    send(EVENT.NOTE, (), [json.dumps(note).encode(), *blobs])
