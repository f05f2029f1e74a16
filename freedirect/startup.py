"""The first Python that runs in a game's process."""

import encodings
import os
import sys

from _core import lib

from freedirect import packed


def start() -> None:
    packed.install()
    import freedirect.desktop.entries  # noqa: F401  (it registers itself with cffi)
    from freedirect.api.ddraw.library import DDRAW
    from freedirect.com import dispatch
    from freedirect.desktop import modules, world
    from freedirect.diagnostics import log
    from freedirect.settings import settings

    # Only the codecs that start-up needs are loose files; opening the archive takes time.
    encodings.__path__.append(os.path.join(sys.path[-1], "encodings"))
    sys.unraisablehook = lambda event: log.exception(
        "Unexpected error", event.exc_value or OSError()
    )
    dispatch.load_compiled("com", "desktop", "ddraw", "dsound")
    settings.load(modules.folder, modules.program, os.environ, log.write)
    if settings.trace:
        from freedirect.diagnostics import trace

        trace.start(modules.folder, modules.program, settings.trace_limit, modules.path_of)
    world.set_mode(None)
    # Only now, since it depends on the settings. The early hooks need it.
    if lib.GetModuleHandleA(b"ddraw.dll"):
        dispatch.exports_of(DDRAW)
