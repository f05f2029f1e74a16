"""Starts a Windows program so that it gets the DLLs beside it."""

import contextlib
import os
import select
import shutil
import stat
import subprocess
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path

from freedirect.api import catalog
from shim import Problem, needs, proxies

_OUTPUT, _ERRORS = 1, 2
_PIPES = (stat.S_IFIFO, stat.S_IFSOCK)
_MORE_THAN_A_PIPE_HOLDS = 1 << 20


def wine_command() -> list[str]:
    """What goes before the program on its command line."""
    if sys.platform == "win32":
        return []
    if not (wine := shutil.which("wine")):
        raise Problem("There is no wine on PATH. Install Wine, with its 32-bit part.")
    return [os.path.abspath(wine)]


def native_dlls(folder: Path | None) -> list[str]:
    """Return the DLLs that Wine must take from a game's folder, without their extension.

    Besides ours and our proxy, these are Microsoft's Retained Mode DLLs if the game has them.
    Wine's own lack most of their functions.
    """
    others = [*needs.retained_mode_dlls_in(folder), *proxies.placed_in(folder)] if folder else []
    return [name.removesuffix(".dll") for name in (*catalog.DLLS, *others)]


def overrides(existing: str, folder: Path | None = None) -> str:
    """Wine prefers its own DLLs unless WINEDLLOVERRIDES says otherwise. The last word counts."""
    return ";".join(filter(None, (existing, f"{','.join(native_dlls(folder))}=n,b")))


def advice(folder: Path) -> str:
    """Return the ways to give Wine the overrides for the game in this folder."""
    return (
        f"Start it with 'freedirect run' or with WINEDLLOVERRIDES=\"{overrides('', folder)}\", "
        "or use 'freedirect install --permanent'."
    )


def run(program: Path, arguments: Sequence[str], variables: Mapping[str, str]) -> int:
    """Returns the exit status, as a shell would give it."""
    command = [*wine_command(), str(program.absolute()), *arguments]
    wanted = overrides(os.getenv("WINEDLLOVERRIDES", ""), program.parent)
    environment = {**os.environ, "WINEDLLOVERRIDES": wanted, **variables}
    if sys.platform != "win32" and stat.S_IFMT(os.fstat(_ERRORS).st_mode) in _PIPES:
        status = _relayed(command, program.parent, environment)
    else:
        status = subprocess.call(command, cwd=program.parent, env=environment)
    return 128 - status if status < 0 else status


def _relayed(command: list[str], folder: Path, environment: dict[str, str]) -> int:
    """Wine's server and desktop keep the standard error of the program that started them, and
    outlive it. Whoever reads ours would wait for them, so they get a pipe of their own."""
    reading, writing = os.pipe()
    with open(reading, "rb", 0) as source, open(writing, "wb") as sink:
        output = sink if os.path.sameopenfile(_OUTPUT, _ERRORS) else None  # keeps them in order
        process = subprocess.Popen(command, cwd=folder, env=environment, stdout=output, stderr=sink)
        try:
            while True:
                status = process.poll()
                if select.select([source], [], [], 0.1 if status is None else 0)[0]:
                    text = source.read(_MORE_THAN_A_PIPE_HOLDS)
                    # A reader that has left must not stop the game.
                    with contextlib.suppress(OSError), open(_ERRORS, "wb", closefd=False) as errors:
                        errors.write(text)
                if status is not None:
                    return status
        finally:
            process.kill()
