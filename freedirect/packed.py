"""This module imports our modules from one file, into which the build has packed their bytecode.

A normal import makes five file system calls for each module, which takes most of the start-up time
under Wine. This importer only reads the source to check its hash, and leaves an edited module to
the normal import.
"""

from __future__ import annotations

import _imp
import marshal
import os
import sys
from _frozen_importlib_external import MAGIC_NUMBER, SourceFileLoader, spec_from_file_location

TYPE_CHECKING = False
if TYPE_CHECKING:
    from importlib.machinery import ModuleSpec
    from types import CodeType

# The packed file maps a module's name to its source path, relative to `lib`, and its .pyc content.
NAME = "bytecode.marshal"
_LIB = os.path.dirname(os.path.dirname(__file__))
_PYC_HEADER_SIZE, _PYC_SOURCE_HASH = 16, slice(8, 16)


class _Loader(SourceFileLoader):
    bytecode: bytes

    def get_code(self, fullname: str) -> CodeType:
        code: CodeType = marshal.loads(self.bytecode[_PYC_HEADER_SIZE:])
        _imp._fix_co_filename(code, self.path)  # type: ignore[attr-defined]
        return code


class _Finder:
    def __init__(self, modules: dict[str, tuple[str, bytes]]) -> None:
        self._modules = modules

    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        if name not in self._modules:
            return None
        source_path, bytecode = self._modules.pop(name)
        loader = _Loader(name, os.path.join(_LIB, source_path))
        key = int.from_bytes(MAGIC_NUMBER, "little")
        if _imp.source_hash(key, _read(loader.path)) != bytecode[_PYC_SOURCE_HASH]:
            return None
        loader.bytecode = bytecode
        return spec_from_file_location(name, loader.path, loader=loader)


def _read(path: str) -> bytes:
    """Read a file with fewer system calls than `open` makes."""
    file = os.open(path, os.O_RDONLY | getattr(os, "O_BINARY", 0))
    try:
        return b"".join(iter(lambda: os.read(file, 1 << 16), b""))
    finally:
        os.close(file)


def install() -> None:
    # The finder of built-in modules stays first, because it finds our compiled modules.
    sys.meta_path.insert(1, _Finder(marshal.loads(_read(os.path.join(_LIB, NAME)))))
