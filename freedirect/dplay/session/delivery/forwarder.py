"""The forwarder delivers game messages along routes: tuples of steps that the `Router` has built.

The router decides who may send for a player and who receives. A message with no route is dropped.
A peer's link is its `ReliableLink`, which it has only under DPSESSION_DIRECTPLAYPROTOCOL.
"""

from __future__ import annotations

import cython
from cython import address as addr
from cython import bint, cast, declare, inline, int, p_uchar, p_void, uchar, void
from cython import pointer as ptr
from cython.cimports import c_api as c
from cython.cimports.c_api import DWORD, HANDLE, HRESULT
from cython.cimports.freedirect.dplay.session.delivery.channels import (
    ACCEPTED,
    ENVELOPE_SIZE,
    IDS_SIZE,
    MALFORMED,
    REJECTED,
    WRAPPER_SIZE,
    Message,
    ReceiveResult,
    RoutingHeader,
    header_from_bytes,
    is_command,
    read_dword,
)
from cython.cimports.freedirect.dplay.session.delivery.forwarder import route_length, route_step
from cython.cimports.freedirect.dplay.session.delivery.inbox import Inbox
from cython.cimports.freedirect.dplay.session.delivery.route_cache import RouteCache
from cython.cimports.freedirect.dplay.session.roster_base import list_item
from cython.cimports.libc.stdlib import free, malloc
from cython.cimports.libc.string import memcpy

from freedirect.dplay.session import limits
from freedirect.dplay.session.wire import codec

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

_MAX_GUARANTEED_SIZE = declare(int, limits.MAX_GUARANTEED_SIZE)
_MAX_UNGUARANTEED_SIZE = declare(int, limits.MAX_UNGUARANTEED_SIZE)
_MAX_SEND_QUEUE_SIZE = declare(int, limits.MAX_SEND_QUEUE_SIZE)
_WRAPPER_HEADER = declare(
    RoutingHeader, header_from_bytes(codec.encode_command(codec.Command.PLAYERWRAPPER))
)


@cython.cclass
class PeerBase:
    """This base class holds the fields of a `Peer` that compiled code uses."""


@inline
def _has_unsent(peer: PeerBase) -> bint:
    return peer.tcp_channel.is_busy if peer.link is None else peer.link.is_busy


@cython.cclass
class SessionBase:
    """This base class holds the fields of a `Session` that compiled code uses."""

    def set_peers(self, peers: Iterable[object]) -> None:
        self._peer_list = list(peers)
        self._peer_count = len(self._peer_list)

    def has_unsent(self) -> bint:
        """Return whether any data for a peer is still unsent or unacknowledged."""
        index: int = 0
        while index < self._peer_count:
            if _has_unsent(cast(PeerBase, list_item(cast(p_void, self._peer_list), index))):
                return True
            index += 1
        return False

    @property
    def is_busy(self) -> bool:
        return self.has_unsent()


@cython.cclass
class RouteStep:
    """A route step is one action of a message's delivery."""

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def has_room(self, message: ptr[Message]) -> bint:
        return True

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def deliver(self, message: ptr[Message]) -> void:
        pass


@cython.cclass
class SetEventStep(RouteStep):
    """This step sets a local player's event."""

    _inbox: Inbox
    _event: HANDLE

    def __init__(self, inbox: Inbox, event: HANDLE) -> None:
        self._inbox, self._event = inbox, event

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def deliver(self, message: ptr[Message]) -> void:
        self._inbox.set_event(self._event)


@cython.cclass
class InboxStep(RouteStep):
    """This step puts the message in the inbox for a local player."""

    _inbox: Inbox
    _sender: DWORD
    _dest: DWORD

    def __init__(self, inbox: Inbox, sender: DWORD, dest: DWORD) -> None:
        self._inbox, self._sender, self._dest = inbox, sender, dest

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def has_room(self, message: ptr[Message]) -> bint:
        return self._inbox.has_room()

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def deliver(self, message: ptr[Message]) -> void:
        self._inbox.append(self._sender, self._dest, message.data, message.size)


@cython.cclass
class SendStep(RouteStep):
    """This step sends the message to another machine."""

    _peer: PeerBase
    _header: RoutingHeader
    _envelope: uchar[ENVELOPE_SIZE]  # the outer header, whose size field is for an empty message

    def __init__(self, peer: PeerBase, header: bytes, envelope: bytes) -> None:
        self._peer, self._header = peer, header_from_bytes(header)
        memcpy(self._envelope, cast(p_uchar, envelope), ENVELOPE_SIZE)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def has_room(self, message: ptr[Message]) -> bint:
        queued_size: int = (
            self._peer.tcp_channel.size if self._peer.link is None else self._peer.link.size
        )
        return not message.is_guaranteed or queued_size <= _MAX_SEND_QUEUE_SIZE

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def deliver(self, message: ptr[Message]) -> void:
        """Prepend the headers and send. The caller has reserved room before `message.data`."""
        if self._peer.is_broken:
            return
        start, end = message.data, message.data + message.size
        has_no_link: bint = self._peer.link is None
        if has_no_link:
            start = _prepend(start, self._header.data, self._header.size)
        # Wrap a game message that the receiver would mistake for a command of the protocol.
        looks_like_command: bint = is_command(start, end - start)
        if has_no_link and not message.is_guaranteed:
            looks_like_command |= is_command(start + ENVELOPE_SIZE, end - start - ENVELOPE_SIZE)
        if looks_like_command:
            start = _prepend(start, _WRAPPER_HEADER.data, WRAPPER_SIZE)
        if has_no_link and (message.is_guaranteed or looks_like_command):
            start = _prepend(start, self._envelope, ENVELOPE_SIZE)
            first_dword: DWORD = read_dword(start) + (end - start - ENVELOPE_SIZE)
            memcpy(start, addr(first_dword), 4)  # its low 20 bits are the size

        if has_no_link and message.is_guaranteed:
            self._peer.tcp_channel.send_raw(start, end - start, message)
        elif has_no_link:
            self._peer.udp_writer.write_raw(start, end - start)
        elif message.is_guaranteed:
            self._peer.link.send_reliable(addr(self._header), start, end - start, message)
        else:
            self._peer.link.send_unreliable(addr(self._header), start, end - start)


