"""This module assembles the bundle, which is the set of files that go beside a game.

The bundle consists of the loader DLLs, which only export DirectX's functions, and the `freedirect`
folder, which holds the core DLL and the Python runtime.
"""

import json
import marshal
import shutil
import subprocess
from collections.abc import Iterable
from importlib.resources import files
from pathlib import Path
from string import Template

from freedirect import packed
from freedirect.api import catalog
from freedirect.settings import file
from shim import FREEDIRECT_SOURCE, SHIM, UserError, cache, project_file, settings_text
from shim.build import archive, dlls, downloads
from shim.build.cpython import CPython
from shim.generate import compiled, glue, initialization
from shim.generate.hooks import HOOKS_DLL
from shim.install import proxies, record

# Start-up imports these standard modules. They stay outside the zip file, which is slow to open.
_UNZIPPED_MODULES = ["__future__", *(f"encodings/{n}" for n in ("__init__", "aliases", "utf_8"))]
# These modules run before our importer can read the packed bytecode, so each gets its own .pyc.
_BOOTSTRAP_MODULES = ["freedirect", "freedirect.packed", "freedirect.startup"]
_EXCLUDED_STDLIB = {
    *("__pycache__", "curses", "ensurepip", "idlelib", "lib2to3", "msilib", "pydoc_data"),
    *("site-packages", "test", "tkinter", "turtledemo", "unittest", "venv"),
}
_EXCLUDED_FROM_PACKAGES = {
    *("_examples", "_pyinstaller", "_simd", "array_api", "conftest", "distutils", "doc", "f2py"),
    *("setup", "testing", "tests"),
}

# This script imports little, because its Python may lack the libraries that extension modules need.
_WRITE_BYTECODE = """
import json, py_compile, sys
for source, target, display_name, checked in json.load(sys.stdin):
    mode = py_compile.PycInvalidationMode["CHECKED_HASH" if checked else "UNCHECKED_HASH"]
    py_compile.compile(source, target, display_name, doraise=True, invalidation_mode=mode)
"""


def build(python_folder: Path | None = None) -> Path:
    """Return the bundle's folder in the cache. Rebuild the bundle if the sources have changed."""
    python = CPython.find(python_folder)
    binaries = dlls.build(python)
    build_scripts = [
        Path(__file__),
        *(Path(str(module.__file__)) for module in (archive, settings_text)),
    ]
    inputs = [*FREEDIRECT_SOURCE.rglob("*.py"), *build_scripts, *(SHIM / "data").iterdir()]
    pinned = downloads.CFFI, downloads.NUMPY, downloads.PYPNG
    key = cache.fingerprint(inputs, binaries.name, pinned, python.library)
    return cache.folder("bundles", key, lambda out: _assemble(python, binaries, out))


def _assemble(python: CPython, binaries: Path, out: Path) -> None:
    cffi = downloads.CFFI.unpacked()
    sdl = downloads.SDL.unpacked()
    runtime = out / record.RUNTIME_FOLDER
    compiled_paths = {module.path for module in compiled.modules()}
    sources = {
        runtime / "lib" / path.relative_to(FREEDIRECT_SOURCE.parent): path
        for path in sorted(FREEDIRECT_SOURCE.rglob("*.py"))
        if path not in compiled_paths
    }
    licences = {
        "freedirect": project_file("LICENSE"),
        "cpython": python.licence,
        "cffi": next(cffi.glob("*.dist-info/licenses/LICENSE")),
        "sdl": next(sdl.glob("*.dist-info/licenses/libs/SDL2/README-SDL.txt")),
        "numpy": next(downloads.NUMPY.unpacked().glob("*.dist-info/LICENSE.txt")),
        "pypng": next(downloads.PYPNG.unpacked().glob("*.dist-info/LICENCE")),
        "mingw-w64": Path(str(files("ziglang") / "lib/libc/mingw/COPYING")),
        "zig": Path(str(files("ziglang") / "LICENSE")),
        "README": SHIM / "data/licences.txt",
    }
    copies = {
        **{out / dll.file_name: binaries / dll.file_name for dll in catalog.LIBRARIES},
        **{runtime / name: binaries / name for name in (glue.CORE_DLL, HOOKS_DLL, glue.SDL_DLL)},
        **{out / proxies.path_in_bundle(name): binaries / name for name in proxies.NAMES},
        **{runtime / name: path for name, path in python.binaries.items()},
        runtime / "_cffi_backend.pyd": next(cffi.glob("_cffi_backend*.pyd")),
        **{runtime / "licenses" / f"{name}.txt": path for name, path in licences.items()},
        **sources,
    }
    for target, source in copies.items():
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source, target)
    # The settings template goes in our folder, so that a copy never overwrites the user's file.
    (runtime / file.NAME).write_bytes(settings_text.template())
    (runtime / "README.txt").write_bytes(_readme().encode())

    _pack_bytecode(runtime / "lib", list(sources))
    library = cache.folder(
        "standard-library",
        cache.fingerprint([Path(__file__), Path(archive.__file__)], python.library),
        lambda folder: _compile_standard_library(python.library, folder),
    )
    shutil.copytree(library, runtime, dirs_exist_ok=True)
    key = cache.fingerprint([Path(__file__)], downloads.NUMPY, downloads.PYPNG)
    packages = cache.folder("packages", key, _copy_packages)
    shutil.copytree(packages, runtime / "lib", dirs_exist_ok=True)
    record.Record.from_folder(out).save(out / record.BUNDLE_RECORD)


