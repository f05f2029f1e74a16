"""The data of the viewports, lights and materials that Direct3D had before version 7."""

import cython
from cython.cimports import table as c
from cython.cimports.freedirect.com.references import refer, state_behind
from cython.cimports.freedirect.d3d.states import fits_target
from cython.cimports.freedirect.d3d.tokens import named_material
from cython.cimports.freedirect.raster.corners import HALF
from cython.cimports.libc.string import memcpy
from cython.cimports.table import (
    D3DLIGHT,
    D3DLIGHT2,
    D3DMATERIAL,
    D3DVIEWPORT,
    D3DVIEWPORT2,
    DWORD,
    HANDLE,
    HRESULT,
    DeviceState,
    InterfaceHandle,
    LightState,
    ViewportState,
)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def device_set_current_viewport(
    self: cython.pointer[DeviceState], viewport: cython.pointer[InterfaceHandle]
) -> HRESULT:
    if not viewport or cython.cast(cython.pointer[ViewportState], viewport.state).device != self:
        return c.DDERR_INVALIDPARAMS
    if state_behind(cython.address(self.viewport)) != viewport.state:
        refer(cython.address(self.viewport), viewport)
        self.stale = c.STALE_ALL
    return 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def viewport_set_viewport(
    self: cython.pointer[ViewportState], given: cython.pointer[D3DVIEWPORT]
) -> HRESULT:
    refusal: HRESULT = _check(self, given)
    if refusal:
        return refusal
    first: D3DVIEWPORT = given[0]
    # Some games give only the largest coordinates, and leave the scale to Direct3D.
    if not first.dvScaleX and not first.dvScaleY:
        first.dvScaleX = HALF * first.dwWidth / first.dvMaxX
        first.dvScaleY = HALF * first.dwHeight / first.dvMaxY
    first.dvMinZ, first.dvMaxZ = 0, 1
    width: cython.float = first.dwWidth / first.dvScaleX
    height: cython.float = first.dwHeight / first.dvScaleY
    self.first = first
    self.second = D3DVIEWPORT2(
        cython.sizeof(D3DVIEWPORT2),
        first.dwX,
        first.dwY,
        first.dwWidth,
        first.dwHeight,
        -HALF * width,
        HALF * height,
        width,
        height,
        0,
        1,
    )
    self.version, self.device.stale = 1, c.STALE_ALL
    return 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def viewport_set_viewport2(
    self: cython.pointer[ViewportState], given: cython.pointer[D3DVIEWPORT2]
) -> HRESULT:
    refusal: HRESULT = _check(self, cython.cast(cython.pointer[D3DVIEWPORT], given))
    if refusal:
        return refusal
    self.second = given[0]
    self.first = D3DVIEWPORT(
        cython.sizeof(D3DVIEWPORT),
        given.dwX,
        given.dwY,
        given.dwWidth,
        given.dwHeight,
        given.dwWidth / given.dvClipWidth,
        given.dwHeight / given.dvClipHeight,
        given.dvClipX + given.dvClipWidth,
        given.dvClipY,
        0,
        1,
    )
    self.version, self.device.stale = 2, c.STALE_ALL
    return 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def viewport_get_viewport(
    self: cython.pointer[ViewportState], wanted: cython.pointer[D3DVIEWPORT]
) -> HRESULT:
    return _describe(self, wanted, cython.address(self.first))


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def viewport_get_viewport2(
    self: cython.pointer[ViewportState], wanted: cython.pointer[D3DVIEWPORT2]
) -> HRESULT:
    return _describe(
        self, cython.cast(cython.pointer[D3DVIEWPORT], wanted), cython.address(self.second)
    )


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def viewport_set_background(self: cython.pointer[ViewportState], material: HANDLE) -> HRESULT:
    if not named_material(material):
        return c.DDERR_INVALIDPARAMS
    self.background = material
    return 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def light_set_light(self: cython.pointer[LightState], given: cython.pointer[D3DLIGHT2]) -> HRESULT:
    """The older struct has no flags, and is always on."""
    if not given or not c.D3DLIGHT_POINT <= given.dltType <= c.D3DLIGHT_PARALLELPOINT:
        return c.DDERR_INVALIDPARAMS
    memcpy(cython.address(self.light), given, cython.sizeof(D3DLIGHT))
    self.light.dwFlags = (
        given.dwFlags if given.dwSize >= cython.sizeof(D3DLIGHT2) else c.D3DLIGHT_ACTIVE
    )
    viewport = cython.cast(cython.pointer[ViewportState], self.viewport)
    if viewport and viewport.device:
        viewport.device.stale |= c.STALE_LIGHTS
    return 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def light_get_light(self: cython.pointer[LightState], wanted: cython.pointer[D3DLIGHT2]) -> HRESULT:
    if not wanted or wanted.dwSize not in (cython.sizeof(D3DLIGHT), cython.sizeof(D3DLIGHT2)):
        return c.DDERR_INVALIDPARAMS
    size: DWORD = wanted.dwSize
    memcpy(wanted, cython.address(self.light), size)
    wanted.dwSize = size
    return 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def material_set_material(
    self: cython.pointer[D3DMATERIAL], given: cython.pointer[D3DMATERIAL]
) -> HRESULT:
    if not given:
        return c.DDERR_INVALIDPARAMS
    self[0] = given[0]
    return 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def material_get_material(
    self: cython.pointer[D3DMATERIAL], wanted: cython.pointer[D3DMATERIAL]
) -> HRESULT:
    if not wanted:
        return c.DDERR_INVALIDPARAMS
    wanted[0] = self[0]
    wanted.dwSize = cython.sizeof(D3DMATERIAL)
    return 0


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _check(self: cython.pointer[ViewportState], given: cython.pointer[D3DVIEWPORT]) -> HRESULT:
    """A D3DVIEWPORT2 has the same size, and begins alike."""
    if not given or given.dwSize != cython.sizeof(D3DVIEWPORT):
        return c.DDERR_INVALIDPARAMS
    if not self.device:
        return c.D3DERR_VIEWPORTHASNODEVICE
    if self.device.version > 1 and not fits_target(self.device, cython.address(given.dwX)):
        return c.DDERR_INVALIDPARAMS
    return 0


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _describe(
    self: cython.pointer[ViewportState], wanted: cython.pointer[D3DVIEWPORT], own: cython.p_void
) -> HRESULT:
    if not wanted or wanted.dwSize != cython.sizeof(D3DVIEWPORT):
        return c.DDERR_INVALIDPARAMS
    if not self.version:
        return c.D3DERR_VIEWPORTDATANOTSET
    memcpy(wanted, own, cython.sizeof(D3DVIEWPORT))
    return 0
