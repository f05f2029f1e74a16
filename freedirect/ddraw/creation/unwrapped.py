"""This module creates and releases simple surfaces without a Python wrapper.

A wrapper costs more than all the rest of a surface, and many surfaces are only created, drawn and
released. So `wrapping` adds the wrapper when a Python method first needs it. These fast paths fall
back to the Python methods for anything unusual or invalid.
"""

import cython
from cython.cimports import table as c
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
from cython.cimports.table import (
    DDSURFACEDESC,
    DWORD,
    HANDLE,
    DirectDrawState,
    InterfaceHandle,
    SurfaceRequest,
    SurfaceState,
    UnwrappedSurface,
    adapter,
)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def try_directdraw_create_surface(
    this: cython.pointer[InterfaceHandle],
    desc: cython.pointer[DDSURFACEDESC],
    out: cython.pointer[cython.pointer[InterfaceHandle]],
    outer: cython.p_void,
    version: cython.int,
) -> DWORD:
    device = cython.cast(cython.pointer[DirectDrawState], this.state)
    if (
        outer != cython.NULL
        or not device.cooperative_level
        or adapter.is_observed
        or c.RtlDllShutdownInProgress()
    ):
        return c.SHORTCUT_DECLINED
    if not desc or desc.dwSize != adapter.versions[version].desc_size or not _is_writable(out):
        return c.SHORTCUT_DECLINED
    request: SurfaceRequest
    if parse_surface_request(cython.address(request), desc, version, 0, 0) or choose_surface_memory(
        cython.address(request), device
    ):
        return c.SHORTCUT_DECLINED
    needs_wrapper: DWORD = c.DDSCAPS_PRIMARYSURFACE | c.DDSCAPS_OVERLAY | c.DDSCAPS_COMPLEX
    if request.caps & needs_wrapper or request.caps2 & c.DDSCAPS2_CUBEMAP:
        return c.SHORTCUT_DECLINED
    self = new_surface(cython.address(request), request.caps, request.caps2, 0)
    if not self:
        return c.SHORTCUT_DECLINED
    out[0] = _add_ref_interface(self, adapter.versions[version].created_surface_version)
    if not out[0]:
        _free(self)
        return c.SHORTCUT_DECLINED
    register_surface(self, self.initial_memory.size)
    self.unwrapped.device, self.unwrapped.version = device, version
    if adapter.versions[version].children_hold_device:
        self.unwrapped.creator = this
        this.count += 1
    self.unwrapped.older = device.newest_unwrapped
    if device.newest_unwrapped:
        _as_unwrapped(device.newest_unwrapped).newer = self
    device.newest_unwrapped = self
    return 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def try_surface_query_interface(
    this: cython.pointer[InterfaceHandle], iid: cython.p_void, out: cython.pointer[cython.p_void]
) -> DWORD:
    self = cython.cast(cython.pointer[SurfaceState], this.state)
    if not self.unwrapped.device or not iid or not _is_writable(out):
        return c.SHORTCUT_DECLINED
    for version in range(c.VERSION_COUNT):
        rules = cython.address(adapter.versions[version])
        if rules.surface_vtable and not memcmp(iid, rules.surface_iid, 16):
            out[0] = _add_ref_interface(self, version)
            return 0 if out[0] else c.SHORTCUT_DECLINED
    return c.SHORTCUT_DECLINED


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def try_surface_add_ref(this: cython.pointer[InterfaceHandle], version: cython.int) -> DWORD:
    if not _as_unwrapped(this.state).device:
        return c.SHORTCUT_DECLINED
    this.count += 1
    return this.count


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def try_surface_release(this: cython.pointer[InterfaceHandle], version: cython.int) -> DWORD:
    self = cython.cast(cython.pointer[SurfaceState], this.state)
    unwrapped: cython.pointer[UnwrappedSurface] = cython.address(self.unwrapped)
    if not unwrapped.device or not this.count or c.RtlDllShutdownInProgress():
        return c.SHORTCUT_DECLINED
    references: cython.int = 0
    for index in range(c.VERSION_COUNT):
        references += unwrapped.handles[index].count if unwrapped.handles[index] else 0
    if references > 1:
        this.count -= 1
        return this.count
    if unwrapped.creator:
        if unwrapped.creator.count <= 1:
            return c.SHORTCUT_DECLINED  # this release may destroy the device too
        unwrapped.creator.count -= 1
    for index in range(c.VERSION_COUNT):
        if unwrapped.handles[index]:
            close_handle(unwrapped.handles[index])
    unlink_unwrapped(self)
    unregister_surface(self)
    _free(self)
    return 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def unlink_unwrapped(self: cython.pointer[SurfaceState]) -> cython.void:
    """Remove a surface from its device's unwrapped list, when it is wrapped or destroyed."""
    unwrapped: cython.pointer[UnwrappedSurface] = cython.address(self.unwrapped)
    if unwrapped.older:
        _as_unwrapped(unwrapped.older).newer = unwrapped.newer
    if unwrapped.newer:
        _as_unwrapped(unwrapped.newer).older = unwrapped.older
    else:
        unwrapped.device.newest_unwrapped = unwrapped.older
    unwrapped.device = cython.NULL


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def find_unwrapped(pointer: HANDLE) -> cython.pointer[SurfaceState]:
    """Return the unwrapped surface that an interface pointer belongs to, or null."""
    self = cython.cast(
        cython.pointer[SurfaceState],
        c.state_of(cython.cast(cython.pointer[InterfaceHandle], pointer), c.STATE_SurfaceState),
    )
    return self if self and self.unwrapped.device else cython.NULL


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _add_ref_interface(
    self: cython.pointer[SurfaceState], version: cython.int
) -> cython.pointer[InterfaceHandle]:
    """Return the surface's interface of this version with a new reference, or null."""
    handle: cython.pointer[InterfaceHandle] = self.unwrapped.handles[version]
    if not handle:
        handle = open_handle(adapter.versions[version].surface_vtable, c.STATE_SurfaceState, self)
        self.unwrapped.handles[version] = handle
    if handle:
        handle.count += 1
    return handle


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _as_unwrapped(state: cython.p_void) -> cython.pointer[UnwrappedSurface]:
    return cython.address(cython.cast(cython.pointer[SurfaceState], state).unwrapped)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _is_writable(pointer: cython.p_void) -> cython.bint:
    """Probe an output pointer in advance, since a later fault would leave a partial surface."""
    return pointer != cython.NULL and c.can_access(cython.cast(HANDLE, pointer), 4, True)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _free(self: cython.pointer[SurfaceState]) -> cython.void:
    free(self.initial_memory.block)
    free(self)
