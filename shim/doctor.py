"""Finds why a game shows or plays nothing, by reading files. Nothing is run or changed."""

import os
import sys
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from freedirect.api.names import printable
from freedirect.settings import Settings, file
from shim import Problem, config, install, launch, manifest, needs, override, proxies, record, wine
from shim.inspection import directx
from shim.inspection.program import Program
from shim.paths import found, in_any_case
from shim.record import Record

_WRAPPERS = ("cnc-ddraw", "DDrawCompat", "dgVoodoo", "DxWrapper", "DxWnd", "dsoal", "IPXWrapper")
_MOST_LISTED = 5
_LOG_TAIL = 2 << 20  # all that a run can write
_INSTALL = "Run 'freedirect install' on the game."


@dataclass(frozen=True)
class Remark:
    level: Literal["ok", "warning", "problem"]
    text: str
    advice: str = ""


def examine(game: Path) -> Iterator[Remark]:
    try:
        program = Program(game)
    except Problem as problem:
        advice = "If it is an installer or a launcher, name the game itself. Else reinstall that."
        yield Remark("problem", str(problem), advice)
        return
    complaints: list[str] = []
    settings = config.load(game, complaints.append)
    retained_mode_users = needs.retained_mode_users(game)
    # Retained Mode draws through ddraw.dll.
    used = _dlls_used(program) | ({"ddraw.dll"} if retained_mode_users else set())
    yield from _program(program, used)
    yield from _libraries(program, game.parent)
    if retained_mode_users:
        yield from _retained_mode(program, game, retained_mode_users[0])
    try:
        ours = _record(game.parent)
    except Problem as problem:
        yield Remark("problem", str(problem), "Delete that file, and install again.")
        ours = Record({})
    yield from _runtime(game.parent, ours)
    yield from _wrappers(game.parent, ours, used, install.declined(game))
    if ours and not _dlls_imported(program):
        yield from _com(program, game)
    if sys.platform != "win32":
        placed = {name for name in directx.DLLS if in_any_case(game.parent / name)}
        microsofts = needs.retained_mode_dlls_in(game.parent) if retained_mode_users else []
        yield from _wine(
            game, {*(placed & used or placed), *microsofts, *proxies.placed_in(game.parent)}
        )
    yield from _settings(settings, complaints)
    yield from _log(found(game.parent, install.LOG))


def report(remarks: list[Remark]) -> str:
    lines = []
    for remark in remarks:
        lines.append(f"{remark.level:8} {remark.text}")
        lines += [f"{'':8} {remark.advice}"] * bool(remark.advice)
    if all(remark.level == "ok" for remark in remarks):
        lines.append("Nothing is wrong here. 'freedirect run --trace' shows which call fails.")
    return "\n".join(map(printable, lines))


def _listed(names: list[str]) -> str:
    more = f" and {len(names) - _MOST_LISTED} more" * (len(names) > _MOST_LISTED)
    return ", ".join(names[:_MOST_LISTED]) + more


def _dlls_imported(program: Program) -> set[str]:
    return {one.dll for one in program.imports.values()} & directx.DLLS


def _dlls_used(program: Program) -> set[str]:
    """Imported, or named so as to be loaded later."""
    contents = [section.data.lower() for section in program.sections]
    named = {dll for dll in directx.DLLS if any(dll.encode() in data for data in contents)}
    return named | _dlls_imported(program)


def _program(program: Program, used: set[str]) -> Iterator[Remark]:
    uses = f" that uses {', '.join(sorted(used))}" if used else ""
    yield Remark("ok", f"{program.name} is a 32-bit Windows program{uses}.")
    if packer := program.packer():
        advice = "A copy protection may refuse to run. Look for an official patch without it."
        yield Remark("warning", f"It is packed with {packer}, which hides what it uses.", advice)
    elif not used:
        others = sorted(
            filter(directx.is_left_to_system, {i.dll for i in program.imports.values()})
        )
        instead = f", but {', '.join(others)}" if others else ""
        advice = "It may use them through COM or a DLL of its own. Else freedirect cannot help it."
        yield Remark("warning", f"It names none of freedirect's DLLs{instead}.", advice)


def _system_folders() -> list[str]:
    """Return where a game looks for DLLs after its own folder, or nothing if that is unknown."""
    if sys.platform == "win32":
        windows = os.getenv("SYSTEMROOT", "C:\\Windows")
        return [f"{windows}\\SysWOW64", f"{windows}\\System32", *os.get_exec_path()]
    if (system := wine.system_folder()) and (system / "kernel32.dll").exists():
        return [str(system), str(system.parent)]
    return []


