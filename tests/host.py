"""Compiles an engine for this machine, so that tests can call it without Wine."""

import importlib
import sys
import sysconfig
from pathlib import Path

from shim import compiler, dlls
from shim.generate import compiled


def build(package, bridge: Path, folder: Path):
    """Returns the module `bridge`, through which Python calls the package's compiled modules."""
    dlls.write_table(folder)
    home = f"{package.__name__}."
    sources = [module.path for module in compiled.modules() if module.name.startswith(home)]
    for source in [*sources, bridge]:
        compiler.cython(source, folder / f"{source.stem}.c")
        headers = f"-I{sysconfig.get_path('include')}"
        output = ["-shared", "-fPIC", "-o", f"{source.stem}.so"]
        compiler.cc(*compiler.FOR_CYTHON, "-I.", headers, f"{source.stem}.c", *output, cwd=folder)
    package.__path__.insert(0, str(folder))
    sys.path.insert(0, str(folder))
    return importlib.import_module(bridge.stem)
