"""This module creates and releases simple surfaces without a Python wrapper.

A wrapper costs more than all the rest of a surface, and many surfaces are only created, drawn and
released. So `wrapping` adds the wrapper when a Python method first needs it. These fast paths fall
back to the Python methods for anything unusual or invalid.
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
    SurfaceRequest,
    SurfaceState,
    UnwrappedSurface,
    adapter,
)
from cython.cimports.freedirect.com.handles import close_handle, open_handle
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
from cython.cimports.libc.string import memcmp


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
    out[0] = _add_ref_interface(self, adapter.versions[version].created_surface_version)
    if not out[0]:
        _free(self)
        return c.FAST_PATH_FALLBACK
    register_surface(self, self.initial_memory.size)
    self.unwrapped.directdraw, self.unwrapped.version = directdraw, version
    if adapter.versions[version].children_add_ref:
        self.unwrapped.creator = this
        this.count += 1
    self.unwrapped.older = directdraw.newest_unwrapped
    if directdraw.newest_unwrapped:
        _as_unwrapped(directdraw.newest_unwrapped).newer = self
    directdraw.newest_unwrapped = self
    return 0


def try_surface_query_interface(this: ptr[InterfaceHandle], iid: p_void, out: ptr[p_void]) -> DWORD:
    self = cast(ptr[SurfaceState], this.state)
    if not self.unwrapped.directdraw or not iid or not _is_writable(out):
        return c.FAST_PATH_FALLBACK
    for version in range(c.VERSION_COUNT):
        rules = addr(adapter.versions[version])
        if rules.surface_vtable and not memcmp(iid, rules.surface_iid, 16):
            out[0] = _add_ref_interface(self, version)
            return 0 if out[0] else c.FAST_PATH_FALLBACK
    return c.FAST_PATH_FALLBACK


def try_surface_add_ref(this: ptr[InterfaceHandle], version: int) -> DWORD:
    if not _as_unwrapped(this.state).directdraw:
        return c.FAST_PATH_FALLBACK
    this.count += 1
    return this.count


def try_surface_release(this: ptr[InterfaceHandle], version: int) -> DWORD:
    self = cast(ptr[SurfaceState], this.state)
    unwrapped: ptr[UnwrappedSurface] = addr(self.unwrapped)
    if not unwrapped.directdraw or not this.count or c.RtlDllShutdownInProgress():
        return c.FAST_PATH_FALLBACK
    references: int = 0
    for index in range(c.VERSION_COUNT):
        references += unwrapped.handles[index].count if unwrapped.handles[index] else 0
    if references > 1:
        this.count -= 1
        return this.count
    if unwrapped.creator:
        if unwrapped.creator.count <= 1:
            return c.FAST_PATH_FALLBACK  # this release may destroy the DirectDraw object too
        unwrapped.creator.count -= 1
    for index in range(c.VERSION_COUNT):
        if unwrapped.handles[index]:
            close_handle(unwrapped.handles[index])
    unlink_unwrapped(self)
    unregister_surface(self)
    _free(self)
    return 0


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
def _add_ref_interface(self: ptr[SurfaceState], version: int) -> ptr[InterfaceHandle]:
    """Return the surface's interface of this version with a new reference, or null."""
    handle: ptr[InterfaceHandle] = self.unwrapped.handles[version]
    if not handle:
        handle = open_handle(adapter.versions[version].surface_vtable, c.STATE_SurfaceState, self)
        self.unwrapped.handles[version] = handle
    if handle:
        handle.count += 1
    return handle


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
