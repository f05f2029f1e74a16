"""What the table says about calls: their names, their sizes, and the interfaces that they give."""

from dataclasses import dataclass
from functools import cache

from freedirect.api import catalog, model
from freedirect.api.d3d import interfaces as direct3d
from shim.generate import table
from shim.inspection.program import Import

# The parts of DirectX, and its rivals, that are left to the system.
_OTHER_DLLS = ("d3d", "dinput", "dmusic", "dpnet", "dpvoice", "dsetup", "glide", "opengl32")
OF_COM = ("IUnknown", "IClassFactory")  # they say nothing about DirectX
COM_CREATORS = {"CoCreateInstance": (3, 4), "CoGetClassObject": (3, 4)}  # the IID, and the result

INTERFACES = {interface.iid.raw: interface for interface in catalog.INTERFACES} | {
    kind.raw: direct3d.IDirect3DDevice  # the first Direct3D asks a surface for a kind of device
    for kind in (direct3d.RAMP, direct3d.RGB, direct3d.HAL, direct3d.MMX)
}


@dataclass(frozen=True)
class Slot:
    """An export, or a method of an interface."""

    library: model.Library
    interface: model.Interface | None
    method: model.Method

    @property
    def parameters(self) -> list[tuple[int, str, model.Parameter]]:
        """Each with its place on the stack."""
        named = table.c_parameters(self.method).items()
        return [(place, *one) for place, one in enumerate(named, bool(self.interface))]

    @property
    def words(self) -> int:
        return bool(self.interface) + len(self.parameters)


_SLOTS = [Slot(*slot) for slot in catalog.SLOTS]
METHODS = {one: [slot for slot in _SLOTS if slot.interface is one] for one in catalog.INTERFACES}
_EXPORTS = {
    Import(library.file_name, name): Slot(library, None, method)
    for library in catalog.LIBRARIES
    for ordinal, method in library.exports.items()
    for name in (method.name, f"#{ordinal}")
}
_COUNTERS = {
    Import(library.file_name, name)
    for library in catalog.LIBRARIES
    for ordinal, counter in library.counters.items()
    for name in (counter, f"#{ordinal}")
}
# What a program may ask GetProcAddress for. Every COM server has the Dll... functions.
BY_NAME = {one.name: one for one in reversed(_EXPORTS) if not one.name.startswith(("#", "Dll"))}
CLASSES = {guid.raw for library in catalog.LIBRARIES for guid in library.classes}
DLLS = {library.file_name for library in catalog.LIBRARIES}


def export(imported: Import) -> Slot | None:
    return _EXPORTS.get(imported)


def is_exported(imported: Import) -> bool:
    return imported in _EXPORTS or imported in _COUNTERS


def is_left_to_system(dll: str) -> bool:
    return dll.startswith(_OTHER_DLLS) and dll not in DLLS


@cache
def word_counts(index: int) -> set[int]:
    """How many words the methods at this place of a vtable take."""
    return {slots[index].words for slots in METHODS.values() if index < len(slots)}
