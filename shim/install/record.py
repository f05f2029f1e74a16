"""The install record lists our files beside a game, and the user's files that we renamed."""

import hashlib
import json
import os
import shutil
from collections.abc import Callable
from dataclasses import asdict, dataclass, field
from pathlib import Path, PureWindowsPath
from typing import Any, TypeVar

from shim import UserError
from shim.install import paths

FOLDER = "freedirect"
# Install writes INSTALLED. The bundle contains BUNDLED, so copying it never overwrites INSTALLED.
INSTALLED = f"{FOLDER}/record.json"
BUNDLED = f"{FOLDER}/bundle.json"
FORMAT = 1

_Content = TypeVar("_Content")


def digest_bytes(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def digest_file(path: Path) -> str | None:
    return digest_bytes(path.read_bytes()) if path.is_file() else None


@dataclass
class Record:
    files: dict[str, str]  # path relative to the game's folder -> SHA-256
    set_aside: dict[str, str] = field(default_factory=dict)  # original path -> backup path

    @classmethod
    def from_folder(cls, folder: Path) -> "Record":
        digests = {
            path.relative_to(folder).as_posix(): digest_file(path) for path in folder.rglob("*")
        }
        return cls({name: digest for name, digest in sorted(digests.items()) if digest})

    @classmethod
    def load(cls, folder: Path, name: str) -> "Record | None":
        return load_json(paths.find_path(folder, name), FORMAT, cls.parse)

    @classmethod
    def parse(cls, stored: Any) -> "Record":
        record = cls(dict(stored["files"]), dict(stored["set_aside"]))
        for name in (*record.files, *record.set_aside, *record.set_aside.values()):
            path = PureWindowsPath(name)
            if path.anchor or ".." in path.parts or not path.parts or "\0" in name:
                raise ValueError(f"{name!r} is outside the game's folder")
        return record

    def save(self, path: Path) -> None:
        save_json(path, FORMAT, asdict(self))


def load_json(path: Path, newest_format: int, parse: Callable[[Any], _Content]) -> _Content | None:
    if not path.is_file():
        return None
    try:
        stored = json.loads(path.read_bytes())
        if stored["format"] > newest_format:
            raise UserError(f"{path} is from a newer freedirect. Upgrade, and try again.")
        return parse(stored)
    except (ValueError, KeyError, TypeError) as error:
        raise UserError(f"{path} is damaged ({error}), so nothing was changed.") from None


def save_json(path: Path, format_: int, members: dict[str, Any]) -> None:
    """Write the file and flush it to the disk, so that it survives a power failure."""
    write_atomically(path, json.dumps({"format": format_, **members}, indent=1).encode(), sync=True)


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


def remove(path: Path) -> None:
    """Delete the file and its temporary file. Either may be missing, and so may their folder."""
    for file in (temporary_path(path), path):
        if os.path.lexists(file):
            file.unlink()
