"""This module builds compiled modules for the host machine, so that tests need no Wine."""

import importlib.util
import sys
import sysconfig
from pathlib import Path

from shim.build import compiler
from shim.build.units import Unit, compile_units
from shim.generate import compiled, pxd

# This maps the name of each module that has been compiled to its shared library.
_libraries = {}


class _HostBuildFinder:
    """This import hook makes `import` prefer a module's host build to its source."""

    @staticmethod
    def find_spec(name, path, target=None):
        return (
            importlib.util.spec_from_file_location(name, _libraries[name])
            if name in _libraries
            else None
        )


sys.meta_path.insert(0, _HostBuildFinder)


def build(package, bridge: Path):
    """Compile the package, and import `bridge`: a module that exposes its C functions to Python."""
    compile_modules([package.__name__], [bridge])
    return importlib.import_module(bridge.stem)


def compile_modules(packages, extra_files, *options: str):
    """Compile the modules directly in `packages`, the `extra_files`, and all they cimport."""
    module_names = {module.path: module.name for module in compiled.modules()}
    names = {
        path: name for path, name in module_names.items() if name.rpartition(".")[0] in packages
    }
    names |= {path: path.stem for path in extra_files}
    sources = list(names)
    for source in sources:
        needed = pxd.needed_by(source)
        for path, name in module_names.items():
            if name in needed and path not in names:
                names[path] = name
                sources.append(path)

    headers = f"-I{sysconfig.get_path('include')}"
    flags = [*compiler.FOR_CYTHON, headers, "-shared", "-fPIC", "-g0", *options]
    host = f"{sys.implementation.cache_tag}-{sysconfig.get_platform()}"
    units = [
        Unit(f"{host}/{name}", '#include "cython.c"', flags, path, "module.so")
        for path, name in names.items()
        if name not in _libraries
    ]
    _libraries.update(
        {name.partition("/")[2]: library for name, library in compile_units(units).items()}
    )
