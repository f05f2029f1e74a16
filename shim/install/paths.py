"""This module finds files as Windows and Wine do, ignoring letter case on any file system."""

import os
from pathlib import Path

from freedirect.settings.file import list_folder


def case_variants(path: Path) -> list[Path]:
    lower = path.name.lower()
    return [
        path.parent / name
        for name in sorted(list_folder(str(path.parent)))
        if name.lower() == lower
    ]


def find_any_case(folder: Path, name: str) -> Path:
    """Return the path that Wine would open, or create, for `name` relative to `folder`."""
    path = folder
    for part in name.split("/"):
        path /= part
        if not os.path.lexists(path):
            path = next(iter(case_variants(path)), path)
    return path
