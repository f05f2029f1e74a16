"""An abstract value is a possible content of a variable: a pointer, an import or a COM value."""

from dataclasses import dataclass
from typing import NamedTuple

from freedirect.api import model
from shim.inspection import directx
from shim.inspection.binary.program import Import
from shim.inspection.symbolic.values import Symbol

Origin = int | Symbol  # an address in the program, a stack frame, or a call that allocates


class Pointer(NamedTuple):
    origin: Origin
    offset: int = 0
    indexed: bool = False  # whether an unknown array index is added too

    @property
    def address(self) -> int | None:
        if isinstance(self.origin, int) and not self.indexed:
            return self.origin + self.offset
        return None


@dataclass(frozen=True)
class ComValue:
    interface: model.Interface | None  # None if it is unknown, or not one that we declare


@dataclass(frozen=True)
class InterfacePointer(ComValue):
    """This value points to a COM object."""


@dataclass(frozen=True)
class Vtable(ComValue):
    offset: int = 0


@dataclass(frozen=True)
class Method(ComValue):
    index: int


AbstractValue = Pointer | Import | ComValue


def add_offset(value: AbstractValue, offset: int, indexed: bool) -> AbstractValue | None:
    if not offset and not indexed:
        return value
    if isinstance(value, Pointer):
        return Pointer(value.origin, value.offset + offset, value.indexed or indexed)
    if isinstance(value, Vtable) and not indexed and not value.offset:
        return Vtable(value.interface, offset)
    return None


def slot_of(target: AbstractValue) -> directx.Slot | None:
    """Return the DirectX export or method that a call to this value reaches."""
    match target:
        case Import():
            return directx.export(target)
        case Method(interface, index) if interface and index < len(directx.METHODS[interface]):
            return directx.METHODS[interface][index]
    return None
