"""This module builds all our DLLs: the core, the hooks, the loader DLLs and the proxies.

A loader DLL, such as ddraw.dll, is what a game imports. It forwards each call to the core DLL,
which holds our compiled modules. The hooks DLL intercepts Win32 calls. A proxy stands in for a
system DLL, to load freedirect in a game that imports no loader DLL.
"""

import shutil
import tempfile
from itertools import chain
from pathlib import Path

from freedirect import __version__
from freedirect.api import catalog
from freedirect.state import sdl
from shim import FREEDIRECT_SOURCE, SHIM, cache
from shim.build import compiler, downloads, units, version_resource
from shim.build.cpython import CPython
from shim.build.units import TOOL_VERSIONS, Unit, compile_units
from shim.generate import compiled, embedding, glue, hooks, loader_dll, proxy, sdk_check
from shim.install import proxies

_FLAGS = [
    *compiler.WIN32,
    *compiler.FOR_CYTHON,
    "-falign-loops=32",  # so that a loop's speed depends less on the size of the code before it
    # A module's initialization runs once, while the player waits, so it must be short.
    "-DCYTHON_SMALL_CODE=__attribute__((cold, minsize))",
    "-DCYTHON_COMPRESS_STRINGS=0",
    "-fno-auto-import",
    "-g0",
    "-DNDEBUG",
]


def build(python: CPython) -> Path:
    """Return a cached folder with the DLLs. Editing an interpreted module causes no rebuild."""
    inputs = [
        *(module.path for module in compiled.modules()),
        *FREEDIRECT_SOURCE.rglob("*.pxd"),
        *(FREEDIRECT_SOURCE / "api").rglob("*.py"),
        *(FREEDIRECT_SOURCE / "state").rglob("*.py"),
        *(SHIM / "generate").glob("*.py"),
        *(SHIM / "c").iterdir(),
        Path(compiler.__file__),
        Path(units.__file__),
        Path(version_resource.__file__),
        Path(__file__),
        python.binaries["python312.dll"],
    ]
    key = cache.fingerprint(inputs, TOOL_VERSIONS, downloads.SDL, __version__)
    return cache.folder("dlls", key, lambda out: _compile(python, out))


def check_table(work: Path) -> None:
    """Fail unless our declarations of DirectX, in `freedirect.api`, match the SDK's headers."""
    _write(work / "sdk_check.c", sdk_check.source())
    compiler.cc(*compiler.WIN32, "-c", "sdk_check.c", cwd=work)


def _compile(python: CPython, out: Path) -> None:
    shutil.copy(downloads.SDL.unpacked() / "sdl2dll/dll/SDL2.dll", out / glue.SDL_DLL)
    cache.folder("sdk-check", cache.fingerprint([], sdk_check.source(), TOOL_VERSIONS), check_table)
    flags = [*_FLAGS, "-c", f"-I{python.headers}"]

    def unit(name: str, code: str, *options: str, module: Path | None = None) -> Unit:
        return Unit(f"win32/{name}", code, [*flags, *options], module)

    def handwritten(*names: str) -> list[Unit]:
        return [unit(name, (SHIM / f"c/{name}.c").read_text("utf-8")) for name in names]

    core = [
        unit("embedding", embedding.source(), "-D_CFFI_NO_LIMITED_API"),
        unit("thunks", glue.core_source()),
        *handwritten("core", "entry", "guard", "lock", "patch", "watch"),
        # Without the first option, each module's init function would be among the core's exports.
        *(
            unit(
                module.name,
                glue.module_source(module),
                "-DCYTHON_NO_PYINIT_EXPORT",
                "-DLINK_STATICALLY",
                module=module.path,
            )
            for module in compiled.modules()
        ),
    ]
    hooks_dll = [
        unit("hook-tables", hooks.dll_source()),
        *handwritten("com", "hooks", "modules", "patch"),
    ]
    loader = handwritten("loader")
    loader_dlls = {
        library: [unit(library.name, loader_dll.source(library)), *loader]
        for library in catalog.LIBRARIES
    }
    proxy_dlls = {
        name: [unit(f"proxy-{name}", proxy.source(name)), *handwritten("proxy")]
        for name in proxies.NAMES
    }
    others = [*loader_dlls.values(), *proxy_dlls.values()]
    objects = compile_units([*core, *hooks_dll, *chain(*others)])

    with tempfile.TemporaryDirectory() as scratch:
        work = Path(scratch)

        def link(
            name: str,
            version: version_resource.Version,
            exports: str,
            parts: list[Unit],
            *libraries: str | Path,
        ) -> None:
            (work / f"{name}.res").write_bytes(version_resource.generate(name, version))
            inputs = [
                *(objects[part.name] for part in parts),
                _write(work / f"{name}.def", exports),
            ]
            options = [f"{name}.res", "-shared", "-s", "-o", name]
            compiler.cc(*_FLAGS, *inputs, *libraries, *options, cwd=work)
            shutil.copy(work / name, out)

        link(
            glue.CORE_DLL,
            version_resource.OURS,
            glue.core_exports(),
            core,
            *("-lgdi32", "-lntdll", "-lole32", "-lwinmm"),
            compiler.import_library(hooks.HOOKS_DLL, hooks.dll_exports(), work),
            "-lapi-ms-win-core-synch-l1-2-0",
            python.binaries["python312.dll"],
            compiler.import_library(glue.SDL_DLL, sdl.SDL_NAMES, work),
        )
        exports = "\n".join(["EXPORTS", *hooks.dll_exports(), ""])
        link(hooks.HOOKS_DLL, version_resource.OURS, exports, hooks_dll, "-lntdll", "-luuid")
        for library, parts in loader_dlls.items():
            link(library.file_name, version_resource.DIRECTX, loader_dll.exports(library), parts)
        for name, parts in proxy_dlls.items():
            link(name, version_resource.OURS, proxy.exports(name), parts)


def _write(path: Path, text: str) -> Path:
    path.write_text(text, encoding="utf-8")
    return path
