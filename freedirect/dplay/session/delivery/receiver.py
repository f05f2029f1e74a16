"""The receiver passes game messages to the `Forwarder`, and commands to the `CommandDispatcher`.

A command is a message of the protocol itself. An envelope is the outer header: a 12-bit token, a
20-bit size and the sender's sockaddr_in. An IP address is a DWORD in network byte order here.
"""

from __future__ import annotations

import cython
from cython import NULL, bint, cast, declare, inline, int, p_uchar, void
from cython import address as addr
from cython import pointer as ptr
from cython.cimports.c_api import DWORD
from cython.cimports.freedirect.dplay.session.delivery.channels import (
    ACCEPTED,
    ENVELOPE_SIZE,
    MALFORMED,
    REJECTED,
    WRAPPER_SIZE,
    ReceiveResult,
    is_command,
    read_dword,
)
from cython.cimports.freedirect.dplay.session.delivery.forwarder import Forwarder, PeerBase
from cython.cimports.freedirect.dplay.session.wire.frames import ACK, Frame, read_frame
from cython.cimports.libc.stdlib import free, realloc
from cython.cimports.libc.string import memmove

from freedirect.dplay.session import limits
from freedirect.dplay.session.wire import codec

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from freedirect.dplay.session.wire.codec import Address

_SIZE_MASK = declare(int, limits.MAX_MESSAGE_SIZE)
_MAX_NON_MEMBER_SIZE = declare(int, limits.MAX_NON_MEMBER_SIZE)
_PLAYER_WRAPPER = declare(int, codec.Command.PLAYERWRAPPER)


def _envelope_size(envelope: p_uchar) -> int:
    """Return the message's size including its envelope, or 0 if the envelope is invalid."""
    token: int = read_dword(envelope) >> 20
    is_af_inet: bint = envelope[4] == 2 and envelope[5] == 0
    size: int = read_dword(envelope) & _SIZE_MASK
    # The tokens mark a message from a remote machine, a forwarded one, and one from a server.
    return size if token in (0xFAB, 0xCAB, 0xBAB) and is_af_inet and size > ENVELOPE_SIZE else 0


@inline
def _envelope_port(envelope: p_uchar) -> int:
    """Return the TCP port on which the sender listens.

    The envelope's IP address is ignored, or anyone could make us connect to a third machine.
    """
    return envelope[6] << 8 | envelope[7]


def _is_enveloped(datagram: p_uchar, size: int) -> bint:
    return (
        is_command(datagram + ENVELOPE_SIZE, size - ENVELOPE_SIZE) and _envelope_size(datagram) > 0
    )


@cython.cclass
class Receiver:
    """This base class is the compiled part of the `CommandDispatcher`."""

    def __init__(self, forwarder: Forwarder) -> None:
        self.malformed_count = self.rejected_count = 0
        self.inbox, self._forwarder = forwarder.inbox, forwarder

    def max_size_from(self, address: Address) -> int:
        raise NotImplementedError

    def on_command(self, address: Address, body: bytes, is_tcp: bool = True) -> None:
        raise NotImplementedError

    def on_enveloped_datagram(
        self, udp_address: Address, tcp_address: Address, body: bytes, search_only: bool
    ) -> None:
        raise NotImplementedError

    def on_link_command(self, peer: Any, body: bytes) -> None:
        raise NotImplementedError

    def on_datagram(self, data: p_uchar, size: int, ip: DWORD, port: int) -> void:
        if _is_enveloped(data, size):
            _count_result(self, _handle_enveloped(self, data, size, ip, port, False))
        elif self._forwarder.router is None:  # no session is open
            _count_result(self, REJECTED)
        else:
            peer = self._forwarder.by_udp_address.get(ip, port, 0)  # the third key is unused
            if peer:
                _count_result(self, _handle_bare_datagram(self, cast(PeerBase, peer), data, size))
            else:
                _count_result(self, _handle_unknown_source(self, data, size, ip, port))

    def on_search_datagram(self, data: p_uchar, size: int, ip: DWORD, port: int) -> void:
        """Handle a datagram from the well-known port 47624, where only ENUMSESSIONS is accepted."""
        if _is_enveloped(data, size):
            _count_result(self, _handle_enveloped(self, data, size, ip, port, True))
        else:
            _count_result(self, MALFORMED)


def _count_result(receiver: Receiver, result: ReceiveResult) -> void:
    receiver.malformed_count += result == MALFORMED
    receiver.rejected_count += result == REJECTED


@cython.cfunc
@cython.with_gil
@cython.exceptval(check=False)
def _handle_enveloped(
    receiver: Receiver, data: p_uchar, size: int, ip: DWORD, port: int, search_only: bint
) -> ReceiveResult:
    if _envelope_size(data) > size:
        return MALFORMED
    source, body = (codec.ip_to_string(ip), port), data[ENVELOPE_SIZE : _envelope_size(data)]
    receiver.on_enveloped_datagram(source, (source[0], _envelope_port(data)), body, search_only)
    return ACCEPTED


@cython.cfunc
@cython.with_gil
@cython.exceptval(check=False)
def _handle_unknown_source(
    receiver: Receiver, data: p_uchar, size: int, ip: DWORD, port: int
) -> ReceiveResult:
    try:
        peer = receiver._forwarder.router.find_datagram_sender(
            data[:size], (codec.ip_to_string(ip), port)
        )
    except codec.MalformedPacket:
        return MALFORMED
    return _handle_bare_datagram(receiver, peer, data, size) if peer else REJECTED


