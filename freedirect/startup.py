"""The first Python that runs in a game's process."""

import encodings
import os
import sys

import freedirect.com.dispatch
import freedirect.desktop.entries  # noqa: F401  (these two register themselves with cffi)
from freedirect.api.catalog import LIBRARIES
from freedirect.desktop import clock, modules, world
from freedirect.diagnostics import log
from freedirect.settings import settings


def start() -> None:
    # Only the codecs that start-up needs are loose files; opening the archive takes time.
    encodings.__path__.append(os.path.join(sys.path[-1], "encodings"))
    sys.unraisablehook = lambda event: log.exception(
        "Unexpected error", event.exc_value or OSError()
    )
    # Compiled modules find each other's functions when they are imported.
    for name in sys.builtin_module_names:
        if name.startswith("freedirect."):
            __import__(name)
    settings.load(modules.folder, modules.program, os.environ, log.write)
    world.set_mode(None)
    clock.start()
    # Only now, since these depend on the settings.
    from freedirect.desktop import hotkeys

    hotkeys.start()
    for library in LIBRARIES:
        __import__(f"freedirect.{library.name}.exports")
