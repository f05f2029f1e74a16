"""Imports point as the table in docs/architecture.md says. Those of a .pxd or for a type count."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
IMPORT = re.compile(
    r"^ *(?:from|c?import) (?:cython\.cimports\.)?(freedirect|shim)(?:\.(\w+)| c?import (.*))", re.M
)
ROW = re.compile(r"^\| `freedirect/(\w+)\S*` \|.*\|(.*)\|$", re.M)
ALLOWED = {
    part: set(re.findall(r"`(\w+)`", others))
    for part, others in ROW.findall((ROOT / "docs/architecture.md").read_text("utf-8"))
}


def imported_by(place):
    found = set()
    for path in [
        *place.rglob("*.py"),
        *place.rglob("*.pxd"),
        *place.parent.glob(f"{place.name}.p*"),
    ]:
        for top, part, names in IMPORT.findall(path.read_text("utf-8")):
            found |= {"shim"} if top == "shim" else set(re.findall(r"\w+", part or names))
    return found - {"__version__", place.name}


def test_the_table_has_every_part():
    parts = {path.stem for path in (ROOT / "freedirect").iterdir()}
    assert parts - {"__init__", "__pycache__"} == ALLOWED.keys()


@pytest.mark.parametrize("part", ALLOWED)
def test_the_runtime(part):
    assert imported_by(ROOT / "freedirect" / part) <= ALLOWED[part]


def test_the_command_line_needs_nothing_that_needs_a_game():
    """`startup` is in the text that the core runs."""
    assert imported_by(ROOT / "shim") == {"api", "packed", "recording", "settings", "startup"}
