"""This module returns the render target, the viewport and the textures that a device uses."""

from cython import address as addr
from cython import int
from cython import pointer as ptr
from cython.cimports import c_api as c
from cython.cimports.c_api import DWORD, HRESULT, UINT_PTR, DeviceState
from cython.cimports.freedirect.com.references import handle_if_alive
from cython.cimports.freedirect.com.unknown import clear_output, implements, return_interface


def device_get_render_target(self: ptr[DeviceState], out: ptr[UINT_PTR], version: int) -> HRESULT:
    if not clear_output(out):
        return c.DDERR_INVALIDPARAMS
    target = handle_if_alive(addr(self.target))
    if not target:
        return c.DDERR_INVALIDOBJECT
    interface: int = c.INDEX_OF_IDirectDrawSurface
    if version >= 3:
        interface = (
            c.INDEX_OF_IDirectDrawSurface7 if version == 7 else c.INDEX_OF_IDirectDrawSurface4
        )
    return return_interface(target.header, interface, out)


def device_get_current_viewport(self: ptr[DeviceState], out: ptr[UINT_PTR]) -> HRESULT:
    if not out:
        return c.DDERR_INVALIDPARAMS
    viewport = handle_if_alive(addr(self.viewport))
    if not viewport:
        return c.D3DERR_NOCURRENTVIEWPORT
    return return_interface(viewport.header, c.INDEX_OF_IDirect3DViewport3, out)


def device_get_texture(
    self: ptr[DeviceState], stage: DWORD, out: ptr[UINT_PTR], version: int
) -> HRESULT:
    if not clear_output(out):
        return c.DDERR_INVALIDPARAMS
    if stage >= c.D3D_MAX_STAGES:
        return c.DDERR_INVALIDPARAMS
    texture = handle_if_alive(addr(self.current.textures[stage]))
    interface: int = (
        c.INDEX_OF_IDirectDrawSurface7 if version == 7 else c.INDEX_OF_IDirect3DTexture2
    )
    if not implements(texture, interface):
        return 0
    return return_interface(texture.header, interface, out)
