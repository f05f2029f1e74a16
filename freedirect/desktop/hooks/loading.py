"""A DLL that the game loads later, and a function that it looks up, get the hooks too."""

import cython
from cython.cimports import table as c
from cython.cimports.libc.stddef import wchar_t
from cython.cimports.table import DWORD, HANDLE


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def hook_get_proc_address(module: HANDLE, name: cython.p_char) -> HANDLE:
    real: HANDLE = c.GetProcAddress(module, name)
    return c.hooked_address(name, real) if real else 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def hook_load_library_a(name: cython.p_char) -> HANDLE:
    return hook_load_library_ex_a(name, 0, 0)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def hook_load_library_w(name: cython.pointer[wchar_t]) -> HANDLE:
    return hook_load_library_ex_w(name, 0, 0)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def hook_load_library_ex_a(name: cython.p_char, file: HANDLE, flags: DWORD) -> HANDLE:
    before: HANDLE = c.GetModuleHandleA(name)
    return _loaded(before, c.LoadLibraryExA(name, file, flags))


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def hook_load_library_ex_w(name: cython.pointer[wchar_t], file: HANDLE, flags: DWORD) -> HANDLE:
    before: HANDLE = c.GetModuleHandleW(name)
    return _loaded(before, c.LoadLibraryExW(name, file, flags))


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _loaded(before: HANDLE, module: HANDLE) -> HANDLE:
    if module and module != before:
        c.intercept_imports()
    return module
