"""Makes a Wine prefix prefer the DLLs beside one program, and undoes that.

Wine's `reg` does the work, since a running Wine would write over any change to its files.
"""

import os
import re
import subprocess
import tempfile
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from shim import Problem, launch, paths, record, wine

NOTES = f"{record.FOLDER}/overrides.json"
FORMAT = 1

_ROOT = r"HKEY_CURRENT_USER\Software\Wine"
_NATIVE_FIRST = '"native,builtin"'
_ABSENT = "-"  # which deletes a value, in a .reg file
_VALUE = re.compile(r'("(?:[^"\\]|\\.)*"|@)=(.*)')

Registry = dict[str, dict[str, str]]  # by key and by name, in lower case: as a .reg file has it


@dataclass
class Note:
    """What one prefix had for one program, before we changed it."""

    prefix: str
    program: str
    values: dict[str, str] = field(default_factory=dict)
    new_keys: list[str] = field(default_factory=list)

    @property
    def keys(self) -> list[str]:
        """From the outermost to the one that holds the values."""
        parts = [_ROOT, *wine.key_for(self.program)]
        return ["\\".join(parts[:count]) for count in range(2, len(parts) + 1)]

    def is_for(self, game: Path) -> bool:
        """In the user's present prefix."""
        prefix = str(wine.prefix().resolve())
        return (self.prefix, self.program.lower()) == (prefix, game.name.lower())


def make(game: Path) -> Path:
    """Returns the prefix."""
    prefix = wine.prefix().resolve()
    path = paths.found(game.parent, NOTES)
    notes = _load(path) or []
    known = [note for note in notes if note.is_for(game)]
    note = known[0] if known else Note(str(prefix), game.name)
    registry = _read(note.prefix)
    values = registry.get(note.keys[-1].lower(), {})
    dlls = launch.native_dlls(game.parent)
    for dll in dlls:
        if dll not in note.values or values.get(dll) != _NATIVE_FIRST:
            note.values[dll] = values.get(dll, _ABSENT)
    note.new_keys = [k for k in note.keys if k in note.new_keys or k.lower() not in registry]
    # The note comes first, so that being killed cannot lose what was there.
    _save(path, notes if known else [*notes, note])
    _write(note.prefix, [f"[{note.keys[-1]}]", *(f'"{dll}"={_NATIVE_FIRST}' for dll in dlls)])
    return prefix


def is_unsaved(game: Path) -> bool:
    """Whether the game's override is newer than the registry's file, which Wine writes late."""
    path, registry = paths.found(game.parent, NOTES), wine.prefix() / "user.reg"
    try:
        is_made = any(note.is_for(game) for note in _load(path) or [])
        return is_made and path.stat().st_mtime > registry.stat().st_mtime
    except (OSError, Problem):
        return False


def undo(folder: Path) -> list[Note]:
    """Returns those that it has undone. A prefix that is gone is not made again."""
    path = paths.found(folder, NOTES)
    notes = _load(path)
    for note in reversed(notes or []):
        if Path(note.prefix, "user.reg").is_file():
            try:
                _restore(note)
            except Problem as problem:
                raise Problem(
                    f"The override for {note.program} is still in {note.prefix}. {problem}\n"
                    "Uninstall again to take it out."
                ) from None
    record.remove(path)
    paths.remove_if_empty(path.parent)
    return notes or []


def _restore(note: Note) -> None:
    """A value that the user has changed since stays, and so does a key that holds anything."""
    registry = _read(note.prefix)
    values, lines = registry.get(note.keys[-1].lower(), {}), []
    for dll, before in note.values.items():
        if values.get(dll) == _NATIVE_FIRST:
            lines += [f"[{note.keys[-1]}]", f'"{dll}"={before}']
            if before == _ABSENT:
                del values[dll]
    for key in reversed(note.keys):
        has_children = any(other.startswith(f"{key.lower()}\\") for other in registry)
        if key in note.new_keys and registry.get(key.lower()) == {} and not has_children:
            lines.append(f"[-{key}]")
            del registry[key.lower()]
    if lines:
        _write(note.prefix, lines)


def _load(path: Path) -> list[Note] | None:
    def parse(stored: Any) -> list[Note]:
        notes = [Note(**one) for one in stored["overrides"]]
        for note in notes:
            values = dict(note.values)
            if re.search(
                "[\0\r\n]", "".join([note.prefix, note.program, *values, *values.values()])
            ):
                raise ValueError("it has a control character")
        return notes

    return record.load_json(path, FORMAT, parse)


def _save(path: Path, notes: list[Note]) -> None:
    record.save_json(path, FORMAT, {"overrides": [asdict(note) for note in notes]})


def _read(prefix: str) -> Registry:
    text = _reg(prefix, ["export", _ROOT, "values.reg", "/y"])
    registry: Registry = {}
    values: dict[str, str] = {}
    for line in text.replace("\\\r\n  ", "").split("\r\n"):
        if line.startswith("["):
            values = registry.setdefault(line[1:-1].lower(), {})
        elif value := _VALUE.fullmatch(line):
            values[value[1].strip('"').lower()] = value[2]
    return registry


def _write(prefix: str, lines: list[str]) -> None:
    text = "\r\n".join(["Windows Registry Editor Version 5.00", "", *lines, ""])
    _reg(prefix, ["import", "values.reg"], text)


def _reg(prefix: str, arguments: list[str], text: str = "") -> str:
    """Gives `reg` this text as values.reg, and returns what that file then holds."""
    with tempfile.TemporaryDirectory() as scratch:
        file, output = Path(scratch, "values.reg"), Path(scratch, "output")
        file.write_bytes(text.encode("utf-16", "surrogatepass"))
        with output.open("wb") as stream:  # not a pipe, which Wine's own programs would hold open
            status = subprocess.call(
                [*launch.wine_command(), "reg", *arguments],
                cwd=scratch,
                env={**os.environ, "WINEPREFIX": prefix},
                stdin=subprocess.DEVNULL,
                stdout=stream,
                stderr=stream,
            )
        if status:
            said = output.read_text(errors="replace").strip().splitlines()[-3:]
            raise Problem("\n".join([f"'wine reg {arguments[0]}' failed.", *said]))
        return file.read_bytes().decode("utf-16", "surrogatepass")
