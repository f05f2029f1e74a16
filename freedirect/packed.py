"""This module imports our modules from one file, into which the build has packed their bytecode.

A normal import makes five file system calls for each module, which takes most of the start-up time
under Wine. This importer only reads the source to check its hash, and leaves an edited module to
the normal import.
"""

from __future__ import annotations

import _frozen_importlib as importlib
import _imp
import marshal
import os
import sys
from _frozen_importlib import BuiltinImporter, ModuleSpec
from _frozen_importlib_external import MAGIC_NUMBER, SourceFileLoader

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import ModuleType

# The packed file maps a module's name to its source file in `lib`, that file's size, and its .pyc.
# It also lists the imports that the compiled code of STARTUP_PACKAGES needs before C may call it.
NAME = "bytecode.marshal"
STARTUP_PACKAGES = ("com", "desktop", "ddraw", "dsound")
_LIB = os.path.dirname(os.path.dirname(__file__))
_PYC_HEADER_SIZE, _PYC_SOURCE_HASH = 16, slice(8, 16)
_HASH_KEY = int.from_bytes(MAGIC_NUMBER, "little")
_PACKAGE_SUFFIX = "\\__init__.py"


class _Loader(SourceFileLoader):
    bytecode: bytes

    def create_module(self, spec: ModuleSpec) -> ModuleType:
        module = type(sys)(spec.name)
        module.__file__, module.__loader__, module.__package__ = self.path, self, spec.parent
        if spec.submodule_search_locations:
            module.__path__ = spec.submodule_search_locations
        return module

    def exec_module(self, module: ModuleType) -> None:
        code = marshal.loads(self.bytecode[_PYC_HEADER_SIZE:])
        _imp._fix_co_filename(code, self.path)  # type: ignore[attr-defined]
        exec(code, module.__dict__)


class Importer:
    """The finder of our modules, both packed and compiled.

    Inside a `with` block, importlib does not lock each module, which takes longer than most of our
    modules take to run. So no other thread may import during the block.
    """

    def __init__(self) -> None:
        with open(f"{_LIB}\\{NAME}", "rb", buffering=0) as file:
            modules, first_imports = marshal.loads(file.read())
        self._packed: dict[str, tuple[str, int, bytes]] = modules
        self.first_imports: list[str] = first_imports
        self._compiled = frozenset(sys.builtin_module_names)
        self._normal_import = vars(importlib)["_find_and_load"]
        sys.meta_path.insert(0, self)

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        if name in self._compiled:
            return ModuleSpec(name, BuiltinImporter, origin="built-in")  # type: ignore[arg-type]
        if name not in self._packed:
            return None
        source_path, size, bytecode = self._packed.pop(name)
        loader = _Loader(name, f"{_LIB}\\{source_path}")
        if _imp.source_hash(_HASH_KEY, _read(loader.path, size + 1)) != bytecode[_PYC_SOURCE_HASH]:
            return None
        loader.bytecode = bytecode
        spec = ModuleSpec(name, loader, origin=loader.path)
        if source_path.endswith(_PACKAGE_SUFFIX):
            spec.submodule_search_locations = [loader.path.removesuffix(_PACKAGE_SUFFIX)]
        return spec

    def __enter__(self) -> None:
        # The interpreter looks this function up for each module that is not imported yet.
        vars(importlib)["_find_and_load"] = vars(importlib)["_find_and_load_unlocked"]

    def __exit__(self, *exception: object) -> None:
        vars(importlib)["_find_and_load"] = self._normal_import


def _read(path: str, limit: int) -> bytes:
    """Read a file with fewer system calls than `open` makes."""
    file = os.open(path, os.O_RDONLY | getattr(os, "O_BINARY", 0))
    try:
        return os.read(file, limit)
    finally:
        os.close(file)
