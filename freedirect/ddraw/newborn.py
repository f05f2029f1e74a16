"""Surfaces that have no Python object yet, since making one costs more than all the rest.

A surface that stands alone gets one when a Python method first wants it: see `adoption`. Many are
only made, drawn and released. These shortcuts decline whatever is unusual or wrong.
"""

import cython
from cython.cimports import table as c
from cython.cimports.freedirect.com.handles import close_handle, open_handle
from cython.cimports.freedirect.ddraw.making import enrol_surface, new_surface, retire_surface
from cython.cimports.freedirect.ddraw.requests import place_request, read_request
from cython.cimports.libc.stdlib import free
from cython.cimports.libc.string import memcmp
from cython.cimports.table import (
    DDSURFACEDESC,
    DWORD,
    HANDLE,
    DirectDrawState,
    InterfaceHandle,
    Newborn,
    Request,
    SurfaceState,
    card,
)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def try_directdraw_create_surface(
    own: cython.pointer[InterfaceHandle],
    given: cython.pointer[DDSURFACEDESC],
    made: cython.pointer[cython.pointer[InterfaceHandle]],
    outer: cython.p_void,
    version: cython.int,
) -> DWORD:
    device = cython.cast(cython.pointer[DirectDrawState], own.state)
    if outer != cython.NULL or not device.level or card.is_observed or c.RtlDllShutdownInProgress():
        return c.SHORTCUT_DECLINED
    if not given or given.dwSize != card.versions[version].desc_size or not _is_writable(made):
        return c.SHORTCUT_DECLINED
    request: Request
    if read_request(cython.address(request), given, version, 0, 0) or place_request(
        cython.address(request), device
    ):
        return c.SHORTCUT_DECLINED
    entangled: DWORD = c.DDSCAPS_PRIMARYSURFACE | c.DDSCAPS_OVERLAY | c.DDSCAPS_COMPLEX
    if request.caps & entangled or request.caps2 & c.DDSCAPS2_CUBEMAP:
        return c.SHORTCUT_DECLINED
    self = new_surface(cython.address(request), request.caps, request.caps2, 0)
    if not self:
        return c.SHORTCUT_DECLINED
    made[0] = _pointer(self, card.versions[version].surface_made)
    if not made[0]:
        _free(self)
        return c.SHORTCUT_DECLINED
    enrol_surface(self, self.first_pixels.size)
    self.newborn.device, self.newborn.version = device, version
    if card.versions[version].children_hold_device:
        self.newborn.maker = own
        own.count += 1
    self.newborn.older = device.newest
    if device.newest:
        _newborn(device.newest).newer = self
    device.newest = self
    return 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def try_surface_query_interface(
    own: cython.pointer[InterfaceHandle], iid: cython.p_void, found: cython.pointer[cython.p_void]
) -> DWORD:
    self = cython.cast(cython.pointer[SurfaceState], own.state)
    if not self.newborn.device or not iid or not _is_writable(found):
        return c.SHORTCUT_DECLINED
    for version in range(c.VERSION_COUNT):
        known = cython.address(card.versions[version])
        if known.surface_vtable and not memcmp(iid, known.surface_iid, 16):
            found[0] = _pointer(self, version)
            return 0 if found[0] else c.SHORTCUT_DECLINED
    return c.SHORTCUT_DECLINED


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def try_surface_add_ref(own: cython.pointer[InterfaceHandle], version: cython.int) -> DWORD:
    if not _newborn(own.state).device:
        return c.SHORTCUT_DECLINED
    own.count += 1
    return own.count


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def try_surface_release(own: cython.pointer[InterfaceHandle], version: cython.int) -> DWORD:
    self = cython.cast(cython.pointer[SurfaceState], own.state)
    newborn: cython.pointer[Newborn] = cython.address(self.newborn)
    if not newborn.device or not own.count or c.RtlDllShutdownInProgress():
        return c.SHORTCUT_DECLINED
    references: cython.int = 0
    for index in range(c.VERSION_COUNT):
        references += newborn.handles[index].count if newborn.handles[index] else 0
    if references > 1:
        own.count -= 1
        return own.count
    if newborn.maker:
        if newborn.maker.count <= 1:
            return c.SHORTCUT_DECLINED  # the device may end too
        newborn.maker.count -= 1
    for index in range(c.VERSION_COUNT):
        if newborn.handles[index]:
            close_handle(newborn.handles[index])
    unlist_newborn(self)
    retire_surface(self)
    _free(self)
    return 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def unlist_newborn(self: cython.pointer[SurfaceState]) -> cython.void:
    """It is getting its Python object, or ending without one."""
    newborn: cython.pointer[Newborn] = cython.address(self.newborn)
    if newborn.older:
        _newborn(newborn.older).newer = newborn.newer
    if newborn.newer:
        _newborn(newborn.newer).older = newborn.older
    else:
        newborn.device.newest = newborn.older
    newborn.device = cython.NULL


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def find_newborn(pointer: HANDLE) -> cython.pointer[SurfaceState]:
    """Null unless it is an interface of one."""
    self = cython.cast(
        cython.pointer[SurfaceState],
        c.state_of(cython.cast(cython.pointer[InterfaceHandle], pointer), c.STATE_SurfaceState),
    )
    return self if self and self.newborn.device else cython.NULL


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _pointer(
    self: cython.pointer[SurfaceState], version: cython.int
) -> cython.pointer[InterfaceHandle]:
    """With a new reference, or null."""
    handle: cython.pointer[InterfaceHandle] = self.newborn.handles[version]
    if not handle:
        handle = open_handle(card.versions[version].surface_vtable, c.STATE_SurfaceState, self)
        self.newborn.handles[version] = handle
    if handle:
        handle.count += 1
    return handle


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _newborn(state: cython.p_void) -> cython.pointer[Newborn]:
    return cython.address(cython.cast(cython.pointer[SurfaceState], state).newborn)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _is_writable(place: cython.p_void) -> cython.bint:
    """Checked first, since a fault later would leave half a surface behind."""
    return place != cython.NULL and c.can_access(cython.cast(HANDLE, place), 4, True)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _free(self: cython.pointer[SurfaceState]) -> cython.void:
    free(self.first_pixels.block)
    free(self)
