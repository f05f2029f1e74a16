"""Adapts the system's COM classes that would not work on the game's screen by themselves."""

import cython
from cython.cimports import table as c
from cython.cimports.libc.string import memcmp
from cython.cimports.table import BYTE, DWORD, HANDLE, HRESULT

from freedirect.api import win32

_input = cython.declare(BYTE[16], win32.CLSID_DirectInput.raw)
_input_8 = cython.declare(BYTE[16], win32.CLSID_DirectInput8.raw)
_default_renderer = cython.declare(BYTE[16], win32.CLSID_VideoRendererDefault.raw)
_old_renderer = cython.declare(BYTE[16], win32.CLSID_VideoRenderer.raw)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def hook_co_create_instance(
    wanted: cython.p_char,
    outer: HANDLE,
    context: DWORD,
    iid: cython.p_char,
    made: cython.pointer[HANDLE],
) -> HRESULT:
    # Today's default renderer draws on the graphics card, past the game's screen.
    if wanted and not memcmp(wanted, _default_renderer, 16) and c.GetModuleHandleA(b"ddraw.dll"):
        wanted = cython.cast(cython.p_char, cython.address(_old_renderer[0]))
    result: HRESULT = c.CoCreateInstance(wanted, outer, context, iid, made)
    if not result and not (memcmp(wanted, _input, 16) and memcmp(wanted, _input_8, 16)):
        c.patch_direct_input(not memcmp(wanted, _input_8, 16))
    return result
