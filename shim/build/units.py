"""This module compiles C files and Cython modules, and caches each by a hash of its inputs."""

import os
import shutil
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from importlib.metadata import version
from pathlib import Path

from tqdm import tqdm

from freedirect.state.desktop import MODULE
from shim import SHIM, cache
from shim.build import compiler
from shim.generate import declarations, pxd

TOOL_VERSIONS = [version(name) for name in ("cffi", "cython", "ziglang")]

_BUILD_SCRIPTS = [Path(__file__), Path(compiler.__file__), compiler.CYTHONIZE]
_CONSTANTS = declarations.macros(MODULE)


class Unit:
    """A translation unit: C code that may include the headers of `shim/c`, and "c_api.h".

    Code that also includes <windows.h> must use "constants.h" instead of "c_api.h". That header
    has only the MODULE_* constants, which classify a process's DLLs for the hooks.

    With a `module`, it may also include "cython.c", which is Cython's output for that module.
    `name` is the unit's folder in the cache.
    """

    def __init__(
        self,
        name: str,
        code: str,
        options: list[str],
        module: Path | None = None,
        output: str = "unit.obj",
    ) -> None:
        self.name, self._code, self._options, self._output = name, code, options, output
        self._translation = _Translation(module) if module else None
        source = self._translation.source if self._translation else ""
        self._header = declarations.header(f"{code}\n{source}")
        self._key = cache.fingerprint(
            [*_BUILD_SCRIPTS, *(SHIM / "c").glob("*.h")],
            TOOL_VERSIONS,
            code,
            self._header,
            _CONSTANTS,
            options,
            self._translation and self._translation.key,
        )

    def is_cached(self) -> bool:
        return cache.has(f"units/{self.name}", self._key)

    def compiled(self) -> Path:
        return cache.folder(f"units/{self.name}", self._key, self._compile) / self._output

    def _compile(self, out: Path) -> None:
        with tempfile.TemporaryDirectory() as scratch:
            work, source = Path(scratch), f"{self.name.rpartition('/')[2]}.unit.c"
            (work / source).write_text(self._code, encoding="utf-8")
            (work / "c_api.h").write_text(self._header, encoding="utf-8")
            (work / "constants.h").write_text(_CONSTANTS, encoding="utf-8")
            if self._translation:
                shutil.copy(self._translation.translated(), work)
            search = ["-I.", f"-I{SHIM / 'c'}"]
            compiler.cc(*self._options, *search, source, "-o", self._output, cwd=work)
            shutil.copy(work / self._output, out)


class _Translation:
    """Cython's output for a module. The core DLL and the tests that run without Wine share it."""

    def __init__(self, module: Path) -> None:
        self._module = module
        self._pxds = pxd.needed_by(module)
        self.source = "\n".join([module.read_text(encoding="utf-8"), *self._pxds.values()])
        self._pxds["c_api"] = declarations.cython_pxd(self.source)
        self._cache_folder = f"cython/{module.parent.name}.{module.stem}"
        self.key = cache.fingerprint([*_BUILD_SCRIPTS, module], TOOL_VERSIONS, self._pxds)

    def translated(self) -> Path:
        return cache.folder(self._cache_folder, self.key, self._translate) / "cython.c"

    def _translate(self, out: Path) -> None:
        for name, text in self._pxds.items():
            (out / f"{name.replace('.', '-')}.pxd").write_text(text, encoding="utf-8")
        compiler.cython(self._module, out / "cython.c")


def compile_units(units: list[Unit]) -> dict[str, Path]:
    """Return the compiler's output for each unit, by the unit's name."""
    distinct = {unit.name: unit for unit in units}
    missing = [unit for unit in distinct.values() if not unit.is_cached()]
    if missing:
        duration = " This takes a few minutes." * (2 * len(missing) > len(distinct) > 100)
        print(f"Compiling {len(missing)} of {len(distinct)} files.{duration}", file=sys.stderr)
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            list(tqdm(pool.map(Unit.compiled, missing), total=len(missing), disable=None))
    return {name: unit.compiled() for name, unit in distinct.items()}
