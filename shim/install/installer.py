"""This module installs and uninstalls a bundle: the built files that go beside a game.

It removes only files that freedirect wrote, which a `Record` lists. The `installed` record is from
an install. The `copied` record is the bundle's own, which is there even after a copy by hand.
"""

import errno
import itertools
import os
from pathlib import Path, PurePosixPath

from freedirect.api import catalog
from freedirect.settings.file import NAME as SETTINGS_FILE
from shim import UserError, settings_text
from shim.install import config, dll_usage, file_io, manifest, proxies, record
from shim.install.file_io import digest_file
from shim.install.paths import case_variants, find_any_case
from shim.install.record import Record

LOG = f"{record.RUNTIME_FOLDER}/freedirect.log"
WINDOW_POSITIONS = f"{record.RUNTIME_FOLDER}/places.ini"
_RECORDS = (record.INSTALL_RECORD, record.BUNDLE_RECORD)


def is_current(bundle: Path, game: Path) -> bool:
    """Return whether this bundle is installed for the game. Edits to .py files are allowed."""
    installed = Record.load(game.parent, record.INSTALL_RECORD)
    files = _files_to_install(bundle, game)
    if not installed or not files.items() <= installed.files.items():
        return False
    if any(name in installed.files and name not in files for name in _optional_dlls()):
        return False
    if manifest.is_needed(game, files) and game.name + manifest.SUFFIX not in installed.files:
        return False
    if (proxy := _proxy_for(game, files)) and proxy not in installed.files:
        return False
    return _is_intact(game.parent, installed)


def is_usable(folder: Path) -> bool:
    """Return whether the folder has a complete bundle of any version, installed or copied."""
    return any(
        _is_intact(folder, loaded) for name in _RECORDS if (loaded := Record.load(folder, name))
    )


def cannot_redirect_com(bundle: Path, game: Path) -> bool:
    """Return whether the game needs a manifest, would ignore ours, and cannot use a proxy DLL.

    Those are the two ways to make COM load our DLLs in a game that imports none of them.
    """
    return _ignores_manifest(game, _files_to_install(bundle, game)) and not proxies.choose(game)


def install(bundle: Path, folder: Path, game: Path | None = None) -> dict[str, str]:
    """Install the bundle. Return the existing files that had to be renamed, and their new names."""
    runtime_folder = find_any_case(folder, record.RUNTIME_FOLDER)
    if os.path.lexists(runtime_folder) and not runtime_folder.is_dir():
        raise UserError(f"{runtime_folder} is in the way. Move it, and try again.")
    installed, copied = (Record.load(folder, name) or Record({}) for name in _RECORDS)
    # The folder's other programs keep the manifests that they were given.
    manifests = {name.lower(): name for name in installed.files if name.endswith(manifest.SUFFIX)}
    files = _files_to_install(bundle, game)
    if game and manifest.is_needed(game, files):
        manifests[game.name.lower() + manifest.SUFFIX] = game.name + manifest.SUFFIX
    for name in manifests.values():  # fail on an unreadable manifest before changing anything
        _generate_manifest(folder / name, files)
    # Write the DLLs and manifests last, because they make the game load the runtime.
    contents = {name: (bundle / name).read_bytes() for name in sorted(files, key=_is_top_level)}
    for name in filter(
        None, [*proxies.installed_in(folder), _proxy_for(game, files) if game else ""]
    ):
        contents[name] = (bundle / proxies.path_in_bundle(name)).read_bytes()
    # The old records stay until the new record replaces them, so there always is a record.
    _remove_files(folder, installed, copied, [LOG])

    if (game or SETTINGS_FILE in installed.files) and not case_variants(folder / SETTINGS_FILE):
        contents[SETTINGS_FILE] = settings_text.template()
    for name in sorted(manifests.values()):
        contents[name] = _generate_manifest(folder / name, files)
    new_record = Record(
        {name: file_io.digest_bytes(content) for name, content in sorted(contents.items())}
    )
    for name in sorted(new_record.files.keys() - {record.BUNDLE_RECORD}):
        for existing in case_variants(find_any_case(folder, name)):
            new_record.set_aside[_relative(existing, folder)] = _relative(
                _unused_backup_path(existing), folder
            )
    # Save the record first, so that an uninstall can undo an interrupted install.
    new_record.save(find_any_case(folder, record.INSTALL_RECORD))
    for before, after in new_record.set_aside.items():
        if os.path.lexists(folder / after):  # renaming would overwrite it
            raise UserError(f"Another install is at work in {folder}. Try again when it is done.")
        (folder / before).rename(folder / after)
    for name, content in contents.items():
        file_io.write_atomically(find_any_case(folder, name), content)
    return new_record.set_aside


