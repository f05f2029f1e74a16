"""This module implements the methods that read a session, a player or a group, and that set data.

Compiled code is told an interface's version but not whether it is ANSI, so each method that
outputs text has a second function for the ANSI interfaces.
"""

import cython
from cython import NULL, bint, cast, declare, inline, p_char, p_void, sizeof
from cython import address as addr
from cython import pointer as ptr
from cython.cimports import c_api as c
from cython.cimports.c_api import DPCAPS, DPNAME, DWORD, HRESULT, UINT_PTR, PlayState
from cython.cimports.freedirect.dplay.game_memory import is_readable
from cython.cimports.freedirect.dplay.lookup import find_entry, roster_of, session_of
from cython.cimports.freedirect.dplay.replies import get_reply, write_output, write_reply
from cython.cimports.freedirect.dplay.session.delivery.channels import ENVELOPE_SIZE
from cython.cimports.freedirect.dplay.session.delivery.forwarder import SessionBase
from cython.cimports.freedirect.dplay.session.id_table import value_of
from cython.cimports.freedirect.dplay.session.roster_base import (
    EntryBase,
    RosterBase,
    api_flags_of,
    bytes_data,
    bytes_size,
)
from cython.cimports.libc.string import memcpy, memset, strlen

from freedirect.dplay.session import limits

_MAX_GUARANTEED_SIZE = declare(DWORD, limits.MAX_GUARANTEED_SIZE)
_MAX_UNGUARANTEED_SIZE = declare(DWORD, limits.MAX_UNGUARANTEED_SIZE)
_MAX_MACHINES = declare(DWORD, limits.MAX_MACHINES)
_V1_CAPS_SIZE = declare(DWORD, 28)  # before DirectX 3, DPCAPS ended with dwLatency
# Windows takes milliseconds to list this machine's IP addresses, so we reuse them for this long.
_ADDRESS_LIFETIME = declare(DWORD, 1000)  # milliseconds


@inline
def _lookup_error(play: ptr[PlayState], is_group: bint) -> HRESULT:
    """Return the error for an id that `find_entry` has not found."""
    if not play.is_initialized:
        return c.DPERR_UNINITIALIZED
    return c.DPERR_INVALIDGROUP if is_group else c.DPERR_INVALIDPLAYER


@inline
def _get_description(
    play: ptr[PlayState], kind: cython.int, buffer: UINT_PTR, size: UINT_PTR
) -> HRESULT:
    roster = roster_of(play)
    if not roster:
        return c.DPERR_NOSESSIONS if play.is_initialized else c.DPERR_UNINITIALIZED
    return write_reply(play.connection, roster, kind, buffer, size)


def play_get_session_desc(play: ptr[PlayState], buffer: UINT_PTR, size: UINT_PTR) -> HRESULT:
    return _get_description(play, c.REPLY_WIDE, buffer, size)


def play_get_session_desc_ansi(play: ptr[PlayState], buffer: UINT_PTR, size: UINT_PTR) -> HRESULT:
    return _get_description(play, c.REPLY_ANSI, buffer, size)


@inline
def _get_name(
    play: ptr[PlayState],
    dpid: DWORD,
    is_group: bint,
    kind: cython.int,
    buffer: UINT_PTR,
    size: UINT_PTR,
) -> HRESULT:
    entry = find_entry(play, dpid, is_group)
    if not entry:
        return _lookup_error(play, is_group)
    return write_reply(play.connection, entry, kind, buffer, size)


def play_get_player_name(
    play: ptr[PlayState], player: DWORD, buffer: UINT_PTR, size: UINT_PTR
) -> HRESULT:
    return _get_name(play, player, False, c.REPLY_WIDE, buffer, size)


def play_get_player_name_ansi(
    play: ptr[PlayState], player: DWORD, buffer: UINT_PTR, size: UINT_PTR
) -> HRESULT:
    return _get_name(play, player, False, c.REPLY_ANSI, buffer, size)


def play_get_group_name(
    play: ptr[PlayState], group: DWORD, buffer: UINT_PTR, size: UINT_PTR
) -> HRESULT:
    return _get_name(play, group, True, c.REPLY_WIDE, buffer, size)


def play_get_group_name_ansi(
    play: ptr[PlayState], group: DWORD, buffer: UINT_PTR, size: UINT_PTR
) -> HRESULT:
    return _get_name(play, group, True, c.REPLY_ANSI, buffer, size)


