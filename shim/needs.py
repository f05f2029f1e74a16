"""Finds whether the programs in a game's folder use DirectPlay or Direct3D Retained Mode."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from freedirect.api import catalog
from freedirect.api.dplay.library import DPLAYX
from freedirect.settings.file import names_in
from shim import paths, record, wine

D3DRM = "d3drm.dll"
# The second reads Retained Mode's .x files.
RETAINED_MODE_DLLS = (D3DRM, "d3dxof.dll")

# A program names the DLL, to import or to load it, or else asks COM for one of its classes.
_NAME = re.compile(rb"dplayx?\.dll|d\0p\0l\0a\0y\0(x\0)?\.\0d\0l\0l|dplayx\0")
# A game may lie loose in a home folder, or beside an installer of gigabytes.
_DEEPEST, _MOST_READ = 3, 64 << 20
# Our own runtime, and the copy of DirectX that came on the game's disc.
_NOT_THE_GAMES = (record.FOLDER, "directx")


def uses_directplay(folder: Path) -> bool:
    """Any of them counts: the network code is often in a DLL, or the game behind a launcher."""
    return any(_mentions_directplay(_content(path)) for path in _code_in(folder, 0))


def retained_mode_users(game: Path) -> list[Path]:
    """Return the game and those of its DLLs that name d3drm.dll, to import or to load it."""
    libraries = [
        path
        for path in _code_in(game.parent, 0)
        if path.suffix.lower() != ".exe" and not path.name.lower().startswith("d3drm")
    ]
    return [path for path in (game, *libraries) if D3DRM.encode() in _content(path).lower()]


def retained_mode_dlls_in(folder: Path) -> list[str]:
    """Return the names of Microsoft's Retained Mode DLLs that are in the folder."""
    return [name for name in RETAINED_MODE_DLLS if wine.is_native(paths.found(folder, name))]


def _code_in(folder: Path, depth: int) -> Iterator[Path]:
    """A program in a subfolder looks for its DLLs there, so below the top only DLLs count."""
    kinds = (".dll",) if depth else (".exe", ".dll", ".icd")
    for name in names_in(str(folder)):
        path, lower = folder / name, name.lower()
        if os.path.isdir(path):
            if depth < _DEEPEST and lower not in _NOT_THE_GAMES:
                yield from _code_in(path, depth + 1)
        elif lower.endswith(kinds) and lower not in catalog.DLLS and os.path.isfile(path):
            yield path


def _content(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(_MOST_READ)
    except OSError:
        return b""


def _mentions_directplay(content: bytes) -> bool:
    return any(guid.raw in content for guid in DPLAYX.classes) or bool(
        _NAME.search(content.lower())
    )
