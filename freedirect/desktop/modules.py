"""The game's own code: its program, and the DLLs that came with it."""

from __future__ import annotations

import os
import sys

from _core import ffi, lib

from freedirect.api.catalog import DLLS

_MOST_MODULES = 1024
_LONGEST_PATH = 32768

folder = os.path.dirname(sys.prefix)
games: set[int] = set()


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


def intercept_imports() -> None:
    """Have that code ask us about the screen, the mouse and the time."""
    modules = ffi.new("HANDLE[]", _MOST_MODULES)
    size = ffi.new("DWORD *")
    lib.K32EnumProcessModules(lib.GetCurrentProcess(), modules, ffi.sizeof(modules), size)
    for index, module in enumerate(modules[0 : min(size[0] // 4, _MOST_MODULES)]):
        if index == 0 or _is_games(path_of(module).lower()):
            games.add(module)
            lib.install_hooks(module)


def _is_games(path: str) -> bool:
    home, _, name = path.rpartition("\\")
    if name.startswith("mfc"):  # it paints and places windows for the game, wherever it lies
        return True
    if path.startswith(os.getenv("SYSTEMROOT", "C:\\Windows").lower() + "\\"):
        return False
    own = folder.lower().rstrip("\\")
    return path.startswith(f"{own}\\") and home != sys.prefix.lower() and name not in DLLS
