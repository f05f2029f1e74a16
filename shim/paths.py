"""Files as Windows and Wine see them: in any letter case, where the file system may differ."""

import contextlib
import os
from pathlib import Path

from freedirect.settings.file import names_in


def in_any_case(path: Path) -> list[Path]:
    wanted = path.name.lower()
    return [path.parent / n for n in sorted(names_in(str(path.parent))) if n.lower() == wanted]


def found(folder: Path, name: str) -> Path:
    """What Wine would open for this path from `folder`, or else where it would make the file."""
    path = folder
    for part in name.split("/"):
        path /= part
        if not os.path.lexists(path):
            path = next(iter(in_any_case(path)), path)
    return path


def remove_if_empty(folder: Path) -> None:
    with contextlib.suppress(OSError):
        folder.rmdir()
