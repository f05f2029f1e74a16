"""This module diagnoses why a game has no image or sound. It only reads files."""

import os
import sys
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from freedirect.settings import Settings, file
from freedirect.text import printable
from shim import UserError
from shim.inspection import directx
from shim.inspection.binary.program import Program
from shim.install import (
    config,
    dll_usage,
    installer,
    launch,
    manifest,
    proxies,
    record,
    wine,
    wine_override,
)
from shim.install.file_io import digest_file
from shim.install.paths import case_variants, find_any_case
from shim.install.record import Record

_WRAPPERS = ("cnc-ddraw", "DDrawCompat", "dgVoodoo", "DxWrapper", "DxWnd", "dsoal", "IPXWrapper")
_MAX_LISTED = 5
_LOG_TAIL_SIZE = 2 << 20  # the most bytes that one run of a game can log
_INSTALL_ADVICE = "Run 'freedirect install' on the game."


@dataclass(frozen=True)
class Diagnosis:
    level: Literal["ok", "warning", "problem"]
    text: str
    advice: str = ""


def examine(game: Path) -> Iterator[Diagnosis]:
    try:
        program = Program(game)
    except UserError as error:
        advice = "If it is an installer or a launcher, name the game itself. Else reinstall that."
        yield Diagnosis("problem", str(error), advice)
        return
    warnings: list[str] = []
    settings = config.load(game, warnings.append)
    retained_mode_users = dll_usage.retained_mode_users(game)
    # Retained Mode draws through ddraw.dll.
    used = _dlls_used(program) | ({"ddraw.dll"} if retained_mode_users else set())
    yield from _check_program(program, used)
    yield from _check_imports(program, game.parent)
    if retained_mode_users:
        yield from _check_retained_mode(program, game, retained_mode_users[0])
    try:
        install_record = _load_record(game.parent)
    except UserError as error:
        yield Diagnosis("problem", str(error), "Delete that file, and install again.")
        install_record = Record({})
    yield from _check_runtime(game.parent, install_record)
    yield from _check_installed_dlls(
        game.parent, install_record, used, installer.excluded_dlls(game)
    )
    if install_record and not _dlls_imported(program):
        yield from _check_com(program, game)
    if sys.platform != "win32":
        installed_dlls = {name for name in directx.DLLS if case_variants(game.parent / name)}
        retained_mode_dlls = (
            dll_usage.retained_mode_dlls_in(game.parent) if retained_mode_users else []
        )
        yield from _check_wine(
            game,
            {
                *(installed_dlls & used or installed_dlls),
                *retained_mode_dlls,
                *proxies.installed_in(game.parent),
            },
        )
    yield from _check_settings(settings, warnings)
    yield from _check_log(find_any_case(game.parent, installer.LOG))


def format_report(diagnoses: list[Diagnosis]) -> str:
    lines = []
    for diagnosis in diagnoses:
        lines.append(f"{diagnosis.level:8} {diagnosis.text}")
        lines += [f"{'':8} {diagnosis.advice}"] * bool(diagnosis.advice)
    if all(diagnosis.level == "ok" for diagnosis in diagnoses):
        lines.append("Nothing is wrong here. 'freedirect run --trace' shows which call fails.")
    return "\n".join(map(printable, lines))


def _format_list(names: list[str]) -> str:
    more = f" and {len(names) - _MAX_LISTED} more" * (len(names) > _MAX_LISTED)
    return ", ".join(names[:_MAX_LISTED]) + more


def _dlls_imported(program: Program) -> set[str]:
    return {imported.dll for imported in program.imports.values()} & directx.DLLS


def _dlls_used(program: Program) -> set[str]:
    """Return our DLLs that the program imports, or whose names it contains for LoadLibrary."""
    contents = [section.data.lower() for section in program.sections]
    named = {dll for dll in directx.DLLS if any(dll.encode() in data for data in contents)}
    return named | _dlls_imported(program)


def _check_program(program: Program, used: set[str]) -> Iterator[Diagnosis]:
    uses = f" that uses {', '.join(sorted(used))}" if used else ""
    yield Diagnosis("ok", f"{program.name} is a 32-bit Windows program{uses}.")
    if packer := program.packer():
        advice = "A copy protection may refuse to run. Look for an official patch without it."
        yield Diagnosis("warning", f"It is packed with {packer}, which hides what it uses.", advice)
    elif not used:
        others = sorted(
            filter(
                directx.is_left_to_system, {imported.dll for imported in program.imports.values()}
            )
        )
        instead = f", but {', '.join(others)}" if others else ""
        advice = "It may use them through COM or a DLL of its own. Else freedirect cannot help it."
        yield Diagnosis("warning", f"It names none of freedirect's DLLs{instead}.", advice)


