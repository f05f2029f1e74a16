"""What known games need. A quirk takes the place of a default, so the player's word still wins."""


class Quirk:
    def __init__(self, program: str, values: dict[str, str], *, reason: str, source: str) -> None:
        self.program, self.values, self.reason, self.source = program, values, reason, source


QUIRKS = [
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
