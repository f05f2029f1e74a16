"""Starts a Windows program so that it gets the DLLs beside it."""

import os
import shutil
import subprocess
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path

from freedirect.api import catalog
from shim import Problem


def wine_prefix() -> list[str]:
    """What goes before the program on its command line."""
    if sys.platform == "win32":
        return []
    if not (wine := shutil.which("wine")):
        raise Problem("There is no wine on PATH. Install Wine, with its 32-bit part.")
    return [os.path.abspath(wine)]


def overrides(existing: str) -> str:
    """Wine prefers its own DLLs unless WINEDLLOVERRIDES says otherwise. The last word counts."""
    ours = ",".join(library.name for library in catalog.LIBRARIES)
    return ";".join(filter(None, (existing, f"{ours}=n,b")))


def run(program: Path, arguments: Sequence[str], variables: Mapping[str, str]) -> int:
    """Returns the exit status, as a shell would give it."""
    environment = {**os.environ, "WINEDLLOVERRIDES": overrides(os.getenv("WINEDLLOVERRIDES", ""))}
    command = [*wine_prefix(), str(program.absolute()), *arguments]
    status = subprocess.run(
        command, cwd=program.parent, env=environment | dict(variables)
    ).returncode
    return 128 - status if status < 0 else status
