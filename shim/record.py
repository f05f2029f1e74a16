"""The install record: which files beside a game are ours, and whose we moved out of the way."""

import hashlib
import json
import os
from collections.abc import Callable
from dataclasses import asdict, dataclass, field
from pathlib import Path, PureWindowsPath
from typing import Any, TypeVar

from shim import Problem, paths

FOLDER = "freedirect"
# Install writes the first. The second comes with the bundle, so a copy by hand spares the first.
INSTALLED = f"{FOLDER}/record.json"
BUNDLED = f"{FOLDER}/bundle.json"
FORMAT = 1

_Content = TypeVar("_Content")


def digest_of(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def digest(path: Path) -> str | None:
    return digest_of(path.read_bytes()) if path.is_file() else None


@dataclass
class Record:
    files: dict[str, str]  # path from the game's folder: SHA-256
    set_aside: dict[str, str] = field(default_factory=dict)  # path as it was: path as it is now

    @classmethod
    def describing(cls, folder: Path) -> "Record":
        found = {path.relative_to(folder).as_posix(): digest(path) for path in folder.rglob("*")}
        return cls({name: content for name, content in sorted(found.items()) if content})

    @classmethod
    def load(cls, folder: Path, name: str) -> "Record | None":
        return load_json(paths.found(folder, name), FORMAT, cls.parse)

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


def load_json(path: Path, newest: int, parse: Callable[[Any], _Content]) -> _Content | None:
    if not path.is_file():
        return None
    try:
        stored = json.loads(path.read_bytes())
        if stored["format"] > newest:
            raise Problem(f"{path} is from a newer freedirect. Upgrade, and try again.")
        return parse(stored)
    except (ValueError, KeyError, TypeError) as error:
        raise Problem(f"{path} is damaged ({error}), so nothing was changed.") from None


def save_json(path: Path, format_: int, members: dict[str, Any]) -> None:
    """It reaches the disk before whatever it describes is done, in case the power fails."""
    write_whole(path, json.dumps({"format": format_, **members}, indent=1).encode(), syncs=True)


def draft_of(path: Path) -> Path:
    return path.with_name(f"{path.name}.freedirect-draft")


def write_whole(path: Path, content: bytes, *, syncs: bool = False) -> None:
    """Being killed leaves at most a draft, never half a file that would pass for the user's."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with draft_of(path).open("wb") as draft:
        draft.write(content)
        if syncs:
            draft.flush()
            os.fsync(draft.fileno())
    draft_of(path).replace(path)


def remove(path: Path) -> None:
    """With its draft. Either may be missing, and so may their folder."""
    for file in (draft_of(path), path):
        if os.path.lexists(file):
            file.unlink()
