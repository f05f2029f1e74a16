"""This module implements CreateSurface and DuplicateSurface."""

from cython import NULL, cast, declare, int, p_void, sizeof, void
from cython import address as addr
from cython import pointer as ptr
from cython.cimports import c_api as c
from cython.cimports.c_api import (
    DDSURFACEDESC,
    HRESULT,
    UINT_PTR,
    DirectDrawState,
    ObjectHeader,
    Reference,
    SurfaceRequest,
    SurfaceState,
    adapter,
)
from cython.cimports.freedirect.com.handles import handle_for
from cython.cimports.freedirect.com.lifetime import add_child
from cython.cimports.freedirect.com.references import set_reference
from cython.cimports.freedirect.com.unknown import check_new_object, return_new_object
from cython.cimports.freedirect.ddraw.creation.complex_surface import allocate_members
from cython.cimports.freedirect.ddraw.creation.creation_request import (
    choose_surface_memory,
    parse_surface_request,
)
from cython.cimports.freedirect.ddraw.creation.members import new_surface
from cython.cimports.freedirect.ddraw.surface.primaries import set_primary_of, show_primary
from cython.cimports.freedirect.pixels.rect import is_empty
from cython.cimports.libc.string import memset


def directdraw_create_surface(
    self: ptr[DirectDrawState],
    desc: ptr[DDSURFACEDESC],
    out: ptr[UINT_PTR],
    outer: p_void,
    version: int,
) -> HRESULT:
    # Probe `out` in advance. Some errors leave it unchanged, and a later fault would leak.
    if not out or not c.can_access(cast(UINT_PTR, out), 4, True):
        return c.DDERR_INVALIDPARAMS
    if outer:
        return check_new_object(out, outer)
    if desc and desc.dwSize != adapter.versions[version].desc_size:
        return c.DDERR_INVALIDPARAMS
    if not self.cooperative_level:
        return c.DDERR_NOCOOPERATIVELEVELSET
    if not desc:
        return c.DDERR_INVALIDPARAMS
    request = declare(SurfaceRequest)
    error: HRESULT = (
        parse_surface_request(addr(request), desc, version)
        or _prepare_primary(self, addr(request))
        or choose_surface_memory(addr(request), self)
    )
    request.directdraw = self
    root: ptr[SurfaceState] = NULL if error else allocate_members(addr(request))
    if not root:
        if error != c.DDERR_INVALIDPARAMS:
            out[0] = 0
        return error or c.DDERR_OUTOFMEMORY
    error = _return_new_surface(root, version, out)
    if not error and request.caps & c.DDSCAPS_PRIMARYSURFACE:
        set_primary_of(self, root)
        show_primary(root)
    return error


def directdraw_duplicate_surface(
    self: ptr[DirectDrawState], original: ptr[SurfaceState], out: ptr[UINT_PTR], version: int
) -> HRESULT:
    """Create a surface that shares its pixels with `original`."""
    if not out:
        return c.DDERR_INVALIDPARAMS
    if original.lost:
        return c.DDERR_SURFACELOST
    caps: c.DDSCAPS2 = original.desc.ddsCaps
    if caps.dwCaps & (
        c.DDSCAPS_PRIMARYSURFACE | c.DDSCAPS_COMPLEX | c.DDSCAPS_FLIP | c.DDSCAPS_3DDEVICE
    ):
        return c.DDERR_CANTDUPLICATE
    request = declare(SurfaceRequest)
    memset(addr(request), 0, sizeof(request))
    request.directdraw, request.version, request.caps = self, original.version, caps.dwCaps
    request.format = original.format
    request.width, request.height = original.desc.dwWidth, original.desc.dwHeight
    duplicate = new_surface(addr(request), caps.dwCaps, caps.dwCaps2, 0, original.memory)
    if not duplicate:
        return c.DDERR_OUTOFMEMORY
    duplicate.desc = original.desc
    # A write to either changes the other unnoticed, like one through a pointer that the game kept.
    duplicate.pointer_exposed = original.pointer_exposed = True
    return _return_new_surface(duplicate, version, out)


def adopt(
    directdraw: ptr[DirectDrawState],
    child: ptr[ObjectHeader],
    creator: ptr[Reference],
    version: int,
) -> void:
    """Make a new object a child of the DirectDraw object, which later versions make it hold."""
    add_child(addr(directdraw.header), child)
    rules = addr(adapter.versions[version])
    if rules.children_add_ref:
        set_reference(creator, handle_for(addr(directdraw.header), rules.directdraw_index))


def _prepare_primary(self: ptr[DirectDrawState], request: ptr[SurfaceRequest]) -> HRESULT:
    if not request.caps & c.DDSCAPS_PRIMARYSURFACE:
        return 0
    if request.back_buffers and c.shared_display.exclusive_owner != self:
        return c.DDERR_NOEXCLUSIVEMODE
    if self.primary != NULL and not cast(ptr[SurfaceState], self.primary).lost:
        return c.DDERR_PRIMARYSURFACEALREADYEXISTS
    c.get_primary_bounds(addr(request.primary_bounds))
    return c.DDERR_GENERIC if is_empty(request.primary_bounds) else 0


def _return_new_surface(root: ptr[SurfaceState], version: int, out: ptr[UINT_PTR]) -> HRESULT:
    adopt(root.directdraw, addr(root.header), addr(root.creator), root.version)
    interface: int = adapter.versions[version].created_surface_index
    return return_new_object(addr(root.header), interface, out)
