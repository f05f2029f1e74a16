"""Reads and changes a game's settings. An edit touches no byte but those of the value."""

import os
import shutil
from collections.abc import Callable
from pathlib import Path

from freedirect.settings import Settings, file
from freedirect.settings.kinds import Mistake, plain
from shim import record, settings_text


def load(game: Path, complain: Callable[[str], None]) -> Settings:
    """What the game would find if it were started from here."""
    settings = Settings()
    settings.load(str(game.parent), game.name, os.environ, complain)
    return settings


def spelled(settings: Settings, key: str) -> str:
    setting = settings.named(key)
    return setting.spell(getattr(settings, setting.name))


def change(game: Path, key: str, value: str) -> None:
    setting = Settings().named(key)
    value = setting.spell(setting.read(file.unquoted(value.strip())))
    path = Path(os.path.realpath(file.path_in(str(game.parent))))  # a link stays a link
    before = file.read(str(path)) if os.path.lexists(path) else settings_text.template()
    after = edited(before, game.name, setting.name, value, is_alone=_is_alone(game))
    if len(after) > file.LARGEST:
        raise Mistake(f"{file.NAME} would become too large to be read")
    draft = record.draft_of(path)
    try:
        draft.write_bytes(after)
        if path.exists():
            shutil.copymode(path, draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def edited(data: bytes, program_name: str, name: str, value: str, *, is_alone: bool) -> bytes:
    """A general line is changed only for a program that is alone, since others would follow it."""
    lines = list(file.lines(data))
    texts = [line.text for line in lines]
    sections = file.sections_of(program_name)
    own = [line for line in lines if line.section in sections and line.content]
    general = [line for line in lines if line.section == file.GENERAL and is_alone]
    typed = f'"{value}"' if any(mark in value for mark in ";#'") else value

    if setters := [line for line in general + own if plain(line.key) == plain(name)]:
        last = setters[-1]
        texts[last.number - 1] = last.text[: last.start] + typed + last.text[last.end :]
    elif own:
        _insert(texts, own[-1].number, [f"{name} = {typed}"])
    else:
        gap = [""] if texts and texts[-1].strip() else []
        _insert(texts, len(texts), [*gap, _heading_for(program_name), f"{name} = {typed}"])
    mark = file.BYTE_ORDER_MARK * data.startswith(file.BYTE_ORDER_MARK)
    return mark + "".join(texts).encode("utf-8", "surrogateescape")


def _insert(texts: list[str], index: int, added: list[str]) -> None:
    """The new lines end as the nearest line above them does."""
    ends = (text[len(text.rstrip("\r\n")) :] for text in reversed(texts[:index]))
    end = next(filter(None, ends), settings_text.LINE_END)
    if index and not texts[index - 1].endswith(("\r", "\n")):
        texts[index - 1] += end
    texts[index:index] = [text + end for text in added]


def _heading_for(program_name: str) -> str:
    heading = f"[{program_name}]"
    read_back = [line.section for line in file.lines(heading.encode(errors="replace"))]
    if read_back[0] not in file.sections_of(program_name):
        raise Mistake(f"{program_name!r} cannot be a heading", advice=f"Edit {file.NAME} instead.")
    return heading


def _is_alone(game: Path) -> bool:
    names = {name.lower() for name in file.names_in(str(game.parent))} - {game.name.lower()}
    return not any(name.endswith(".exe") for name in names)
