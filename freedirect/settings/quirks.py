"""This module lists the settings that known games need. The user's own settings override them."""

import os

from freedirect.settings.file import read_start

# A program's strings come before its resources and any appended archive, so the start is enough.
_SIGNATURE_SEARCH_SIZE = 4 << 20


class Quirk:
    """A quirk matches a program by name or, given a `signature`, by containing those bytes.

    `values` are the settings to apply, and `source` cites the evidence for the `reason`.
    """

    def __init__(
        self, name: str, values: dict[str, str], *, reason: str, source: str, signature: bytes = b""
    ) -> None:
        self.name, self.values, self.reason, self.source = name, values, reason, source
        self.signature = signature


def quirks_of(folder: str, program_name: str) -> list[Quirk]:
    try:
        content = read_start(os.path.join(folder, program_name), _SIGNATURE_SEARCH_SIZE)
    except OSError:
        content = b""
    name = program_name.lower()
    return [
        q for q in QUIRKS if (q.signature in content if q.signature else q.name.lower() == name)
    ]


QUIRKS = [
    Quirk(
        "T3DLIB",
        {"desktop_depth": "16"},
        signature=b"\npixel format = 5.6.5\0",
        reason="Games that are built on this library write 16-bit pixels in a window, and it loads "
        "their bitmaps only on a 16-bit desktop.",
        source="`Load_Bitmap_File` in the source of *Tricks of the Windows Game Programming Gurus*",
    ),
    Quirk(
        "Hwanse2.exe",
        {"desktop_depth": "8"},
        reason="In a window it sets no display mode, yet gives the primary surface a palette.",
        source="Its disassembly, in `shim/data/hwanse2-calls.csv`: 0x00415660 and 0x00416555",
    ),
    Quirk(
        "REBEXE.EXE",
        {"desktop_depth": "8"},
        reason="Star Wars: Rebellion's battles need a palette, which a window on a deeper desktop "
        "cannot have. It has not been run with freedirect.",
        source="https://github.com/narzoul/DDrawCompat/issues/22",
    ),
]
