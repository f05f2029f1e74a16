"""This module lists the DLLs, interfaces and slots. The generated C code uses the same indices.

A slot is one DLL export or one vtable entry.
"""

import importlib
import pkgutil
from types import ModuleType

from freedirect.api import dlls

LIBRARIES = list(dlls.libraries())
DLLS = tuple(library.file_name for library in LIBRARIES)
INTERFACES = [interface for library in LIBRARIES for interface in library.interfaces]
SLOTS = [slot for library in LIBRARIES for slot in library.slots]


def modules_in(package: ModuleType) -> list[ModuleType]:
    """Import and return every module of a package of declarations."""
    found = pkgutil.walk_packages(package.__path__, f"{package.__name__}.")
    return [importlib.import_module(module.name) for module in found]


def declarations_in(package: ModuleType) -> list[object]:
    return [value for module in modules_in(package) for value in vars(module).values()]
