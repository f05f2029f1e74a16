"""This module looks up DirectX's functions, methods and GUIDs in `freedirect.api`."""

from dataclasses import dataclass
from functools import cache

from freedirect.api import catalog, model
from freedirect.api.d3d import interfaces as direct3d
from shim.generate import table
from shim.inspection.binary.program import Import

# These prefixes name the DirectX components and other 3D APIs that the system provides.
_SYSTEM_APIS = ("d3d", "dinput", "dmusic", "dpnet", "dpvoice", "dsetup", "glide", "opengl32")
GENERIC_INTERFACES = ("IUnknown", "IClassFactory")  # these do not imply DirectX
# Each function that creates a COM object maps to the indexes of its IID and output arguments.
COM_CREATORS = {"CoCreateInstance": (3, 4), "CoGetClassObject": (3, 4)}

INTERFACES = {interface.iid.raw: interface for interface in catalog.INTERFACES} | {
    # In Direct3D 1, a program gets a device by querying a surface for the device's GUID.
    device_guid.raw: direct3d.IDirect3DDevice
    for device_guid in (direct3d.RAMP, direct3d.RGB, direct3d.HAL, direct3d.MMX)
}


@dataclass(frozen=True)
class Slot:
    """A slot is a DLL's export, or a method of an interface."""

    library: model.Library
    interface: model.Interface | None
    method: model.Method

    @property
    def parameters(self) -> list[tuple[int, str, model.Parameter]]:
        """Return each parameter's index on the stack, name and type."""
        named = table.c_parameters(self.method).items()
        return [(index, *parameter) for index, parameter in enumerate(named, bool(self.interface))]

    @property
    def argument_count(self) -> int:
        """Return the number of dwords on the stack, including a method's `this`."""
        return bool(self.interface) + len(self.parameters)


_SLOTS = [Slot(*slot) for slot in catalog.SLOTS]
METHODS = {
    interface: [slot for slot in _SLOTS if slot.interface is interface]
    for interface in catalog.INTERFACES
}
_EXPORTS = {
    Import(library.file_name, name): Slot(library, None, method)
    for library in catalog.LIBRARIES
    for ordinal, method in library.exports.items()
    for name in (method.name, f"#{ordinal}")
}
_DATA_EXPORTS = {
    Import(library.file_name, name)
    for library in catalog.LIBRARIES
    for ordinal, variable in library.data_exports.items()
    for name in (variable, f"#{ordinal}")
}
# A program may pass these names to GetProcAddress. The Dll... names are in every COM server.
EXPORTS_BY_NAME = {
    imported.name: imported
    for imported in reversed(_EXPORTS)
    if not imported.name.startswith(("#", "Dll"))
}
CLASSES = {guid.raw for library in catalog.LIBRARIES for guid in library.classes}
DLLS = {library.file_name for library in catalog.LIBRARIES}


def export(imported: Import) -> Slot | None:
    return _EXPORTS.get(imported)


def is_exported(imported: Import) -> bool:
    return imported in _EXPORTS or imported in _DATA_EXPORTS


def is_left_to_system(dll: str) -> bool:
    """Return whether the DLL is a game API, such as DirectInput, that we do not replace."""
    return dll.startswith(_SYSTEM_APIS) and dll not in DLLS


@cache
def argument_counts_at(index: int) -> set[int]:
    """Return the argument count of every interface's method at this vtable index."""
    return {slots[index].argument_count for slots in METHODS.values() if index < len(slots)}