def _write_v1_name(name: ptr[DPNAME], offset: DWORD, buffer: UINT_PTR, size: UINT_PTR) -> HRESULT:
    """Output one string of a reply's DPNAME. A game that does not want it passes no buffer."""
    empty: cython.char = 0
    text: p_char = cast(p_char, name) + offset if offset else addr(empty)
    result = write_output(text, strlen(text) + 1, buffer, size) if size else 0
    return result if buffer else 0


def play_v1_get_player_name(
    play: ptr[PlayState],
    player: DWORD,
    short_name: UINT_PTR,
    short_size: UINT_PTR,
    long_name: UINT_PTR,
    long_size: UINT_PTR,
) -> HRESULT:
    entry = find_entry(play, player, False)
    if not entry:
        return _lookup_error(play, False)
    reply = get_reply(play.connection, entry, c.REPLY_ANSI)
    if not reply:
        return c.DPERR_GENERIC
    name = cast(ptr[DPNAME], reply + 1)
    short_result = _write_v1_name(name, name.lpszShortName, short_name, short_size)
    return _write_v1_name(name, name.lpszLongName, long_name, long_size) or short_result


@inline
def _write_data(entry: EntryBase, buffer: UINT_PTR, size: UINT_PTR, flags: DWORD) -> HRESULT:
    if flags & c.DPGET_LOCAL:
        return write_output(entry.local_bytes, entry.local_size, buffer, size)
    data = cast(p_void, entry.data)
    return write_output(bytes_data(data), bytes_size(data), buffer, size)


def play_get_player_data(
    play: ptr[PlayState], player: DWORD, buffer: UINT_PTR, size: UINT_PTR, flags: DWORD
) -> HRESULT:
    entry = find_entry(play, player, False)
    if not entry:
        return _lookup_error(play, False)
    return _write_data(cast(EntryBase, entry), buffer, size, flags)


def play_get_group_data(
    play: ptr[PlayState], group: DWORD, buffer: UINT_PTR, size: UINT_PTR, flags: DWORD
) -> HRESULT:
    entry = find_entry(play, group, True)
    if not entry:
        return _lookup_error(play, True)
    return _write_data(cast(EntryBase, entry), buffer, size, flags)


@inline
def _set_data(
    play: ptr[PlayState], dpid: DWORD, is_group: bint, data: UINT_PTR, size: DWORD, flags: DWORD
) -> HRESULT:
    entry = find_entry(play, dpid, is_group)
    if not entry:
        return _lookup_error(play, is_group)
    if not flags or flags == c.DPSET_GUARANTEED:
        return c.set_shared_data(play.connection, cast(UINT_PTR, entry), data, size)
    if flags != c.DPSET_LOCAL or not is_readable(data, size):
        return c.DPERR_INVALIDPARAMS
    is_set: bint = cast(EntryBase, entry).set_local_data(cast(p_void, data), size)
    return 0 if is_set else c.DPERR_OUTOFMEMORY


def play_set_player_data(
    play: ptr[PlayState], player: DWORD, data: UINT_PTR, size: DWORD, flags: DWORD
) -> HRESULT:
    return _set_data(play, player, False, data, size, flags)


def play_set_group_data(
    play: ptr[PlayState], group: DWORD, data: UINT_PTR, size: DWORD, flags: DWORD
) -> HRESULT:
    return _set_data(play, group, True, data, size, flags)


@inline
def _get_flags(play: ptr[PlayState], dpid: DWORD, is_group: bint, flags: ptr[DWORD]) -> HRESULT:
    entry = find_entry(play, dpid, is_group)
    if not flags or not entry:
        return _lookup_error(play, is_group) if flags else c.DPERR_INVALIDPARAMS
    flags[0] = api_flags_of(cast(EntryBase, entry))
    return 0


def play_get_player_flags(play: ptr[PlayState], player: DWORD, flags: ptr[DWORD]) -> HRESULT:
    return _get_flags(play, player, False, flags)


def play_get_group_flags(play: ptr[PlayState], group: DWORD, flags: ptr[DWORD]) -> HRESULT:
    return _get_flags(play, group, True, flags)


