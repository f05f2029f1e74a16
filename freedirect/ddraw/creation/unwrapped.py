"""This module creates and releases simple surfaces without a Python wrapper.

A wrapper costs more than all the rest of a surface, and many surfaces are only created, drawn and
released. So `wrapping` adds the wrapper when a Python method first needs it. The fast path falls
back to the Python method for anything unusual or invalid.
"""

from cython import NULL, bint, cast, declare, inline, int, p_void, void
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
from cython.cimports.freedirect.com.unknown import close_object, unknown_add_ref, unknown_release
from cython.cimports.freedirect.ddraw.creation.creation_request import (
    choose_surface_memory,
    parse_surface_request,
)
from cython.cimports.freedirect.ddraw.creation.lifetime import (
    new_surface,
    register_surface,
    unregister_surface,
)
from cython.cimports.libc.stdlib import free


def try_directdraw_create_surface(
    this: ptr[InterfaceHandle],
    desc: ptr[DDSURFACEDESC],
    out: ptr[ptr[InterfaceHandle]],
    outer: p_void,
    version: int,
) -> DWORD:
    directdraw = cast(ptr[DirectDrawState], this.state)
    if (
        outer != NULL
        or not directdraw.cooperative_level
        or adapter.always_wraps_surfaces
        or c.RtlDllShutdownInProgress()
    ):
        return c.FAST_PATH_FALLBACK
    if not desc or desc.dwSize != adapter.versions[version].desc_size or not _is_writable(out):
        return c.FAST_PATH_FALLBACK
    request = declare(SurfaceRequest)
    if parse_surface_request(addr(request), desc, version, 0, 0) or choose_surface_memory(
        addr(request), directdraw
    ):
        return c.FAST_PATH_FALLBACK
    needs_wrapper: DWORD = c.DDSCAPS_PRIMARYSURFACE | c.DDSCAPS_OVERLAY | c.DDSCAPS_COMPLEX
    if request.caps & needs_wrapper or request.caps2 & c.DDSCAPS2_CUBEMAP:
        return c.FAST_PATH_FALLBACK
    self = new_surface(addr(request), request.caps, request.caps2, 0)
    if not self:
        return c.FAST_PATH_FALLBACK
    self.header = adapter.simple_surface_header
    self.header.state, self.header.destructor = self, cast(p_void, _destroy)
    self.header.unknown_iid_error = adapter.versions[version].unknown_iid_error
    out[0] = handle_for(addr(self.header), adapter.versions[version].created_surface_interface)
    if not out[0]:
        _free(self)
        return c.FAST_PATH_FALLBACK
    unknown_add_ref(out[0])
    register_surface(self, self.initial_memory.size)
    self.unwrapped.directdraw, self.unwrapped.version = directdraw, version
    if adapter.versions[version].children_add_ref:
        self.unwrapped.creator = this
        unknown_add_ref(this)
    self.unwrapped.older = directdraw.newest_unwrapped
    if directdraw.newest_unwrapped:
        _as_unwrapped(directdraw.newest_unwrapped).newer = self
    directdraw.newest_unwrapped = self
    return 0


def _destroy(header: ptr[ObjectHeader]) -> void:
    self = cast(ptr[SurfaceState], header.state)
    creator = self.unwrapped.creator
    close_object(header)
    unlink_unwrapped(self)
    unregister_surface(self)
    _free(self)
    if creator:
        unknown_release(creator)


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
    """Return the unwrapped surface that an interface pointer belongs to, or null."""
    self = cast(
        ptr[SurfaceState], c.state_of(cast(ptr[InterfaceHandle], pointer), c.STATE_SurfaceState)
    )
    return self if self and self.unwrapped.directdraw else NULL


@inline
def _as_unwrapped(state: p_void) -> ptr[UnwrappedSurface]:
    return addr(cast(ptr[SurfaceState], state).unwrapped)


@inline
def _is_writable(pointer: p_void) -> bint:
    """Probe an output pointer in advance, since a later fault would leave a partial surface."""
    return pointer != NULL and c.can_access(cast(UINT_PTR, pointer), 4, True)


@inline
def _free(self: ptr[SurfaceState]) -> void:
    free(self.initial_memory.block)
    free(self)
