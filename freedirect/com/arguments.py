"""This module converts a C call's raw arguments to Python values.

The API table, `freedirect.api`, declares the type of each parameter.
"""

from __future__ import annotations

from _core import ffi

from freedirect.api import model
from freedirect.api.com import CLASS_E, LONG, E
from freedirect.com.memory import Memory, call, readable, writable
from freedirect.com.objects import ComObject, find_com_object

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from _core import CData

    Decoder = Callable[[int], object]


def decoder(parameter: model.Parameter, library: model.Library) -> Decoder:
    """Return the function that validates and converts one 32-bit argument."""
    match parameter:
        case model.In():
            return _struct_decoder(parameter)
        case model.Interface():
            return lambda raw: _decode_object(raw, parameter, library)
        case model.Optional(interface=interface):
            return lambda raw: _decode_object(raw, interface, library) if raw else None
        case model.Buffer(optional=True):
            return lambda raw: Memory(raw) if raw else None
        case model.Buffer():
            return lambda raw: Memory(readable(raw, 0))
        case model.Callback():
            return _decode_callback
        case _ if parameter == LONG:
            return model.signed
    return int


def refuse_aggregation(outer: int) -> None:
    if outer:
        raise CLASS_E.NOAGGREGATION


def invalid_object(library: model.Library) -> model.ComError:
    return model.ComError(library.invalid_object.code, str(library.invalid_object))


def _struct_decoder(parameter: model.In) -> Decoder:
    check = writable if isinstance(parameter, model.InOut) else readable
    has_size_member = "dwSize" in parameter.target.fields
    types_by_size = {
        ffi.sizeof(struct.name): ffi.typeof(f"{struct.name} *")
        for struct in (parameter.target, *parameter.alternatives)
    }
    declared_size = next(iter(types_by_size))

    def decode(raw: int) -> CData:
        if not raw and parameter.optional:
            return None
        size = Memory(raw).read_dword() if has_size_member else declared_size
        if size not in types_by_size:
            raise E.INVALIDARG
        return ffi.cast(types_by_size[size], check(raw, size))

    return decode


def _decode_object(raw: int, interface: model.Interface, library: model.Library) -> ComObject:
    if not raw:
        raise E.INVALIDARG
    obj = find_com_object(raw)
    # Only the object must have the interface. The pointer may be to another of its interfaces,
    # because games pass one version where another is declared, and DirectX allows that.
    if not obj or interface not in obj.interfaces:
        raise invalid_object(library)
    return obj


def _decode_callback(raw: int) -> Callable[..., int]:
    readable(raw, 1)
    return lambda *arguments: call(raw, *arguments)
