"""This module implements the methods that count or cancel queued messages."""

from cython import NULL, bint, cast, declare, p_void
from cython import pointer as ptr
from cython.cimports import c_api as c
from cython.cimports.c_api import DWORD, HRESULT, UINT_PTR, PlayState
from cython.cimports.freedirect.dplay.lookup import find_entry, session_of
from cython.cimports.freedirect.dplay.replies import get_reply
from cython.cimports.freedirect.dplay.session.delivery.forwarder import Forwarder, SessionBase
from cython.cimports.freedirect.dplay.session.delivery.inbox import Inbox
from cython.cimports.freedirect.dplay.session.id_table import value_of
from cython.cimports.freedirect.dplay.session.roster_base import EntryBase


def play_get_message_count(play: ptr[PlayState], player: DWORD, output: ptr[DWORD]) -> HRESULT:
    if not output:
        return c.DPERR_INVALIDPARAMS
    if not play.is_initialized:
        return c.DPERR_UNINITIALIZED
    inbox = cast(p_void, cast(Forwarder, play.forwarder).inbox)
    count: DWORD = (
        value_of(cast(Inbox, inbox).counts, player) if player else cast(Inbox, inbox).length
    )
    # A destroyed player may still have messages, so its id is checked only if there are none.
    if player and not count and not find_entry(play, player, False):
        return c.DPERR_INVALIDPLAYER
    output[0] = count
    return 0


def _count_received(
    play: ptr[PlayState], inbox: Inbox, sender: DWORD, dest: DWORD, totals: ptr[DWORD]
) -> HRESULT:
    item = inbox.find(NULL, NULL)
    for _ in range(inbox.length):
        if (not sender or item.sender == sender) and (not dest or item.dest == dest):
            size: DWORD = item.size
            if item.system_message:  # Windows counts a system message at its size in Unicode
                reply = get_reply(play.connection, item.system_message, c.REPLY_WIDE)
                if not reply:
                    return c.DPERR_GENERIC
                size = reply.size
            totals[0] += 1
            totals[1] += size
        item = item.next
    return 0


def play_get_message_queue(
    play: ptr[PlayState], sender: DWORD, dest: DWORD, flags: DWORD, count: UINT_PTR, size: UINT_PTR
) -> HRESULT:
    if not play.is_initialized:
        return c.DPERR_UNINITIALIZED
    is_receiving: bint = flags == c.DPMESSAGEQUEUE_RECEIVE
    if flags and flags != c.DPMESSAGEQUEUE_SEND and not is_receiving:
        return c.DPERR_INVALIDFLAGS
    local_id: DWORD = dest if is_receiving else sender
    other_id: DWORD = sender if is_receiving else dest
    if other_id and not find_entry(play, other_id, False):
        return c.DPERR_INVALIDPLAYER
    if local_id:
        local = find_entry(play, local_id, False)
        if not local or not cast(EntryBase, local).is_local:
            return c.DPERR_INVALIDPLAYER
    totals = declare(DWORD[2])  # of messages, and of bytes
    totals[0] = totals[1] = 0
    result: HRESULT = 0
    session = session_of(play)
    if is_receiving:
        result = _count_received(play, cast(Forwarder, play.forwarder).inbox, sender, dest, totals)
    elif session != NULL and cast(SessionBase, session).has_unsent():
        result = c.count_unsent(play.connection, sender, dest, totals)
    if count and not result:
        cast(ptr[DWORD], count)[0] = totals[0]
    if size and not result:
        cast(ptr[DWORD], size)[0] = totals[1]
    return result


def _cancel(
    play: ptr[PlayState], message_id: DWORD, min_priority: DWORD, max_priority: DWORD, flags: DWORD
) -> HRESULT:
    """Cancel the sends in a range of priorities that have this id, or any id if it is 0."""
    if not play.is_initialized:
        return c.DPERR_UNINITIALIZED
    if flags:
        return c.DPERR_INVALIDFLAGS
    session = session_of(play)
    if not session or not cast(SessionBase, session).uses_reliable_links:
        return c.DPERR_UNSUPPORTED
    if min_priority > max_priority or max_priority > cast(DWORD, c.DPSEND_MAX_PRIORITY):
        return c.DPERR_INVALIDPRIORITY
    result: HRESULT = c.S_FALSE  # no send matches
    if cast(SessionBase, session).has_unsent():
        result = c.cancel_sends(play.connection, message_id, min_priority, max_priority)
    if result == cast(HRESULT, c.S_FALSE):
        return c.DPERR_UNKNOWNMESSAGE if message_id else 0
    return result


def play_cancel_message(play: ptr[PlayState], message_id: DWORD, flags: DWORD) -> HRESULT:
    return _cancel(play, message_id, 0, c.DPSEND_MAX_PRIORITY, flags)


def play_cancel_priority(
    play: ptr[PlayState], min_priority: DWORD, max_priority: DWORD, flags: DWORD
) -> HRESULT:
    return _cancel(play, 0, min_priority, max_priority, flags)
