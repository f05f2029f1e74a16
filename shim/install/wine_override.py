"""This module sets and removes the DLL overrides for one program in a Wine prefix's registry.

It uses Wine's `reg` command, because a running Wine would overwrite edits to the registry files.
"""

import os
import re
import subprocess
import tempfile
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from shim import UserError
from shim.install import file_io, launch, paths, record, wine

BACKUP_FILE = f"{record.RUNTIME_FOLDER}/overrides.json"
_FORMAT_VERSION = 1

_ROOT = r"HKEY_CURRENT_USER\Software\Wine"
_NATIVE_FIRST = '"native,builtin"'
_ABSENT = "-"  # in a .reg file, this deletes the value
_VALUE = re.compile(r'("(?:[^"\\]|\\.)*"|@)=(.*)')

Registry = dict[str, dict[str, str]]  # lower-case key -> lower-case name -> data in .reg syntax


@dataclass
class Backup:
    """A backup holds one program's registry values in one prefix, from before our change."""

    prefix: str
    program: str
    values: dict[str, str] = field(default_factory=dict)  # DLL name -> data in .reg syntax
    new_keys: list[str] = field(default_factory=list)  # the keys that we had to create

    @property
    def keys(self) -> list[str]:
        """Return the chain of keys, from the outermost to the key that holds the values."""
        parts = [_ROOT, *wine.overrides_subkeys(self.program)]
        return ["\\".join(parts[:count]) for count in range(2, len(parts) + 1)]

    def is_for(self, game: Path) -> bool:
        """Return whether this backup is for the game, in the user's current prefix."""
        prefix = str(wine.prefix().resolve())
        return (self.prefix, self.program.lower()) == (prefix, game.name.lower())


def apply(game: Path) -> Path:
    """Set the game's overrides, and return the Wine prefix that has them."""
    prefix = wine.prefix().resolve()
    path = paths.find_any_case(game.parent, BACKUP_FILE)
    backups = _load_backups(path) or []
    existing = [backup for backup in backups if backup.is_for(game)]
    backup = existing[0] if existing else Backup(str(prefix), game.name)
    registry = _read_registry(backup.prefix)
    values = registry.get(backup.keys[-1].lower(), {})
    dlls = launch.native_dlls(game.parent)
    for dll in dlls:
        if dll not in backup.values or values.get(dll) != _NATIVE_FIRST:
            backup.values[dll] = values.get(dll, _ABSENT)
    backup.new_keys = [
        key for key in backup.keys if key in backup.new_keys or key.lower() not in registry
    ]
    # Save the backup first, so that an interruption cannot lose the old values.
    _save_backups(path, backups if existing else [*backups, backup])
    _write_registry(
        backup.prefix, [f"[{backup.keys[-1]}]", *(f'"{dll}"={_NATIVE_FIRST}' for dll in dlls)]
    )
    return prefix


def is_unsaved_by_wine(game: Path) -> bool:
    """Return whether the game's override is newer than user.reg, which Wine saves with a delay."""
    path, registry = paths.find_any_case(game.parent, BACKUP_FILE), wine.prefix() / "user.reg"
    try:
        is_applied = any(backup.is_for(game) for backup in _load_backups(path) or [])
        return is_applied and path.stat().st_mtime > registry.stat().st_mtime
    except (OSError, UserError):
        return False


def undo(folder: Path) -> list[Backup]:
    """Remove the overrides, and return their backups. Do not recreate a deleted prefix."""
    path = paths.find_any_case(folder, BACKUP_FILE)
    backups = _load_backups(path)
    for backup in reversed(backups or []):
        if Path(backup.prefix, "user.reg").is_file():
            try:
                _restore(backup)
            except UserError as error:
                raise UserError(
                    f"The override for {backup.program} is still in {backup.prefix}. {error}\n"
                    "Uninstall again to take it out."
                ) from None
    file_io.remove_if_present(path)
    file_io.remove_folder_if_empty(path.parent)
    return backups or []


def _restore(backup: Backup) -> None:
    """Restore the old values. Keep values that the user has changed, and non-empty keys."""
    registry = _read_registry(backup.prefix)
    values, lines = registry.get(backup.keys[-1].lower(), {}), []
    for dll, before in backup.values.items():
        if values.get(dll) == _NATIVE_FIRST:
            lines += [f"[{backup.keys[-1]}]", f'"{dll}"={before}']
            if before == _ABSENT:
                del values[dll]
    for key in reversed(backup.keys):
        has_children = any(other.startswith(f"{key.lower()}\\") for other in registry)
        if key in backup.new_keys and registry.get(key.lower()) == {} and not has_children:
            lines.append(f"[-{key}]")
            del registry[key.lower()]
    if lines:
        _write_registry(backup.prefix, lines)


def _load_backups(path: Path) -> list[Backup] | None:
    def parse(stored: Any) -> list[Backup]:
        backups = [Backup(**entry) for entry in stored["overrides"]]
        for backup in backups:
            values = dict(backup.values)
            if re.search(
                "[\0\r\n]", "".join([backup.prefix, backup.program, *values, *values.values()])
            ):
                raise ValueError("it has a control character")
        return backups

    return file_io.load_json(path, _FORMAT_VERSION, parse)


def _save_backups(path: Path, backups: list[Backup]) -> None:
    file_io.save_json(path, _FORMAT_VERSION, {"overrides": [asdict(backup) for backup in backups]})


def _read_registry(prefix: str) -> Registry:
    text = _run_reg(prefix, ["export", _ROOT, "values.reg", "/y"])
    registry: Registry = {}
    values: dict[str, str] = {}
    for line in text.replace("\\\r\n  ", "").split("\r\n"):
        if line.startswith("["):
            values = registry.setdefault(line[1:-1].lower(), {})
        elif value := _VALUE.fullmatch(line):
            values[value[1].strip('"').lower()] = value[2]
    return registry


def _write_registry(prefix: str, lines: list[str]) -> None:
    text = "\r\n".join(["Windows Registry Editor Version 5.00", "", *lines, ""])
    _run_reg(prefix, ["import", "values.reg"], text)


def _run_reg(prefix: str, arguments: list[str], text: str = "") -> str:
    """Run `reg` with this text in values.reg, and return the file's contents afterwards."""
    with tempfile.TemporaryDirectory() as scratch:
        file, output = Path(scratch, "values.reg"), Path(scratch, "output")
        file.write_bytes(text.encode("utf-16", "surrogatepass"))
        with output.open("wb") as stream:  # Wine's background programs would hold a pipe open
            status = subprocess.call(
                [*launch.wine_command(), "reg", *arguments],
                cwd=scratch,
                env={**os.environ, "WINEPREFIX": prefix},
                stdin=subprocess.DEVNULL,
                stdout=stream,
                stderr=stream,
            )
        if status:
            last_lines = output.read_text(errors="replace").strip().splitlines()[-3:]
            raise UserError("\n".join([f"'wine reg {arguments[0]}' failed.", *last_lines]))
        return file.read_bytes().decode("utf-16", "surrogatepass")
