"""This module finds `freedirect.ini` and parses its lines.

`configparser` would take longer to import than the first frame takes to draw, requires a section
header, and cannot report the line of a bad value.
"""

from __future__ import annotations

import os

from freedirect.settings.kinds import SettingError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

NAME = "freedirect.ini"
MAX_SIZE = 1 << 20
GENERAL_SECTION = "freedirect"
BYTE_ORDER_MARK = b"\xef\xbb\xbf"


class Line:
    """A line is a heading, a key and value, or neither. `text[start:end]` is the unparsed value."""

    is_heading = False
    key = value = ""
    start = end = 0

    def __init__(self, number: int, text: str, section: str) -> None:
        self.number, self.text, self.section = number, text, section
        self.content = _strip_comment(text).strip()
        if self.content.startswith("["):
            self.is_heading, self.section = True, _parse_heading(text).strip().lower()
        elif self.content.find("=") > 0:
            key, _, rest = text.rstrip("\r\n").partition("=")
            raw_value = _leading_quoted_string(rest.lstrip()) or _strip_comment(rest).strip()
            self.key, self.value = key.strip(), unquote(raw_value)
            self.start = len(key) + 1 + rest.index(raw_value)
            self.end = self.start + len(raw_value)


def find_path(folder: str) -> str:
    path = os.path.join(folder, NAME)
    if os.name == "nt" or os.path.lexists(path):  # Windows and Wine ignore letter case themselves
        return path
    return os.path.join(
        folder, min((n for n in list_folder(folder) if n.lower() == NAME), default=NAME)
    )


def list_folder(folder: str) -> list[str]:
    try:
        return os.listdir(folder or ".")
    except OSError:
        return []


def read_start(path: str, limit: int) -> bytes:
    """Return a file's first bytes. Under Wine, a buffer that is far too large is slow to fill."""
    with open(path, "rb") as file:
        return file.read(min(os.fstat(file.fileno()).st_size or limit, limit))


def read(path: str) -> bytes:
    """Return the file's bytes, which are empty if there is no file."""
    try:
        data = read_start(path, MAX_SIZE + 1)
    except FileNotFoundError:
        return b""
    except OSError as error:
        raise SettingError(f"{NAME} cannot be read: {error.strerror}") from None
    if len(data) > MAX_SIZE:
        raise SettingError(f"{NAME} is ignored: it is larger than {MAX_SIZE >> 20} MB")
    if b"\0" in data:
        raise SettingError(f"{NAME} is ignored: it is not UTF-8 or ANSI text. Save it as UTF-8")
    return data


def lines(data: bytes) -> Iterator[Line]:
    section = GENERAL_SECTION
    for number, raw in enumerate(data.removeprefix(BYTE_ORDER_MARK).splitlines(keepends=True), 1):
        line = Line(number, raw.decode("utf-8", "surrogateescape"), section)
        section = line.section
        yield line


def sections_of(program_name: str) -> set[str]:
    """Return the names of the sections that apply to this program alone."""
    name = program_name.strip().lower()
    return {name, os.path.splitext(name)[0]} - {GENERAL_SECTION}


def unquote(text: str) -> str:
    return (text[1:-1] if _leading_quoted_string(text) == text else text).strip()


def _strip_comment(text: str) -> str:
    return text.partition(";")[0].partition("#")[0]


def _leading_quoted_string(text: str) -> str:
    """Return the quoted string that begins the text, or "" if anything but a comment follows."""
    end = text.find(text[0], 1) + 1 if text.startswith(('"', "'")) else 0
    return "" if _strip_comment(text[end:]).strip() else text[:end]


def _parse_heading(text: str) -> str:
    """Return the section name. A program's name may itself contain `]`, `;` or `#`."""
    pieces = text.strip()[1:].split("]")
    for count, after in enumerate(pieces[1:], 1):
        if after.lstrip().startswith((";", "#")) or (not after and count == len(pieces) - 1):
            return "]".join(pieces[:count])
    return ""
