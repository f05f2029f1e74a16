"""This module locates the 32-bit CPython 3.12 that is installed beside a game with our DLLs."""

from dataclasses import dataclass
from pathlib import Path

from shim import UserError
from shim.build import downloads
from shim.executables import is_32_bit

BINARIES = ("python312.dll", "vcruntime140.dll", "unicodedata.pyd", "_socket.pyd", "select.pyd")


@dataclass(frozen=True)
class CPython:
    binaries: dict[str, Path]
    library: Path  # the standard library
    headers: Path
    licence: Path

    @classmethod
    def find(cls, installation: Path | None) -> "CPython":
        """Use the given python.org installation, or the pinned downloads if there is none."""
        if not installation:
            root = downloads.PYTHON_LIBRARY.unpacked()
            binaries = _find_binaries(downloads.PYTHON_BINARIES.unpacked() / "deploy_libs")
            return cls(binaries, root / "Lib", root / "include", root / "LICENSE_PYTHON.txt")
        root = installation.absolute()
        python = cls(_find_binaries(root), root / "Lib", root / "include", root / "LICENSE.txt")
        for needed in (python.library / "os.py", python.headers / "Python.h", python.licence):
            if not needed.is_file():
                raise UserError(f"{installation} is not a whole Python installation: no {needed}.")
        if not is_32_bit(python.binaries["python312.dll"]):
            raise UserError(f"The Python in {installation} is not the 32-bit one.")
        return python


def _find_binaries(folder: Path) -> dict[str, Path]:
    files = {path.name.lower(): path for path in (*folder.glob("*"), *folder.glob("DLLs/*"))}
    if missing := [name for name in BINARIES if name not in files]:
        raise UserError(f"{folder} is not a Python 3.12 for Windows: it has no {missing[0]}.")
    return {name: files[name] for name in BINARIES}
