"""This module sets and gets the data of the viewports and lights of Direct3D 1 to 6."""

from cython import NULL, cast, float, inline, int, p_void, sizeof
from cython import address as addr
from cython import pointer as ptr
from cython.cimports import c_api as c
from cython.cimports.c_api import (
    BOOL,
    D3DLIGHT,
    D3DLIGHT2,
    D3DVIEWPORT,
    D3DVIEWPORT2,
    DWORD,
    HANDLE,
    HRESULT,
    UINT_PTR,
    DeviceState,
    InterfaceHandle,
    LightState,
    SurfaceState,
    ViewportState,
)
from cython.cimports.freedirect.com.handles import handle_for
from cython.cimports.freedirect.com.references import handle_if_alive, set_reference, state_if_alive
from cython.cimports.freedirect.com.unknown import return_interface
from cython.cimports.freedirect.d3d.state.device_state import is_inside_target
from cython.cimports.freedirect.d3d.state.handle_lookup import material_from_handle
from cython.cimports.freedirect.raster.projection import HALF
from cython.cimports.libc.string import memcpy


def device_set_current_viewport(self: ptr[DeviceState], viewport: ptr[InterfaceHandle]) -> HRESULT:
    if not viewport or cast(ptr[ViewportState], viewport.state).device != self:
        return c.DDERR_INVALIDPARAMS
    if state_if_alive(addr(self.viewport)) != viewport.state:
        set_reference(addr(self.viewport), viewport)
        self.stale = c.STALE_ALL
    return 0


def viewport_set_viewport(self: ptr[ViewportState], data: ptr[D3DVIEWPORT]) -> HRESULT:
    error: HRESULT = _check_viewport(self, data)
    if error:
        return error
    viewport1: D3DVIEWPORT = data[0]
    # Some games give only dvMaxX and dvMaxY, and leave the scale to Direct3D.
    if not viewport1.dvScaleX and not viewport1.dvScaleY:
        viewport1.dvScaleX = HALF * viewport1.dwWidth / viewport1.dvMaxX
        viewport1.dvScaleY = HALF * viewport1.dwHeight / viewport1.dvMaxY
    viewport1.dvMinZ, viewport1.dvMaxZ = 0, 1
    width: float = viewport1.dwWidth / viewport1.dvScaleX
    height: float = viewport1.dwHeight / viewport1.dvScaleY
    self.viewport1 = viewport1
    self.viewport2 = D3DVIEWPORT2(
        sizeof(D3DVIEWPORT2),
        viewport1.dwX,
        viewport1.dwY,
        viewport1.dwWidth,
        viewport1.dwHeight,
        -HALF * width,
        HALF * height,
        width,
        height,
        0,
        1,
    )
    self.data_type, self.device.stale = c.VIEWPORT_DATA_D3DVIEWPORT, c.STALE_ALL
    return 0


def viewport_set_viewport2(self: ptr[ViewportState], data: ptr[D3DVIEWPORT2]) -> HRESULT:
    error: HRESULT = _check_viewport(self, cast(ptr[D3DVIEWPORT], data))
    if error:
        return error
    self.viewport2 = data[0]
    self.viewport1 = D3DVIEWPORT(
        sizeof(D3DVIEWPORT),
        data.dwX,
        data.dwY,
        data.dwWidth,
        data.dwHeight,
        data.dwWidth / data.dvClipWidth,
        data.dwHeight / data.dvClipHeight,
        data.dvClipX + data.dvClipWidth,
        data.dvClipY,
        0,
        1,
    )
    self.data_type, self.device.stale = c.VIEWPORT_DATA_D3DVIEWPORT2, c.STALE_ALL
    return 0


def viewport_get_viewport(self: ptr[ViewportState], out: ptr[D3DVIEWPORT]) -> HRESULT:
    return _copy_viewport_out(self, out, addr(self.viewport1))


def viewport_get_viewport2(self: ptr[ViewportState], out: ptr[D3DVIEWPORT2]) -> HRESULT:
    return _copy_viewport_out(self, cast(ptr[D3DVIEWPORT], out), addr(self.viewport2))


