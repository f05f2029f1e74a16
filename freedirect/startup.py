"""This module starts the runtime. It is the first Python that runs in a game's process."""

import _thread
import encodings
import gc
import os
import sys

from _core import lib

from freedirect import packed


def start() -> None:
    gc.disable()
    # Otherwise our threads get the stack size in the game's PE header, which may be only 64 KB.
    _thread.stack_size(256 << 10)
    has_directdraw = bool(lib.GetModuleHandleA(b"ddraw.dll"))
    importer = packed.Importer()
    with importer:
        if has_directdraw:
            from freedirect.desktop.present import window_surface

            window_surface.start_sdl_in_background()
        _load(importer.first_imports, has_directdraw)
        from freedirect.desktop.process import game_threads
    _start_tools()
    lib.install_hooks()
    game_threads.start()
    # The objects created so far are never freed, so later garbage collections can skip them.
    gc.freeze()
    gc.enable()


def _load(compiled_modules: list[str], has_directdraw: bool) -> None:
    """Import the modules that every game needs, and load the settings."""
    from freedirect import bindings
    from freedirect.api.dlls.ddraw import DDRAW
    from freedirect.com import callbacks, dispatch  # noqa: F401  (it defines C's entry into Python)
    from freedirect.desktop import virtual_display
    from freedirect.desktop.process import modules
    from freedirect.diagnostics import log
    from freedirect.settings import settings

    # Find the other codecs in the standard library's ZIP file. Those that start-up needs are loose
    # files, because opening the ZIP file takes time.
    encodings.__path__.append(os.path.join(sys.path[-1], "encodings"))
    sys.unraisablehook = lambda event: log.exception(
        "Unexpected error", event.exc_value or OSError()
    )
    for name in bindings.MODULE_OF:
        callbacks.register(name, bindings.load_callback)
    callbacks.register("load_exports", lambda _: bindings.load_exports)
    for name in compiled_modules:
        bindings.load_module(name.removeprefix("freedirect."))
    settings.load(modules.folder, modules.program, os.environ, log.write)
    virtual_display.set_mode(None)  # the game sees the desktop's mode until it sets one
    # The hooks need DirectDraw's modules, which can be imported only after the settings are loaded.
    if has_directdraw:
        bindings.load_exports(DDRAW)


def _start_tools() -> None:
    """Import and start only the tools that the settings turn on, so the others cost no time."""
    from freedirect import bindings
    from freedirect.desktop.process import modules
    from freedirect.diagnostics import log
    from freedirect.settings import settings

    is_debugging = any(
        getattr(settings, setting.name) for setting in settings.declared if "debug_" in setting.name
    )
    if settings.trace:
        from freedirect.diagnostics import trace

        trace.start(modules.folder, modules.program, settings.trace_limit, modules.path_of)
    for name, is_wanted in {
        "tools.heartbeat": settings.diagnostics or settings.debug_perf,
        "tools.debugging": is_debugging,
        "recording.recorder": settings.record,
        "plugins.host": settings.plugins,
    }.items():
        try:
            if is_wanted:
                lib.com_state.reports_new_objects = True
                bindings.load_module(name).start()
        except Exception as error:
            log.exception(f"freedirect.{name} did not start", error)
