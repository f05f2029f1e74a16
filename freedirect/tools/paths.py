"""Where a file that the settings name is."""

import os

from freedirect.desktop import modules


def located(name: str) -> str:
    """From the game's folder. Wine knows a Unix path, unless Python puts the game's drive first."""
    if name.startswith("/"):
        from nt import _getfullpathname  # type: ignore[attr-defined]

        return str(_getfullpathname(name))
    return os.path.join(modules.folder, name)
