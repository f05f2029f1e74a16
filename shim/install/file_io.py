"""This module hashes, loads, writes and deletes files, in ways that are safe to interrupt."""

import contextlib
import hashlib
import json
import os
import shutil
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

from shim import UserError

_Content = TypeVar("_Content")


def digest_bytes(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def digest_file(path: Path) -> str | None:
    return digest_bytes(path.read_bytes()) if path.is_file() else None


def load_json(path: Path, newest_version: int, parse: Callable[[Any], _Content]) -> _Content | None:
    if not path.is_file():
        return None
    try:
        stored = json.loads(path.read_bytes())
        if stored["format"] > newest_version:
            raise UserError(f"{path} is from a newer freedirect. Upgrade, and try again.")
        return parse(stored)
    except (ValueError, KeyError, TypeError) as error:
        raise UserError(f"{path} is damaged ({error}), so nothing was changed.") from None


def save_json(path: Path, version: int, members: dict[str, Any]) -> None:
    """Write the file and flush it to the disk, so that it survives a power failure."""
    write_atomically(path, json.dumps({"format": version, **members}, indent=1).encode(), sync=True)


def temporary_path(path: Path) -> Path:
    return path.with_name(f"{path.name}.freedirect-draft")


def write_atomically(
    path: Path, content: bytes, *, sync: bool = False, keep_mode: bool = False
) -> None:
    """Write through a temporary file, so that an interruption never leaves a partial file."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with temporary_path(path).open("wb") as file:
        file.write(content)
        if sync:
            file.flush()
            os.fsync(file.fileno())
    if keep_mode and path.exists():
        shutil.copymode(path, temporary_path(path))
    temporary_path(path).replace(path)


def remove_if_present(path: Path) -> None:
    """Delete the file and its temporary file. Either may be missing, and so may their folder."""
    for file in (temporary_path(path), path):
        if os.path.lexists(file):
            file.unlink()


def remove_folder_if_empty(folder: Path) -> None:
    with contextlib.suppress(OSError):
        folder.rmdir()
