"""This module runs a thread with a hidden window and an OpenGL context, for Direct3D."""

from __future__ import annotations

import _thread

from _core import ffi, lib

from freedirect.api.win32 import WIN32
from freedirect.desktop.lock import Unlocked
from freedirect.desktop.wgl_signals import open_signals
from freedirect.desktop.window import windows

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from _core import CData

    FunctionLoader = Callable[[bytes], int]
    Signals = tuple[int, ...]  # the addresses of the functions in `wgl_signals`

# The default stack size comes from the game's PE header, and may be too small to compile shaders.
_STACK_SIZE = 2 << 20
# Some drivers return these from wglGetProcAddress for a function that they lack.
_NO_FUNCTION = (0, 1, 2, 3, 0xFFFFFFFF)

_starting = _thread.allocate_lock()
_outcome: list[Signals | BaseException] = []


class ContextError(Exception):
    """No OpenGL context could be created. The message gives the reason."""


class _Context:
    def __init__(self) -> None:
        # Load the system's DLL: games ship their own, which work only with old graphics cards.
        self._library = lib.LoadLibraryExA(b"opengl32.dll", 0, WIN32.LOAD_LIBRARY_SEARCH_SYSTEM32)
        if not self._library:
            raise ContextError("opengl32.dll did not load")
        self._window = windows.create_hidden(b"freedirect OpenGL", (1, 1), WIN32.CS_OWNDC)
        self._handle = 0

    def open(self) -> None:
        dc = lib.GetDC(self._window) if self._window else 0
        flags = WIN32.PFD_DRAW_TO_WINDOW | WIN32.PFD_SUPPORT_OPENGL | WIN32.PFD_DOUBLEBUFFER
        pixel_format = ffi.new("PIXELFORMATDESCRIPTOR *", {"nVersion": 1, "dwFlags": flags})
        pixel_format.nSize, pixel_format.cColorBits = ffi.sizeof(pixel_format[0]), 24
        if not lib.SetPixelFormat(dc, lib.ChoosePixelFormat(dc, pixel_format), pixel_format):
            raise ContextError("the display has no pixel format for OpenGL")
        self._handle = self._wgl_function(b"CreateContext", "HANDLE")(dc)
        if not self._handle or not self._wgl_function(b"MakeCurrent", "HANDLE, HANDLE")(
            dc, self._handle
        ):
            raise ContextError("the driver made no OpenGL context")

    def get_proc_address(self, name: bytes) -> int:
        """Return a function's address: from opengl32.dll up to OpenGL 1.1, else from the driver."""
        address: int = self._wgl_function(b"GetProcAddress", "char *")(name)
        return lib.GetProcAddress(self._library, name) if address in _NO_FUNCTION else address

    def close(self) -> None:
        if self._handle:
            self._wgl_function(b"DeleteContext", "HANDLE")(self._handle)
        lib.DestroyWindow(self._window)

    def _wgl_function(self, name: bytes, parameters: str) -> CData:
        address = lib.GetProcAddress(self._library, b"wgl" + name)
        if not address:
            raise ContextError(f"opengl32.dll lacks wgl{name.decode()}")
        return ffi.cast(f"HANDLE (__stdcall *)({parameters})", address)


def start_thread(
    prepare: Callable[[FunctionLoader], None], serve: Callable[[Signals], None]
) -> Signals:
    """Run `prepare` and then `serve` on the OpenGL thread. Re-raise any error of `prepare`."""
    if not _outcome and _starting.acquire(blocking=False):
        previous_size = _thread.stack_size(_STACK_SIZE)
        try:
            _thread.start_new_thread(_run, (prepare, serve))
        except RuntimeError:
            _report(ContextError("there is no room for its thread"))
        finally:
            _thread.stack_size(previous_size)
    # The driver may call our DirectDraw, so release the display lock. That may admit more callers.
    with Unlocked(), _starting:
        outcome = _outcome[0]
    if isinstance(outcome, BaseException):
        raise outcome
    return outcome


def _run(prepare: Callable[[FunctionLoader], None], serve: Callable[[Signals], None]) -> None:
    try:
        signals = _create_context(prepare)
    except BaseException as error:
        _report(error)
    else:
        _report(signals)
        serve(signals)


def _report(outcome: Signals | BaseException) -> None:
    _outcome.append(outcome)
    _starting.release()


def _create_context(prepare: Callable[[FunctionLoader], None]) -> Signals:
    context = _Context()
    try:
        context.open()
        prepare(context.get_proc_address)
    except BaseException:
        context.close()
        raise
    return open_signals()
