"""This module starts a Windows program so that it loads the DLLs in its own folder."""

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
from shim import UserError
from shim.install import dll_usage, proxies

_STDOUT, _STDERR = 1, 2
_PIPES = (stat.S_IFIFO, stat.S_IFSOCK)
_READ_SIZE = 1 << 20  # more than a pipe can hold


def wine_command() -> list[str]:
    """Return the command-line prefix that runs a Windows program. It is empty on Windows."""
    if sys.platform == "win32":
        return []
    if not (wine := shutil.which("wine")):
        raise UserError("There is no wine on PATH. Install Wine, with its 32-bit part.")
    return [os.path.abspath(wine)]


def require_wine() -> None:
    """Raise `UserError` if this system needs Wine and has none."""
    wine_command()


def native_dlls(folder: Path | None) -> list[str]:
    """Return the DLLs that Wine must load from a game's folder, without their extension.

    These are our DLLs, any proxy of ours for a system DLL, and Microsoft's Retained Mode DLLs if
    the game has them. Wine's own Retained Mode DLLs lack most of their functions.
    """
    others = (
        [*dll_usage.retained_mode_dlls_in(folder), *proxies.installed_in(folder)] if folder else []
    )
    return [name.removesuffix(".dll") for name in (*catalog.DLLS, *others)]


def overrides(existing: str, folder: Path | None = None) -> str:
    """Return WINEDLLOVERRIDES with our DLLs appended, because Wine obeys the last entry."""
    return ";".join(filter(None, (existing, f"{','.join(native_dlls(folder))}=n,b")))


def override_advice(folder: Path) -> str:
    """Return the ways to give Wine the overrides for the game in this folder."""
    return (
        f"Start it with 'freedirect run' or with WINEDLLOVERRIDES=\"{overrides('', folder)}\", "
        "or use 'freedirect install --permanent'."
    )


def run(program: Path, arguments: Sequence[str], variables: Mapping[str, str]) -> int:
    """Run the program, and return its exit status as a shell would report it."""
    command = [*wine_command(), str(program.absolute()), *arguments]
    dll_overrides = overrides(os.getenv("WINEDLLOVERRIDES", ""), program.parent)
    environment = {**os.environ, "WINEDLLOVERRIDES": dll_overrides, **variables}
    if sys.platform != "win32" and stat.S_IFMT(os.fstat(_STDERR).st_mode) in _PIPES:
        status = _run_relaying_stderr(command, program.parent, environment)
    else:
        status = subprocess.call(command, cwd=program.parent, env=environment)
    return 128 - status if status < 0 else status


def _run_relaying_stderr(command: list[str], folder: Path, environment: dict[str, str]) -> int:
    """Run the command with a separate pipe for standard error, and copy from that pipe to ours.

    Wine's server and desktop inherit standard error and outlive the program. If they had our pipe,
    its reader would wait for them to exit.
    """
    read_end, write_end = os.pipe()
    with open(read_end, "rb", 0) as source, open(write_end, "wb") as sink:
        output = sink if os.path.sameopenfile(_STDOUT, _STDERR) else None  # keeps output order
        process = subprocess.Popen(command, cwd=folder, env=environment, stdout=output, stderr=sink)
        try:
            while True:
                status = process.poll()
                if select.select([source], [], [], 0.1 if status is None else 0)[0]:
                    text = source.read(_READ_SIZE)
                    # The game must keep running if the reader has closed our pipe.
                    with contextlib.suppress(OSError), open(_STDERR, "wb", closefd=False) as errors:
                        errors.write(text)
                if status is not None:
                    return status
        finally:
            process.kill()
