"""Assembles what goes beside a game: the thin DLLs, and the `freedirect` folder that they share."""

import json
import marshal
import shutil
import subprocess
from collections.abc import Iterable
from importlib.resources import files
from pathlib import Path

from freedirect import packed
from freedirect.api import catalog
from freedirect.settings import file
from shim import (
    RUNTIME_SOURCE,
    SHIM,
    Problem,
    archive,
    cache,
    dlls,
    downloads,
    project_file,
    proxies,
    record,
    settings_text,
)
from shim.cpython import CPython
from shim.generate import compiled, glue
from shim.generate.hooks import HOOKS_DLL

# What start-up needs of the standard library lies loose, since opening the archive takes time.
_LOOSE = ["__future__", *(f"encodings/{n}" for n in ("__init__", "aliases", "utf_8"))]
_BEFORE_PACK = ["freedirect", "freedirect.packed", "freedirect.startup"]
_LEFT_OUT = {
    *("__pycache__", "curses", "ensurepip", "idlelib", "lib2to3", "msilib", "pydoc_data"),
    *("site-packages", "test", "tkinter", "turtledemo", "unittest", "venv"),
}
_NOT_FOR_PLUGINS = {
    *("_examples", "_pyinstaller", "_simd", "array_api", "conftest", "distutils", "doc", "f2py"),
    *("setup", "testing", "tests"),
}

# Run by a Python 3.12 that may have none of its extension modules' libraries.
_WRITE_BYTECODE = """
import json, py_compile, sys
for source, target, shown, checked in json.load(sys.stdin):
    mode = py_compile.PycInvalidationMode["CHECKED_HASH" if checked else "UNCHECKED_HASH"]
    py_compile.compile(source, target, shown, doraise=True, invalidation_mode=mode)
"""


def build(installation: Path | None = None) -> Path:
    """The bundle's folder in the cache. It is made only if the sources have changed."""
    python = CPython.find(installation)
    binaries = dlls.build(python)
    makers = [Path(__file__), *(Path(str(one.__file__)) for one in (archive, settings_text))]
    inputs = [*RUNTIME_SOURCE.rglob("*.py"), *makers, *(SHIM / "data").iterdir()]
    pinned = downloads.CFFI, downloads.NUMPY, downloads.PYPNG
    key = cache.fingerprint(inputs, binaries.name, pinned, python.library)
    return cache.folder("bundles", key, lambda out: _assemble(python, binaries, out))


def _assemble(python: CPython, binaries: Path, out: Path) -> None:
    cffi = downloads.CFFI.unpacked()
    sdl = downloads.SDL.unpacked()
    runtime = out / record.FOLDER
    in_core = {module.path for module in compiled.modules()}
    sources = {
        runtime / "lib" / path.relative_to(RUNTIME_SOURCE.parent): path
        for path in sorted(RUNTIME_SOURCE.rglob("*.py"))
        if path not in in_core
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
        **{out / proxies.in_bundle(name): binaries / name for name in proxies.NAMES},
        **{runtime / name: path for name, path in python.binaries.items()},
        runtime / "_cffi_backend.pyd": next(cffi.glob("_cffi_backend*.pyd")),
        **{runtime / "licenses" / f"{name}.txt": path for name, path in licences.items()},
        runtime / "README.txt": SHIM / "data/readme.txt",
        **sources,
    }
    for target, source in copies.items():
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source, target)
    # At the top, a copy by hand would overwrite the user's.
    (runtime / file.NAME).write_bytes(settings_text.template())

    _pack(runtime / "lib", list(sources))
    library = cache.folder(
        "standard-library",
        cache.fingerprint([Path(__file__), Path(archive.__file__)], python.library),
        lambda folder: _standard_library(python.library, folder),
    )
    shutil.copytree(library, runtime, dirs_exist_ok=True)
    key = cache.fingerprint([Path(__file__)], downloads.NUMPY, downloads.PYPNG)
    packages = cache.folder("plugin-packages", key, _plugin_packages)
    shutil.copytree(packages, runtime / "lib", dirs_exist_ok=True)
    record.Record.describing(out).save(out / record.BUNDLED)


def _pack(lib: Path, sources: list[Path]) -> None:
    """Ours is checked against its source, so that an edit beside the game takes effect."""
    _write_bytecode((path, path.with_suffix(".pyc"), path.name, True) for path in sources)
    modules = {}
    for path in sorted(sources):
        place, bytecode = path.relative_to(lib), path.with_suffix(".pyc")
        name = ".".join(place.with_suffix("").parts).removesuffix(".__init__")
        if name in _BEFORE_PACK:
            (path.parent / "__pycache__").mkdir(exist_ok=True)
            bytecode.rename(path.parent / "__pycache__" / f"{path.stem}.cpython-312.pyc")
        else:
            modules[name] = "\\".join(place.parts), bytecode.read_bytes()
            bytecode.unlink()
    # A version of the format that every Python reads, and writes alike each time.
    (lib / packed.NAME).write_bytes(marshal.dumps(modules, 2))


def _standard_library(library: Path, out: Path) -> None:
    everything = out / "everything"
    names = sorted(
        path.relative_to(library).with_suffix("").as_posix()
        for path in library.rglob("*.py")
        if not _LEFT_OUT & set(path.relative_to(library).parts)
    )
    _write_bytecode((library / f"{n}.py", everything / f"{n}.pyc", f"{n}.py", False) for n in names)
    bytecode = {f"{name}.pyc": (everything / f"{name}.pyc").read_bytes() for name in names}
    for name in _LOOSE:
        (out / "lib" / name).parent.mkdir(parents=True, exist_ok=True)
        (out / "lib" / f"{name}.pyc").write_bytes(bytecode.pop(f"{name}.pyc"))
    (out / "python312.zip").write_bytes(archive.zipped(bytecode))
    shutil.rmtree(everything)


def _plugin_packages(out: Path) -> None:
    """They lie loose, since an extension module cannot be loaded from an archive."""
    jobs = []
    for home in (downloads.NUMPY.unpacked(), downloads.PYPNG.unpacked()):
        for path in sorted(home.rglob("*.py*")):
            place = path.relative_to(home)
            if _NOT_FOR_PLUGINS & {part.partition(".")[0] for part in place.parts}:
                continue
            if path.suffix == ".py":
                jobs.append((path, out / place.with_suffix(".pyc"), place.as_posix(), False))
            elif path.suffix == ".pyd" and ("_tests" not in path.name or "multiarray" in path.name):
                (out / place).parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(path, out / place)
    _write_bytecode(jobs)


def _write_bytecode(jobs: Iterable[tuple[Path, Path, str, bool]]) -> None:
    done = subprocess.run(
        [downloads.host_python312(), "-I", "-S", "-B", "-c", _WRITE_BYTECODE],
        input=json.dumps(list(jobs), default=str),
        capture_output=True,
        text=True,
        errors="replace",
    )
    if done.returncode:
        raise Problem(f"Python 3.12 could not compile the runtime's modules:\n{done.stderr}")
