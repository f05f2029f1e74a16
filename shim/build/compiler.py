"""This module runs the two compilers that pip installs: Zig's C compiler, and Cython."""

import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from shim import FREEDIRECT_SOURCE, SHIM, UserError

CYTHONIZE = SHIM / "generate/cythonize.py"

# Our code needs only SSE2, but assumes fast unaligned vector access, as modern processors have.
# Each function realigns the stack, because old games keep the stack aligned to only 4 bytes.
WIN32 = ["-target", "x86-windows-gnu", "-mcpu=pentium4-slow_unaligned_mem_16", "-mstackrealign"]

# `cython.inline` must always inline, so that inner loops are specialised for constant arguments.
FOR_CYTHON = [
    "-O3",
    "-fno-strict-aliasing",
    "-fwrapv",
    "-DCYTHON_INLINE=inline __attribute__((always_inline))",
]


def cc(*arguments: str | Path, cwd: Path | None = None) -> None:
    _run("The C compiler", ["-m", "ziglang", "cc", *arguments], cwd)


def import_library(dll: str, functions: Sequence[str], folder: Path) -> Path:
    """Create an import library that imports `functions` from a DLL of this file name."""
    definition, library = folder / f"{dll}.def", folder / f"{dll}.lib"
    definition.write_text("\n".join(["EXPORTS", *functions, ""]), encoding="utf-8")
    options: list[str | Path] = ["-m", "i386", "-D", dll, "-d", definition, "-l", library]
    _run("dlltool", ["-m", "ziglang", "dlltool", *options], folder)
    return library


def cython(source: Path, output: Path) -> None:
    """Translate a module to C. Its .pxd files must be in the folder of `output`."""
    _run("Cython", ["-P", CYTHONIZE, source, output, FREEDIRECT_SOURCE.parent], output.parent)


def windows_program(
    sources: Sequence[Path], output: Path, optimization: str = "O2", *extra_libraries: str
) -> Path:
    """Build an ordinary 32-bit program against the SDK's headers and import libraries."""
    libraries = ["ddraw", "dplayx", "dsound", "gdi32", "ole32", "uuid", "winmm", "ws2_32"]
    cc(
        *WIN32,
        f"-{optimization}",
        "-fno-sanitize=undefined",  # which Zig adds to unoptimized code
        "-s",
        "-Wall",
        "-Werror",
        *sources,
        *(f"-l{name}" for name in (*libraries, *extra_libraries)),
        "-o",
        output,
        cwd=output.parent,
    )
    return output


def _run(tool: str, arguments: Sequence[str | Path], cwd: Path | None) -> None:
    process = subprocess.run(
        [sys.executable, *arguments], cwd=cwd, capture_output=True, text=True, errors="replace"
    )
    if process.returncode:
        raise UserError(f"{tool} failed:\n{process.stdout}{process.stderr}")