def _system_folders() -> list[str]:
    """Return where a game looks for DLLs after its own folder, or nothing if that is unknown."""
    if sys.platform == "win32":
        windows = os.getenv("SYSTEMROOT", "C:\\Windows")
        return [f"{windows}\\SysWOW64", f"{windows}\\System32", *os.get_exec_path()]
    if (system := wine.system_folder()) and (system / "kernel32.dll").exists():
        return [str(system), str(system.parent)]
    return []


def _check_imports(program: Program, folder: Path) -> Iterator[Diagnosis]:
    if not (system_folders := _system_folders()):
        return
    present = {
        name.lower()
        for directory in (str(folder), *system_folders)
        for name in file.list_folder(directory)
    }
    required = {
        imported.dll
        for imported in program.imports.values()
        if not imported.dll.startswith("api-ms-")
    }
    if missing := sorted(required - present - directx.DLLS - {dll_usage.D3DRM}):
        text = f"It imports {_format_list(missing)}, found neither beside it nor in the system."
        yield Diagnosis("problem", text, "Copy that from the game's disc, or run its installer.")


def _check_retained_mode(program: Program, game: Path, dependent: Path) -> Iterator[Diagnosis]:
    """Check that Microsoft's d3drm.dll is available to `dependent`: the game or one of its DLLs."""
    if dll_usage.D3DRM in dll_usage.retained_mode_dlls_in(game.parent):
        yield Diagnosis("ok", f"{dll_usage.D3DRM} is beside the game, for Direct3D Retained Mode.")
        return
    uses_system = sys.platform == "win32" or dll_usage.D3DRM in wine.dlls_set_to_native(game.name)
    copies = [find_any_case(Path(folder), dll_usage.D3DRM) for folder in _system_folders()]
    if uses_system and any(map(wine.is_native, copies)):
        yield Diagnosis("ok", f"The system has {dll_usage.D3DRM}, for Direct3D Retained Mode.")
        return
    is_imported = any(imported.dll == dll_usage.D3DRM for imported in program.imports.values())
    yield Diagnosis(
        "problem" if is_imported else "warning",
        f"{dependent.name} {'needs' if is_imported else 'may need'} Direct3D Retained Mode, "
        f"but Microsoft's {dll_usage.D3DRM} is not beside the game.",
        "Windows Vista and later have none, and Wine's is incomplete. Copy d3drm.dll and "
        "d3dxof.dll there from the DirectX folder of the game's disc, or from Windows XP.",
    )


def _load_record(folder: Path) -> Record | None:
    installed, copied = (
        Record.load(folder, name) for name in (record.INSTALL_RECORD, record.BUNDLE_RECORD)
    )
    # If a build was copied by hand over an install, the record that came with it is the right one.
    is_copied = (
        copied
        and installed
        and installed.files.get(record.BUNDLE_RECORD)
        != digest_file(find_any_case(folder, record.BUNDLE_RECORD))
    )
    return copied if is_copied else installed or copied


def _check_runtime(folder: Path, install_record: Record | None) -> Iterator[Diagnosis]:
    if not install_record:
        yield Diagnosis("problem", "freedirect is not installed in this folder.", _INSTALL_ADVICE)
        return
    runtime_files = {
        name: digest
        for name, digest in install_record.files.items()
        if name.startswith(record.RUNTIME_FOLDER + "/")
    }
    changed = [
        name
        for name, digest in runtime_files.items()
        if digest_file(find_any_case(folder, name)) != digest
    ]
    missing = [name for name in changed if not find_any_case(folder, name).is_file()]
    edited = [name for name in changed if name not in missing and name.endswith((".py", ".ini"))]
    damaged = [name for name in changed if name not in missing and name not in edited]
    if missing:
        advice = (
            f"{_INSTALL_ADVICE} If files vanish again, look in your virus scanner's quarantine."
        )
        yield Diagnosis("problem", f"The runtime lacks {_format_list(missing)}.", advice)
    if damaged:
        yield Diagnosis(
            "problem", f"The runtime is damaged: {_format_list(damaged)}.", _INSTALL_ADVICE
        )
    if edited:
        text = f"The runtime has been edited: {_format_list(edited)}."
        yield Diagnosis("warning", text, f"{_INSTALL_ADVICE} That puts the originals back.")
    if runtime_files and not changed:
        yield Diagnosis("ok", f"The runtime's {len(runtime_files)} files are whole.")


def _check_installed_dlls(
    folder: Path, install_record: Record | None, used: set[str], excluded_dlls: list[str]
) -> Iterator[Diagnosis]:
    for dll in sorted(directx.DLLS):
        is_excluded = dll in excluded_dlls
        paths = [path for path in case_variants(folder / dll) if path.is_file()]
        for path in paths:
            if install_record and digest_file(path) == install_record.files.get(dll):
                yield Diagnosis("ok", f"{path.name} is freedirect's.")
            elif install_record is None or install_record.files:  # an empty record is damaged
                advice = f"{_INSTALL_ADVICE} That sets it aside, and uninstalling brings it back."
                text = f"{path.name} is {_identify_dll(path)}."
                yield Diagnosis("ok", text) if is_excluded else Diagnosis("problem", text, advice)
        if install_record and not paths and not is_excluded and dll in used:
            yield Diagnosis("problem", f"{dll} is not beside the game.", _INSTALL_ADVICE)


