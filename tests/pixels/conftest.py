import importlib
import sys
import sysconfig
from pathlib import Path

import pytest

import freedirect.pixels
from shim import compiler, dlls
from shim.generate import compiled


@pytest.fixture(scope="session")
def engine(tmp_path_factory):
    """The pixel engine, compiled for this machine."""
    folder = tmp_path_factory.mktemp("engine")
    dlls.write_table(folder)
    sources = [module.path for module in compiled.modules() if module.path.parent.name == "pixels"]
    for source in [*sources, Path(__file__).with_name("engine_bridge.py")]:
        compiler.cython(source, folder / f"{source.stem}.c")
        headers = f"-I{sysconfig.get_path('include')}"
        output = ["-shared", "-fPIC", "-o", f"{source.stem}.so"]
        compiler.cc(*compiler.FOR_CYTHON, "-I.", headers, f"{source.stem}.c", *output, cwd=folder)
    freedirect.pixels.__path__.insert(0, str(folder))
    sys.path.insert(0, str(folder))
    return importlib.import_module("engine_bridge")
