"""The cffi module `_core`, through which C calls Python and Python calls C."""

import contextlib
import io

import cffi

from shim.generate import declarations, sdl

# What c/core.c offers to Python.
_LOADER = """
BOOL can_access(HANDLE address, size_t size, BOOL write);
int times_entered(void *lock);
void install_hooks(HANDLE module);
void fail_to_start(const wchar_t *cause);
"""

_START = """
try:
    from freedirect.startup import start
    start()
except BaseException as error:
    from _core import lib
    lib.fail_to_start(f"{type(error).__name__}: {error}")
"""


def source() -> str:
    extras = _LOADER + sdl.declarations()
    builder = cffi.FFI()
    builder.cdef(declarations.cffi_cdef() + extras)
    builder.cdef('extern "Python+C" HRESULT dispatch(int slot, HANDLE *words);')
    builder.embedding_init_code(_START)
    builder.set_source(
        "_core",
        f'#include "table.h"\n{extras}\nint start_cffi(void) {{ return cffi_start_python(); }}',
    )
    text = io.StringIO()
    with contextlib.redirect_stdout(io.StringIO()):
        builder.emit_c_code(text)  # type: ignore[arg-type]
    return text.getvalue()
