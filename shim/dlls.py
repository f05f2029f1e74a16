"""Generates and compiles freedirect-core.dll and the thin DLLs."""

import os
import shutil
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from importlib.metadata import version
from pathlib import Path

from freedirect import __version__
from freedirect.api import catalog, desktop
from shim import RUNTIME_SOURCE, SHIM, cache, compiler, downloads, version_resource
from shim.cpython import CPython
from shim.generate import compiled, declarations, embedding, glue, sdk_check, thin

_FLAGS = [
    *compiler.WIN32,
    *compiler.FOR_CYTHON,
    "-fno-auto-import",
    "-g0",
    "-DNDEBUG",
    f"-I{SHIM / 'c'}",
]


def build(python: CPython) -> Path:
    """A folder with the DLLs. Changes to ordinary Python modules do not make a new one."""
    inputs = [
        *(module.path for module in compiled.modules()),
        *RUNTIME_SOURCE.rglob("*.pxd"),
        *(RUNTIME_SOURCE / "api").rglob("*.py"),
        *(SHIM / "generate").glob("*.py"),
        *(SHIM / "c").iterdir(),
        Path(compiler.__file__),
        Path(version_resource.__file__),
        Path(__file__),
        python.binaries["python312.dll"],
    ]
    tools = [version(name) for name in ("cffi", "cython", "ziglang")]
    key = cache.fingerprint(inputs, tools, downloads.SDL, __version__)
    return cache.folder("dlls", key, lambda out: _compile(python, out))


def write_table(folder: Path) -> None:
    """What a compiled module needs beside it."""
    _write(folder / "table.h", declarations.header())
    _write(folder / "table.pxd", declarations.cython_pxd())


def check_table(work: Path) -> None:
    _write(work / "sdk_check.c", sdk_check.source())
    compiler.cc(*compiler.WIN32, "-c", "sdk_check.c", cwd=work)


def _compile(python: CPython, out: Path) -> None:
    shutil.copy(downloads.SDL.unpacked() / "sdl2dll/dll/SDL2.dll", out / glue.SDL_DLL)
    print("Compiling. The first build takes a few minutes.", file=sys.stderr)
    with tempfile.TemporaryDirectory() as scratch:
        work = Path(scratch)
        check_table(work)
        write_table(work)
        flags = [*_FLAGS, "-I.", f"-I{python.headers}"]

        def compile_module(module: compiled.Module) -> str:
            compiler.cython(module.path, work / f"{module.c_name}.cython.c")
            source = _write(work / f"{module.c_name}.c", glue.module_source(module))
            # Without this, each module's init function would be among the core's exports.
            hidden = "-DCYTHON_NO_PYINIT_EXPORT"
            compiler.cc(*flags, hidden, "-c", source, "-o", f"{module.c_name}.obj", cwd=work)
            return f"{module.c_name}.obj"

        with ThreadPoolExecutor(os.cpu_count()) as pool:
            objects = list(pool.map(compile_module, compiled.modules()))

        def link(name: str, number: version_resource.Number, *inputs: str | Path) -> None:
            (work / f"{name}.res").write_bytes(version_resource.content(name, number))
            common: list[str | Path] = [
                f"{name}.res",
                "-shared",
                "-s",
                SHIM / "c/imports.c",
                "-lgdi32",
                "-lole32",
                "-lwinmm",
            ]
            compiler.cc(*flags, *inputs, *common, "-o", name, cwd=work)
            shutil.copy(work / name, out)

        link(
            glue.CORE_DLL,
            version_resource.OURS,
            "-D_CFFI_NO_LIMITED_API",
            "-lntdll",
            "-lapi-ms-win-core-synch-l1-2-0",
            *(SHIM / "c" / name for name in ("core.c", "entry.c", "guard.c", "lock.c", "watch.c")),
            _write(work / "embedding.c", embedding.source()),
            _write(work / "thunks.c", glue.core_source()),
            _write(work / "core.def", glue.core_exports()),
            *objects,
            python.binaries["python312.dll"],
            compiler.import_library(glue.SDL_DLL, desktop.SDL_NAMES, work),
        )
        for library in catalog.LIBRARIES:
            link(
                library.file_name,
                version_resource.DIRECTX,
                *(SHIM / "c" / name for name in ("loader.c", "com.c")),
                _write(work / f"{library.name}.c", thin.source(library)),
                _write(work / f"{library.name}.def", thin.exports(library)),
            )


def _write(path: Path, text: str) -> str:
    path.write_text(text, encoding="utf-8")
    return path.name
