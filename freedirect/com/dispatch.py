"""This module dispatches a game's call to Python, and turns exceptions into HRESULTs.

A slot is one DLL export or one vtable entry. The API table, `freedirect.api`, numbers the slots.
The Python function for a slot is found by its name: `GetCaps` calls `get_caps`.
"""

from __future__ import annotations

import sys

from _core import ffi, lib

from freedirect.api import dlls, model
from freedirect.api.com import E
from freedirect.com import arguments, callbacks
from freedirect.com.memory import Memory, writable
from freedirect.com.objects import ComObject, find_com_object, object_at, object_of
from freedirect.diagnostics import log

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from _core import CData

_DWORD_POINTER = ffi.typeof("DWORD *")
_THREAD_START_FAILED = ("can't start new thread",)  # Python raises a plain RuntimeError


class Slot:
    """One export or method. What is the same for all its calls is computed once."""

    def __init__(self, number: int) -> None:
        self._number = number
        self.library, self.interface, self.method = dlls.slot_at(number)
        self.name = model.qualified_name(self.interface, self.method)
        self._functions: dict[type | None, Callable[..., Any] | None] = {}
        self._inputs: list[tuple[int, arguments.Decoder | None]] = []
        self._out: tuple[int, model.Out] | None = None
        self._outer_index: int | None = None
        index = 1 if self.interface else 0
        for parameter in self.method.parameters.values():
            if isinstance(parameter, model.This):
                self._inputs.append((0, lambda _: self.interface))
                continue
            if isinstance(parameter, model.Out):
                self._out = index, parameter
            elif isinstance(parameter, model.Outer):
                self._outer_index = index
            elif not isinstance(parameter, model.Unused):
                decode = arguments.decoder(parameter, self.library)
                self._inputs.append((index, None if decode is int else decode))
            index += 1
        self._argument_count = index

    def __call__(self, args: CData) -> int:
        try:
            return self._call(args)
        except BaseException as error:
            code = hresult_of(error, self.name)
        return code if self.method.result == "HRESULT" else 0

    def _call(self, args: CData) -> int:
        args = ffi.unpack(args, self._argument_count)
        values: list[Any] = []
        if self.interface:
            obj = find_com_object(args[0])
            if not obj or self.interface not in obj.interfaces:
                raise arguments.invalid_object(self.library)
            values.append(obj)
        function = self._function(type(values[0]) if values else None)
        if self._out:
            index, out = self._out
            result = ffi.cast(_DWORD_POINTER, writable(args[index], 4))
        try:
            if not function:
                if values and not self._out:
                    lib.mark_slot_missing(self._number, values[0].header.com_class)
                raise E.NOTIMPL
            if self._outer_index is not None:
                arguments.refuse_aggregation(args[self._outer_index])
            values += [decode(args[n]) if decode else args[n] for n, decode in self._inputs]
            value = function(*values)
        except BaseException as error:
            is_pointer = self._out and isinstance(out.target, model.Interface | model.Pointer)
            if is_pointer and getattr(error, "code", None) not in out.unchanged_after:
                result[0] = 0
            raise
        if not self._out:
            return value or 0
        result[0] = value.pointer(out.target) if isinstance(out.target, model.Interface) else value
        return 0

    def _function(self, cls: type[ComObject] | None) -> Callable[..., Any] | None:
        if cls not in self._functions:
            self._functions[cls] = self._find(cls)
            if not self._functions[cls]:
                log.write(f"The game called {self.name}, which is not implemented.")
        return self._functions[cls]

    def _find(self, cls: type[ComObject] | None) -> Callable[..., Any] | None:
        name = self.method.code_name
        if not cls:
            return model.find_function(callbacks.call("load_exports", self.library), name)
        for attribute, part in cls.parts.items():
            if function := model.find_function(part, name):
                return _delegate_to_part(attribute, function)
        return model.find_function(cls, name)


def on_object_created(header: int) -> None:
    object_at(ffi.cast("ObjectHeader *", header))  # this gives the object its wrapper


def on_final_release(header: int) -> None:
    ComObject.alive[header].final_release()


def before_object_destroyed(header: int) -> None:
    ComObject.alive[header].mark_destroyed()


def after_object_destroyed(header: int) -> None:
    try:
        ComObject.alive[header].dispose()
    finally:
        del ComObject.alive[header]


def query_new_inner_object(header: int, iid: int, out: int) -> int:
    """Answer a QueryInterface for an aggregated object that does not exist yet."""
    try:
        outer = object_of(ffi.cast("void *", header))
        Memory(out).write_dword(outer.query_new_inner(ffi.cast("GUID *", iid)))
    except BaseException as error:
        return hresult_of(error, "QueryInterface")
    return 0


def hresult_of(error: BaseException, method: str) -> int:
    """Return the HRESULT for an exception, and log the exception if it is unexpected."""
    if isinstance(error, model.ComError):
        return error.code
    if isinstance(error, MemoryError) or error.args == _THREAD_START_FAILED:
        return E.OUTOFMEMORY.code
    log.exception(f"{method} failed", error)
    return E.FAIL.code


def load_compiled(*packages: str) -> None:
    """Import the packages' Cython modules. C must not call one before its import has linked it."""
    for name in sys.builtin_module_names:
        if name.startswith(tuple(f"freedirect.{package}." for package in packages)):
            __import__(name)


def _delegate_to_part(attribute: str, function: Callable[..., Any]) -> Callable[..., Any]:
    return lambda obj, *values: function(getattr(obj, attribute), *values)


_slots: dict[int, Slot] = {}


@ffi.def_extern(error=E.FAIL.code)
def dispatch(number: int, args: CData) -> int:
    """The C thunk of every slot that has no Cython implementation calls this."""
    if number not in _slots:
        _slots[number] = Slot(number)
    return _slots[number](args)
