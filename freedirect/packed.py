"""Imports our modules from one file of bytecode.

The usual way asks the file system five times for each module, which is most of start-up under
Wine. This asks once, for the source: a module that has been edited is imported the usual way.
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

NAME = "bytecode.marshal"  # by module: its path from `lib`, and what its .pyc file would hold
_LIB = os.path.dirname(os.path.dirname(__file__))
_HEADER, _HASH = 16, slice(8, 16)


class _Loader(SourceFileLoader):
    bytecode: bytes

    def get_code(self, fullname: str) -> CodeType:
        code: CodeType = marshal.loads(self.bytecode[_HEADER:])
        _imp._fix_co_filename(code, self.path)  # type: ignore[attr-defined]
        return code


class _Finder:
    def __init__(self, modules: dict[str, tuple[str, bytes]]) -> None:
        self._modules = modules

    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        if name not in self._modules:
            return None
        place, bytecode = self._modules.pop(name)
        loader = _Loader(name, os.path.join(_LIB, place))
        key = int.from_bytes(MAGIC_NUMBER, "little")
        if _imp.source_hash(key, _read(loader.path)) != bytecode[_HASH]:
            return None
        loader.bytecode = bytecode
        return spec_from_file_location(name, loader.path, loader=loader)


def _read(path: str) -> bytes:
    """Without the questions that `open` asks about a file."""
    file = os.open(path, os.O_RDONLY | getattr(os, "O_BINARY", 0))
    try:
        return b"".join(iter(lambda: os.read(file, 1 << 16), b""))
    finally:
        os.close(file)


def install() -> None:
    # After the finder of built-in modules, which the compiled ones are.
    sys.meta_path.insert(1, _Finder(marshal.loads(_read(os.path.join(_LIB, NAME)))))
