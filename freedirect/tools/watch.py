"""This module runs watchers before and after chosen DirectX calls.

A slot is the number of a DLL export or COM method: its index in `SLOTS`.
"""

from __future__ import annotations

from _core import ffi, lib

from freedirect.api import model
from freedirect.api.catalog import SLOTS
from freedirect.com.objects import find_com_object
from freedirect.diagnostics import log

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any

    from _core import CData

    # A watcher runs to its `yield` before the call, and finishes after it, under the DLL's lock.
    Watcher = Callable[["Call"], Iterator[None]]

_watchers: dict[int, list[Watcher]] = {}
_in_progress: dict[int, tuple[Call, list[Iterator[None]]]] = {}  # by argument address


class Call:
    def __init__(self, slot: int, raw_args: list[int]) -> None:
        self.slot, self.raw_args, self.result = slot, raw_args, 0
        _, self.interface, self.method = SLOTS[slot]
        self.arguments = dict(zip(parameters(slot), raw_args, strict=True))

    @property
    def failed(self) -> bool:
        return self.method.result == "HRESULT" and bool(self.result >> 31)  # the severity bit

    def object(self, name: str = "self") -> Any:
        """Return the live object that an argument points to, or None."""
        return find_com_object(self.arguments.get(name, 0))

    def read_output(self, name: str) -> int:
        """Return the DWORD that a successful call wrote through a pointer argument."""
        return ffi.cast("DWORD *", self.arguments[name])[0]

    def created_object(self) -> Any:
        """Return the object that a successful call gave through its first output, or None."""
        params = parameters(self.slot).items()
        outputs = [name for name, param in params if isinstance(param, model.Out)]
        return (
            find_com_object(self.read_output(outputs[0])) if outputs and not self.failed else None
        )


_parameters: dict[int, dict[str, model.Parameter]] = {}


def parameters(slot: int) -> dict[str, model.Parameter]:
    """Return the parameters that a C caller passes, beginning with the object."""
    if slot not in _parameters:
        _, interface, method = SLOTS[slot]
        declared = method.parameters.items()
        _parameters[slot] = {
            **({"self": interface} if interface else {}),
            **{name: param for name, param in declared if not isinstance(param, model.This)},
        }
    return _parameters[slot]


def slots_of(interface_name: str, methods: str) -> list[int]:
    """Return these methods' slots in all versions of an interface. An empty name finds exports."""
    return [
        slot
        for slot, (_, interface, method) in enumerate(SLOTS)
        if method.name in methods.split()
        and (interface.name.rstrip("0123456789") if interface else "") == interface_name
    ]


def watch(slots: list[int], watcher: Watcher) -> None:
    for slot in slots:
        _watchers.setdefault(slot, []).append(watcher)
        lib.enable_watchers(slot)


def watcher_count(slot: int) -> int:
    return len(_watchers[slot])


@ffi.def_extern()
def enter_watch(slot: int, call_info: CData) -> int:
    """Advance the watchers of a call. `call_info` is the array that watch.c has filled."""
    args_address, has_returned, result = ffi.unpack(call_info, 3)
    if has_returned:
        call, running = _in_progress.pop(args_address)
        call.result = result
    else:
        call = Call(slot, ffi.unpack(ffi.cast("UINT_PTR *", args_address), len(parameters(slot))))
        running = [watcher(call) for watcher in _watchers[slot]]
        _in_progress[args_address] = call, running
    for generator in running:
        try:
            next(generator, None)
        except Exception as error:
            log.exception(f"{call.method.name} could not be watched", error)
    return 0
