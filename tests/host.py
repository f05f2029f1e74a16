"""Compiles an engine for this machine, so that tests can call it without Wine."""

import importlib.util
import os
import re
import sys
import sysconfig
from concurrent.futures import ThreadPoolExecutor
from importlib.metadata import version
from pathlib import Path

from shim import RUNTIME_SOURCE, cache, compiler, dlls
from shim.generate import compiled

_built = {}  # the file of each module that has been compiled, by its name


class _Finder:
    @staticmethod
    def find_spec(name, path, target=None):
        return (
            importlib.util.spec_from_file_location(name, _built[name]) if name in _built else None
        )


sys.meta_path.insert(0, _Finder)


def build(package, bridge: Path, folder: Path, *options: str):
    """Returns the module `bridge`, through which Python calls the package's compiled modules."""
    compile_modules([package.__name__], [bridge], folder, *options)
    return importlib.import_module(bridge.stem)


def compile_modules(packages, others, folder: Path, *options: str):
    """The modules directly in the packages, the other files, and all that those use."""
    known = {module.name: module.path for module in compiled.modules()}
    sources = {name: path for name, path in known.items() if name.rpartition(".")[0] in packages}
    sources |= {path.stem: path for path in others}
    unread = list(sources.values())
    while unread:
        for name in _used_by(unread.pop()) & known.keys() - sources.keys():
            sources[name] = known[name]
            unread.append(known[name])

    def compile_one(name, out):
        compiler.cython(sources[name], folder / f"{name}.c")
        headers = f"-I{sysconfig.get_path('include')}"
        output = ["-shared", "-fPIC", "-g0", "-o", out / "module.so", *options]
        compiler.cc(*compiler.FOR_CYTHON, "-I.", headers, f"{name}.c", *output, cwd=folder)

    def find_or_compile(name):
        key = cache.fingerprint([sources[name]], shared)
        kept = cache.folder(f"host/{name}", key, lambda out: compile_one(name, out))
        _built[name] = kept / "module.so"

    dlls.write_table(folder)
    inputs = [*RUNTIME_SOURCE.rglob("*.pxd"), *folder.glob("table.*")]
    tools = [version("cython"), version("ziglang"), sys.version, sysconfig.get_platform()]
    shared = cache.fingerprint([*inputs, Path(compiler.__file__), Path(__file__)], tools, options)
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        list(pool.map(find_or_compile, sources.keys() - _built.keys()))


def _used_by(source: Path):
    """The names that may be modules, among those that it or its .pxd cimports."""
    names = set()
    for path in filter(Path.exists, [source, source.with_suffix(".pxd")]):
        pattern = r"^from (?:cython\.cimports\.)?(freedirect\S*) c?import (.*)"
        for home, members in re.findall(pattern, path.read_text(encoding="utf-8"), re.MULTILINE):
            names |= {home, *(f"{home}.{member}" for member in re.findall(r"\w+", members))}
    return names
