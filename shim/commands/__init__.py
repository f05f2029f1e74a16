"""This package implements the subcommands. A command function's docstring is its help text."""

import sys
from pathlib import Path

from freedirect.text import printable
from shim import UserError
from shim.executables import is_32_bit
from shim.install import paths


def require_game(game: Path) -> Path:
    path = paths.find_any_case(game.parent, game.name)
    if not path.is_file():
        raise UserError(f"{game} is not a file. Name the game's .exe.")
    return path.absolute()


def require_32_bit_game(game: Path) -> Path:
    path = require_game(game)
    if not is_32_bit(path):
        raise UserError(f"{game} is not a 32-bit Windows program.")
    return path


def print_message(message: str) -> None:
    print(*map(printable, message.split("\n")), sep="\n", file=sys.stderr)
