"""This module finds the game's executable and folder."""

from __future__ import annotations

import os
import sys

from _core import ffi, lib

_MAX_PATH_LENGTH = 32768

folder = os.path.dirname(sys.prefix)


def path_of(module: int) -> str:
    name = ffi.new("wchar_t[]", _MAX_PATH_LENGTH)
    return ffi.unpack(name, lib.GetModuleFileNameW(module, name, _MAX_PATH_LENGTH))


program = os.path.basename(path_of(0))


def resolve_path(name: str) -> str:
    """Return the full path for a name that may be relative to the game's folder.

    Wine resolves a Unix path itself, so the game's drive letter must not be put in front of one.
    """
    if name.startswith("/"):
        from nt import _getfullpathname  # type: ignore[attr-defined]

        return str(_getfullpathname(name))
    return os.path.join(folder, name)
