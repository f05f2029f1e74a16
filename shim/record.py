"""The install record: which files beside a game are ours, and whose we moved out of the way."""

import hashlib
import json
from dataclasses import asdict, dataclass, field
from pathlib import Path, PureWindowsPath

from shim import Problem

FOLDER = "freedirect"
# Install writes the first. The second comes with the bundle, so a copy by hand spares the first.
INSTALLED = f"{FOLDER}/record.json"
BUNDLED = f"{FOLDER}/bundle.json"
FORMAT = 1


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
    def load(cls, path: Path) -> "Record | None":
        if not path.is_file():
            return None
        try:
            stored = json.loads(path.read_bytes())
            if stored["format"] > FORMAT:
                raise Problem(f"{path} is from a newer freedirect. Upgrade, and try again.")
            record = cls(dict(stored["files"]), dict(stored["set_aside"]))
            for name in (*record.files, *record.set_aside, *record.set_aside.values()):
                if PureWindowsPath(name).anchor or ".." in PureWindowsPath(name).parts:
                    raise ValueError(f"{name!r} is outside the game's folder")
        except (ValueError, KeyError, TypeError) as error:
            raise Problem(f"{path} is damaged ({error}), so nothing was changed.") from None
        return record

    def save(self, path: Path) -> None:
        text = json.dumps({"format": FORMAT, **asdict(self)}, indent=1)
        write_whole(path, text.encode())


def draft_of(path: Path) -> Path:
    return path.with_name(f"{path.name}.freedirect-draft")


def write_whole(path: Path, content: bytes) -> None:
    """Being killed leaves at most a draft, never half a file that would pass for the user's."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft_of(path).write_bytes(content)
    draft_of(path).replace(path)
