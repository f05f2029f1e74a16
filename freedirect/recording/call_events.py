"""This module encodes the events of the calls that games make by the thousand.

An event is a header of 3 bytes, 32-bit words, the size of each blob, and the blobs, which are the
memory that the arguments point to. The words are the method, its result, the created object (here
none) and the arguments, with each object replaced by its number.
"""

import cython
from cython import NULL, bint, cast, declare, inline, int, void
from cython import address as addr
from cython import pointer as ptr
from cython.cimports import c_api as c
from cython.cimports.c_api import (
    BYTE,
    DWORD,
    RECT,
    UINT_PTR,
    CallLayout,
    InterfaceHandle,
    Plane,
    event_buffer,
)
from cython.cimports.freedirect.com.handles import header_of
from cython.cimports.freedirect.d3d.vertex.fvf import vertices_size
from cython.cimports.freedirect.pixels.images import copy_bytes
from cython.cimports.freedirect.pixels.plane import sub_plane
from cython.cimports.freedirect.pixels.rect import is_empty
from cython.cimports.freedirect.tools.blit_operands import read_or_zero
from cython.cimports.libc.stdint import int64_t

FIRST_ARG = declare(cython.const[int], 3)


def has_room(layout: ptr[CallLayout], args: ptr[UINT_PTR]) -> bint:
    size: int64_t = 3 + 4 * (FIRST_ARG + 2 * layout.count)
    for index in range(layout.count):
        size += max(_blob_size(layout, args, index), 0)
    return event_buffer.size + size <= c.RECORDING_BUFFER_SIZE


def append_call_event(layout: ptr[CallLayout], args: ptr[UINT_PTR]) -> void:
    """Append an event, for which there must be room. Its result is 0 until the call ends."""
    start: ptr[BYTE] = addr(event_buffer.events[event_buffer.size])
    words = cast(ptr[DWORD], start + 3)
    words[0], words[1], words[2] = layout.method, 0, 0
    sizes: ptr[DWORD] = words + FIRST_ARG + layout.count
    blob_count: int = 0
    for index in range(layout.count):
        words[FIRST_ARG + index] = _word_for(layout.kinds[index], args[index])
        size: int = _blob_size(layout, args, index)
        if size >= 0:
            sizes[blob_count] = size
            blob_count += 1
    start[0], start[1], start[2] = c.EVENT_CALL, FIRST_ARG + layout.count, blob_count
    end = cast(ptr[BYTE], sizes + blob_count)
    for index in range(layout.count):
        size = _blob_size(layout, args, index)
        if size > 0:
            read_or_zero(end, args[index], size)
            end += size
    event_buffer.size += end - start
    event_buffer.result = words + 1


def end_call_event(result: DWORD) -> void:
    """Store the pending call's result and, after a blit, update its destination's shadow.

    A blit that ends a frame lets other threads run before it returns, and a call may destroy an
    object. Whoever records the next event first calls this with a result of 0.
    """
    if not event_buffer.result:
        return
    event_buffer.result[0] = result
    dest, rect = event_buffer.pending.dest, event_buffer.pending.dest_rect
    event_buffer.result, event_buffer.pending.dest = NULL, NULL
    if result or not dest or not dest.recorded.shadow.pixels or is_empty(rect):
        return
    if dest.recorded.shadow.bytes_per_pixel:
        copy_bytes(byte_plane(dest.recorded.shadow, rect), byte_plane(dest.image.plane, rect))
    else:
        c.update_blit_shadow()  # runs Python


def byte_plane(plane: Plane, rect: RECT) -> Plane:
    """Return a rectangle of a 2D pixel array, with each byte counted as one pixel."""
    plane = sub_plane(plane, rect)
    plane.width, plane.bytes_per_pixel = plane.width * plane.bytes_per_pixel, 1
    return plane


def are_blobs_readable(layout: ptr[CallLayout], args: ptr[UINT_PTR]) -> bint:
    for index in range(layout.count):
        size: int = _blob_size(layout, args, index)
        if size > 0 and not c.can_access(args[index], size, False):
            return False
    return True


@inline
def _word_for(kind: int, argument: UINT_PTR) -> DWORD:
    if kind == c.ARGUMENT_OBJECT:
        header = header_of(cast(ptr[InterfaceHandle], argument))
        return header.journal_number if header else 0
    return argument if kind == c.ARGUMENT_VALUE else min(argument, c.RECORDING_LOWEST_ADDRESS)


def _blob_size(layout: ptr[CallLayout], args: ptr[UINT_PTR], index: int) -> int64_t:
    """Return the number of bytes to copy for an argument, or -1 if it has no blob."""
    kind: int = layout.kinds[index]
    if args[index] < cast(UINT_PTR, c.RECORDING_LOWEST_ADDRESS):
        return -1
    if kind == c.ARGUMENT_VERTICES:
        return vertices_size(args[index - 1], args[index + 1], layout.version, layout.is_indexed)
    if kind == c.ARGUMENT_INDICES:
        return 2 * cast(int64_t, args[index + 1])
    return kind if kind > 0 else -1