@inline
def _prepend(start: p_uchar, data: p_uchar, size: int) -> p_uchar:
    return cast(p_uchar, memcpy(start - size, data, size))


def _deliver_along(route: p_void, message: ptr[Message]) -> void:
    for index in range(route_length(route)):
        cast(RouteStep, route_step(route, index)).deliver(message)


@cython.cclass
class Forwarder:
    def __init__(self, inbox: Inbox) -> None:
        self.inbox = inbox

    def set_session(self, session: Any) -> None:
        self.session = session
        self.router = router = session and session.router
        self.outgoing = router and RouteCache(router.build_outgoing_route)
        self.incoming = router and RouteCache(router.build_incoming_route)
        self.incoming_by_index = router and RouteCache(router.build_incoming_route_by_index)
        self.by_tcp_address = router and RouteCache(router.peer_by_tcp_address)
        self.by_udp_address = router and RouteCache(router.peer_by_udp_address)

    def _caches(self) -> list[RouteCache]:
        caches = [
            self.outgoing,
            self.incoming,
            self.incoming_by_index,
            self.by_tcp_address,
            self.by_udp_address,
        ]
        return caches if self.router else []

    def invalidate_routes(self) -> None:
        """Empty the caches. Call this when the machines, players or groups have changed."""
        for cache in self._caches():
            cache.invalidate()

    def free_stale_routes(self) -> None:
        for cache in self._caches():
            cache.free_stale()

    def send(self, message: ptr[Message]) -> HRESULT:
        """Send a message to all of its recipients, or to none. A session must be open."""
        route = self.outgoing.get(message.sender, message.dest, 0)
        if not route:
            return self.outgoing.error
        if message.size > (
            _MAX_GUARANTEED_SIZE if message.is_guaranteed else _MAX_UNGUARANTEED_SIZE
        ):
            return c.DPERR_SENDTOOBIG
        for index in range(route_length(route)):
            if not cast(RouteStep, route_step(route, index)).has_room(message):
                return c.DPERR_BUSY
        size: cython.size_t = ENVELOPE_SIZE + WRAPPER_SIZE + IDS_SIZE + message.size
        small_packet = declare(uchar[512])
        is_small: bint = size <= cython.sizeof(small_packet)
        packet: p_uchar = addr(small_packet[0]) if is_small else cast(p_uchar, malloc(size))
        if not packet:
            return c.DPERR_OUTOFMEMORY
        payload = packet + ENVELOPE_SIZE + WRAPPER_SIZE + IDS_SIZE
        message.data = cast(p_uchar, memcpy(payload, message.data, message.size))
        self._send_count += 1
        message.send_number = self._send_count
        _deliver_along(route, message)
        if not is_small:
            free(packet)
        if message.pending:
            with cython.gil:
                self.router.track(cast(object, message.pending))
        return 0

    def receive(self, peer: PeerBase, content: p_uchar, size: int) -> ReceiveResult:
        """Handle a game message that did not arrive over a reliable link."""
        if not peer.has_player_ids:
            return self.route_incoming(
                self.incoming, peer, c.DPID_UNKNOWN, c.DPID_UNKNOWN, content, size
            )
        if size <= IDS_SIZE:
            return MALFORMED
        sender, dest = read_dword(content), read_dword(content + 4)
        return self.route_incoming(
            self.incoming, peer, sender, dest, content + IDS_SIZE, size - IDS_SIZE
        )

    def route_incoming(
        self,
        routes: RouteCache,
        peer: PeerBase,
        sender: DWORD,
        dest: DWORD,
        data: p_uchar,
        size: int,
    ) -> ReceiveResult:
        if size <= 0:
            return MALFORMED
        route = routes.get(peer.id, sender, dest)
        if not route:
            return REJECTED
        message = declare(Message)
        message.data, message.size = data, size
        _deliver_along(route, addr(message))
        return ACCEPTED

    def receive_bytes(self, peer: PeerBase, content: bytes) -> None:
        """Handle a game message that Python has unwrapped, and raise if it is not accepted."""
        _raise_unless_accepted(self.receive(peer, content, len(content)))

    def receive_addressed(self, peer: PeerBase, sender: DWORD, dest: DWORD, data: bytes) -> None:
        _raise_unless_accepted(
            self.route_incoming(self.incoming, peer, sender, dest, data, len(data))
        )


@cython.cfunc
def _raise_unless_accepted(result: ReceiveResult) -> void:
    if result != ACCEPTED:
        raise codec.MalformedPacket if result == MALFORMED else codec.RejectedPacket
