"""Sorts what arrives: the game's messages go to the carrier, and commands to `Arrivals`.

An IP address is a number here, as it lies in memory.
"""

import cython
from cython.cimports.freedirect.session.carrier import Carrier, Remote
from cython.cimports.freedirect.session.channels import (
    ENVELOPE,
    MALFORMED,
    REFUSED,
    TAKEN,
    WRAPPER,
    Verdict,
    is_command,
    word_at,
)
from cython.cimports.freedirect.session.frames import ACK, Frame, read_frame
from cython.cimports.libc.stdlib import free, realloc
from cython.cimports.libc.string import memmove
from cython.cimports.table import DWORD

from freedirect.session import limits, wire

_SIZE_BITS = cython.declare(cython.int, limits.MESSAGE)
_FROM_STRANGER = cython.declare(cython.int, limits.FROM_STRANGER)
_PLAYER_WRAPPER = cython.declare(cython.int, wire.Command.PLAYERWRAPPER)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _size_in(envelope: cython.p_uchar) -> cython.int:
    """Of the message with its envelope. Zero if this is no envelope."""
    token: cython.int = word_at(envelope) >> 20
    is_internet: cython.bint = envelope[4] == 2 and envelope[5] == 0
    size: cython.int = word_at(envelope) & _SIZE_BITS
    return size if token in (0xFAB, 0xCAB, 0xBAB) and is_internet and size > ENVELOPE else 0


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _port_in(envelope: cython.p_uchar) -> cython.int:
    """Where its sender listens.

    It names an address too. That is never believed, or anyone could turn us on a third machine.
    """
    return envelope[6] << 8 | envelope[7]


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _is_enveloped(datagram: cython.p_uchar, size: cython.int) -> cython.bint:
    return is_command(datagram + ENVELOPE, size - ENVELOPE) and _size_in(datagram) > 0


@cython.cclass
class Intake:
    """The front of `Arrivals`."""

    def __init__(self, carrier: Carrier) -> None:
        self.malformed = self.refused = 0
        self.inbox, self._carrier = carrier.inbox, carrier

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def datagram(
        self, data: cython.p_uchar, size: cython.int, ip: DWORD, port: cython.int
    ) -> cython.void:
        if _is_enveloped(data, size):
            _count(self, _take_enveloped(self, data, size, ip, port, False))
        elif self._carrier.traffic is None:
            _count(self, REFUSED)
        else:
            peer = self._carrier.by_datagram.get(ip, port, 0)
            if peer:
                _count(self, _take_bare(self, cython.cast(Remote, peer), data, size))
            else:
                _count(self, _take_stray(self, data, size, ip, port))

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def query(
        self, data: cython.p_uchar, size: cython.int, ip: DWORD, port: cython.int
    ) -> cython.void:
        """From the port for searches, where nothing else counts."""
        if _is_enveloped(data, size):
            _count(self, _take_enveloped(self, data, size, ip, port, True))
        else:
            _count(self, MALFORMED)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _count(intake: Intake, verdict: Verdict) -> cython.void:
    intake.malformed += verdict == MALFORMED
    intake.refused += verdict == REFUSED


@cython.cfunc
@cython.with_gil
@cython.exceptval(check=False)
def _take_enveloped(
    intake: Intake,
    data: cython.p_uchar,
    size: cython.int,
    ip: DWORD,
    port: cython.int,
    must_be_query: cython.bint,
) -> Verdict:
    if _size_in(data) > size:
        return MALFORMED
    source, body = (wire.dotted(ip), port), data[ENVELOPE : _size_in(data)]
    intake.enveloped(source, (source[0], _port_in(data)), body, must_be_query)
    return TAKEN


@cython.cfunc
@cython.with_gil
@cython.exceptval(check=False)
def _take_stray(
    intake: Intake, data: cython.p_uchar, size: cython.int, ip: DWORD, port: cython.int
) -> Verdict:
    try:
        peer = intake._carrier.traffic.speaker_of(data[:size], (wire.dotted(ip), port))
    except wire.Malformed:
        return MALFORMED
    return _take_bare(intake, peer, data, size) if peer else REFUSED


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _take_bare(intake: Intake, peer: Remote, data: cython.p_uchar, size: cython.int) -> Verdict:
    """A datagram without an envelope."""
    if peer.link is not None:
        return _take_frame(intake, peer, data, size)
    if is_command(data, size):
        with cython.gil:
            intake.message(peer.stream, data[:size], False)
        return TAKEN
    if not intake.inbox.has_room():
        return REFUSED
    peer.silence = 0
    return intake._carrier.accept(peer, data, size)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _take_frame(intake: Intake, peer: Remote, data: cython.p_uchar, size: cython.int) -> Verdict:
    frame = cython.declare(Frame)
    if read_frame(data, size, cython.address(frame)) != TAKEN:
        return MALFORMED
    if not frame.flags & ACK and not intake.inbox.has_room():
        return REFUSED  # its sender will try again
    peer.silence = 0
    if frame.flags & ACK:
        peer.link.take_answer(cython.address(frame))
        return TAKEN
    if peer.link.take_whole(cython.address(frame)):
        return _take_whole(intake, peer, frame.sender, frame.to, frame.data, frame.size)
    return _take_part(intake, peer, cython.address(frame))


