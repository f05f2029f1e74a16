"""A thread with a hidden window and an OpenGL context. Only Direct3D's renderer asks for it."""

from __future__ import annotations

import _thread

from _core import ffi, lib

from freedirect.api.win32 import WIN32
from freedirect.desktop import windows
from freedirect.desktop.lock import Unlocked
from freedirect.desktop.signals import open_signals

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from _core import CData

    Finder = Callable[[bytes], int]
    Signals = tuple[int, ...]

# A new thread has as little as the game's header says, and drivers compile shaders on it.
_STACK = 2 << 20
# Some drivers give these for a function that they lack.
_NO_FUNCTION = (0, 1, 2, 3, 0xFFFFFFFF)

_starting = _thread.allocate_lock()
_outcome: list[Signals | BaseException] = []


class NoContext(Exception):
    """The text says why."""


class _Context:
    def __init__(self) -> None:
        # Games ship files of this name that only drive the cards of their day.
        self._library = lib.LoadLibraryExA(b"opengl32.dll", 0, WIN32.LOAD_LIBRARY_SEARCH_SYSTEM32)
        if not self._library:
            raise NoContext("opengl32.dll did not load")
        self._window = windows.create_hidden(b"freedirect OpenGL", (1, 1), WIN32.CS_OWNDC)
        self._handle = 0

    def open(self) -> None:
        dc = lib.GetDC(self._window) if self._window else 0
        flags = WIN32.PFD_DRAW_TO_WINDOW | WIN32.PFD_SUPPORT_OPENGL | WIN32.PFD_DOUBLEBUFFER
        wanted = ffi.new("PIXELFORMATDESCRIPTOR *", {"nVersion": 1, "dwFlags": flags})
        wanted.nSize, wanted.cColorBits = ffi.sizeof(wanted[0]), 24
        if not lib.SetPixelFormat(dc, lib.ChoosePixelFormat(dc, wanted), wanted):
            raise NoContext("the display has no pixel format for OpenGL")
        self._handle = self._wgl(b"CreateContext", "HANDLE")(dc)
        if not self._handle or not self._wgl(b"MakeCurrent", "HANDLE, HANDLE")(dc, self._handle):
            raise NoContext("the driver made no OpenGL context")

    def find(self, name: bytes) -> int:
        """The driver has the functions that came after OpenGL 1.1, and the library the rest."""
        address: int = self._wgl(b"GetProcAddress", "char *")(name)
        return lib.GetProcAddress(self._library, name) if address in _NO_FUNCTION else address

    def close(self) -> None:
        if self._handle:
            self._wgl(b"DeleteContext", "HANDLE")(self._handle)
        lib.DestroyWindow(self._window)

    def _wgl(self, name: bytes, parameters: str) -> CData:
        address = lib.GetProcAddress(self._library, b"wgl" + name)
        if not address:
            raise NoContext(f"opengl32.dll lacks wgl{name.decode()}")
        return ffi.cast(f"HANDLE (__stdcall *)({parameters})", address)


def start_thread(prepare: Callable[[Finder], None], serve: Callable[[Signals], None]) -> Signals:
    """Both run on it, with the context current. What `prepare` raises is raised here."""
    if not _outcome and _starting.acquire(blocking=False):
        usual = _thread.stack_size(_STACK)
        try:
            _thread.start_new_thread(_run, (prepare, serve))
        except RuntimeError:
            _report(NoContext("there is no room for its thread"))
        finally:
            _thread.stack_size(usual)
    # A driver may itself use DirectDraw, which is us. So a second caller may come meanwhile.
    with Unlocked(), _starting:
        outcome = _outcome[0]
    if isinstance(outcome, BaseException):
        raise outcome
    return outcome


def _run(prepare: Callable[[Finder], None], serve: Callable[[Signals], None]) -> None:
    try:
        signals = _begin(prepare)
    except BaseException as error:
        _report(error)
    else:
        _report(signals)
        serve(signals)


def _report(outcome: Signals | BaseException) -> None:
    _outcome.append(outcome)
    _starting.release()


def _begin(prepare: Callable[[Finder], None]) -> Signals:
    context = _Context()
    try:
        context.open()
        prepare(context.find)
    except BaseException:
        context.close()
        raise
    return open_signals()
