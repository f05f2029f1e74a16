"""The frames of [MC-DPL4R] as bytes: two indexes, four numbers, and data."""

import cython
from cython.cimports.freedirect.session.channels import MALFORMED, TAKEN, Head, Verdict
from cython.cimports.freedirect.session.outside import Outlet
from cython.cimports.libc.string import memcpy

from freedirect.session.wire import Malformed


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _write_index(head: cython.pointer[Head], index: cython.int) -> cython.void:
    while index > 0x7F:
        head.data[head.size] = index & 0x7F | 0x80
        head.size += 1
        index >>= 7
    head.data[head.size] = index
    head.size += 1


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def head_between(sender: cython.int, to: cython.int) -> Head:
    head = cython.declare(Head)
    head.size = 0
    _write_index(cython.address(head), sender)
    _write_index(cython.address(head), to)
    return head


def indexes(sender: cython.ushort, to: cython.ushort) -> bytes:
    head = head_between(sender, to)
    return head.data[: head.size]


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def write_frame(
    outlet: Outlet,
    head: cython.pointer[Head],
    numbers: cython.p_uchar,
    data: cython.p_void,
    size: cython.int,
) -> cython.void:
    datagram = cython.declare(cython.uchar[8 + 4 + 1400])
    memcpy(datagram, head.data, head.size)
    memcpy(cython.address(datagram[head.size]), numbers, 4)
    memcpy(cython.address(datagram[head.size + 4]), data, size)
    outlet.put(datagram, head.size + 4 + size)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _read_index(frame: cython.pointer[Frame]) -> cython.int:
    """Takes it off the front of the frame's data. Negative if it is senseless."""
    index: cython.int = 0
    for place in range(3):
        if frame.size <= 4:
            break
        byte = frame.data[0]
        frame.data += 1
        frame.size -= 1
        index |= (byte & 0x7F) << 7 * place
        if byte < 0x80:
            return index if index <= 0xFFFF else -1
    return -1


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def read_frame(data: cython.p_uchar, size: cython.int, frame: cython.pointer[Frame]) -> Verdict:
    frame.data, frame.size = data, size
    frame.sender = _read_index(frame)
    frame.to = _read_index(frame)
    if frame.sender < 0 or frame.to < 0:
        return MALFORMED
    rest = frame.data
    frame.flags, frame.number, frame.sequence, frame.serial = rest[0], rest[1], rest[2], rest[3]
    frame.data += 4
    frame.size -= 4
    kind: cython.int = frame.flags & (BIG | DATA | ACK)
    if kind == ACK:
        return TAKEN if frame.size >= 8 else MALFORMED
    if kind != DATA or frame.flags & EXTENDED or not 0 < frame.size <= 2 * FRAME:
        return MALFORMED
    return TAKEN


def sender_of(datagram: bytes) -> int:
    """Its index."""
    frame = cython.declare(Frame)
    if read_frame(datagram, len(datagram), cython.address(frame)) != TAKEN:
        raise Malformed
    return frame.sender
