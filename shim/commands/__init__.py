"""What each command does, and what they share. A command's docstring is its help."""

import sys
from pathlib import Path

from freedirect.api.names import printable
from shim import Problem, paths
from shim.executables import is_32_bit


def existing_game(game: Path) -> Path:
    path = paths.found(game.parent, game.name)
    if not path.is_file():
        raise Problem(f"{game} is not a file. Name the game's .exe.")
    return path.absolute()


def checked_game(game: Path) -> Path:
    path = existing_game(game)
    if not is_32_bit(path):
        raise Problem(f"{game} is not a 32-bit Windows program.")
    return path


def say(message: str) -> None:
    print(*map(printable, message.split("\n")), sep="\n", file=sys.stderr)
