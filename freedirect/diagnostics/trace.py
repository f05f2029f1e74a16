"""This module traces each DirectX call as it returns. Lines are unbuffered, to survive a crash."""

from __future__ import annotations

import os

from _core import ffi, lib

from freedirect.api import model, names
from freedirect.api.catalog import SLOTS
from freedirect.api.com import DWORD, LONG
from freedirect.diagnostics import log
from freedirect.text import printable

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from _core import CData

_HEADING = b"# seconds, thread, return address, call = result, microseconds taken\n"
_LIMIT_REACHED = b"# The trace ends here, at trace_limit.\n"


class Trace:
    def __init__(self, path: str, limit: int, path_of: Callable[[int], str]) -> None:
        self._file = open(path, "xb", buffering=0)  # noqa: SIM115
        self._bytes_left = limit - len(_LIMIT_REACHED)
        self._path_of = path_of
        self._module_names = {0: ""}
        self.write(_HEADING)

    def write(self, line: bytes) -> None:
        if self._bytes_left < 0:
            return
        self._bytes_left -= len(line)
        try:
            self._file.write(line if self._bytes_left >= 0 else _LIMIT_REACHED)
        except OSError as error:
            self._bytes_left = -1
            log.write(f"The trace ends, since it cannot be written: {error.strerror}")
        if self._bytes_left < 0:
            lib.set_tracing(False)

    def format_address(self, module: int, address: int) -> str:
        if module not in self._module_names:
            self._module_names[module] = printable(os.path.basename(self._path_of(module)))
        name = self._module_names[module]
        return f"{name}+{address - module:#x}" if name else f"{address:#x}"


_trace: Trace


def start(folder: str, program: str, megabytes: int, path_of: Callable[[int], str]) -> None:
    global _trace
    number = 0
    while True:
        number += 1
        path = os.path.join(folder, f"{os.path.splitext(program)[0]}-trace-{number}.txt")
        try:
            _trace = Trace(path, megabytes << 20, path_of)
        except OSError as error:
            if os.path.lexists(path):
                continue
            log.write(f"There is no trace, since {path} cannot be made: {error.strerror}")
        else:
            lib.set_tracing(True)
        return


@ffi.def_extern()
def enter_trace(number: int, call_info: CData) -> int:
    """Write the line for one call. `call_info` is the array that watch.c has filled."""
    module, caller, result, seconds, microseconds, duration, words = call_info[0:7]
    call = format_call(number, ffi.cast("HANDLE *", words), result)
    _trace.write(
        f"{seconds}.{microseconds:06} {lib.GetCurrentThreadId()} "
        f"{_trace.format_address(module, caller)} {call} {duration}\n".encode()
    )
    return 0


def format_call(slot: int, words: Sequence[int], result: int) -> str:
    """Format a completed call, with its arguments and its result."""
    _, interface, method = SLOTS[slot]
    values = map(words.__getitem__, range(len(method.parameters) + 1))
    parts = [f"{next(values):#x}"] if interface else []
    has_failed = method.result == "HRESULT" and bool(result >> 31)
    for name, kind in method.parameters.items():
        if not isinstance(kind, model.This):
            parts.append(f"{name}={format_argument(kind, next(values), has_failed)}")
    title = model.qualified_name(interface, method)
    return f"{title}({', '.join(parts)}) = {names.format_result(method, result)}"


def format_argument(kind: model.Parameter, word: int, has_failed: bool) -> str:
    """Format one argument. A DWORD that the argument points to is shown in brackets."""
    if word and isinstance(kind, model.Pointer):
        if isinstance(kind, model.Out) or kind.target in (DWORD, LONG):
            if not has_failed and (stored := _read_dword(word)) is not None:
                return f"[{names.format_value(kind.target, stored)}]"
        elif text := names.format_pointee(kind, word, _read_dword):
            return text
    return names.format_value(kind, word)


def _read_dword(address: int) -> int | None:
    if address >> 32 or not lib.can_access(address, 4, False):
        return None
    word: int = ffi.cast("DWORD *", address)[0]
    return word
