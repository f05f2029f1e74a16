"""The boundary: finds the Python behind a slot by name, and turns exceptions into HRESULTs."""

from __future__ import annotations

import sys

from _core import ffi

from freedirect.api import dlls, model
from freedirect.api.com import E
from freedirect.com import arguments, callbacks
from freedirect.com.memory import writable
from freedirect.com.objects import ComObject, owner_of
from freedirect.diagnostics import log

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from _core import CData

_DWORD_POINTER = ffi.typeof("DWORD *")
_NO_ROOM_FOR_STACK = ("can't start new thread",)  # Python has no class of its own for this


class Slot:
    """One export or method, with all that is the same for each call worked out once."""

    def __init__(self, number: int) -> None:
        self.library, self.interface, self.method = dlls.slot_at(number)
        self.name = model.title(self.interface, self.method)
        self._functions: dict[type | None, Callable[..., Any] | None] = {}
        self._inputs: list[tuple[int, arguments.Decoder | None]] = []
        self._out: tuple[int, model.Out] | None = None
        self._outer: int | None = None
        place = 1 if self.interface else 0
        for parameter in self.method.parameters.values():
            if isinstance(parameter, model.This):
                self._inputs.append((0, lambda _: self.interface))
                continue
            if isinstance(parameter, model.Out):
                self._out = place, parameter
            elif isinstance(parameter, model.Outer):
                self._outer = place
            elif not isinstance(parameter, model.Unused):
                decode = arguments.decoder(parameter, self.library)
                self._inputs.append((place, None if decode is int else decode))
            place += 1
        self._count = place

    def __call__(self, words: CData) -> int:
        try:
            return self._call(words)
        except BaseException as error:
            code = code_of(error, self.name)
        return code if self.method.result == "HRESULT" else 0

    def _call(self, words: CData) -> int:
        words = ffi.unpack(words, self._count)
        values: list[Any] = []
        if self.interface:
            owner = owner_of(words[0])
            if not owner or self.interface not in owner.interfaces:
                raise arguments.invalid_object(self.library)
            values.append(owner)
        function = self._function(type(values[0]) if values else None)
        if self._out:
            place, out = self._out
            result = ffi.cast(_DWORD_POINTER, writable(words[place], 4))
        try:
            if not function:
                raise E.NOTIMPL
            if self._outer is not None:
                arguments.refuse_aggregation(words[self._outer])
            values += [decode(words[at]) if decode else words[at] for at, decode in self._inputs]
            value = function(*values)
        except BaseException as error:
            is_pointer = self._out and isinstance(out.target, model.Interface | model.Pointer)
            if is_pointer and getattr(error, "code", None) not in out.kept_after:
                result[0] = 0
            raise
        if not self._out:
            return value or 0
        result[0] = value.pointer(out.target) if isinstance(out.target, model.Interface) else value
        return 0

    def _function(self, kind: type[ComObject] | None) -> Callable[..., Any] | None:
        if kind not in self._functions:
            self._functions[kind] = self._find(kind)
            if not self._functions[kind]:
                log.write(f"The game called {self.name}, which is not implemented.")
        return self._functions[kind]

    def _find(self, kind: type[ComObject] | None) -> Callable[..., Any] | None:
        name = self.method.code_name
        if not kind:
            return model.member(callbacks.call("load_exports", self.library), name)
        for attribute, part in kind.parts.items():
            if function := model.member(part, name):
                return _through_part(attribute, function)
        return model.member(kind, name)


def code_of(error: BaseException, method: str) -> int:
    """What the game is told. An error that we did not expect goes to the log."""
    if isinstance(error, model.ComError):
        return error.code
    if isinstance(error, MemoryError) or error.args == _NO_ROOM_FOR_STACK:
        return E.OUTOFMEMORY.code
    log.exception(f"{method} failed", error)
    return E.FAIL.code


def load_compiled(*packages: str) -> None:
    """Compiled modules find each other's functions when they are imported, so before any call."""
    for name in sys.builtin_module_names:
        if name.startswith(tuple(f"freedirect.{package}." for package in packages)):
            __import__(name)


def _through_part(attribute: str, function: Callable[..., Any]) -> Callable[..., Any]:
    return lambda owner, *values: function(getattr(owner, attribute), *values)


_slots: dict[int, Slot] = {}


@ffi.def_extern(error=E.FAIL.code)
def dispatch(number: int, words: CData) -> int:
    if number not in _slots:
        _slots[number] = Slot(number)
    return _slots[number](words)
