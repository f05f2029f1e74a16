"""Writes a line for each DirectX call when it returns. Nothing waits in a buffer for a crash."""

from __future__ import annotations

import os

from _core import ffi, lib

from freedirect.api import model, names
from freedirect.api.catalog import SLOTS
from freedirect.api.com import DWORD, LONG
from freedirect.diagnostics import log

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from _core import CData

_HEADING = b"# seconds, thread, return address, call = result, microseconds taken\n"
_FULL = b"# The trace ends here, at trace_limit.\n"


class Trace:
    def __init__(self, path: str, limit: int, path_of: Callable[[int], str]) -> None:
        self._file = open(path, "xb", buffering=0)  # noqa: SIM115
        self._room = limit - len(_FULL)
        self._path_of = path_of
        self._module_names = {0: ""}
        self.write(_HEADING)

    def write(self, line: bytes) -> None:
        if self._room < 0:
            return
        self._room -= len(line)
        try:
            self._file.write(line if self._room >= 0 else _FULL)
        except OSError as error:
            self._room = -1
            log.write(f"The trace ends, since it cannot be written: {error.strerror}")
        if self._room < 0:
            lib.set_tracing(False)

    def place(self, module: int, address: int) -> str:
        if module not in self._module_names:
            self._module_names[module] = names.printable(os.path.basename(self._path_of(module)))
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
def enter_trace(number: int, facts: CData) -> int:
    """`facts` is what watch.c has gathered."""
    module, caller, result, seconds, microseconds, taken, words = facts[0:7]
    call = spelled(number, ffi.cast("HANDLE *", words), result)
    _trace.write(
        f"{seconds}.{microseconds:06} {lib.GetCurrentThreadId()} {_trace.place(module, caller)} "
        f"{call} {taken}\n".encode()
    )
    return 0


def spelled(slot: int, words: Sequence[int], result: int) -> str:
    """A call that has returned."""
    _, interface, method = SLOTS[slot]
    values = map(words.__getitem__, range(len(method.parameters) + 1))
    parts = [f"{next(values):#x}"] if interface else []
    has_failed = method.result == "HRESULT" and bool(result >> 31)
    for name, kind in method.parameters.items():
        if not isinstance(kind, model.This):
            parts.append(f"{name}={argument(kind, next(values), has_failed)}")
    title = model.title(interface, method)
    return f"{title}({', '.join(parts)}) = {names.result(method, result)}"


def argument(kind: model.Parameter, word: int, has_failed: bool) -> str:
    """A word that a pointer leads to is in brackets."""
    if word and isinstance(kind, model.Pointer):
        if isinstance(kind, model.Out) or kind.target in (DWORD, LONG):
            if not has_failed and (stored := _word_at(word)) is not None:
                return f"[{names.number(kind.target, stored)}]"
        elif text := names.contents(kind, word, _word_at):
            return text
    return names.number(kind, word)


def _word_at(address: int) -> int | None:
    if address >> 32 or not lib.can_access(address, 4, False):
        return None
    word: int = ffi.cast("DWORD *", address)[0]
    return word
