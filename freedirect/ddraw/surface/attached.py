"""This module finds the surfaces that are attached to a surface."""

from cython import NULL, bint, cast, int
from cython import address as addr
from cython import pointer as ptr
from cython.cimports import c_api as c
from cython.cimports.c_api import (
    DWORD,
    HANDLE,
    HRESULT,
    UINT_PTR,
    AddedSurface,
    Reference,
    SurfaceState,
    adapter,
)
from cython.cimports.freedirect.com.references import state_if_alive, weak_reference
from cython.cimports.freedirect.com.unknown import clear_output, return_interface
from cython.cimports.freedirect.ddraw.device.surface_search import report_surface
from cython.cimports.freedirect.ddraw.surface.flip_chain import is_in_flip_chain


def surface_get_attached_surface(
    self: ptr[SurfaceState], wanted: ptr[c.DDSCAPS2], out: ptr[UINT_PTR], version: int
) -> HRESULT:
    if not clear_output(out):
        return c.DDERR_INVALIDPARAMS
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
    return return_interface(addr(other.header), adapter.versions[version].surface_index, out)


def surface_enum_attached_surfaces(
    self: ptr[SurfaceState], context: HANDLE, callback: UINT_PTR, version: int
) -> HRESULT:
    """The callback may detach or release surfaces. Those that it attaches are not reported."""
    this: Reference = weak_reference(addr(self.header))
    count: int = 0
    while attached_surface_at(self, count):
        count += 1
    index: int = 0
    for _ in range(count):
        other = attached_surface_at(self, index)
        if not other or not report_surface(other, callback, context, version):
            break
        if not state_if_alive(addr(this)):
            break
        index += attached_surface_at(self, index) == other
    return 0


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
    link = self.added.first
    while link:
        added = cast(ptr[AddedSurface], link.item).surface
        index -= not is_in_flip_chain(self, added)
        if index < 0:
            return added
        link = link.next
    return NULL


def is_attached(self: ptr[SurfaceState], other: ptr[SurfaceState]) -> bint:
    index: int = 0
    while attached_surface_at(self, index) not in (NULL, other):
        index += 1
    return attached_surface_at(self, index) != NULL
