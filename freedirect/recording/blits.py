"""This module records Blt and BltFast. It is compiled, because games make thousands a second."""

import cython
from cython import NULL, bint, cast, declare, inline, int, sizeof, void
from cython import address as addr
from cython import pointer as ptr
from cython.cimports import c_api as c
from cython.cimports.c_api import (
    BYTE,
    DDBLTFX,
    DWORD,
    HANDLE,
    RECT,
    BlitOperands,
    Plane,
    SurfaceState,
    blit_buffer,
)
from cython.cimports.freedirect.pixels.images import copy_bytes, find_changed_rect
from cython.cimports.freedirect.pixels.plane import sub_plane
from cython.cimports.freedirect.pixels.rect import is_empty
from cython.cimports.freedirect.tools.blit_operands import get_blit_operands, read_or_zero

# A blit's event holds the method, its result, the created object (none), and six arguments.
EVENT_WORDS = declare(cython.const[int], 9)
MAX_EVENT_SIZE = declare(cython.const[int], 256)


def begin_blit_event(method: int, words: ptr[HANDLE]) -> void:
    """Append a blit's event. The recorder gives Blt even method numbers, and BltFast odd ones."""
    end_blit_event(0)
    is_fast: bint = method & 1
    blit: BlitOperands = get_blit_operands(words, is_fast)
    if blit_buffer.is_recording and blit.dest and not _is_self_contained(blit):
        c.prepare_blit_event(words, is_fast)
    if not blit_buffer.is_recording or not blit.dest:
        return
    sizes = declare(DWORD[6], [0, 0, 0, 0, 0, 0])
    sizes[4 if is_fast else 3] = sizeof(RECT)
    if not is_fast:
        sizes[1], sizes[5] = sizeof(RECT), sizeof(DDBLTFX)
    header: ptr[BYTE] = addr(blit_buffer.events[blit_buffer.size])
    fields = cast(ptr[DWORD], header + 3)
    fields[0], fields[1], fields[2] = method, 0, 0
    blob_count: int = 0
    for index in range(6):
        fields[3 + index] = (
            min(words[index], c.RECORDING_NON_NULL) if sizes[index] else words[index]
        )
        if sizes[index] and fields[3 + index] == c.RECORDING_NON_NULL:
            fields[EVENT_WORDS + blob_count] = sizes[index]
            blob_count += 1
    fields[3] = blit.dest.recorded.number
    fields[6 if is_fast else 5] = blit.source.recorded.number if blit.source else 0
    header[0], header[1], header[2] = c.EVENT_CALL, EVENT_WORDS, blob_count
    end = cast(ptr[BYTE], fields + EVENT_WORDS + blob_count)
    for index in range(6):
        if sizes[index] and fields[3 + index] == c.RECORDING_NON_NULL:
            read_or_zero(end, words[index], sizes[index])
            end += sizes[index]
    blit_buffer.size += end - header
    blit_buffer.pending, blit_buffer.result = blit, fields + 1


def end_blit_event(result: DWORD) -> void:
    """Store the pending blit's result, and update the shadow copy of its destination.

    A blit that ends a frame lets other threads run before it returns, so they call this too.
    """
    dest: ptr[SurfaceState] = blit_buffer.pending.dest
    if not dest:
        return
    blit_buffer.pending.dest, blit_buffer.result[0] = NULL, result
    if not result and dest.recorded.shadow.pixels and not is_empty(blit_buffer.pending.dest_rect):
        if dest.recorded.shadow.bytes_per_pixel:
            rect: RECT = blit_buffer.pending.dest_rect
            copy_bytes(_byte_plane(dest.recorded.shadow, rect), _byte_plane(dest.image.plane, rect))
        else:
            c.update_blit_shadow()


def _is_self_contained(blit: BlitOperands) -> bint:
    """Return whether the blit's event can be appended with no preparation in Python."""
    dest, source = blit.dest, blit.source
    if blit_buffer.size + MAX_EVENT_SIZE > c.RECORDING_BLIT_BUFFER_SIZE or not _matches_shadow(
        dest, blit.dest_rect
    ):
        return False
    if dest.clipper != NULL and dest.clipper.window != 0:
        return False
    if not source:
        return True
    return source.image.format.id == dest.image.format.id and _matches_shadow(
        source, blit.source_rect
    )


def _matches_shadow(surface: ptr[SurfaceState], rect: RECT) -> bint:
    shadow: Plane = surface.recorded.shadow
    if surface.recorded.epoch != blit_buffer.epoch or (
        surface.visible and not c.primary.is_exclusive
    ):
        return False
    if not shadow.pixels or is_empty(rect):
        return True
    if not shadow.bytes_per_pixel:
        return False
    return is_empty(
        find_changed_rect(_byte_plane(shadow, rect), _byte_plane(surface.image.plane, rect))
    )


@inline
def _byte_plane(plane: Plane, rect: RECT) -> Plane:
    plane = sub_plane(plane, rect)
    plane.width, plane.bytes_per_pixel = plane.width * plane.bytes_per_pixel, 1
    return plane