def _identify_dll(path: Path) -> str:
    content = path.read_bytes().lower()
    for name in ("freedirect", *_WRAPPERS):
        if any(name.lower().encode(encoding) in content for encoding in ("ascii", "utf-16-le")):
            is_ours = name == "freedirect"
            return "damaged, or of another version" if is_ours else f"another wrapper, {name}"
    return "not freedirect's"


def _check_com(program: Program, game: Path) -> Iterator[Diagnosis]:
    """Check that COM leads to freedirect, for a game that imports none of our DLLs."""
    creators = {*directx.COM_CREATORS, "CoCreateInstanceEx"}
    if not any(imported.name in creators for imported in program.imports.values()):
        return
    if proxy := manifest.imports_of(game).intersection(proxies.installed_in(game.parent)):
        yield Diagnosis(
            "ok", f"{min(proxy)} brings freedirect into it, so that COM finds freedirect."
        )
    elif manifest.has_embedded_manifest(game) and proxies.choose(game):
        text = "It has a manifest inside, and no proxy DLL that sends COM to freedirect."
        yield Diagnosis("problem", text, _INSTALL_ADVICE)
    elif manifest.has_embedded_manifest(game):
        text = "It has a manifest inside, so COM gives it the system's DirectX."
        yield Diagnosis("warning", text, "It gets freedirect only if it loads a DLL by name.")
    elif not case_variants(game.with_name(game.name + manifest.SUFFIX)):
        text = "It has no manifest that sends COM to freedirect."
        yield Diagnosis("problem", text, _INSTALL_ADVICE)


def _check_wine(game: Path, dlls: set[str]) -> Iterator[Diagnosis]:
    try:
        launch.require_wine()
    except UserError as error:
        yield Diagnosis("problem", str(error))
        return
    if (system := wine.system_folder()) and not (system / "kernel32.dll").exists():
        text = f"The Wine prefix {wine.prefix()} cannot run 32-bit programs."
        yield Diagnosis("problem", text, "Install Wine's 32-bit part, and run 'wineboot --update'.")
    not_overridden = sorted(dlls - wine.dlls_set_to_native(game.name))
    if not_overridden and wine_override.is_unsaved_by_wine(game):
        yield Diagnosis("ok", "The override has been set, and Wine has yet to save it.")
    elif not_overridden:
        yield Diagnosis(
            "warning",
            f"Wine has no override for {', '.join(not_overridden)}, so plain 'wine' uses its own.",
            launch.override_advice(game.parent),
        )
    elif dlls:
        yield Diagnosis("ok", "Wine prefers the DLLs beside the game.")


def _check_settings(settings: Settings, warnings: list[str]) -> Iterator[Diagnosis]:
    for warning in warnings:
        yield Diagnosis("problem", warning, "Until that is put right, it is passed over.")
    if not warnings:
        yield Diagnosis("ok", "The settings are valid.")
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
            value = config.format_value(settings, name)
            text = f"{name} = {value} ({settings.origins[name]}). {effect}"
            default = config.format_value(Settings(), name)
            yield Diagnosis("warning", text, f"Unless you want that, set it to {default}.")


def _check_log(path: Path) -> Iterator[Diagnosis]:
    if not path.is_file():
        return
    with path.open("rb") as log:
        log.seek(max(path.stat().st_size - _LOG_TAIL_SIZE, 0))
        lines = log.read().decode(errors="replace").split("\n")
    # A debug message starts with "freedirect [topic]", and a warning with "freedirect: ".
    warnings = (line for line in lines if not line.startswith("freedirect ["))
    messages = "\n".join(["", *warnings]).split("\nfreedirect: ")[1:]
    timestamp = time.strftime("%Y-%m-%d %H:%M", time.localtime(path.stat().st_mtime))
    for message in messages[-_MAX_LISTED:]:
        first, *rest = message.strip().split("\n")
        if first.startswith("The plug-in"):
            advice = "Mend it, or take it out of the setting plugins."
        elif rest:  # a traceback, whose last line names the error
            advice = f"That is a fault in freedirect. Report it, with {installer.LOG}."
        elif "not implemented" in first:
            advice = "'freedirect inspect' lists all that the game needs and freedirect lacks."
        else:
            advice = ""
        yield Diagnosis(
            "warning", " ".join([f"The log of {timestamp} says:", first, *rest[-1:]]), advice
        )
    if len(messages) > _MAX_LISTED:
        yield Diagnosis("warning", f"There is more in {installer.LOG}.")