def play_get_group_parent(play: ptr[PlayState], group: DWORD, parent: ptr[DWORD]) -> HRESULT:
    entry = find_entry(play, group, True)
    if not parent or not entry:
        return _lookup_error(play, True) if parent else c.DPERR_INVALIDPARAMS
    parent[0] = cast(EntryBase, entry).parent
    return 0


def play_get_player_address(
    play: ptr[PlayState], player: DWORD, buffer: UINT_PTR, size: UINT_PTR
) -> HRESULT:
    entry = find_entry(play, player, False)
    if not entry:
        asks_for_modems: bint = play.is_initialized and player == c.DPID_ALLPLAYERS
        return c.DPERR_UNSUPPORTED if asks_for_modems else _lookup_error(play, False)
    machine = value_of(cast(RosterBase, roster_of(play)).entries, cast(EntryBase, entry).owner)
    now: DWORD = c.GetTickCount()
    if cast(EntryBase, entry).is_local and now - play.address_time >= _ADDRESS_LIFETIME:
        play.address_time = now
        c.build_reply(play.connection, machine, c.REPLY_ADDRESS)
    return write_reply(play.connection, cast(p_void, machine), c.REPLY_ADDRESS, buffer, size)


@inline
def _get_caps(
    play: ptr[PlayState], player: ptr[DWORD], output: UINT_PTR, flags: DWORD, is_v1: bint
) -> HRESULT:
    """Fill a DPCAPS, for a player or else the session, as Windows' TCP/IP provider does."""
    if not play.is_initialized:
        return c.DPERR_UNINITIALIZED
    size: DWORD = cast(ptr[DPCAPS], output).dwSize if output else 0
    if size != sizeof(DPCAPS) and not (is_v1 and size == _V1_CAPS_SIZE):
        return c.DPERR_INVALIDPARAMS
    caps = declare(DPCAPS)
    memset(addr(caps), 0, sizeof(caps))
    caps.dwSize, caps.dwFlags = size, _session_caps(session_of(play))
    if player:
        entry = find_entry(play, player[0], False)
        if not entry:
            return c.DPERR_INVALIDPLAYER
        caps.dwFlags |= c.DPPLAYERCAPS_LOCAL * cast(EntryBase, entry).is_local
    is_guaranteed: bint = flags & c.DPGETCAPS_GUARANTEED
    caps.dwMaxBufferSize = _MAX_GUARANTEED_SIZE if is_guaranteed else _MAX_UNGUARANTEED_SIZE
    caps.dwMaxPlayers = _MAX_MACHINES if is_guaranteed else 1 << 16
    caps.dwLatency = 0 if player else 500
    caps.dwMaxLocalPlayers, caps.dwHeaderLength, caps.dwTimeout = 1 << 16, ENVELOPE_SIZE, 5000
    memcpy(cast(p_void, output), addr(caps), size)
    return 0


@inline
def _session_caps(session: p_void) -> DWORD:
    flags: DWORD = c.DPCAPS_GUARANTEEDOPTIMIZED | c.DPCAPS_GUARANTEEDSUPPORTED
    flags |= c.DPCAPS_ASYNCSUPPORTED
    if session != NULL and cast(SessionBase, session).hosting is not None:
        flags |= c.DPCAPS_ISHOST
    if session != NULL and cast(SessionBase, session).uses_reliable_links:
        flags |= c.DPCAPS_ASYNCCANCELSUPPORTED | c.DPCAPS_ASYNCCANCELALLSUPPORTED
        flags |= c.DPCAPS_SENDTIMEOUTSUPPORTED | c.DPCAPS_SENDPRIORITYSUPPORTED
    return flags


def play_get_caps(play: ptr[PlayState], caps: UINT_PTR, flags: DWORD) -> HRESULT:
    return _get_caps(play, NULL, caps, flags, False)


def play_get_player_caps(
    play: ptr[PlayState], player: DWORD, caps: UINT_PTR, flags: DWORD
) -> HRESULT:
    return _get_caps(play, addr(player), caps, flags, False)


def play_v1_get_caps(play: ptr[PlayState], caps: UINT_PTR) -> HRESULT:
    return _get_caps(play, NULL, caps, 0, True)


def play_v1_get_player_caps(play: ptr[PlayState], player: DWORD, caps: UINT_PTR) -> HRESULT:
    return _get_caps(play, addr(player), caps, 0, True)
