"""This module generates the cffi module `_core`, through which C and Python call each other."""

import contextlib
import io

import cffi

from shim.generate import declarations, sdl

_START = """
try:
    from freedirect.startup import start
    start()
except BaseException as error:
    from _core import lib
    lib.set_startup_error(f"{type(error).__name__}: {error}")
"""


def source() -> str:
    sdl_text = sdl.declarations()
    builder = cffi.FFI()
    builder.cdef(declarations.cffi_cdef() + sdl_text)
    builder.cdef('extern "Python+C" HRESULT dispatch(int slot, HANDLE *args);')
    builder.cdef('extern "Python+C" DWORD enter_callback(int entry, HANDLE *args);')
    builder.cdef('extern "Python+C" DWORD enter_trace(int slot, HANDLE *call_info);')
    builder.cdef('extern "Python+C" DWORD enter_watch(int slot, HANDLE *call_info);')
    builder.embedding_init_code(_START)
    builder.set_source(
        "_core",
        f'#include "c_api.h"\n{sdl_text}\nint start_cffi(void) {{ return cffi_start_python(); }}',
    )
    text = io.StringIO()
    with contextlib.redirect_stdout(io.StringIO()):
        builder.emit_c_code(text)  # type: ignore[arg-type]
    return text.getvalue()
