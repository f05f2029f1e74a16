"""Carries the game's messages along the routes that `Traffic` has worked out.

Who may speak for whom, and who hears, is decided there: a message with no route goes nowhere.
"""

from __future__ import annotations

import cython
from cython.cimports import table as c
from cython.cimports.freedirect.session.channels import (
    ENVELOPE,
    IDS,
    MALFORMED,
    REFUSED,
    TAKEN,
    WRAPPER,
    Head,
    Message,
    Verdict,
    head_of,
    is_command,
    word_at,
)
from cython.cimports.freedirect.session.inbox import Inbox
from cython.cimports.freedirect.session.memo import Memo
from cython.cimports.libc.stdlib import free, malloc
from cython.cimports.libc.string import memcpy
from cython.cimports.table import DWORD, HANDLE, HRESULT

from freedirect.session import limits, wire

TYPE_CHECKING = False
if TYPE_CHECKING:
    from freedirect.session.traffic import Traffic

_LONGEST_GUARANTEED = cython.declare(cython.int, limits.GUARANTEED)
_LONGEST_UNGUARANTEED = cython.declare(cython.int, limits.UNGUARANTEED)
_BACKLOG = cython.declare(cython.int, limits.BACKLOG)
_WRAPPER = cython.declare(Head, head_of(wire.body(wire.Command.PLAYERWRAPPER)))


@cython.cclass
class Remote:
    """What compiled code knows of a `Peer`."""


@cython.cclass
class Stop:
    """One place on a route."""

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def has_room(self, message: cython.pointer[Message]) -> cython.bint:
        return True

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def serve(self, message: cython.pointer[Message]) -> cython.void:
        pass


@cython.cclass
class Bell(Stop):
    """It only sets a local player's event."""

    _inbox: Inbox
    _event: HANDLE

    def __init__(self, inbox: Inbox, event: HANDLE) -> None:
        self._inbox, self._event = inbox, event

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def serve(self, message: cython.pointer[Message]) -> cython.void:
        self._inbox.wake(self._event)


@cython.cclass
class Letterbox(Stop):
    """It leaves a letter for a local player."""

    _inbox: Inbox
    _sender: DWORD
    _to: DWORD

    def __init__(self, inbox: Inbox, sender: DWORD, to: DWORD) -> None:
        self._inbox, self._sender, self._to = inbox, sender, to

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def has_room(self, message: cython.pointer[Message]) -> cython.bint:
        return self._inbox.has_room()

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def serve(self, message: cython.pointer[Message]) -> cython.void:
        self._inbox.put(self._sender, self._to, message.data, message.size)


@cython.cclass
class Leg(Stop):
    """It sends to another machine."""

    _peer: Remote
    _head: Head
    _envelope: cython.uchar[ENVELOPE]  # of an empty message

    def __init__(self, peer: Remote, head: bytes, envelope: bytes) -> None:
        self._peer, self._head = peer, head_of(head)
        memcpy(self._envelope, cython.cast(cython.p_uchar, envelope), ENVELOPE)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def has_room(self, message: cython.pointer[Message]) -> cython.bint:
        waiting: cython.int = (
            self._peer.pipe.size if self._peer.link is None else self._peer.link.size
        )
        return not message.is_guaranteed or waiting <= _BACKLOG

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def serve(self, message: cython.pointer[Message]) -> cython.void:
        """The message's data has room before it, for all that goes in front."""
        if self._peer.is_broken:
            return
        start, end = message.data, message.data + message.size
        is_plain: cython.bint = self._peer.link is None
        if is_plain:
            start = _prepend(start, self._head.data, self._head.size)
        is_mistakable: cython.bint = is_command(start, end - start)
        if is_plain and not message.is_guaranteed:
            is_mistakable |= is_command(start + ENVELOPE, end - start - ENVELOPE)
        if is_mistakable:
            start = _prepend(start, _WRAPPER.data, WRAPPER)
        if is_plain and (message.is_guaranteed or is_mistakable):
            start = _prepend(start, self._envelope, ENVELOPE)
            first: DWORD = word_at(start) + (end - start - ENVELOPE)  # its low bits are the size
            memcpy(start, cython.address(first), 4)

        if is_plain and message.is_guaranteed:
            self._peer.pipe.pour(start, end - start, message)
        elif is_plain:
            self._peer.datagrams.put(start, end - start)
        elif message.is_guaranteed:
            self._peer.link.pour(cython.address(self._head), start, end - start, message)
        else:
            self._peer.link.spill(cython.address(self._head), start, end - start)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _prepend(start: cython.p_uchar, data: cython.p_uchar, size: cython.int) -> cython.p_uchar:
    return cython.cast(cython.p_uchar, memcpy(start - size, data, size))


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _travel(route: cython.p_void, message: cython.pointer[Message]) -> cython.void:
    for index in range(count_stops(route)):
        cython.cast(Stop, stop_of(route, index)).serve(message)


