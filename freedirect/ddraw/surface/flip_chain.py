"""This module edits flip chains. A chain is a ring, in which one surface is the front buffer."""

from cython import NULL, bint, void
from cython import address as addr
from cython import pointer as ptr
from cython.cimports import c_api as c
from cython.cimports.c_api import DWORD, SurfaceState


def has_same_size(first: ptr[SurfaceState], second: ptr[SurfaceState]) -> bint:
    return first.desc.dwWidth == second.desc.dwWidth and first.desc.dwHeight == second.desc.dwHeight


def is_in_flip_chain(self: ptr[SurfaceState], other: ptr[SurfaceState]) -> bint:
    buffer = self.next_in_flip_chain
    while buffer and buffer != self and buffer != other:
        buffer = buffer.next_in_flip_chain
    return buffer == other


def front_buffer_of(self: ptr[SurfaceState]) -> ptr[SurfaceState]:
    """Return the front buffer of the surface's chain, or the surface itself if it is in none."""
    while self.next_in_flip_chain != NULL and not self.desc.ddsCaps.dwCaps & c.DDSCAPS_FRONTBUFFER:
        self = self.next_in_flip_chain
    return self


def can_join_flip_chain(self: ptr[SurfaceState], other: ptr[SurfaceState]) -> bint:
    """Return whether `other` can be added by hand, as games did before DirectX 7."""
    caps: DWORD = self.desc.ddsCaps.dwCaps | other.desc.ddsCaps.dwCaps
    return (
        not caps & (c.DDSCAPS_TEXTURE | c.DDSCAPS_ZBUFFER | c.DDSCAPS_COMPLEX)
        and has_same_size(self, other)
        and other.format == self.format
        and not other.next_in_flip_chain
    )


def join_flip_chain(self: ptr[SurfaceState], other: ptr[SurfaceState]) -> void:
    front_caps: DWORD = c.DDSCAPS_PRIMARYSURFACE | c.DDSCAPS_FRONTBUFFER
    front, previous = front_buffer_of(self), self
    if other.desc.ddsCaps.dwCaps & c.DDSCAPS_PRIMARYSURFACE or not (
        self.next_in_flip_chain != NULL or self.desc.ddsCaps.dwCaps & front_caps
    ):
        front, previous = other, _previous_buffer(front)
    other.next_in_flip_chain = (
        previous.next_in_flip_chain if previous.next_in_flip_chain else previous
    )
    previous.next_in_flip_chain = other
    _assign_roles(front)


def leave_flip_chain(self: ptr[SurfaceState]) -> void:
    following = self.next_in_flip_chain
    if not following:
        return
    is_complex: bint = self.desc.ddsCaps.dwCaps & c.DDSCAPS_COMPLEX
    front = following if is_complex or front_buffer_of(self) == self else front_buffer_of(self)
    previous = _previous_buffer(self)
    previous.next_in_flip_chain = NULL if previous == following else following
    self.next_in_flip_chain = NULL
    if not is_complex:
        _assign_roles(front)
        _assign_roles(self)


def next_buffer(front: ptr[SurfaceState], buffer: ptr[SurfaceState]) -> ptr[SurfaceState]:
    """Return the next buffer in a walk that began at `front`, or null at its end."""
    return NULL if buffer.next_in_flip_chain == front else buffer.next_in_flip_chain


def _previous_buffer(self: ptr[SurfaceState]) -> ptr[SurfaceState]:
    buffer = self
    while next_buffer(self, buffer):
        buffer = buffer.next_in_flip_chain
    return buffer


def _assign_roles(front: ptr[SurfaceState]) -> void:
    buffer = front
    while buffer:
        front.displayable |= buffer.displayable
        buffer = next_buffer(front, buffer)
    buffer = front
    while buffer:
        caps = addr(buffer.desc.ddsCaps.dwCaps)
        caps[0] &= ~(c.DDSCAPS_FLIP | c.DDSCAPS_FRONTBUFFER | c.DDSCAPS_BACKBUFFER)
        if front.next_in_flip_chain:
            caps[0] |= c.DDSCAPS_FLIP | (c.DDSCAPS_FRONTBUFFER if buffer == front else 0)
            caps[0] |= c.DDSCAPS_BACKBUFFER if buffer == front.next_in_flip_chain else 0
        buffer.displayable = front.displayable
        buffer = next_buffer(front, buffer)
