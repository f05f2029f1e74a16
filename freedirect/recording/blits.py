"""This module records Blt and BltFast. It is compiled, because games make thousands a second.

A shadow is the recorder's copy of a surface's pixels, as a replay will have them. Where the surface
differs, the game has written to it, and Python must record those writes before the blit.
"""

import cython
from cython import NULL, bint, cast, declare, inline, int, sizeof, void
from cython import address as addr
from cython import pointer as ptr
from cython.cimports import c_api as c
from cython.cimports.c_api import (
    BYTE,
    DDBLTFX,
    DWORD,
    RECT,
    UINT_PTR,
    BlitOperands,
    Plane,
    SurfaceState,
    blit_buffer,
)
from cython.cimports.freedirect.pixels.images import copy_bytes, find_changed_rect
from cython.cimports.freedirect.pixels.plane import sub_plane
from cython.cimports.freedirect.pixels.rect import is_empty
from cython.cimports.freedirect.tools.blit_operands import get_blit_operands, read_or_zero

# An event is a header of 3 bytes, 32-bit words, the size of each blob, and the blobs: here, the
# structs that the arguments point to. A blit's words are the method, its result, the created object
# (none), and the six arguments, with each surface replaced by its number:
#   Blt(dest, dest_rect, source, source_rect, flags, effects)
#   BltFast(dest, x, y, source, source_rect, flags)
EVENT_WORDS = declare(cython.const[int], 9)
FIRST_ARG = declare(cython.const[int], 3)
MAX_EVENT_SIZE = declare(cython.const[int], 256)


def begin_blit_event(method: int, args: ptr[UINT_PTR]) -> void:
    """Append a blit's event. The recorder gives Blt even method numbers, and BltFast odd ones."""
    end_blit_event(0)  # another thread's blit may still be pending
    is_fast: bint = method & 1
    blit: BlitOperands = get_blit_operands(args, is_fast)
    if blit_buffer.is_recording and blit.dest and not _can_skip_python(blit):
        c.prepare_blit_event(args, is_fast)  # runs Python, which may end the recording
    if not blit_buffer.is_recording or not blit.dest:
        return
    blob_sizes = declare(DWORD[6], [0, 0, 0, 0, 0, 0])  # by argument; 0 if it is no struct pointer
    blob_sizes[4 if is_fast else 3] = sizeof(RECT)
    if not is_fast:
        blob_sizes[1], blob_sizes[5] = sizeof(RECT), sizeof(DDBLTFX)
    header: ptr[BYTE] = addr(blit_buffer.events[blit_buffer.size])
    words = cast(ptr[DWORD], header + 3)
    words[0], words[1], words[2] = method, 0, 0
    blob_count: int = 0
    for index in range(6):  # every real address is stored as RECORDING_LOWEST_ADDRESS
        words[FIRST_ARG + index] = (
            min(args[index], c.RECORDING_LOWEST_ADDRESS) if blob_sizes[index] else args[index]
        )
        if blob_sizes[index] and words[FIRST_ARG + index] == c.RECORDING_LOWEST_ADDRESS:
            words[EVENT_WORDS + blob_count] = blob_sizes[index]
            blob_count += 1
    words[FIRST_ARG] = blit.dest.recorded.journal_number
    words[FIRST_ARG + (3 if is_fast else 2)] = (
        blit.source.recorded.journal_number if blit.source else 0
    )
    header[0], header[1], header[2] = c.EVENT_CALL, EVENT_WORDS, blob_count
    end = cast(ptr[BYTE], words + EVENT_WORDS + blob_count)
    for index in range(6):
        if blob_sizes[index] and words[FIRST_ARG + index] == c.RECORDING_LOWEST_ADDRESS:
            read_or_zero(end, args[index], blob_sizes[index])
            end += blob_sizes[index]
    blit_buffer.size += end - header
    blit_buffer.pending, blit_buffer.result = blit, words + 1


def end_blit_event(result: DWORD) -> void:
    """Store the pending blit's result, and update the shadow copy of its destination.

    A blit that ends a frame lets other threads run before it returns. Those threads call this with
    a result of 0, to complete the blit's event before they record their own.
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
            c.update_blit_shadow()  # runs Python


def _can_skip_python(blit: BlitOperands) -> bint:
    """Return whether the blit's event can be appended with no preparation in Python."""
    dest, source = blit.dest, blit.source
    if blit_buffer.size + MAX_EVENT_SIZE > c.RECORDING_BLIT_BUFFER_SIZE or not _matches_shadow(
        dest, blit.dest_rect
    ):
        return False
    if dest.clipper != NULL and dest.clipper.window != 0:
        return False  # Python records the window's rectangle
    if not source:
        return True
    # For a blit that converts the format, Python records the screen's palette.
    return source.image.format.id == dest.image.format.id and _matches_shadow(
        source, blit.source_rect
    )


def _matches_shadow(surface: ptr[SurfaceState], rect: RECT) -> bint:
    """Return whether the rectangle is known to have no unrecorded writes."""
    shadow: Plane = surface.recorded.shadow
    # Python must refresh `recorded` if it is from an earlier epoch, or if the surface is a windowed
    # primary, whose windows may have moved.
    if surface.recorded.valid_in_epoch != blit_buffer.epoch or (
        surface.is_visible_primary and not c.primary.is_exclusive
    ):
        return False
    if not shadow.pixels or is_empty(rect):  # the game cannot write to a surface with no shadow
        return True
    if not shadow.bytes_per_pixel:  # only Python may compare this surface
        return False
    return is_empty(
        find_changed_rect(_byte_plane(shadow, rect), _byte_plane(surface.image.plane, rect))
    )


@inline
def _byte_plane(plane: Plane, rect: RECT) -> Plane:
    """Return a rectangle of a 2D pixel array, with each byte counted as one pixel."""
    plane = sub_plane(plane, rect)
    plane.width, plane.bytes_per_pixel = plane.width * plane.bytes_per_pixel, 1
    return plane