def _libraries(program: Program, folder: Path) -> Iterator[Remark]:
    if not (others := _system_folders()):
        return
    present = {name.lower() for one in (str(folder), *others) for name in file.names_in(one)}
    wanted = {one.dll for one in program.imports.values() if not one.dll.startswith("api-ms-")}
    if lacking := sorted(wanted - present - directx.DLLS - {needs.D3DRM}):
        text = f"It imports {_listed(lacking)}, found neither beside it nor in the system."
        yield Remark("problem", text, "Copy that from the game's disc, or run its installer.")


def _retained_mode(program: Program, game: Path, user: Path) -> Iterator[Remark]:
    """Check that Microsoft's d3drm.dll is there for `user`, which is the game or a DLL of it."""
    if needs.D3DRM in needs.retained_mode_dlls_in(game.parent):
        yield Remark("ok", f"{needs.D3DRM} is beside the game, for Direct3D Retained Mode.")
        return
    uses_system = sys.platform == "win32" or needs.D3DRM in wine.prefers_native(game.name)
    copies = [found(Path(folder), needs.D3DRM) for folder in _system_folders()]
    if uses_system and any(map(wine.is_native, copies)):
        yield Remark("ok", f"The system has {needs.D3DRM}, for Direct3D Retained Mode.")
        return
    is_imported = any(one.dll == needs.D3DRM for one in program.imports.values())
    yield Remark(
        "problem" if is_imported else "warning",
        f"{user.name} {'needs' if is_imported else 'may need'} Direct3D Retained Mode, "
        f"but Microsoft's {needs.D3DRM} is not beside the game.",
        "Windows Vista and later have none, and Wine's is incomplete. Copy d3drm.dll and "
        "d3dxof.dll there from the DirectX folder of the game's disc, or from Windows XP.",
    )


def _record(folder: Path) -> Record | None:
    installed, copied = (Record.load(folder, name) for name in (record.INSTALLED, record.BUNDLED))
    # After a copy by hand over an install, it is the bundle's record that is true.
    is_copied = (
        copied
        and installed
        and installed.files.get(record.BUNDLED) != record.digest(found(folder, record.BUNDLED))
    )
    return copied if is_copied else installed or copied


def _runtime(folder: Path, ours: Record | None) -> Iterator[Remark]:
    if not ours:
        yield Remark("problem", "freedirect is not installed in this folder.", _INSTALL)
        return
    inside = {
        name: sum_ for name, sum_ in ours.files.items() if name.startswith(record.FOLDER + "/")
    }
    changed = [
        name for name, content in inside.items() if record.digest(found(folder, name)) != content
    ]
    missing = [name for name in changed if not found(folder, name).is_file()]
    edited = [name for name in changed if name not in missing and name.endswith((".py", ".ini"))]
    damaged = [name for name in changed if name not in missing and name not in edited]
    if missing:
        advice = f"{_INSTALL} If files vanish again, look in your virus scanner's quarantine."
        yield Remark("problem", f"The runtime lacks {_listed(missing)}.", advice)
    if damaged:
        yield Remark("problem", f"The runtime is damaged: {_listed(damaged)}.", _INSTALL)
    if edited:
        text = f"The runtime has been edited: {_listed(edited)}."
        yield Remark("warning", text, f"{_INSTALL} That puts the originals back.")
    if inside and not changed:
        yield Remark("ok", f"The runtime's {len(inside)} files are whole.")


def _wrappers(
    folder: Path, ours: Record | None, used: set[str], declined: list[str]
) -> Iterator[Remark]:
    for dll in sorted(directx.DLLS):
        is_declined = dll in declined
        paths = [path for path in in_any_case(folder / dll) if path.is_file()]
        for path in paths:
            if ours and record.digest(path) == ours.files.get(dll):
                yield Remark("ok", f"{path.name} is freedirect's.")
            elif ours is None or ours.files:
                advice = f"{_INSTALL} That sets it aside, and uninstalling brings it back."
                text = f"{path.name} is {_maker(path)}."
                yield Remark("ok", text) if is_declined else Remark("problem", text, advice)
        if ours and not paths and not is_declined and dll in used:
            yield Remark("problem", f"{dll} is not beside the game.", _INSTALL)


