"""This module probes and reads the game's memory, for compiled and interpreted methods alike."""

import cython
from cython import bint, cast, declare, p_char
from cython.cimports import c_api as c
from cython.cimports.c_api import DWORD, UINT_PTR

from freedirect.api.dplay.errors import DPERR
from freedirect.com import memory
from freedirect.dplay.session import limits

_PAGE = declare(DWORD, memory.PAGE)
_MAX_STRING_LENGTH = declare(DWORD, limits.MAX_STRING_LENGTH)


def is_readable(location: UINT_PTR, size: DWORD) -> bint:
    """Probe memory in advance. A size with its top bit set is a negative number, and invalid."""
    if not size:
        return True
    return location != 0 and size >> 31 == 0 and c.can_access(location, size, False) != 0


@cython.ccall
def read_data(location: UINT_PTR, size: DWORD) -> bytes:
    if not is_readable(location, size):
        raise DPERR.INVALIDPARAMS
    return cast(p_char, location)[:size] if size else b""


@cython.ccall
def read_string(location: UINT_PTR, width: DWORD) -> bytes:
    """Return a string of `width`-byte characters, without its terminator."""
    text = cast(p_char, location)
    length: DWORD = 0
    while length <= _MAX_STRING_LENGTH * width:
        enters_page: bint = not length or (location + length + width - 1) % _PAGE < width
        if enters_page and not is_readable(location + length, width):
            break
        if not text[length] and not text[length + width - 1]:
            return text[:length]
        length += width
    raise DPERR.INVALIDPARAMS
