"""What a value may turn out to be: a pointer, an import, or a part of a COM object."""

from dataclasses import dataclass
from typing import NamedTuple

from freedirect.api import model
from shim.inspection import directx
from shim.inspection.program import Import
from shim.inspection.values import Symbol

Origin = int | Symbol  # an address in the program, a routine's frame, or a call that allocates


class Pointer(NamedTuple):
    origin: Origin
    offset: int = 0
    indexed: bool = False

    @property
    def address(self) -> int | None:
        if isinstance(self.origin, int) and not self.indexed:
            return self.origin + self.offset
        return None


@dataclass(frozen=True)
class Com:
    interface: model.Interface | None  # None if it is not in the table, or could be any


@dataclass(frozen=True)
class Object(Com):
    """An interface pointer."""


@dataclass(frozen=True)
class Vtable(Com):
    offset: int = 0


@dataclass(frozen=True)
class Method(Com):
    index: int


Thing = Pointer | Import | Com


def moved(thing: Thing, offset: int, indexed: bool) -> Thing | None:
    if not offset and not indexed:
        return thing
    if isinstance(thing, Pointer):
        return Pointer(thing.origin, thing.offset + offset, thing.indexed or indexed)
    if isinstance(thing, Vtable) and not indexed and not thing.offset:
        return Vtable(thing.interface, offset)
    return None


def slot_of(target: Thing) -> directx.Slot | None:
    match target:
        case Import():
            return directx.export(target)
        case Method(interface, index) if interface and index < len(directx.METHODS[interface]):
            return directx.METHODS[interface][index]
    return None
