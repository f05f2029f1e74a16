"""This module finds the surfaces that are attached to a surface."""

from cython import NULL, bint, int
from cython import address as addr
from cython import pointer as ptr
from cython.cimports import c_api as c
from cython.cimports.c_api import DWORD, HRESULT, UINT_PTR, SurfaceState
from cython.cimports.freedirect.com.unknown import return_interface


def surface_get_attached_surface(
    self: ptr[SurfaceState], wanted: ptr[c.DDSCAPS2], out: ptr[UINT_PTR], version: int
) -> HRESULT:
    if not out:
        return c.DDERR_INVALIDPARAMS
    out[0] = 0
    if not wanted:
        return c.DDERR_INVALIDPARAMS
    caps: DWORD = wanted.dwCaps
    caps2: DWORD = wanted.dwCaps2 if version >= 4 else 0
    if self.lost:
        return c.DDERR_SURFACELOST
    index: int = 0
    other = attached_surface_at(self, 0)
    while other and (caps & ~other.desc.ddsCaps.dwCaps or caps2 & ~other.desc.ddsCaps.dwCaps2):
        index += 1
        other = attached_surface_at(self, index)
    if not other:
        return c.DDERR_NOTFOUND
    return return_interface(addr(other.header), c.adapter.versions[version].surface_index, out)


def attached_surface_at(self: ptr[SurfaceState], index: int) -> ptr[SurfaceState]:
    """Return one of the attached surfaces, or null after the last.

    Their order is: the next buffer, a cube map's other faces, the next mipmap level, and the
    surfaces that the game has added.
    """
    index -= self.next_in_flip_chain != NULL
    if index < 0:
        return self.next_in_flip_chain
    face: ptr[SurfaceState] = NULL if self.root else self.next_face
    while face:
        if not index:
            return face
        index, face = index - 1, face.next_face
    index -= self.implicit_level != NULL
    if index < 0:
        return self.implicit_level
    for position in range(self.added_count):
        index -= not _is_in_flip_chain(self, self.added[position])
        if index < 0:
            return self.added[position]
    return NULL


def _is_in_flip_chain(self: ptr[SurfaceState], other: ptr[SurfaceState]) -> bint:
    buffer = self.next_in_flip_chain
    while buffer and buffer != self and buffer != other:
        buffer = buffer.next_in_flip_chain
    return buffer == other
