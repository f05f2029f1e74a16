"""This module reads and changes a game's settings. An edit changes only the value's bytes."""

import os
from collections.abc import Callable
from pathlib import Path

from freedirect.settings import Settings, file
from freedirect.settings.kinds import SettingError, normalise
from shim import settings_text
from shim.install import file_io


def load(game: Path, warn: Callable[[str], None]) -> Settings:
    """Return the settings that the game would get if it were started with this environment."""
    settings = Settings()
    settings.load(str(game.parent), game.name, os.environ, warn)
    return settings


def format_value(settings: Settings, key: str) -> str:
    setting = settings.find(key)
    return setting.format(getattr(settings, setting.name))


def change(game: Path, key: str, value: str) -> None:
    setting = Settings().find(key)
    value = setting.format(setting.parse(file.unquote(value.strip())))
    path = Path(os.path.realpath(file.find_path(str(game.parent))))  # write through a symbolic link
    before = file.read(str(path)) if os.path.lexists(path) else settings_text.template()
    after = _with_value(
        before, game.name, setting.name, value, is_only_program=_is_only_program(game)
    )
    if len(after) > file.MAX_SIZE:
        raise SettingError(f"{file.NAME} would become too large to be read")
    try:
        file_io.write_atomically(path, after, keep_mode=True)
    finally:
        file_io.temporary_path(path).unlink(missing_ok=True)


def _with_value(
    data: bytes, program_name: str, name: str, value: str, *, is_only_program: bool
) -> bytes:
    """Return the settings file with one value changed for this program.

    A line in the general section is changed only if the folder has no other program, because other
    programs would read that line too.
    """
    lines = list(file.lines(data))
    texts = [line.text for line in lines]
    sections = file.sections_of(program_name)
    program_lines = [line for line in lines if line.section in sections and line.content]
    general_lines = [
        line for line in lines if line.section == file.GENERAL_SECTION and is_only_program
    ]
    quoted = f'"{value}"' if any(character in value for character in ";#'") else value

    if assignments := [
        line for line in general_lines + program_lines if normalise(line.key) == normalise(name)
    ]:
        last = assignments[-1]
        texts[last.number - 1] = last.text[: last.start] + quoted + last.text[last.end :]
    elif program_lines:
        _insert(texts, program_lines[-1].number, [f"{name} = {quoted}"])
    else:
        gap = [""] if texts and texts[-1].strip() else []
        _insert(texts, len(texts), [*gap, _heading_for(program_name), f"{name} = {quoted}"])
    bom = file.BYTE_ORDER_MARK * data.startswith(file.BYTE_ORDER_MARK)
    return bom + "".join(texts).encode("utf-8", "surrogateescape")


def _insert(texts: list[str], index: int, new_lines: list[str]) -> None:
    """Insert lines, and give them the line ending of the nearest line above."""
    ends = (text[len(text.rstrip("\r\n")) :] for text in reversed(texts[:index]))
    end = next(filter(None, ends), settings_text.LINE_END)
    if index and not texts[index - 1].endswith(("\r", "\n")):
        texts[index - 1] += end
    texts[index:index] = [text + end for text in new_lines]


def _heading_for(program_name: str) -> str:
    heading = f"[{program_name}]"
    read_back = [line.section for line in file.lines(heading.encode(errors="replace"))]
    if read_back[0] not in file.sections_of(program_name):
        raise SettingError(
            f"{program_name!r} cannot be a heading", advice=f"Edit {file.NAME} instead."
        )
    return heading


def _is_only_program(game: Path) -> bool:
    names = {name.lower() for name in file.list_folder(str(game.parent))} - {game.name.lower()}
    return not any(name.endswith(".exe") for name in names)
