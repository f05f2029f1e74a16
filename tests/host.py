"""Compiles an engine for this machine, so that tests can call it without Wine."""

import importlib.util
import sys
import sysconfig
from pathlib import Path

from shim.build import compiler
from shim.build.units import Unit, compile_units
from shim.generate import compiled

_built = {}  # the file of each module that has been compiled, by its name


class _Finder:
    @staticmethod
    def find_spec(name, path, target=None):
        return (
            importlib.util.spec_from_file_location(name, _built[name]) if name in _built else None
        )


sys.meta_path.insert(0, _Finder)


def build(package, bridge: Path):
    """Returns the module `bridge`, through which Python calls the package's compiled modules."""
    compile_modules([package.__name__], [bridge])
    return importlib.import_module(bridge.stem)


def compile_modules(packages, others, *options: str):
    """The modules directly in the packages, the other files, and all that those use."""
    known = {module.path: module.name for module in compiled.modules()}
    names = {path: name for path, name in known.items() if name.rpartition(".")[0] in packages}
    names |= {path: path.stem for path in others}
    sources = list(names)
    for source in sources:
        for used in (pxd.with_suffix(".py") for pxd in compiled.cimported(source)):
            if used in known and used not in names:
                names[used] = known[used]
                sources.append(used)

    headers = f"-I{sysconfig.get_path('include')}"
    flags = [*compiler.FOR_CYTHON, headers, "-shared", "-fPIC", "-g0", *options]
    host = f"{sys.implementation.cache_tag}-{sysconfig.get_platform()}"
    units = [
        Unit(f"{host}/{name}", '#include "cython.c"', flags, path, "module.so")
        for path, name in names.items()
        if name not in _built
    ]
    _built.update({name.partition("/")[2]: made for name, made in compile_units(units).items()})
