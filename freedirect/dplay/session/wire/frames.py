"""This module reads and writes frames, the datagrams of the reliable protocol [MC-DPL4R].

A frame has two player indexes (short forms of the ids), four one-byte fields and data. The fields
are flags, message id, sequence (the frame's number in its message) and serial (a count of the
message's transmitted frames, retransmissions included).
"""

import cython
from cython import address as addr
from cython import declare, p_uchar, p_void, uchar, ushort, void
from cython import pointer as ptr
from cython.cimports.freedirect.dplay.session.delivery.channels import (
    ACCEPTED,
    MALFORMED,
    ReceiveResult,
    RoutingHeader,
)
from cython.cimports.freedirect.dplay.session.platform import Writer
from cython.cimports.freedirect.dplay.session.wire.frames import (
    ACK,
    BIG,
    DATA,
    EXTENDED,
    MAX_PAYLOAD,
    Frame,
)
from cython.cimports.libc.string import memcpy

from freedirect.dplay.session.wire.codec import MalformedPacket


def _write_index(header: ptr[RoutingHeader], index: cython.int) -> void:
    """Append an index as a varint: 7 bits in each byte, and the top bit set if more follow."""
    while index > 0x7F:
        header.data[header.size] = index & 0x7F | 0x80
        header.size += 1
        index >>= 7
    header.data[header.size] = index
    header.size += 1


def make_header(sender: cython.int, dest: cython.int) -> RoutingHeader:
    header = declare(RoutingHeader)
    header.size = 0
    _write_index(addr(header), sender)
    _write_index(addr(header), dest)
    return header


@cython.ccall
def pack_indexes(sender: ushort, dest: ushort) -> bytes:
    header = make_header(sender, dest)
    return header.data[: header.size]


def write_frame(
    writer: Writer, header: ptr[RoutingHeader], fields: p_uchar, data: p_void, size: cython.int
) -> void:
    datagram = declare(uchar[8 + 4 + 1400])  # the indexes, the fields and MAX_PAYLOAD
    memcpy(datagram, header.data, header.size)
    memcpy(addr(datagram[header.size]), fields, 4)
    memcpy(addr(datagram[header.size + 4]), data, size)
    writer.write_raw(datagram, header.size + 4 + size)


def _read_index(frame: ptr[Frame]) -> cython.int:
    """Consume a player index from the start of the frame's data. Return -1 if it is malformed."""
    index: cython.int = 0
    for byte_index in range(3):
        if frame.size <= 4:  # the four fields must follow
            break
        byte = frame.data[0]
        frame.data += 1
        frame.size -= 1
        index |= (byte & 0x7F) << 7 * byte_index
        if byte < 0x80:
            return index if index <= 0xFFFF else -1
    return -1


def read_frame(data: p_uchar, size: cython.int, frame: ptr[Frame]) -> ReceiveResult:
    frame.data, frame.size = data, size
    frame.sender = _read_index(frame)
    frame.dest = _read_index(frame)
    if frame.sender < 0 or frame.dest < 0:
        return MALFORMED
    fields = frame.data
    frame.flags = fields[0]
    frame.message_id = fields[1]
    frame.sequence = fields[2]
    frame.serial = fields[3]
    frame.data += 4
    frame.size -= 4
    frame_type: cython.int = frame.flags & (BIG | DATA | ACK)
    if frame_type == ACK:
        return ACCEPTED if frame.size >= 8 else MALFORMED
    if frame_type != DATA or frame.flags & EXTENDED or not 0 < frame.size <= 2 * MAX_PAYLOAD:
        return MALFORMED
    return ACCEPTED


@cython.ccall
def read_sender_index(datagram: bytes) -> int:
    frame = declare(Frame)
    if read_frame(datagram, len(datagram), addr(frame)) != ACCEPTED:
        raise MalformedPacket
    return frame.sender