def _readme() -> str:
    return Template((SHIM / "data/readme.txt").read_text(encoding="utf-8")).substitute(
        file_names=", ".join(catalog.DLLS),
        names=",".join(library.name for library in catalog.LIBRARIES),
    )


def _pack_bytecode(lib: Path, sources: list[Path]) -> None:
    """Pack our bytecode in one file. It is hash-checked, so edits beside the game take effect."""
    _write_bytecode((path, path.with_suffix(".pyc"), path.name, True) for path in sources)
    modules = {}
    for path in sorted(sources):
        relative, bytecode = path.relative_to(lib), path.with_suffix(".pyc")
        name = ".".join(relative.with_suffix("").parts).removesuffix(".__init__")
        if name in _BOOTSTRAP_MODULES:
            (path.parent / "__pycache__").mkdir(exist_ok=True)
            bytecode.rename(path.parent / "__pycache__" / f"{path.stem}.cpython-312.pyc")
        else:
            modules[name] = "\\".join(relative.parts), path.stat().st_size, bytecode.read_bytes()
            bytecode.unlink()
    first_imports = initialization.modules_to_import(packed.STARTUP_PACKAGES)
    # Every Python reads marshal version 2, and writes it reproducibly.
    (lib / packed.NAME).write_bytes(marshal.dumps((modules, first_imports), 2))


def _compile_standard_library(library: Path, out: Path) -> None:
    staging = out / "everything"
    names = sorted(
        path.relative_to(library).with_suffix("").as_posix()
        for path in library.rglob("*.py")
        if not _EXCLUDED_STDLIB & set(path.relative_to(library).parts)
    )
    _write_bytecode((library / f"{n}.py", staging / f"{n}.pyc", f"{n}.py", False) for n in names)
    bytecode = {f"{name}.pyc": (staging / f"{name}.pyc").read_bytes() for name in names}
    for name in _UNZIPPED_MODULES:
        (out / "lib" / name).parent.mkdir(parents=True, exist_ok=True)
        (out / "lib" / f"{name}.pyc").write_bytes(bytecode.pop(f"{name}.pyc"))
    (out / "python312.zip").write_bytes(archive.make_zip(bytecode))
    shutil.rmtree(staging)


def _copy_packages(out: Path) -> None:
    """Copy numpy and PyPNG unzipped, because an extension module cannot load from an archive."""
    jobs = []
    for package_root in (downloads.NUMPY.unpacked(), downloads.PYPNG.unpacked()):
        for path in sorted(package_root.rglob("*.py*")):
            relative = path.relative_to(package_root)
            if _EXCLUDED_FROM_PACKAGES & {part.partition(".")[0] for part in relative.parts}:
                continue
            if path.suffix == ".py":
                jobs.append((path, out / relative.with_suffix(".pyc"), relative.as_posix(), False))
            elif path.suffix == ".pyd" and ("_tests" not in path.name or "multiarray" in path.name):
                (out / relative).parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(path, out / relative)
    _write_bytecode(jobs)


def _write_bytecode(jobs: Iterable[tuple[Path, Path, str, bool]]) -> None:
    """Each job is a source, a target, a name for tracebacks, and whether to check the hash."""
    process = subprocess.run(
        [downloads.host_python312(), "-I", "-S", "-B", "-c", _WRITE_BYTECODE],
        input=json.dumps(list(jobs), default=str),
        capture_output=True,
        text=True,
        errors="replace",
    )
    if process.returncode:
        raise UserError(f"Python 3.12 could not compile the runtime's modules:\n{process.stderr}")
