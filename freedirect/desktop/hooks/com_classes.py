"""This hook adapts the system's COM classes that would not work on our emulated display."""

from cython import address as addr
from cython import cast, declare, p_char
from cython import pointer as ptr
from cython.cimports import c_api as c
from cython.cimports.c_api import BYTE, DWORD, HRESULT, UINT_PTR
from cython.cimports.libc.string import memcmp

from freedirect.api import win32

_clsid_direct_input = declare(BYTE[16], win32.CLSID_DirectInput.raw)
_clsid_direct_input_8 = declare(BYTE[16], win32.CLSID_DirectInput8.raw)
_clsid_default_renderer = declare(BYTE[16], win32.CLSID_VideoRendererDefault.raw)
_clsid_legacy_renderer = declare(BYTE[16], win32.CLSID_VideoRenderer.raw)


def hook_co_create_instance(
    clsid: p_char, outer: UINT_PTR, context: DWORD, iid: p_char, out: ptr[UINT_PTR]
) -> HRESULT:
    # DirectShow's default video renderer draws on the GPU, bypassing the primary surface.
    if (
        clsid
        and not memcmp(clsid, _clsid_default_renderer, 16)
        and c.GetModuleHandleA(b"ddraw.dll")
    ):
        clsid = cast(p_char, addr(_clsid_legacy_renderer[0]))
    result: HRESULT = c.CoCreateInstance(clsid, outer, context, iid, out)
    if not result and not (
        memcmp(clsid, _clsid_direct_input, 16) and memcmp(clsid, _clsid_direct_input_8, 16)
    ):
        c.patch_direct_input(not memcmp(clsid, _clsid_direct_input_8, 16))
    return result
