"""Whether the programs in a game's folder use DirectPlay."""

import re
from pathlib import Path

from freedirect.api import catalog
from freedirect.api.dplay.library import DPLAYX

# A program names the DLL, to import or to load it, or else asks COM for one of its classes.
_NAME = re.compile(rb"dplayx?\.dll|d\0p\0l\0a\0y\0(x\0)?\.\0d\0l\0l|dplayx\0")


def uses_directplay(folder: Path) -> bool:
    """Any of them counts: the network code is often in a DLL, or the game behind a launcher."""
    return any(
        _mentions_directplay(path)
        for path in folder.iterdir()
        if path.suffix.lower() in (".exe", ".dll", ".icd") and path.name.lower() not in catalog.DLLS
    )


def _mentions_directplay(path: Path) -> bool:
    try:
        content = path.read_bytes()
    except OSError:
        return False
    return any(guid.raw in content for guid in DPLAYX.classes) or bool(
        _NAME.search(content.lower())
    )
