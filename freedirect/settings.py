"""The player's settings: `freedirect.ini` beside the game, overridden by `FREE_DIRECT_<KEY>`.

`configparser` would take longer to import than the first frame takes to draw, wants a section
header, and cannot say on which line a bad value stands.
"""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator, Mapping

FILE_NAME = "freedirect.ini"
LARGEST_FILE = 1 << 20

_SWITCH = {
    **dict.fromkeys(("1", "true", "yes", "on"), True),
    **dict.fromkeys(("0", "false", "no", "off"), False),
}
_CHOICES: dict[str, Mapping[str, object]] = {
    "desktop_depth": {"auto": 0, "8": 8, "16": 16, "24": 24, "32": 32},
    "enable_vsync": _SWITCH,
    "high_colour": {"565": 565, "555": 555},
}


class Settings:
    desktop_depth = 0  # zero: the desktop's own
    enable_vsync = True
    high_colour = 565

    def load(
        self, folder: str, environment: Mapping[str, str], complain: Callable[[str], None]
    ) -> None:
        """Take what is valid. `complain` hears of the rest, which keeps its default."""
        overrides = [
            (variable, key, environment[variable])
            for key in _CHOICES
            if environment.get(variable := f"FREE_DIRECT_{key.upper()}")
        ]
        for place, key, text in [*_read(f"{folder}/{FILE_NAME}", complain), *overrides]:
            value = text.strip().strip("\"'").lower()
            if key not in _CHOICES:
                complain(f"{place}: there is no setting {key!r}; there are {', '.join(_CHOICES)}.")
            elif value not in _CHOICES[key]:
                complain(f"{place}: {key} cannot be {value!r}; use {', '.join(_CHOICES[key])}.")
            else:
                setattr(self, key, _CHOICES[key][value])


def _read(path: str, complain: Callable[[str], None]) -> Iterator[tuple[str, str, str]]:
    try:
        with open(path, "rb") as file:
            data = file.read(LARGEST_FILE + 1)
    except FileNotFoundError:
        return
    except OSError as error:
        complain(f"{FILE_NAME} cannot be read: {error.strerror}.")
        return
    if len(data) > LARGEST_FILE:
        complain(f"{FILE_NAME} is ignored: it is larger than {LARGEST_FILE >> 20} MB.")
    elif b"\0" in data:
        complain(f"{FILE_NAME} is ignored: it is not UTF-8 or ANSI text. Save it as UTF-8.")
    else:
        for number, line in enumerate(data.decode("utf-8-sig", "replace").splitlines(), 1):
            text = line.partition(";")[0].partition("#")[0].strip()
            key, equals, value = text.partition("=")
            if equals:
                yield f"{FILE_NAME}, line {number}", key.strip().lower(), value
            elif text and text.lower() != "[freedirect]":
                complain(f"{FILE_NAME}, line {number}: expected 'name = value', not {text!r}.")


settings = Settings()
