"""This module implements Send and Receive, which rarely need the GIL.

They take the GIL only for a system message, a sender and recipient whose route is not cached yet,
or a message that must be queued.
"""

import cython
from cython import NULL, bint, cast, declare, double, inline, p_uchar, p_void, void
from cython import address as addr
from cython import pointer as ptr
from cython.cimports import c_api as c
from cython.cimports.c_api import DWORD, HANDLE, HRESULT, UINT_PTR, PlayState
from cython.cimports.freedirect.dplay.session.delivery.channels import Message
from cython.cimports.freedirect.dplay.session.delivery.forwarder import Forwarder
from cython.cimports.freedirect.dplay.session.delivery.inbox import Inbox, InboxItem
from cython.cimports.freedirect.dplay.session.platform import OsServices
from cython.cimports.libc.stdint import int64_t
from cython.cimports.libc.string import memcpy

from freedirect.com import dispatch
from freedirect.dplay import conversion


@cython.cclass
class Win32OsServices(OsServices):
    _ticks_per_second: int64_t

    def __init__(self) -> None:
        c.QueryPerformanceFrequency(addr(self._ticks_per_second))

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def acquire_lock(self) -> void:
        """Take the lock that each of the game's DirectPlay calls also holds."""
        c.enter_lock(c.play_lock)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def release_lock(self) -> void:
        c.exit_lock(c.play_lock)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def set_event(self, event: HANDLE) -> void:
        c.SetEvent(event)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def now(self) -> double:
        ticks: int64_t = 0
        c.QueryPerformanceCounter(addr(ticks))
        return cast(double, ticks) / self._ticks_per_second


@cython.cclass
class ConnectionBase:
    """This base class holds the fields of a `Connection` that compiled code uses."""

    is_initialized = declare(bint, visibility="public")
    _forwarder: Forwarder

    def __init__(self, forwarder: Forwarder) -> None:
        self._forwarder, self.is_initialized = forwarder, False

    def send(
        self, sender: DWORD, dest: DWORD, flags: DWORD, data: UINT_PTR, size: DWORD, pending: object
    ) -> int:
        return _send(self, sender, dest, flags, data, size, cast(p_void, pending))


@inline
def _can_access(location: UINT_PTR, size: DWORD, to_write: bint) -> bint:
    """Probe the game's memory in advance, since a fault midway would corrupt the queues."""
    # A size with its top bit set is a negative number, and invalid.
    return location != 0 and size >> 31 == 0 and c.can_access(location, size, to_write) != 0


def _check_ready(connection: ConnectionBase) -> HRESULT:
    if c.RtlDllShutdownInProgress():  # a thread that has died may have held the GIL
        return c.DPERR_GENERIC
    return 0 if connection.is_initialized else c.DPERR_UNINITIALIZED


def _send(
    connection: ConnectionBase,
    sender: DWORD,
    dest: DWORD,
    flags: DWORD,
    data: UINT_PTR,
    size: DWORD,
    pending: p_void,
) -> HRESULT:
    result = _check_ready(connection)
    if result:
        return result
    if connection._forwarder.router is None:  # no session is open
        return c.DPERR_INVALIDPLAYER
    is_secure: bint = flags & (c.DPSEND_SIGNED | c.DPSEND_ENCRYPTED)
    if not size or is_secure or not _can_access(data, size, False):
        return c.DPERR_INVALIDPARAMS
    is_guaranteed: bint = flags & c.DPSEND_GUARANTEED
    message = Message(sender, dest, 0, cast(p_uchar, data), size, is_guaranteed, pending)
    return connection._forwarder.send(addr(message))


def play_send(
    play: ptr[PlayState], sender: DWORD, dest: DWORD, flags: DWORD, data: UINT_PTR, size: DWORD
) -> HRESULT:
    return _send(cast(ConnectionBase, play.connection), sender, dest, flags, data, size, NULL)


def _write_output(data: p_uchar, length: DWORD, buffer: UINT_PTR, size: ptr[DWORD]) -> HRESULT:
    capacity: DWORD = size[0] if buffer else 0
    size[0] = length
    if length > capacity:
        return c.DPERR_BUFFERTOOSMALL
    if not _can_access(buffer, length, True):
        return c.DPERR_INVALIDPARAMS
    memcpy(cast(p_void, buffer), data, length)
    return 0


@cython.cfunc
@cython.with_gil
@cython.exceptval(check=False)
def _write_system_message(
    inbox: Inbox, item: ptr[InboxItem], ansi_version: cython.int, buffer: UINT_PTR, size: ptr[DWORD]
) -> HRESULT:
    try:
        flat = conversion.system_message_struct(
            inbox.get_content(item), ansi_version > 0, ansi_version == 1
        )
        data: bytes = flat.to_bytes_at(buffer)
    except Exception as error:
        return dispatch.hresult_of(error, "IDirectPlay::Receive")
    return _write_output(data, len(data), buffer, size)


def _receive(
    connection: ConnectionBase,
    sender_pointer: UINT_PTR,
    dest_pointer: UINT_PTR,
    flags: DWORD,
    buffer: UINT_PTR,
    size_pointer: UINT_PTR,
    ansi_version: cython.int,
) -> HRESULT:
    """Receive a message. `ansi_version` is the ANSI interface's version, or 0 for Unicode."""
    result = _check_ready(connection)
    if result:
        return result
    if not (
        _can_access(sender_pointer, 4, True)
        and _can_access(dest_pointer, 4, True)
        and _can_access(size_pointer, 4, True)
    ):
        return c.DPERR_INVALIDPARAMS
    sender = cast(ptr[DWORD], sender_pointer)
    dest = cast(ptr[DWORD], dest_pointer)
    size = cast(ptr[DWORD], size_pointer)
    if buffer and size[0] >> 31:  # a negative size
        return c.DPERR_INVALIDPARAMS
    item = connection._forwarder.inbox.find(
        sender if flags & c.DPRECEIVE_FROMPLAYER else NULL,
        dest if flags & c.DPRECEIVE_TOPLAYER else NULL,
    )
    if not item:
        return c.DPERR_NOMESSAGES
    if item.is_system_message:
        result = _write_system_message(
            connection._forwarder.inbox, item, ansi_version, buffer, size
        )
    else:
        result = _write_output(item.data, item.size, buffer, size)
    if result:
        return result
    sender[0], dest[0] = item.sender, item.dest
    if not flags & c.DPRECEIVE_PEEK:
        connection._forwarder.inbox.remove(item)
    return 0


def play_receive(
    play: ptr[PlayState],
    sender: UINT_PTR,
    dest: UINT_PTR,
    flags: DWORD,
    buffer: UINT_PTR,
    size: UINT_PTR,
) -> HRESULT:
    return _receive(cast(ConnectionBase, play.connection), sender, dest, flags, buffer, size, 0)


def play_receive_ansi(
    play: ptr[PlayState],
    sender: UINT_PTR,
    dest: UINT_PTR,
    flags: DWORD,
    buffer: UINT_PTR,
    size: UINT_PTR,
    version: cython.int,
) -> HRESULT:
    return _receive(
        cast(ConnectionBase, play.connection), sender, dest, flags, buffer, size, version
    )
