"""Puts a bundle in a folder and takes it out again. Only files that we wrote are ever removed."""

import contextlib
import itertools
import os
from pathlib import Path, PurePosixPath

from freedirect.settings.file import NAME as SETTINGS
from shim import Problem, config, manifest, needs, record, settings_text
from shim.record import Record, digest

LOG = f"{record.FOLDER}/freedirect.log"
PLACES = f"{record.FOLDER}/places.ini"
SOUND = "dsound.dll"
NETWORK = ("dplayx.dll", "dplay.dll")


def is_current(bundle: Path, game: Path) -> bool:
    """Whether this bundle is installed for the game. The user may have edited it since."""
    folder = game.parent
    installed, wanted = Record.load(folder / record.INSTALLED), _wanted(bundle, game)
    if not installed or not wanted.items() <= installed.files.items():
        return False
    if any(name in installed.files and name not in wanted for name in (SOUND, *NETWORK)):
        return False
    if manifest.is_needed(game, wanted) and game.name + manifest.SUFFIX not in installed.files:
        return False
    return all(
        (folder / name).is_file() if name.endswith(".py") else digest(folder / name) == content
        for name, content in installed.files.items()
        if name != SETTINGS
    )


def is_out_of_reach(bundle: Path, game: Path) -> bool:
    """Whether the game needs a manifest, and will ignore it."""
    return manifest.is_needed(game, _wanted(bundle, game)) and manifest.is_overruled(game)


def install(bundle: Path, folder: Path, game: Path | None = None) -> dict[str, str]:
    """Returns the files that were in the way, and their new names."""
    if os.path.lexists(folder / record.FOLDER) and not (folder / record.FOLDER).is_dir():
        raise Problem(f"{folder / record.FOLDER} is in the way. Move it, and try again.")
    # The folder's other programs keep the manifests that they were given.
    earlier = Record.load(folder / record.INSTALLED) or Record({})
    manifests = {name for name in earlier.files if name.endswith(manifest.SUFFIX)}
    wanted = _wanted(bundle, game)
    if game and manifest.is_needed(game, wanted):
        manifests.add(game.name + manifest.SUFFIX)
    _take_out(folder, [LOG])

    # The DLLs and manifests that start it all come last.
    contents = {name: (bundle / name).read_bytes() for name in reversed(wanted)}
    if (game or SETTINGS in earlier.files) and not _in_any_case(folder / SETTINGS):
        contents[SETTINGS] = settings_text.template()
    for name in sorted(manifests):
        contents[name] = manifest.content(next(iter(_in_any_case(folder / name)), None), wanted)
    plan = Record({name: record.digest_of(content) for name, content in sorted(contents.items())})
    for name in plan.files:
        for other in _in_any_case(folder / name):
            plan.set_aside[_relative(other, folder)] = _relative(_free_name(other), folder)
    # The record comes first, so that an uninstall can undo whatever part of the rest is done.
    plan.save(folder / record.INSTALLED)
    for before, after in plan.set_aside.items():
        (folder / before).rename(folder / after)
    for name, content in contents.items():
        record.write_whole(folder / name, content)
    return plan.set_aside


def uninstall(folder: Path) -> list[str] | None:
    """Returns what had to stay because the user changed it; None if nothing was installed."""
    return _take_out(folder, [LOG, PLACES])


def declined(game: Path) -> list[str]:
    """The DLLs that this game is not to get."""
    settings = config.load(game, lambda _: None)
    unwanted = [] if settings.install_dsound else [SOUND]
    is_networked = settings.install_dplay
    if not (needs.uses_directplay(game.parent) if is_networked is None else is_networked):
        unwanted += NETWORK
    return unwanted


def _wanted(bundle: Path, game: Path | None) -> dict[str, str]:
    files, unwanted = Record.describing(bundle).files, declined(game) if game else []
    return {name: content for name, content in files.items() if name not in unwanted}


def _take_out(folder: Path, written_by_runtime: list[str]) -> list[str] | None:
    installed, copied = (Record.load(folder / name) for name in (record.INSTALLED, record.BUNDLED))
    if not installed and not copied:
        return None
    installed, copied = installed or Record({}), copied or Record({})
    names = (installed.files | copied.files).keys() - {record.BUNDLED}
    # An install that was cut short has not moved them all.
    unmoved = {a for a, b in installed.set_aside.items() if not os.path.lexists(folder / b)}
    # The bundle lists the DLLs that install left out too. A file of such a name was never ours.
    never_ours = {SETTINGS, *unmoved}
    never_ours |= {SOUND, *NETWORK} - installed.files.keys() if installed.files else set()
    kept = []
    for name in sorted(names):
        contents = {installed.files.get(name), copied.files.get(name)} - {None}
        record.draft_of(folder / name).unlink(missing_ok=True)
        if digest(folder / name) in contents:
            (folder / name).unlink()
        elif os.path.lexists(folder / name) and name not in never_ours:
            kept.append(name)
    for before, after in installed.set_aside.items():
        if before not in unmoved:
            if os.path.lexists(folder / before):
                kept.append(after)
            else:
                (folder / after).rename(folder / before)
    for name in (*written_by_runtime, record.BUNDLED, record.INSTALLED):
        record.draft_of(folder / name).unlink(missing_ok=True)
        (folder / name).unlink(missing_ok=True)
    parents = {parent for name in (*names, LOG) for parent in PurePosixPath(name).parents[:-1]}
    for parent in sorted(parents, reverse=True):
        with contextlib.suppress(OSError):  # it stays if the user keeps something in it
            (folder / parent).rmdir()
    return kept


def _in_any_case(path: Path) -> list[Path]:
    """Windows and Wine ignore letter case, where the file system may not."""
    siblings = path.parent.iterdir() if path.parent.is_dir() else ()
    return sorted(other for other in siblings if other.name.lower() == path.name.lower())


def _free_name(path: Path) -> Path:
    suffixes = itertools.chain([""], (f"-{number}" for number in itertools.count(2)))
    names = (path.with_name(f"{path.name}.before-freedirect{suffix}") for suffix in suffixes)
    return next(name for name in names if not _in_any_case(name))


def _relative(path: Path, folder: Path) -> str:
    return path.relative_to(folder).as_posix()
