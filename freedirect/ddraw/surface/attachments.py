"""This module implements AddAttachedSurface and DeleteAttachedSurface."""

from cython import NULL, bint, cast, int, sizeof, void
from cython import address as addr
from cython import pointer as ptr
from cython.cimports import c_api as c
from cython.cimports.c_api import DWORD, HRESULT, AddedSurface, Reference, SurfaceState, adapter
from cython.cimports.freedirect.com.handles import handle_for
from cython.cimports.freedirect.com.lists import list_append, list_remove
from cython.cimports.freedirect.com.references import set_reference, state_if_alive, weak_reference
from cython.cimports.freedirect.ddraw.surface.attached import attached_surface_at, is_attached
from cython.cimports.freedirect.ddraw.surface.flip_chain import (
    can_join_flip_chain,
    has_same_size,
    is_in_flip_chain,
    join_flip_chain,
    leave_flip_chain,
)
from cython.cimports.libc.stdlib import calloc, free


def surface_add_attached_surface(
    self: ptr[SurfaceState], other: ptr[SurfaceState], version: int
) -> HRESULT:
    added = _find_added(self, other)
    if other == self or (added != NULL and added.version != version):
        return c.DDERR_CANNOTATTACHSURFACE
    if added != NULL or is_attached(self, other) or is_attached(other, self):
        return c.DDERR_SURFACEALREADYATTACHED
    rules = addr(adapter.versions[version])
    is_buffer: bint = rules.attaches_chains and can_join_flip_chain(self, other)
    is_level: bint = rules.attaches_chains and _accepts_mip_level(self, other)
    if not (is_buffer or is_level or _accepts_depth_buffer(self, other)):
        return c.DDERR_CANNOTATTACHSURFACE
    handle = handle_for(addr(other.header), rules.surface_index)
    added = cast(ptr[AddedSurface], calloc(1, sizeof(AddedSurface)) if handle else NULL)
    if not added:
        return c.DDERR_OUTOFMEMORY
    added.parent, added.surface, added.version = self, other, version
    set_reference(addr(added.reference), handle)
    list_append(addr(self.added), addr(added.parent_link), added)
    list_append(addr(other.added_to), addr(added.surface_link), added)
    if is_buffer:
        join_flip_chain(self, other)
    _link_depth_and_mipmap(self)
    return 0


def surface_delete_attached_surface(
    self: ptr[SurfaceState], flags: DWORD, other: ptr[SurfaceState], version: int
) -> HRESULT:
    """Detach `other` or, if it is null, every surface that the game has added."""
    if flags:
        return c.DDERR_INVALIDPARAMS
    if not other:
        this: Reference = weak_reference(addr(self.header))
        while state_if_alive(addr(this)) != NULL and self.added.first != NULL:
            _detach(cast(ptr[AddedSurface], self.added.first.item))
        return 0
    added = _find_added(self, other)
    if not added and is_attached(self, other):
        return c.DDERR_CANNOTDETACHSURFACE
    if not added or added.version != version:
        return c.DDERR_SURFACENOTATTACHED
    _detach(added)
    return 0


def detach_from_all(self: ptr[SurfaceState]) -> void:
    """Cut the links of a surface that is being destroyed."""
    while self.added.first:
        _detach(cast(ptr[AddedSurface], self.added.first.item))
    leave_flip_chain(self)
    while self.added_to.first:
        _detach(cast(ptr[AddedSurface], self.added_to.first.item))


def _detach(added: ptr[AddedSurface]) -> void:
    list_remove(addr(added.parent_link))
    list_remove(addr(added.surface_link))
    if is_in_flip_chain(added.parent, added.surface):
        leave_flip_chain(added.surface)
    _link_depth_and_mipmap(added.parent)
    set_reference(addr(added.reference), NULL)
    free(added)


def _find_added(self: ptr[SurfaceState], other: ptr[SurfaceState]) -> ptr[AddedSurface]:
    link = self.added.first
    while link != NULL and cast(ptr[AddedSurface], link.item).surface != other:
        link = link.next
    return cast(ptr[AddedSurface], link.item) if link else NULL


def _link_depth_and_mipmap(self: ptr[SurfaceState]) -> void:
    self.depth_buffer, self.next_mip_level = NULL, self.implicit_level
    link = self.added.first
    while link:
        other = cast(ptr[AddedSurface], link.item).surface
        caps: DWORD = other.desc.ddsCaps.dwCaps
        if caps & c.DDSCAPS_ZBUFFER:
            self.depth_buffer = other
        elif caps & self.desc.ddsCaps.dwCaps & c.DDSCAPS_MIPMAP and not has_same_size(self, other):
            self.next_mip_level = other
        link = link.next


def _accepts_depth_buffer(self: ptr[SurfaceState], other: ptr[SurfaceState]) -> bint:
    has_depth: bint = self.desc.ddsCaps.dwCaps & c.DDSCAPS_ZBUFFER or self.depth_buffer != NULL
    is_depth: bint = other.desc.ddsCaps.dwCaps & c.DDSCAPS_ZBUFFER
    return is_depth and not has_depth and has_same_size(self, other)


def _accepts_mip_level(self: ptr[SurfaceState], other: ptr[SurfaceState]) -> bint:
    caps: DWORD = other.desc.ddsCaps.dwCaps
    return (
        self.desc.ddsCaps.dwCaps & caps & c.DDSCAPS_MIPMAP != 0
        and not caps & c.DDSCAPS_COMPLEX
        and other.format == self.format
        and other.desc.dwWidth == max(self.desc.dwWidth // 2, 1)
        and other.desc.dwHeight == max(self.desc.dwHeight // 2, 1)
        and not attached_surface_at(self, 0)
    )