@cython.cclass
class Carrier:
    def __init__(self, inbox: Inbox) -> None:
        self.inbox = inbox

    def work_for(self, traffic: Traffic | None) -> None:
        self.traffic = traffic
        if traffic:
            self.outgoing, self.incoming = Memo(traffic.route_out), Memo(traffic.route_in)
            self.indexed = Memo(traffic.route_in_by_indexes)
            self.by_stream = Memo(traffic.peer_by_stream)
            self.by_datagram = Memo(traffic.peer_by_datagram)
        else:
            self.outgoing = self.incoming = self.indexed = self.by_stream = self.by_datagram = None

    def _memos(self) -> list[object]:
        memos = [self.outgoing, self.incoming, self.indexed, self.by_stream, self.by_datagram]
        return memos if self.traffic else []

    def forget(self) -> None:
        """The session's machines, players or groups have changed."""
        for memo in self._memos():
            memo.forget()

    def sweep(self) -> None:
        for memo in self._memos():
            memo.sweep()

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def send(self, message: cython.pointer[Message]) -> HRESULT:
        """In a session. It goes to all of its addressees, or to none."""
        route = self.outgoing.get(message.sender, message.to, 0)
        if not route:
            return self.outgoing.error
        if message.size > (_LONGEST_GUARANTEED if message.is_guaranteed else _LONGEST_UNGUARANTEED):
            return c.DPERR_SENDTOOBIG
        for index in range(count_stops(route)):
            if not cython.cast(Stop, stop_of(route, index)).has_room(message):
                return c.DPERR_BUSY
        packet = cython.cast(cython.p_uchar, malloc(ENVELOPE + WRAPPER + IDS + message.size))
        if not packet:
            return c.DPERR_OUTOFMEMORY
        place = packet + ENVELOPE + WRAPPER + IDS
        message.data = cython.cast(cython.p_uchar, memcpy(place, message.data, message.size))
        self._serial += 1
        message.serial = self._serial
        _travel(route, message)
        free(packet)
        if message.sending:
            with cython.gil:
                self.traffic.follow(cython.cast(object, message.sending))
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def accept(self, peer: Remote, content: cython.p_uchar, size: cython.int) -> Verdict:
        """One that came outside a link."""
        if not peer.has_ids:
            return self.hand_in(self.incoming, peer, c.DPID_UNKNOWN, c.DPID_UNKNOWN, content, size)
        if size <= IDS:
            return MALFORMED
        sender, to = word_at(content), word_at(content + 4)
        return self.hand_in(self.incoming, peer, sender, to, content + IDS, size - IDS)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def hand_in(
        self,
        routes: Memo,
        peer: Remote,
        sender: DWORD,
        to: DWORD,
        data: cython.p_uchar,
        size: cython.int,
    ) -> Verdict:
        if size <= 0:
            return MALFORMED
        route = routes.get(peer.id, sender, to)
        if not route:
            return REFUSED
        message = cython.declare(Message)
        message.data, message.size = data, size
        _travel(route, cython.address(message))
        return TAKEN

    def take(self, peer: Remote, content: bytes) -> None:
        """For one that Python has unwrapped, as is the next."""
        _insist(self.accept(peer, content, len(content)))

    def deliver(self, peer: Remote, sender: DWORD, to: DWORD, data: bytes) -> None:
        _insist(self.hand_in(self.incoming, peer, sender, to, data, len(data)))


@cython.cfunc
def _insist(verdict: Verdict) -> cython.void:
    if verdict != TAKEN:
        raise wire.Malformed if verdict == MALFORMED else wire.Refused
