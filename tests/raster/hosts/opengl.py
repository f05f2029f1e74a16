"""This module starts the OpenGL renderer on this machine's Mesa, through EGL, with no display."""

import atexit
import ctypes
import functools
import importlib
import queue
import threading
from concurrent.futures import Future

from tests import host

PACKAGE = "freedirect.raster.opengl"
EGL_PLATFORM_SURFACELESS_MESA = 0x31DD
EGL_OPENGL_API = 0x30A2

_work_signals, _done_signals = queue.SimpleQueue(), queue.SimpleQueue()
_callbacks = [
    ctypes.CFUNCTYPE(None)(lambda: _work_signals.put(True)),
    ctypes.CFUNCTYPE(ctypes.c_int)(_work_signals.get),
    ctypes.CFUNCTYPE(None)(lambda: _done_signals.put(True)),
    ctypes.CFUNCTYPE(ctypes.c_int)(_done_signals.get),
]
SIGNALS = tuple(ctypes.cast(callback, ctypes.c_void_p).value for callback in _callbacks)


@functools.cache
def start():
    host.compile_modules([PACKAGE], [])
    driver, command_queue = (
        importlib.import_module(f"{PACKAGE}.{name}") for name in ("driver", "command_queue")
    )
    connected = Future()

    def run():
        try:
            connected.set_result(driver.connect(make_context(), needs_hardware=False))
        except Exception as error:
            connected.set_exception(error)
        else:
            command_queue.serve(SIGNALS)

    thread = threading.Thread(target=run, daemon=True)
    thread.start()
    # Stop the thread at exit, or Python frees the queue while the thread waits on it.
    atexit.register(lambda: (_work_signals.put(False), thread.join()))
    connected.result()
    return command_queue.create_renderer(SIGNALS)


def make_context():
    """Create a context that is current on this thread, and return its `get_proc_address`."""
    egl, pointer = ctypes.CDLL("libEGL.so.1"), ctypes.c_void_p
    for function in (egl.eglGetPlatformDisplay, egl.eglCreateContext, egl.eglGetProcAddress):
        function.restype = pointer
    display = pointer(egl.eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, None, None))
    assert egl.eglInitialize(display, None, None), "run scripts/setup first"
    assert egl.eglBindAPI(EGL_OPENGL_API)
    context = pointer(egl.eglCreateContext(display, None, None, None))
    assert context and egl.eglMakeCurrent(display, None, None, context)
    return lambda name: egl.eglGetProcAddress(name) or 0
