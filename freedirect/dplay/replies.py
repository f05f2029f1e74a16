"""This module copies a record's reply to the game's memory.

A reply is the finished output of a method, such as a DPNAME with its strings. Python builds it when
the game first asks, and the record keeps it until the record changes.
"""

import cython
from cython import cast, p_void
from cython import pointer as ptr
from cython.cimports import c_api as c
from cython.cimports.c_api import DWORD, HRESULT, UINT_PTR, Reply
from cython.cimports.freedirect.dplay.replies import copy_reply, get_reply
from cython.cimports.freedirect.dplay.session.roster_base import bytes_data
from cython.cimports.libc.string import memcpy


def report_size(length: DWORD, buffer: UINT_PTR, size: UINT_PTR) -> HRESULT:
    """Replace the capacity of the game's buffer, which is at `size`, with the length needed."""
    if not size:
        return c.DPERR_INVALIDPARAMS
    capacity: DWORD = cast(ptr[DWORD], size)[0] if buffer else 0
    cast(ptr[DWORD], size)[0] = length
    return c.DPERR_BUFFERTOOSMALL if length > capacity else 0


def write_output(data: p_void, length: DWORD, buffer: UINT_PTR, size: UINT_PTR) -> HRESULT:
    result = report_size(length, buffer, size)
    if length and not result:
        memcpy(cast(p_void, buffer), data, length)
    return result


def write_reply(
    connection: UINT_PTR, record: p_void, kind: cython.int, buffer: UINT_PTR, size: UINT_PTR
) -> HRESULT:
    reply = get_reply(connection, record, kind)
    if not reply:
        return c.DPERR_GENERIC
    result = report_size(reply.size, buffer, size)
    if not result:
        copy_reply(reply, cast(p_void, buffer))
    return result


@cython.ccall
def relocate(reply: bytes, buffer: UINT_PTR) -> object:
    """Let Python call `copy_reply`."""
    copy_reply(cast(ptr[Reply], bytes_data(cast(p_void, reply))), cast(p_void, buffer))
    return None


@cython.ccall
def object_at(location: UINT_PTR) -> object:
    """Return the Python object whose address compiled code has passed to an event."""
    return cast(object, cast(p_void, location))