def viewport_set_background(self: ptr[ViewportState], material: HANDLE) -> HRESULT:
    if not material_from_handle(material):
        return c.DDERR_INVALIDPARAMS
    self.background = material
    return 0


def viewport_get_background(
    self: ptr[ViewportState], material: ptr[DWORD], is_valid: ptr[BOOL]
) -> HRESULT:
    if material:
        material[0] = self.background
    if is_valid:
        is_valid[0] = self.background != 0
    return 0


def viewport_set_background_depth(self: ptr[ViewportState], surface: ptr[SurfaceState]) -> HRESULT:
    handle: ptr[InterfaceHandle] = NULL
    if surface:
        handle = handle_for(addr(surface.header), c.INDEX_OF_IDirectDrawSurface)
    set_reference(addr(self.background_depth), handle)
    return c.DDERR_OUTOFMEMORY if surface != NULL and not handle else 0


def viewport_get_background_depth(
    self: ptr[ViewportState], out: ptr[UINT_PTR], is_valid: ptr[BOOL]
) -> HRESULT:
    return _return_background_depth(self, c.INDEX_OF_IDirectDrawSurface, out, is_valid)


def viewport_get_background_depth2(
    self: ptr[ViewportState], out: ptr[UINT_PTR], is_valid: ptr[BOOL]
) -> HRESULT:
    return _return_background_depth(self, c.INDEX_OF_IDirectDrawSurface4, out, is_valid)


def light_set_light(self: ptr[LightState], data: ptr[D3DLIGHT2]) -> HRESULT:
    """Set a light's data. A D3DLIGHT, unlike a D3DLIGHT2, has no flags and is always active."""
    if not data or not c.D3DLIGHT_POINT <= data.dltType <= c.D3DLIGHT_PARALLELPOINT:
        return c.DDERR_INVALIDPARAMS
    memcpy(addr(self.light), data, sizeof(D3DLIGHT))
    self.light.dwFlags = data.dwFlags if data.dwSize >= sizeof(D3DLIGHT2) else c.D3DLIGHT_ACTIVE
    viewport = cast(ptr[ViewportState], self.viewport)
    if viewport and viewport.device:
        viewport.device.stale |= c.STALE_LIGHTS
    return 0


def light_get_light(self: ptr[LightState], out: ptr[D3DLIGHT2]) -> HRESULT:
    if not out or out.dwSize not in (sizeof(D3DLIGHT), sizeof(D3DLIGHT2)):
        return c.DDERR_INVALIDPARAMS
    size: DWORD = out.dwSize
    memcpy(out, addr(self.light), size)
    out.dwSize = size
    return 0


def _return_background_depth(
    self: ptr[ViewportState], interface: int, out: ptr[UINT_PTR], is_valid: ptr[BOOL]
) -> HRESULT:
    if not out or not is_valid:
        return c.DDERR_INVALIDPARAMS
    surface = handle_if_alive(addr(self.background_depth))
    is_valid[0], out[0] = surface != NULL, 0
    return return_interface(surface.header, interface, out) if surface else 0


@inline
def _check_viewport(self: ptr[ViewportState], data: ptr[D3DVIEWPORT]) -> HRESULT:
    """Check a D3DVIEWPORT or a D3DVIEWPORT2, which have the same size and first members."""
    if not data or data.dwSize != sizeof(D3DVIEWPORT):
        return c.DDERR_INVALIDPARAMS
    if not self.device:
        return c.D3DERR_VIEWPORTHASNODEVICE
    if self.device.version > 1 and not is_inside_target(self.device, addr(data.dwX)):
        return c.DDERR_INVALIDPARAMS
    return 0


@inline
def _copy_viewport_out(self: ptr[ViewportState], out: ptr[D3DVIEWPORT], stored: p_void) -> HRESULT:
    if not out or out.dwSize != sizeof(D3DVIEWPORT):
        return c.DDERR_INVALIDPARAMS
    if self.data_type == c.VIEWPORT_DATA_NOT_SET:
        return c.D3DERR_VIEWPORTDATANOTSET
    memcpy(out, stored, sizeof(D3DVIEWPORT))
    return 0
