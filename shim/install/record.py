"""The install record lists our files beside a game, and the user's files that we renamed."""

from dataclasses import asdict, dataclass, field
from pathlib import Path, PureWindowsPath
from typing import Any

from shim.install import file_io, paths

RUNTIME_FOLDER = "freedirect"  # beside the game
# The installer writes the first record. The second is part of the bundle (the built files that go
# beside a game), and has another name so that copying a bundle by hand never overwrites the first.
INSTALL_RECORD = f"{RUNTIME_FOLDER}/record.json"
BUNDLE_RECORD = f"{RUNTIME_FOLDER}/bundle.json"
_FORMAT_VERSION = 1


@dataclass
class Record:
    files: dict[str, str]  # path relative to the game's folder -> SHA-256
    set_aside: dict[str, str] = field(default_factory=dict)  # original path -> backup path

    @classmethod
    def from_folder(cls, folder: Path) -> "Record":
        digests = {
            path.relative_to(folder).as_posix(): file_io.digest_file(path)
            for path in folder.rglob("*")
        }
        return cls({name: digest for name, digest in sorted(digests.items()) if digest})

    @classmethod
    def load(cls, folder: Path, name: str) -> "Record | None":
        return file_io.load_json(paths.find_any_case(folder, name), _FORMAT_VERSION, cls.parse)

    @classmethod
    def parse(cls, stored: Any) -> "Record":
        record = cls(dict(stored["files"]), dict(stored["set_aside"]))
        for name in (*record.files, *record.set_aside, *record.set_aside.values()):
            path = PureWindowsPath(name)
            if path.anchor or ".." in path.parts or not path.parts or "\0" in name:
                raise ValueError(f"{name!r} is outside the game's folder")
        return record

    def save(self, path: Path) -> None:
        file_io.save_json(path, _FORMAT_VERSION, asdict(self))
