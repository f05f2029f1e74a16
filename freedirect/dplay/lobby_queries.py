"""This module implements the lobby's methods that build and parse addresses, or read its settings.

An address is a sequence of chunks, each with a GUID, a size and data. The first chunk gives the
total size.
"""

import cython
from cython import address as addr
from cython import bint, cast, declare, p_char, p_void, sizeof
from cython import pointer as ptr
from cython.cimports import c_api as c
from cython.cimports.c_api import (
    DPADDRESS,
    DPCOMPOUNDADDRESSELEMENT,
    DWORD,
    GUID,
    HRESULT,
    UINT_PTR,
    LobbyState,
)
from cython.cimports.freedirect.dplay.game_memory import is_readable
from cython.cimports.freedirect.dplay.replies import report_size, write_reply
from cython.cimports.libc.stdint import uint64_t
from cython.cimports.libc.string import memcpy

from freedirect.api.dplay import flags as guids
from freedirect.api.dplay.errors import DPERR


@cython.cfunc
def _guid_from_bytes(raw: bytes) -> GUID:
    return cast(ptr[GUID], cast(p_char, raw))[0]


_TOTAL_SIZE = declare(GUID, _guid_from_bytes(guids.TOTAL_SIZE.raw))
_SERVICE_PROVIDER = declare(GUID, _guid_from_bytes(guids.SERVICE_PROVIDER.raw))


def _write_chunk(chunk: ptr[DPADDRESS], element: DPCOMPOUNDADDRESSELEMENT) -> ptr[DPADDRESS]:
    """Write one chunk, and return the place of the next."""
    chunk.guidDataType, chunk.dwDataSize = element.guidDataType, element.dwDataSize
    memcpy(chunk + 1, cast(p_void, element.lpData), element.dwDataSize)
    return cast(ptr[DPADDRESS], cast(p_char, chunk + 1) + element.dwDataSize)


def create_address(
    elements: ptr[DPCOMPOUNDADDRESSELEMENT], count: DWORD, buffer: UINT_PTR, size: UINT_PTR
) -> HRESULT:
    total: uint64_t = sizeof(DPADDRESS) + sizeof(DWORD)
    for index in range(count):
        total += cast(uint64_t, elements[index].dwDataSize) + sizeof(DPADDRESS)
        if total >> 31 or (elements[index].dwDataSize and not elements[index].lpData):
            return c.DPERR_INVALIDPARAMS
    length: DWORD = total
    result = report_size(length, buffer, size)
    if not result:
        first = DPCOMPOUNDADDRESSELEMENT(_TOTAL_SIZE, sizeof(length), cast(UINT_PTR, addr(length)))
        chunk = _write_chunk(cast(ptr[DPADDRESS], buffer), first)
        for index in range(count):
            chunk = _write_chunk(chunk, elements[index])
    return result


def lobby_create_compound_address(
    self: ptr[LobbyState], elements: UINT_PTR, count: DWORD, buffer: UINT_PTR, size: UINT_PTR
) -> HRESULT:
    if not elements or not count:
        return c.DPERR_INVALIDPARAMS
    return create_address(cast(ptr[DPCOMPOUNDADDRESSELEMENT], elements), count, buffer, size)


def lobby_create_address(
    self: ptr[LobbyState],
    provider: ptr[GUID],
    data_type: ptr[GUID],
    data: UINT_PTR,
    data_size: DWORD,
    buffer: UINT_PTR,
    size: UINT_PTR,
) -> HRESULT:
    if not provider or not data_type:
        return c.DPERR_INVALIDPARAMS
    elements = declare(DPCOMPOUNDADDRESSELEMENT[2])
    elements[0] = DPCOMPOUNDADDRESSELEMENT(
        _SERVICE_PROVIDER, sizeof(GUID), cast(UINT_PTR, provider)
    )
    elements[1] = DPCOMPOUNDADDRESSELEMENT(data_type[0], data_size, data)
    return create_address(elements, 2, buffer, size)


def _chunk_length(chunk: p_char, end: p_char) -> DWORD:
    """Return the length of a chunk with its header, or 0 if it does not fit before `end`."""
    room: DWORD = end - chunk
    if room < sizeof(DPADDRESS):
        return 0
    data_size: DWORD = cast(ptr[DPADDRESS], chunk).dwDataSize
    return sizeof(DPADDRESS) + data_size if data_size <= room - sizeof(DPADDRESS) else 0


def _is_well_formed(chunk: p_char, end: p_char) -> bint:
    while _chunk_length(chunk, end):
        chunk += _chunk_length(chunk, end)
    return chunk == end


def lobby_enum_address(
    self: ptr[LobbyState], callback: UINT_PTR, start: p_void, size: DWORD, context: UINT_PTR
) -> HRESULT:
    chunk = cast(p_char, start)
    end = chunk + size
    if not start or not is_readable(cast(UINT_PTR, start), size) or not _is_well_formed(chunk, end):
        return c.DPERR_INVALIDPARAMS
    arguments = declare(UINT_PTR[4])
    length = _chunk_length(chunk, end)
    while length:
        arguments[0], arguments[1] = cast(UINT_PTR, chunk), length - sizeof(DPADDRESS)
        arguments[2], arguments[3] = arguments[0] + sizeof(DPADDRESS), context
        if not c.call_enum_callback(c.play_lock, callback, arguments, 4):
            break
        chunk += length
        length = _chunk_length(chunk, end)
    return 0


@cython.ccall
def split_address(data: bytes) -> list:  # type: ignore[type-arg]
    """Return the GUID and the data of each chunk."""
    chunk = cast(p_char, data)
    end = chunk + len(data)
    if not _is_well_formed(chunk, end):
        raise DPERR.INVALIDPARAMS
    chunks = []
    while chunk < end:
        length = _chunk_length(chunk, end)
        chunks.append((chunk[: sizeof(GUID)], chunk[sizeof(DPADDRESS) : length]))
        chunk += length
    return chunks


def _get_settings(
    self: ptr[LobbyState], application: DWORD, kind: cython.int, buffer: UINT_PTR, size: UINT_PTR
) -> HRESULT:
    if application or not self.settings:
        return c.DPERR_NOTLOBBIED
    return write_reply(0, self.settings, kind, buffer, size)


def lobby_get_connection_settings(
    self: ptr[LobbyState], application: DWORD, buffer: UINT_PTR, size: UINT_PTR
) -> HRESULT:
    return _get_settings(self, application, c.REPLY_WIDE, buffer, size)


def lobby_get_connection_settings_ansi(
    self: ptr[LobbyState], application: DWORD, buffer: UINT_PTR, size: UINT_PTR
) -> HRESULT:
    return _get_settings(self, application, c.REPLY_ANSI, buffer, size)
