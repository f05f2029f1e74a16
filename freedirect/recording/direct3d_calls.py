"""This module records the Direct3D calls for which a replay needs nothing but their arguments.

Those are most state changes, queries and draw calls. Python records all the others.
"""

from cython import bint, cast
from cython import pointer as ptr
from cython.cimports import c_api as c
from cython.cimports.c_api import (
    BOOL,
    UINT_PTR,
    CallLayout,
    DeviceState,
    InterfaceHandle,
    Plane,
    SurfaceState,
    VertexBufferState,
    event_buffer,
)
from cython.cimports.freedirect.com.handles import header_of
from cython.cimports.freedirect.com.unknown import implements
from cython.cimports.freedirect.d3d.state.device_state import target_of
from cython.cimports.freedirect.pixels.images import find_changed_rect
from cython.cimports.freedirect.pixels.rect import is_empty
from cython.cimports.freedirect.recording.call_events import (
    append_call_event,
    are_blobs_readable,
    end_call_event,
    has_room,
)


def begin_direct3d_event(layout: ptr[CallLayout], args: ptr[UINT_PTR]) -> BOOL:
    """Append the call's event, or return false to leave the call to Python."""
    end_call_event(0)  # another thread's blit may still be pending
    this = cast(ptr[InterfaceHandle], args[0])
    if not event_buffer.is_recording or not implements(this, layout.interface_index):
        return False
    for index in range(layout.count):
        is_object: bint = layout.kinds[index] == c.ARGUMENT_OBJECT and args[index] != 0
        if is_object and not _is_in_step(cast(ptr[InterfaceHandle], args[index])):
            return False
    if layout.draws and not _is_drawing(cast(ptr[DeviceState], this.state)):
        return False
    if not has_room(layout, args) or not are_blobs_readable(layout, args):
        return False
    append_call_event(layout, args)
    event_buffer.epoch += layout.draws
    return True


def _is_in_step(handle: ptr[InterfaceHandle]) -> bint:
    """Return whether the object has a number and, if a vertex buffer, no unrecorded writes."""
    header = header_of(handle)
    if not header or not header.journal_number:
        return False
    buffer = cast(ptr[VertexBufferState], c.state_of(handle, c.STATE_VertexBufferState))
    if not buffer or not buffer.shadow.pixels:
        return True
    live: Plane = buffer.shadow
    live.pixels = buffer.data
    return is_empty(find_changed_rect(buffer.shadow, live))


def _is_drawing(device: ptr[DeviceState]) -> bint:
    """Return whether the renderer holds the targets, so the call cannot read their memory."""
    target = target_of(device)
    if not device.in_scene or not target or not target.render_target.needs_resolve:
        return False
    depth = cast(ptr[SurfaceState], target.depth_buffer)
    return not depth or depth.render_target.needs_resolve
