"""This module implements Send, SendEx and Receive, which rarely need the GIL.

They take the GIL only for a system message, a sender and recipient whose route is not cached yet,
a message that must be queued, or a send whose end must be tracked.
"""

import cython
from cython import NULL, bint, cast, double, p_uchar, p_void, void
from cython import address as addr
from cython import pointer as ptr
from cython.cimports import c_api as c
from cython.cimports.c_api import DWORD, HANDLE, HRESULT, UINT_PTR, PlayState
from cython.cimports.freedirect.dplay.game_memory import is_readable
from cython.cimports.freedirect.dplay.replies import write_output, write_reply
from cython.cimports.freedirect.dplay.session.delivery.channels import Message, new_pending_send
from cython.cimports.freedirect.dplay.session.delivery.forwarder import Forwarder
from cython.cimports.freedirect.dplay.session.delivery.inbox import Inbox
from cython.cimports.freedirect.dplay.session.platform import OsServices
from cython.cimports.libc.stdint import int64_t

from freedirect.com import dispatch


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


def _check_ready(play: ptr[PlayState]) -> HRESULT:
    if c.RtlDllShutdownInProgress():  # a thread that has died may have held the GIL
        return c.DPERR_GENERIC
    return 0 if play.is_initialized else c.DPERR_UNINITIALIZED


@cython.cfunc
@cython.with_gil
@cython.exceptval(check=False)
def _send_tracked(
    forwarder: Forwarder, message: ptr[Message], flags: DWORD, timeout: DWORD, context: UINT_PTR
) -> HRESULT:
    try:
        pending = new_pending_send(message)
        forwarder.router.watch(pending, flags, timeout, context)
    except Exception as error:
        return dispatch.hresult_of(error, "IDirectPlay4::SendEx")
    message.pending = cast(p_void, pending)
    return forwarder.send(message)


def play_send_ex(
    play: ptr[PlayState],
    sender: DWORD,
    dest: DWORD,
    flags: DWORD,
    data: UINT_PTR,
    size: DWORD,
    priority: DWORD,
    timeout: DWORD,
    context: UINT_PTR,
    message_id: UINT_PTR,
) -> HRESULT:
    result = _check_ready(play)
    if result:
        return result
    if cast(Forwarder, play.forwarder).session is None:
        return c.DPERR_INVALIDPLAYER
    is_async: bint = flags & c.DPSEND_ASYNC
    if flags & c.DPSEND_NOSENDCOMPLETEMSG and not is_async:
        return c.DPERR_INVALIDPARAMS
    if priority > cast(DWORD, c.DPSEND_MAX_PRIORITY):
        return c.DPERR_INVALIDPRIORITY
    if (priority or timeout) and not cast(Forwarder, play.forwarder).session.uses_reliable_links:
        return c.DPERR_UNSUPPORTED
    is_secure: bint = flags & (c.DPSEND_SIGNED | c.DPSEND_ENCRYPTED)
    # The data is probed in advance, since a fault midway would corrupt the queues.
    if not size or is_secure or not is_readable(data, size):
        return c.DPERR_INVALIDPARAMS
    is_guaranteed: bint = flags & c.DPSEND_GUARANTEED
    message = Message(sender, dest, 0, cast(p_uchar, data), size, is_guaranteed, NULL, 0, priority)
    if is_async:
        play.last_message_id = cast(DWORD, play.last_message_id + 1) or 1
        message.message_id = play.last_message_id
        if message_id:
            cast(ptr[DWORD], message_id)[0] = message.message_id
    game_mode: DWORD = c.mask_fp_exceptions()
    if timeout or (is_async and not flags & c.DPSEND_NOSENDCOMPLETEMSG):
        result = _send_tracked(
            cast(Forwarder, play.forwarder), addr(message), flags, timeout, context
        )
    else:
        result = cast(Forwarder, play.forwarder).send(addr(message))
    c.restore_fp_mode(game_mode)
    return c.DPERR_PENDING if is_async and not result else result


def play_send(
    play: ptr[PlayState], sender: DWORD, dest: DWORD, flags: DWORD, data: UINT_PTR, size: DWORD
) -> HRESULT:
    flags &= ~(c.DPSEND_ASYNC | c.DPSEND_NOSENDCOMPLETEMSG)
    return play_send_ex(play, sender, dest, flags, data, size, 0, 0, 0, 0)


def _receive(
    play: ptr[PlayState],
    sender_pointer: UINT_PTR,
    dest_pointer: UINT_PTR,
    flags: DWORD,
    buffer: UINT_PTR,
    size: UINT_PTR,
    reply_kind: cython.int,
) -> HRESULT:
    """Receive a message. It leaves the inbox last, so a bad pointer does not lose it."""
    result = _check_ready(play)
    if result:
        return result
    sender, dest = cast(ptr[DWORD], sender_pointer), cast(ptr[DWORD], dest_pointer)
    if not sender or not dest or not size:
        return c.DPERR_INVALIDPARAMS
    if buffer and cast(ptr[DWORD], size)[0] >> 31:  # a negative size
        return c.DPERR_INVALIDPARAMS
    inbox = cast(p_void, cast(Forwarder, play.forwarder).inbox)
    item = cast(Inbox, inbox).find(
        sender if flags & c.DPRECEIVE_FROMPLAYER else NULL,
        dest if flags & c.DPRECEIVE_TOPLAYER else NULL,
    )
    if not item:
        return c.DPERR_NOMESSAGES
    if item.system_message:
        result = write_reply(play.connection, item.system_message, reply_kind, buffer, size)
    else:
        result = write_output(item.data, item.size, buffer, size)
    if result:
        return result
    sender[0], dest[0] = item.sender, item.dest
    if not flags & c.DPRECEIVE_PEEK:
        game_mode: DWORD = c.mask_fp_exceptions()  # removing a system message runs Python
        cast(Inbox, inbox).remove(item)
        c.restore_fp_mode(game_mode)
    return 0


def play_receive(
    play: ptr[PlayState],
    sender: UINT_PTR,
    dest: UINT_PTR,
    flags: DWORD,
    buffer: UINT_PTR,
    size: UINT_PTR,
) -> HRESULT:
    return _receive(play, sender, dest, flags, buffer, size, c.REPLY_WIDE)


def play_receive_ansi(
    play: ptr[PlayState],
    sender: UINT_PTR,
    dest: UINT_PTR,
    flags: DWORD,
    buffer: UINT_PTR,
    size: UINT_PTR,
) -> HRESULT:
    return _receive(play, sender, dest, flags, buffer, size, c.REPLY_ANSI)


def play_v1_receive(
    play: ptr[PlayState],
    sender: UINT_PTR,
    dest: UINT_PTR,
    flags: DWORD,
    buffer: UINT_PTR,
    size: UINT_PTR,
) -> HRESULT:
    return _receive(play, sender, dest, flags, buffer, size, c.REPLY_V1)
