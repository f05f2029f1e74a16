"""Puts a bundle in a folder and takes it out again. Only files that we wrote are ever removed."""

import errno
import itertools
import os
from pathlib import Path, PurePosixPath

from freedirect.settings.file import NAME as SETTINGS
from shim import Problem, config, manifest, needs, proxies, record, settings_text
from shim.paths import found, in_any_case, remove_if_empty
from shim.record import Record, digest

LOG = f"{record.FOLDER}/freedirect.log"
PLACES = f"{record.FOLDER}/places.ini"
SOUND = "dsound.dll"
NETWORK = ("dplayx.dll", "dplay.dll")
_RECORDS = (record.INSTALLED, record.BUNDLED)


def is_current(bundle: Path, game: Path) -> bool:
    """Whether this bundle is installed for the game. The user may have edited it since."""
    installed, wanted = Record.load(game.parent, record.INSTALLED), _wanted(bundle, game)
    if not installed or not wanted.items() <= installed.files.items():
        return False
    if any(name in installed.files and name not in wanted for name in (SOUND, *NETWORK)):
        return False
    if manifest.is_needed(game, wanted) and game.name + manifest.SUFFIX not in installed.files:
        return False
    if (proxy := _proxy_for(game, wanted)) and proxy not in installed.files:
        return False
    return _is_whole(game.parent, installed)


def is_usable(folder: Path) -> bool:
    """Whether the folder has the whole of some version, installed or copied."""
    return any(_is_whole(folder, one) for name in _RECORDS if (one := Record.load(folder, name)))


def is_out_of_reach(bundle: Path, game: Path) -> bool:
    """Whether the game needs a manifest, will ignore it, and has no proxy either."""
    return _ignores_manifest(game, _wanted(bundle, game)) and not proxies.choose(game)


def install(bundle: Path, folder: Path, game: Path | None = None) -> dict[str, str]:
    """Returns the files that were in the way, and their new names."""
    home = found(folder, record.FOLDER)
    if os.path.lexists(home) and not home.is_dir():
        raise Problem(f"{home} is in the way. Move it, and try again.")
    earlier, copied = (Record.load(folder, name) or Record({}) for name in _RECORDS)
    # The folder's other programs keep the manifests that they were given.
    manifests = {name.lower(): name for name in earlier.files if name.endswith(manifest.SUFFIX)}
    wanted = _wanted(bundle, game)
    if game and manifest.is_needed(game, wanted):
        manifests[game.name.lower() + manifest.SUFFIX] = game.name + manifest.SUFFIX
    for name in manifests.values():  # one that cannot be read must stop it before any change
        _manifest(folder / name, wanted)
    # The DLLs and manifests that start it all come last.
    contents = {name: (bundle / name).read_bytes() for name in sorted(wanted, key=_is_at_top)}
    for name in filter(
        None, [*proxies.placed_in(folder), _proxy_for(game, wanted) if game else ""]
    ):
        contents[name] = (bundle / proxies.in_bundle(name)).read_bytes()
    # The old records stay until the new one replaces them, so that no moment is without one.
    _take_out(folder, earlier, copied, [LOG])

    if (game or SETTINGS in earlier.files) and not in_any_case(folder / SETTINGS):
        contents[SETTINGS] = settings_text.template()
    for name in sorted(manifests.values()):
        contents[name] = _manifest(folder / name, wanted)
    plan = Record({name: record.digest_of(content) for name, content in sorted(contents.items())})
    for name in sorted(plan.files.keys() - {record.BUNDLED}):
        for other in in_any_case(found(folder, name)):
            plan.set_aside[_relative(other, folder)] = _relative(_free_name(other), folder)
    # The record comes first, so that an uninstall can undo whatever part of the rest is done.
    plan.save(found(folder, record.INSTALLED))
    for before, after in plan.set_aside.items():
        if os.path.lexists(folder / after):  # renaming would overwrite it
            raise Problem(f"Another install is at work in {folder}. Try again when it is done.")
        (folder / before).rename(folder / after)
    for name, content in contents.items():
        record.write_whole(found(folder, name), content)
    return plan.set_aside


def uninstall(folder: Path) -> list[str] | None:
    """Returns what had to stay because the user changed it; None if nothing was installed."""
    installed, copied = (Record.load(folder, name) for name in _RECORDS)
    kept = None
    if installed or copied:
        kept = _take_out(folder, installed or Record({}), copied or Record({}), [LOG, PLACES])
    # Also with no record: being killed just before the first or after the last leaves these.
    for name in reversed(_RECORDS):
        record.remove(found(folder, name))
    remove_if_empty(found(folder, record.FOLDER))
    return kept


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


def _ignores_manifest(game: Path, wanted: dict[str, str]) -> bool:
    return manifest.is_needed(game, wanted) and manifest.is_overruled(game)


def _proxy_for(game: Path, wanted: dict[str, str]) -> str | None:
    return proxies.choose(game) if _ignores_manifest(game, wanted) else None


def _manifest(path: Path, wanted: dict[str, str]) -> bytes:
    return manifest.content(next(iter(in_any_case(path)), None), wanted)


def _is_at_top(name: str) -> bool:
    return "/" not in name


def _is_whole(folder: Path, ours: Record) -> bool:
    files = {name: found(folder, name) for name in ours.files if name != SETTINGS}
    return all(
        path.is_file() if name.endswith(".py") else digest(path) == ours.files[name]
        for name, path in files.items()
    )


def _take_out(folder: Path, installed: Record, copied: Record, by_runtime: list[str]) -> list[str]:
    """Undoes all but the records. It may be cut short anywhere, and done again."""
    names = (installed.files | copied.files).keys() - {record.BUNDLED}
    parents = {parent for name in (*names, LOG) for parent in PurePosixPath(name).parents}
    places = [found(folder, str(parent)) for parent in sorted(parents, reverse=True)]
    for place in reversed(places):  # now, and not when half is gone
        if place.is_dir() and not os.access(place, os.W_OK):
            raise PermissionError(errno.EACCES, "The folder is read-only", str(place))
    # An install that was cut short has not moved them all.
    moved = {a: b for a, b in installed.set_aside.items() if os.path.lexists(found(folder, b))}
    # The bundle lists the DLLs that install left out too. A file of such a name was never ours.
    left_out = {SOUND, *NETWORK} - installed.files.keys() if installed.files else set()
    never_ours = {SETTINGS, *left_out, *map(str.lower, installed.set_aside.keys() - moved.keys())}
    kept = []
    # The DLLs go first, so that a game never finds them without their runtime.
    for name in sorted(sorted(names), key=_is_at_top, reverse=True):
        path = found(folder, name)
        record.draft_of(path).unlink(missing_ok=True)
        if digest(path) in {installed.files.get(name), copied.files.get(name)} - {None}:
            path.unlink()
        elif os.path.lexists(folder / name) and name.lower() not in never_ours:
            kept.append(name)
    for before, after in moved.items():
        aside = found(folder, after)
        original = aside.with_name(PurePosixPath(before).name)
        if os.path.lexists(original):
            kept.append(after)
        else:
            aside.rename(original)
    for name in by_runtime:
        record.remove(found(folder, name))
    for place in places[:-1]:  # the last is the game's own
        remove_if_empty(place)
    return kept


def _free_name(path: Path) -> Path:
    suffixes = itertools.chain([""], (f"-{number}" for number in itertools.count(2)))
    names = (path.with_name(f"{path.name}.before-freedirect{suffix}") for suffix in suffixes)
    return next(name for name in names if not in_any_case(name))


def _relative(path: Path, folder: Path) -> str:
    return path.relative_to(folder).as_posix()