def _maker(path: Path) -> str:
    content = path.read_bytes().lower()
    for name in ("freedirect", *_WRAPPERS):
        if any(name.lower().encode(encoding) in content for encoding in ("ascii", "utf-16-le")):
            is_ours = name == "freedirect"
            return "damaged, or of another version" if is_ours else f"another wrapper, {name}"
    return "not freedirect's"


def _com(program: Program, game: Path) -> Iterator[Remark]:
    """For a game that imports none of our DLLs."""
    creators = {*directx.COM_CREATORS, "CoCreateInstanceEx"}
    if not any(one.name in creators for one in program.imports.values()):
        return
    if proxy := manifest.imports_of(game).intersection(proxies.placed_in(game.parent)):
        yield Remark("ok", f"{min(proxy)} brings freedirect into it, so that COM finds freedirect.")
    elif manifest.is_overruled(game) and proxies.choose(game):
        text = "It has a manifest inside, and no proxy DLL that sends COM to freedirect."
        yield Remark("problem", text, _INSTALL)
    elif manifest.is_overruled(game):
        text = "It has a manifest inside, so COM gives it the system's DirectX."
        yield Remark("warning", text, "It gets freedirect only if it loads a DLL by name.")
    elif not in_any_case(game.with_name(game.name + manifest.SUFFIX)):
        text = "It has no manifest that sends COM to freedirect."
        yield Remark("problem", text, _INSTALL)


def _wine(game: Path, dlls: set[str]) -> Iterator[Remark]:
    try:
        launch.wine_command()
    except Problem as problem:
        yield Remark("problem", str(problem))
        return
    if (system := wine.system_folder()) and not (system / "kernel32.dll").exists():
        text = f"The Wine prefix {wine.prefix()} cannot run 32-bit programs."
        yield Remark("problem", text, "Install Wine's 32-bit part, and run 'wineboot --update'.")
    passed_over = sorted(dlls - wine.prefers_native(game.name))
    if passed_over and override.is_unsaved(game):
        yield Remark("ok", "The override has been set, and Wine has yet to save it.")
    elif passed_over:
        yield Remark(
            "warning",
            f"Wine has no override for {', '.join(passed_over)}, so plain 'wine' uses its own.",
            launch.advice(game.parent),
        )
    elif dlls:
        yield Remark("ok", "Wine prefers the DLLs beside the game.")


def _settings(settings: Settings, complaints: list[str]) -> Iterator[Remark]:
    for complaint in complaints:
        yield Remark("problem", complaint, "Until that is put right, it is passed over.")
    if not complaints:
        yield Remark("ok", "The settings are valid.")
    effects = {
        "volume": settings.volume == 0 and "There will be no sound.",
        "sound_device": settings.sound_device and "Sound does not go to the system's default.",
        "trace": settings.trace and "That slows the game, and each run leaves a file.",
        "record": settings.record and "That slows the game.",
        "debug_primary_clear": settings.debug_primary_clear and "Black shows as magenta.",
        "debug_colorkey": settings.debug_colorkey and "That slows the game.",
        "plugins": settings.plugins and "They may change the picture and the sound.",
    }
    for name, effect in effects.items():
        if effect:
            text = f"{name} = {config.spelled(settings, name)} ({settings.origins[name]}). {effect}"
            default = config.spelled(Settings(), name)
            yield Remark("warning", text, f"Unless you want that, set it to {default}.")


def _log(path: Path) -> Iterator[Remark]:
    if not path.is_file():
        return
    with path.open("rb") as log:
        log.seek(max(path.stat().st_size - _LOG_TAIL, 0))
        lines = log.read().decode(errors="replace").split("\n")
    complaints = (line for line in lines if not line.startswith("freedirect ["))
    messages = "\n".join(["", *complaints]).split("\nfreedirect: ")[1:]
    day = time.strftime("%Y-%m-%d %H:%M", time.localtime(path.stat().st_mtime))
    for message in messages[-_MOST_LISTED:]:
        first, *rest = message.strip().split("\n")
        if first.startswith("The plug-in"):
            advice = "Mend it, or take it out of the setting plugins."
        elif rest:  # a traceback, whose last line names the error
            advice = f"That is a fault in freedirect. Report it, with {install.LOG}."
        elif "not implemented" in first:
            advice = "'freedirect inspect' lists all that the game needs and freedirect lacks."
        else:
            advice = ""
        yield Remark("warning", " ".join([f"The log of {day} says:", first, *rest[-1:]]), advice)
    if len(messages) > _MOST_LISTED:
        yield Remark("warning", f"There is more in {install.LOG}.")