@cython.cfunc
@cython.with_gil
@cython.exceptval(check=False)
def _take_part(intake: Intake, peer: Remote, frame: cython.pointer[Frame]) -> Verdict:
    try:
        wholes = peer.link.take_part(frame)
    except wire.Malformed:
        return MALFORMED
    except wire.Refused:
        return REFUSED
    for sender, to, body in wholes:
        _count(intake, _take_whole(intake, peer, sender, to, body, len(body)))
    return TAKEN


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _take_whole(
    intake: Intake,
    peer: Remote,
    sender: cython.int,
    to: cython.int,
    body: cython.p_uchar,
    size: cython.int,
) -> Verdict:
    """A message that came over a link, with the indexes of its players."""
    if is_command(body, size):
        if size < WRAPPER or word_at(body + 4) & 0xFFFF != _PLAYER_WRAPPER:
            with cython.gil:
                intake.linked(peer, body[:size])
            return TAKEN
        body += WRAPPER
        size -= WRAPPER
    return intake._carrier.hand_in(intake._carrier.indexed, peer, sender, to, body, size)


@cython.cclass
class Stream:
    """Cuts what comes over one connection into messages."""

    def __init__(self, intake: Intake, ip: str) -> None:
        self._intake, self._ip = intake, wire.undotted(ip)

    def __dealloc__(self) -> None:
        free(self._rest)

    @property
    def speaker(self) -> wire.Address:
        """The address that its last message named."""
        return wire.dotted(self._ip), self._port

    def feed(self, data: bytes) -> bool:
        return self.take(data, len(data))

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def take(self, data: cython.p_uchar, size: cython.int) -> cython.bint:
        """Returns whether it makes sense to read on."""
        if self._kept:
            if not _keep(self, data, size):
                return False
            if self._kept < self._needed:
                return True
            data, size = self._rest, self._kept
        while True:
            self._needed = ENVELOPE if size < ENVELOPE else _size_in(data)
            if not self._needed or (self._needed > _FROM_STRANGER and _is_too_long(self, data)):
                _count(self._intake, MALFORMED)
                return False
            if size < self._needed:
                break
            self._port = _port_in(data)
            _count(self._intake, _take_message(self, data + ENVELOPE, self._needed - ENVELOPE))
            data += self._needed
            size -= self._needed
        return _keep_only(self, data, size)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _keep(stream: Stream, data: cython.p_uchar, size: cython.int) -> cython.bint:
    rest = cython.cast(cython.p_uchar, realloc(stream._rest, stream._kept + size))
    if rest:
        memmove(rest + stream._kept, data, size)
        stream._rest = rest
        stream._kept += size
    return rest != cython.NULL


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _keep_only(stream: Stream, data: cython.p_uchar, size: cython.int) -> cython.bint:
    """It may be the end of what was kept."""
    old = stream._rest
    stream._rest, stream._kept = cython.NULL, 0
    is_kept: cython.bint = not size or _keep(stream, data, size)
    if old:
        free(old)
    return is_kept


@cython.cfunc
@cython.with_gil
@cython.exceptval(check=False)
def _is_too_long(stream: Stream, envelope: cython.p_uchar) -> cython.bint:
    address = wire.dotted(stream._ip), _port_in(envelope)
    return stream._needed > stream._intake.longest_from(address)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _take_message(stream: Stream, body: cython.p_uchar, size: cython.int) -> Verdict:
    if is_command(body, size):
        with cython.gil:
            stream._intake.message(stream.speaker, body[:size])
        return TAKEN
    if stream._intake._carrier.traffic is None:
        return REFUSED
    peer = stream._intake._carrier.by_stream.get(stream._ip, stream._port, 0)
    if not peer:
        return REFUSED
    cython.cast(Remote, peer).silence = 0
    return stream._intake._carrier.accept(cython.cast(Remote, peer), body, size)
