"""The game's program and folder."""

from __future__ import annotations

import os
import sys

from _core import ffi, lib

_LONGEST_PATH = 32768

folder = os.path.dirname(sys.prefix)


def path_of(module: int) -> str:
    name = ffi.new("wchar_t[]", _LONGEST_PATH)
    path: str = ffi.unpack(name, lib.GetModuleFileNameW(module, name, _LONGEST_PATH))
    return path


program = os.path.basename(path_of(0))


def located(name: str) -> str:
    """From the game's folder. Wine knows a Unix path, unless Python puts the game's drive first."""
    if name.startswith("/"):
        from nt import _getfullpathname  # type: ignore[attr-defined]

        return str(_getfullpathname(name))
    return os.path.join(folder, name)
