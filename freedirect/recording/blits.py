"""This module records Blt and BltFast. It is compiled, because games make thousands a second.

A shadow is the recorder's copy of a surface's pixels, as a replay will have them. Where the surface
differs, the game has written to it, and Python must record those writes before the blit.
"""

from cython import NULL, bint, void
from cython import pointer as ptr
from cython.cimports import c_api as c
from cython.cimports.c_api import (
    RECT,
    UINT_PTR,
    BlitOperands,
    CallLayout,
    Plane,
    SurfaceState,
    event_buffer,
)
from cython.cimports.freedirect.pixels.images import find_changed_rect
from cython.cimports.freedirect.pixels.rect import is_empty
from cython.cimports.freedirect.recording.call_events import (
    append_call_event,
    byte_plane,
    end_call_event,
    has_room,
)
from cython.cimports.freedirect.tools.blit_operands import get_blit_operands


def begin_blit_event(layout: ptr[CallLayout], args: ptr[UINT_PTR]) -> void:
    """Append a blit's event. The recorder gives Blt even method numbers, and BltFast odd ones."""
    end_call_event(0)  # another thread's blit may still be pending
    is_fast: bint = layout.method & 1
    blit: BlitOperands = get_blit_operands(args, is_fast)
    if not event_buffer.is_recording or not blit.dest:
        return
    if not has_room(layout, args) or not _can_skip_python(blit):
        c.prepare_blit_event(args, is_fast)  # runs Python, which may end the recording
    if event_buffer.is_recording and has_room(layout, args):
        append_call_event(layout, args)
        event_buffer.pending = blit


def _can_skip_python(blit: BlitOperands) -> bint:
    """Return whether the blit's event can be appended with no preparation in Python."""
    dest, source = blit.dest, blit.source
    if not _matches_shadow(dest, blit.dest_rect):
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
    if surface.recorded.valid_in_epoch != event_buffer.epoch or (
        surface.is_visible_primary and not c.primary.is_exclusive
    ):
        return False
    if not shadow.pixels or is_empty(rect):  # the game cannot write to a surface with no shadow
        return True
    if not shadow.bytes_per_pixel:  # only Python may compare this surface
        return False
    return is_empty(
        find_changed_rect(byte_plane(shadow, rect), byte_plane(surface.image.plane, rect))
    )
