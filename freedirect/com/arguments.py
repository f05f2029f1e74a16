"""Turns a C call's words into the values that a Python method takes, as the table declares them."""

from __future__ import annotations

from _core import ffi

from freedirect.api import model
from freedirect.api.com import CLASS_E, LONG, E
from freedirect.com.memory import Memory, call, readable, writable
from freedirect.com.objects import ComObject, owner_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from _core import CData

    Decoder = Callable[[int], object]


def decoder(parameter: model.Parameter, library: model.Library) -> Decoder:
    match parameter:
        case model.In():
            return _struct(parameter)
        case model.Interface():
            return lambda word: _object(word, parameter, library)
        case model.Optional(interface=interface):
            return lambda word: _object(word, interface, library) if word else None
        case model.Buffer(optional=True):
            return lambda word: Memory(word) if word else None
        case model.Buffer():
            return lambda word: Memory(readable(word, 0))
        case model.Callback():
            return _function
        case _ if parameter == LONG:
            return model.signed
    return int


def refuse_aggregation(outer: int) -> None:
    if outer:
        raise CLASS_E.NOAGGREGATION


def invalid_object(library: model.Library) -> model.ComError:
    return model.ComError(library.invalid_object.code, str(library.invalid_object))


def _struct(parameter: model.In) -> Decoder:
    check = writable if isinstance(parameter, model.InOut) else readable
    sized = "dwSize" in parameter.target.fields
    types = {
        ffi.sizeof(struct.name): ffi.typeof(f"{struct.name} *")
        for struct in (parameter.target, *parameter.also)
    }
    own_size = next(iter(types))

    def decode(word: int) -> CData:
        if not word and parameter.optional:
            return None
        size = Memory(word).read_dword() if sized else own_size
        if size not in types:
            raise E.INVALIDARG
        return ffi.cast(types[size], check(word, size))

    return decode


def _object(word: int, interface: model.Interface, library: model.Library) -> ComObject:
    if not word:
        raise E.INVALIDARG
    owner = owner_of(word)
    # Games pass one version of an interface where another is declared, and DirectX allows it.
    if not owner or interface not in owner.interfaces:
        raise invalid_object(library)
    return owner


def _function(word: int) -> Callable[..., int]:
    readable(word, 1)

    return lambda *arguments: call(word, *arguments)
