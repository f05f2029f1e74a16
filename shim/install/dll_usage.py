"""This module finds which optional DLLs a game uses: ours, or Direct3D Retained Mode's."""

import os
from collections.abc import Iterator
from pathlib import Path

from freedirect.api import catalog
from freedirect.api.model import Library
from freedirect.settings.file import list_folder
from shim.install import paths, record, wine

D3DRM = "d3drm.dll"
# d3dxof.dll reads Retained Mode's .x files.
RETAINED_MODE_DLLS = (D3DRM, "d3dxof.dll")

# LoadLibrary also accepts a name without ".dll", but a short name would match inside other words.
_MIN_BARE_NAME_LENGTH = 6
# Limit the search, because a game may be directly in a home folder, or beside a huge installer.
_MAX_DEPTH, _MAX_READ_SIZE = 3, 64 << 20
# Skip our own runtime, and the copy of DirectX that came on the game's disc.
_SKIPPED_FOLDERS = (record.RUNTIME_FOLDER, "directx")


def uses_any(folder: Path, libraries: list[Library]) -> bool:
    """Return whether any program or DLL in the folder names one of the DLLs or their COM classes.

    The game's .exe alone is not enough: the calls are often in a DLL, or the .exe is a launcher.
    """
    return any(_refers_to(_read_start(path), libraries) for path in _find_binaries(folder, 0))


def retained_mode_users(game: Path) -> list[Path]:
    """Return the game and those of its DLLs that name d3drm.dll, to import or to load it."""
    dlls = [
        path
        for path in _find_binaries(game.parent, 0)
        if path.suffix.lower() != ".exe" and not path.name.lower().startswith("d3drm")
    ]
    return [path for path in (game, *dlls) if D3DRM.encode() in _read_start(path).lower()]


def retained_mode_dlls_in(folder: Path) -> list[str]:
    """Return the names of Microsoft's Retained Mode DLLs that are in the folder."""
    return [
        name for name in RETAINED_MODE_DLLS if wine.is_native(paths.find_any_case(folder, name))
    ]


def _find_binaries(folder: Path, depth: int) -> Iterator[Path]:
    """Yield the programs and DLLs. Skip programs in subfolders, which would not load our DLLs."""
    # An .icd file is the real program of a game with SafeDisc copy protection.
    extensions = (".dll",) if depth else (".exe", ".dll", ".icd")
    for name in list_folder(str(folder)):
        path, lower = folder / name, name.lower()
        if os.path.isdir(path):
            if depth < _MAX_DEPTH and lower not in _SKIPPED_FOLDERS:
                yield from _find_binaries(path, depth + 1)
        elif lower.endswith(extensions) and lower not in catalog.DLLS and os.path.isfile(path):
            yield path


def _read_start(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(_MAX_READ_SIZE)
    except OSError:
        return b""


def _refers_to(content: bytes, libraries: list[Library]) -> bool:
    lower = content.lower()
    for library in libraries:
        names = [library.file_name.encode(encoding) for encoding in ("ascii", "utf-16-le")]
        if len(library.name) >= _MIN_BARE_NAME_LENGTH:
            names.append(f"{library.name}\0".encode())
        if any(name in lower for name in names) or any(
            guid.raw in content for guid in library.classes
        ):
            return True
    return False
