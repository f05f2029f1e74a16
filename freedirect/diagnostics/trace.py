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
    def __init__(self, path: str, limit: int, module_path: Callable[[int], str]) -> None:
        self._file = open(path, "xb", buffering=0)  # noqa: SIM115
        self._bytes_left = limit - len(_LIMIT_REACHED)
        self._module_path = module_path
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
            self._module_names[module] = printable(os.path.basename(self._module_path(module)))
        name = self._module_names[module]
        return f"{name}+{address - module:#x}" if name else f"{address:#x}"


_trace: Trace


def start(folder: str, program: str, megabytes: int, module_path: Callable[[int], str]) -> None:
    global _trace
    number = 0
    while True:
        number += 1
        path = os.path.join(folder, f"{os.path.splitext(program)[0]}-trace-{number}.txt")
        try:
            _trace = Trace(path, megabytes << 20, module_path)
        except OSError as error:
            if os.path.lexists(path):
                continue
            log.write(f"There is no trace, since {path} cannot be made: {error.strerror}")
        else:
            lib.set_tracing(True)
        return


@ffi.def_extern()
def enter_trace(slot: int, call_info: CData) -> int:
    """Write the line for one call. `call_info` is the array that watch.c has filled."""
    module, caller, result, seconds, microseconds, duration, args = call_info[0:7]
    call = format_call(slot, ffi.cast("UINT_PTR *", args), result)
    _trace.write(
        f"{seconds}.{microseconds:06} {lib.GetCurrentThreadId()} "
        f"{_trace.format_address(module, caller)} {call} {duration}\n".encode()
    )
    return 0


def format_call(slot: int, args: Sequence[int], result: int) -> str:
    """Format a completed call of the export or method `SLOTS[slot]`."""
    _, interface, method = SLOTS[slot]
    values = map(args.__getitem__, range(len(method.parameters) + 1))
    parts = [f"{next(values):#x}"] if interface else []
    has_failed = method.result == "HRESULT" and bool(result >> 31)
    for name, param in method.parameters.items():
        if not isinstance(param, model.This):
            parts.append(f"{name}={format_argument(param, next(values), has_failed)}")
    title = model.qualified_name(interface, method)
    return f"{title}({', '.join(parts)}) = {names.format_result(method, result)}"


def format_argument(param: model.Parameter, value: int, has_failed: bool) -> str:
    """Format one argument. A DWORD that the argument points to is shown in brackets."""
    if value and isinstance(param, model.Pointer):
        if isinstance(param, model.Out) or param.target in (DWORD, LONG):
            if not has_failed and (stored := _read_dword(value)) is not None:
                return f"[{names.format_value(param.target, stored)}]"
        elif text := names.format_pointee(param, value, _read_dword):
            return text
    return names.format_value(param, value)


def _read_dword(address: int) -> int | None:
    if address >> 32 or not lib.can_access(address, 4, False):
        return None
    return ffi.cast("DWORD *", address)[0]
