"""This module creates and destroys surfaces. They need no Python object.

A Python wrapper costs more than all the rest of a surface, and many surfaces are only created,
drawn and released. So `wrapping` adds the wrapper when a Python method or a tool first needs it.
"""

from cython import NULL, cast, declare, inline, int, p_void, void
from cython import address as addr
from cython import pointer as ptr
from cython.cimports import c_api as c
from cython.cimports.c_api import (
    DDSURFACEDESC,
    DWORD,
    UINT_PTR,
    DirectDrawState,
    InterfaceHandle,
    ObjectHeader,
    SurfaceRequest,
    SurfaceState,
    UnwrappedSurface,
    adapter,
)
from cython.cimports.freedirect.com.handles import handle_for
from cython.cimports.freedirect.com.unknown import (
    close_object,
    return_new_object,
    unknown_add_ref,
    unknown_release,
)
from cython.cimports.freedirect.ddraw.creation.complex_surface import allocate_members, free_members
from cython.cimports.freedirect.ddraw.creation.creation_request import (
    choose_surface_memory,
    parse_surface_request,
)
from cython.cimports.freedirect.ddraw.creation.lifetime import register_surface, unregister_surface
from cython.cimports.freedirect.ddraw.surface.palette_and_clipper import (
    attach_clipper,
    attach_palette,
)


def try_directdraw_create_surface(
    this: ptr[InterfaceHandle],
    desc: ptr[DDSURFACEDESC],
    out: ptr[UINT_PTR],
    outer: p_void,
    version: int,
) -> DWORD:
    """Create any surface but the primary, which changes the display, and is left to Python."""
    directdraw = cast(ptr[DirectDrawState], this.state)
    # Probe `out` in advance, since a later fault would leave a surface that nothing refers to.
    if not out or not c.can_access(cast(UINT_PTR, out), 4, True):
        return c.DDERR_INVALIDPARAMS
    if outer:
        out[0] = 0
        return c.CLASS_E_NOAGGREGATION
    if desc and desc.dwSize != adapter.versions[version].desc_size:
        return c.DDERR_INVALIDPARAMS
    if not directdraw.cooperative_level:
        return c.DDERR_NOCOOPERATIVELEVELSET
    if not desc:
        return c.DDERR_INVALIDPARAMS
    if desc.ddsCaps.dwCaps & c.DDSCAPS_PRIMARYSURFACE or c.RtlDllShutdownInProgress():
        return c.FAST_PATH_FALLBACK
    request = declare(SurfaceRequest)
    error: DWORD = parse_surface_request(addr(request), desc, version, 0, 0)
    error = error or choose_surface_memory(addr(request), directdraw)
    root: ptr[SurfaceState] = NULL if error else create_surface_members(this, addr(request))
    if not root:
        if error != c.DDERR_INVALIDPARAMS:
            out[0] = 0
        return error or c.DDERR_OUTOFMEMORY
    return return_new_object(
        addr(root.header), adapter.versions[version].created_surface_index, out
    )


def create_surface_members(
    creator: ptr[InterfaceHandle], request: ptr[SurfaceRequest]
) -> ptr[SurfaceState]:
    """Create a surface for an IDirectDraw. Return the root, with no reference yet, or null."""
    rules = addr(adapter.versions[request.version])
    root = member = allocate_members(request)
    while member:
        member.header = adapter.plain_surface_header
        member.header.state, member.header.destructor = member, cast(p_void, _destroy)
        member.header.unknown_iid_error = rules.unknown_iid_error
        if member.desc.ddsCaps.dwCaps & (c.DDSCAPS_PRIMARYSURFACE | c.DDSCAPS_OVERLAY):
            member.header.unsupported = 0
        handle = handle_for(addr(member.header), rules.created_surface_index)
        if not handle:
            _free(root)
            return NULL
        handle.count = member != root
        register_surface(member, member.initial_memory.size)
        member = member.next_member
    if not root:
        return NULL
    directdraw = cast(ptr[DirectDrawState], creator.state)
    root.unwrapped.directdraw, root.unwrapped.version = directdraw, request.version
    if rules.children_add_ref:
        root.unwrapped.creator = creator
        unknown_add_ref(creator)
    root.unwrapped.older = directdraw.newest_unwrapped
    if directdraw.newest_unwrapped:
        _as_unwrapped(directdraw.newest_unwrapped).newer = root
    directdraw.newest_unwrapped = root
    return root


def _destroy(header: ptr[ObjectHeader]) -> void:
    self = cast(ptr[SurfaceState], header.state)
    if self.root:
        return
    creator = self.unwrapped.creator
    unlink_unwrapped(self)
    _free(self)
    if creator:
        unknown_release(creator)


def _free(root: ptr[SurfaceState]) -> void:
    member = root
    while member:
        close_object(addr(member.header))
        unregister_surface(member)
        attach_palette(member, NULL)
        attach_clipper(member, NULL)
        member = member.next_member
    free_members(root)


def unlink_unwrapped(self: ptr[SurfaceState]) -> void:
    """Remove a surface from the list of unwrapped surfaces, when it is wrapped or destroyed."""
    unwrapped: ptr[UnwrappedSurface] = addr(self.unwrapped)
    if unwrapped.older:
        _as_unwrapped(unwrapped.older).newer = unwrapped.newer
    if unwrapped.newer:
        _as_unwrapped(unwrapped.newer).older = unwrapped.older
    else:
        unwrapped.directdraw.newest_unwrapped = unwrapped.older
    unwrapped.directdraw = NULL


def find_unwrapped(pointer: UINT_PTR) -> ptr[SurfaceState]:
    """Return the root of the unwrapped surface that an interface pointer belongs to, or null."""
    self = cast(
        ptr[SurfaceState], c.state_of(cast(ptr[InterfaceHandle], pointer), c.STATE_SurfaceState)
    )
    if self and self.root:
        self = self.root
    return self if self and self.unwrapped.directdraw else NULL


@inline
def _as_unwrapped(state: p_void) -> ptr[UnwrappedSurface]:
    return addr(cast(ptr[SurfaceState], state).unwrapped)