def uninstall(folder: Path) -> list[str] | None:
    """Return the files that stay because the user changed them, or None if not installed."""
    installed, copied = (Record.load(folder, name) for name in _RECORDS)
    kept = None
    if installed or copied:
        kept = _remove_files(
            folder, installed or Record({}), copied or Record({}), [LOG, WINDOW_POSITIONS]
        )
    # Even without a record, an interrupted run may have left a temporary file or our folder.
    for name in reversed(_RECORDS):
        file_io.remove_if_present(find_any_case(folder, name))
    file_io.remove_folder_if_empty(find_any_case(folder, record.RUNTIME_FOLDER))
    return kept


def excluded_dlls(game: Path) -> list[str]:
    """Return the DLLs that the game's settings exclude from the install."""
    settings = config.load(game, lambda _: None)
    excluded: list[str] = []
    for setting in {library.install_setting for library in catalog.LIBRARIES} - {""}:
        libraries = [library for library in catalog.LIBRARIES if library.install_setting == setting]
        is_wanted = getattr(settings, setting)
        if is_wanted is None:  # the value "auto"
            is_wanted = dll_usage.uses_any(game.parent, libraries)
        if not is_wanted:
            excluded += (library.file_name for library in libraries)
    return sorted(excluded)


def _optional_dlls() -> set[str]:
    return {library.file_name for library in catalog.LIBRARIES if library.install_setting}


def _files_to_install(bundle: Path, game: Path | None) -> dict[str, str]:
    files, excluded = Record.from_folder(bundle).files, excluded_dlls(game) if game else []
    return {name: digest for name, digest in files.items() if name not in excluded}


def _ignores_manifest(game: Path, files: dict[str, str]) -> bool:
    return manifest.is_needed(game, files) and manifest.has_embedded_manifest(game)


def _proxy_for(game: Path, files: dict[str, str]) -> str | None:
    return proxies.choose(game) if _ignores_manifest(game, files) else None


def _generate_manifest(path: Path, files: dict[str, str]) -> bytes:
    return manifest.generate(next(iter(case_variants(path)), None), files)


def _is_top_level(name: str) -> bool:
    return "/" not in name


def _is_intact(folder: Path, install_record: Record) -> bool:
    files = {
        name: find_any_case(folder, name) for name in install_record.files if name != SETTINGS_FILE
    }
    return all(
        path.is_file() if name.endswith(".py") else digest_file(path) == install_record.files[name]
        for name, path in files.items()
    )


def _remove_files(
    folder: Path, installed: Record, copied: Record, files_from_runs: list[str]
) -> list[str]:
    """Undo an install, but keep its records. This is safe to interrupt and to repeat."""
    names = (installed.files | copied.files).keys() - {record.BUNDLE_RECORD}
    parents = {parent for name in (*names, LOG) for parent in PurePosixPath(name).parents}
    directories = [find_any_case(folder, str(parent)) for parent in sorted(parents, reverse=True)]
    for directory in reversed(directories):  # check permissions before removing anything
        if directory.is_dir() and not os.access(directory, os.W_OK):
            raise PermissionError(errno.EACCES, "The folder is read-only", str(directory))
    # An interrupted install may not have renamed all of the user's files.
    moved = {
        before: after
        for before, after in installed.set_aside.items()
        if os.path.lexists(find_any_case(folder, after))
    }
    # The bundle's record also lists the DLLs that were not installed. Such a file is the user's.
    not_installed = _optional_dlls() - installed.files.keys() if installed.files else set()
    user_files = {
        SETTINGS_FILE,
        *not_installed,
        *map(str.lower, installed.set_aside.keys() - moved.keys()),
    }
    kept = []
    # Remove the DLLs first, so that a game never finds them without their runtime.
    for name in sorted(sorted(names), key=_is_top_level, reverse=True):
        path = find_any_case(folder, name)
        file_io.temporary_path(path).unlink(missing_ok=True)
        if digest_file(path) in {installed.files.get(name), copied.files.get(name)} - {None}:
            path.unlink()
        elif os.path.lexists(folder / name) and name.lower() not in user_files:
            kept.append(name)
    for before, after in moved.items():
        backup = find_any_case(folder, after)
        original = backup.with_name(PurePosixPath(before).name)
        if os.path.lexists(original):
            kept.append(after)
        else:
            backup.rename(original)
    for name in files_from_runs:
        file_io.remove_if_present(find_any_case(folder, name))
    for directory in directories[:-1]:  # the last is the game's own folder
        file_io.remove_folder_if_empty(directory)
    return kept


def _unused_backup_path(path: Path) -> Path:
    suffixes = itertools.chain([""], (f"-{number}" for number in itertools.count(2)))
    names = (path.with_name(f"{path.name}.before-freedirect{suffix}") for suffix in suffixes)
    return next(name for name in names if not case_variants(name))


def _relative(path: Path, folder: Path) -> str:
    return path.relative_to(folder).as_posix()