def _handle_bare_datagram(
    receiver: Receiver, peer: PeerBase, data: p_uchar, size: int
) -> ReceiveResult:
    """Handle a datagram that has no envelope."""
    if peer.link is not None:  # the session uses DirectPlay's reliable protocol
        return _handle_frame(receiver, peer, data, size)
    if is_command(data, size):
        with cython.gil:
            receiver.on_command(peer.tcp_address, data[:size], False)
        return ACCEPTED
    if not receiver.inbox.has_room():
        return REJECTED
    peer.idle_seconds = 0
    return receiver._forwarder.receive(peer, data, size)


def _handle_frame(receiver: Receiver, peer: PeerBase, data: p_uchar, size: int) -> ReceiveResult:
    frame = declare(Frame)
    if read_frame(data, size, addr(frame)) != ACCEPTED:
        return MALFORMED
    if not frame.flags & ACK and not receiver.inbox.has_room():
        return REJECTED  # the sender will retransmit
    peer.idle_seconds = 0
    if frame.flags & ACK:
        peer.link.handle_ack(addr(frame))
        return ACCEPTED
    if peer.link.accept_single_frame(addr(frame)):
        return _handle_link_message(
            receiver, peer, frame.sender, frame.dest, frame.data, frame.size
        )
    return _handle_fragment(receiver, peer, addr(frame))


@cython.cfunc
@cython.with_gil
@cython.exceptval(check=False)
def _handle_fragment(receiver: Receiver, peer: PeerBase, frame: ptr[Frame]) -> ReceiveResult:
    try:
        completed = peer.link.accept_fragment(frame)
    except codec.MalformedPacket:
        return MALFORMED
    except codec.RejectedPacket:
        return REJECTED
    for sender, dest, body in completed:
        _count_result(receiver, _handle_link_message(receiver, peer, sender, dest, body, len(body)))
    return ACCEPTED


def _handle_link_message(
    receiver: Receiver, peer: PeerBase, sender: int, dest: int, body: p_uchar, size: int
) -> ReceiveResult:
    """Handle a complete message from a reliable link. `sender` and `dest` are player indexes."""
    if is_command(body, size):
        if size < WRAPPER_SIZE or read_dword(body + 4) & 0xFFFF != _PLAYER_WRAPPER:
            with cython.gil:
                receiver.on_link_command(peer, body[:size])
            return ACCEPTED
        body += WRAPPER_SIZE
        size -= WRAPPER_SIZE
    return receiver._forwarder.route_incoming(
        receiver._forwarder.incoming_by_index, peer, sender, dest, body, size
    )


@cython.cclass
class StreamParser:
    """A stream parser splits the bytes of one TCP connection into messages."""

    def __init__(self, receiver: Receiver, ip: str) -> None:
        self._receiver, self._ip = receiver, codec.ip_from_string(ip)

    def __dealloc__(self) -> None:
        free(self._buffer)

    @property
    def sender_address(self) -> codec.Address:
        """The sender's IP address, with the port that its last envelope named."""
        return codec.ip_to_string(self._ip), self._port

    def feed(self, data: bytes) -> bool:
        return self.parse(data, len(data))

    def parse(self, data: p_uchar, size: int) -> bint:
        """Handle the complete messages and buffer the rest. Return False to end the connection."""
        if self._buffered:
            if not _append_to_buffer(self, data, size):
                return False
            if self._buffered < self._needed:
                return True
            data, size = self._buffer, self._buffered
        while True:
            self._needed = ENVELOPE_SIZE if size < ENVELOPE_SIZE else _envelope_size(data)
            if not self._needed or (
                self._needed > _MAX_NON_MEMBER_SIZE and _is_too_long(self, data)
            ):
                _count_result(self._receiver, MALFORMED)
                return False
            if size < self._needed:
                break
            self._port = _envelope_port(data)
            _count_result(
                self._receiver,
                _handle_stream_message(self, data + ENVELOPE_SIZE, self._needed - ENVELOPE_SIZE),
            )
            data += self._needed
            size -= self._needed
        return _replace_buffer(self, data, size)


def _append_to_buffer(parser: StreamParser, data: p_uchar, size: int) -> bint:
    buffer = cast(p_uchar, realloc(parser._buffer, parser._buffered + size))
    if buffer:
        memmove(buffer + parser._buffered, data, size)
        parser._buffer = buffer
        parser._buffered += size
    return buffer != NULL


def _replace_buffer(parser: StreamParser, data: p_uchar, size: int) -> bint:
    """Make `data` the buffer's only content. It may point into the old buffer."""
    old = parser._buffer
    parser._buffer, parser._buffered = NULL, 0
    is_buffered: bint = not size or _append_to_buffer(parser, data, size)
    if old:
        free(old)
    return is_buffered


@cython.cfunc
@cython.with_gil
@cython.exceptval(check=False)
def _is_too_long(parser: StreamParser, envelope: p_uchar) -> bint:
    source = codec.ip_to_string(parser._ip), _envelope_port(envelope)
    return parser._needed > parser._receiver.max_size_from(source)


def _handle_stream_message(parser: StreamParser, body: p_uchar, size: int) -> ReceiveResult:
    if is_command(body, size):
        with cython.gil:
            parser._receiver.on_command(parser.sender_address, body[:size])
        return ACCEPTED
    if parser._receiver._forwarder.router is None:
        return REJECTED
    peer = parser._receiver._forwarder.by_tcp_address.get(parser._ip, parser._port, 0)
    if not peer:
        return REJECTED
    cast(PeerBase, peer).idle_seconds = 0
    return parser._receiver._forwarder.receive(cast(PeerBase, peer), body, size)
