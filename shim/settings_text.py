"""This module generates the commented `freedirect.ini` and the tables of docs/settings.md."""

import textwrap
from collections.abc import Iterator

from freedirect.settings import Settings, keys
from freedirect.settings.quirks import QUIRKS
from shim import SHIM

LINE_END = "\r\n"  # old versions of Notepad support no other line ending

_PAGE = SHIM.parent / "docs/settings.md"
_MARKER = "<!-- The rest is written by: python -m shim.settings_text -->\n"
_PREFACE = """\
# freedirect's settings. This file belongs beside the game's .exe.
#
# Each setting is shown with its default. To change one, take away the ; before it.
# Lines under a heading such as [Game.exe] are for that program alone, and override the others.

[freedirect]"""


def template() -> bytes:
    lines = _PREFACE.splitlines()
    for setting in Settings().declared:
        comments = [*textwrap.wrap(setting.help, 94), f"Values: {setting.values}"]
        lines += ["", *(f"# {comment}" for comment in comments)]
        lines.append(f";{setting.name} = {setting.format(setting.default)}")
    return "".join(line + LINE_END for line in lines).encode()


def page() -> str:
    prose, _, _ = _PAGE.read_text(encoding="utf-8").partition(_MARKER)
    return prose + _MARKER + "".join(f"{line}\n" for line in _tables())


def _tables() -> Iterator[str]:
    yield "\n## Every setting\n\n| Key | Values | Default | Meaning |\n|---|---|---|---|"
    for setting in Settings().declared:
        default = setting.format(setting.default)
        yield _row(f"`{setting.name}`", setting.values, f"`{default}`", setting.help)

    yield "\n## Key names\n"
    yield "Besides `A` to `Z`, `0` to `9`, `F1` to `F24` and `Numpad0` to `Numpad9`:\n"
    yield "| Key | Other names |\n|---|---|"
    for names in (*keys.MODIFIERS.values(), *keys.NAMED_KEYS.values()):
        first, *others = (f"`` {name} ``" if "`" in name else f"`{name}`" for name in names.split())
        yield _row(first, " ".join(others))

    yield "\n## Quirks\n\nThese get other defaults. A program is known by its name in any letter"
    yield "case, and a library by a text that it leaves in the program.\n"
    yield "| Program | Gets | Why | Source |\n|---|---|---|---|"
    for quirk in QUIRKS:
        values = ", ".join(f"`{key} = {value}`" for key, value in quirk.values.items())
        yield _row(quirk.name, values, quirk.reason, quirk.source)


def _row(*cells: str) -> str:
    return "| " + " | ".join(cell.replace("|", r"\|") for cell in cells) + " |"


if __name__ == "__main__":
    _PAGE.write_text(page(), encoding="utf-8", newline="\n")
