"""This module maps the render states and light states of Direct3D 1 to 6 to Direct3D 7's."""

from cython import NULL, bint, inline
from cython import address as addr
from cython import pointer as ptr
from cython.cimports import c_api as c
from cython.cimports.c_api import DWORD, HRESULT, DeviceState
from cython.cimports.freedirect.com.references import set_reference
from cython.cimports.freedirect.d3d.state.handle_lookup import (
    material_from_handle,
    texture_from_handle,
)
from cython.cimports.freedirect.d3d.vertex.lighting import legacy_material_of


def is_legacy_render_state(state: DWORD) -> bint:
    """Return whether Direct3D 7 rejects this render state."""
    return (
        state == c.D3DRENDERSTATE_TEXTUREHANDLE
        or state == c.D3DRENDERSTATE_TEXTUREMAPBLEND
        or state == c.D3DRENDERSTATE_TEXTUREADDRESS
        or c.D3DRENDERSTATE_TEXTUREMAG <= state <= c.D3DRENDERSTATE_TEXTUREMIN
        or c.D3DRENDERSTATE_BORDERCOLOR <= state <= c.D3DRENDERSTATE_TEXTUREADDRESSV
    )


def translate_render_state(device: ptr[DeviceState], state: DWORD, value: DWORD) -> bint:
    """Set the states that an old render state stands for. Return False if the value is invalid."""
    stage0: ptr[DWORD] = device.current.values.stage_states
    if state == c.D3DRENDERSTATE_TEXTUREHANDLE:
        if value and not texture_from_handle(value):
            return False
        set_reference(device.current.textures, NULL)
    elif state == c.D3DRENDERSTATE_TEXTUREMAPBLEND:
        # Setting the same mode again keeps the game's later changes to the texture stage.
        return value == device.current.values.render_states[state] or _set_texture_blend_mode(
            device, value
        )
    elif state == c.D3DRENDERSTATE_TEXTUREADDRESS:
        stage0[c.D3DTSS_ADDRESSU] = stage0[c.D3DTSS_ADDRESSV] = value
    elif state == c.D3DRENDERSTATE_TEXTUREADDRESSU:
        stage0[c.D3DTSS_ADDRESSU] = value
    elif state == c.D3DRENDERSTATE_TEXTUREADDRESSV:
        stage0[c.D3DTSS_ADDRESSV] = value
    elif state == c.D3DRENDERSTATE_BORDERCOLOR:
        stage0[c.D3DTSS_BORDERCOLOR] = value
    elif state == c.D3DRENDERSTATE_MIPMAPLODBIAS:
        stage0[c.D3DTSS_MIPMAPLODBIAS] = value
    elif state == c.D3DRENDERSTATE_TEXTUREMAG:
        stage0[c.D3DTSS_MAGFILTER] = c.D3DTFG_POINT if value & 1 else c.D3DTFG_LINEAR
    elif state == c.D3DRENDERSTATE_TEXTUREMIN:
        # Odd D3DFILTER values sample a point and even ones are linear. Values 1 and 2 use no
        # mipmaps, 3 and 4 the nearest level, and 5 and 6 blend levels: D3DTFP's 1, 2 and 3.
        stage0[c.D3DTSS_MINFILTER] = c.D3DTFN_POINT if value & 1 else c.D3DTFN_LINEAR
        stage0[c.D3DTSS_MIPFILTER] = (value + 1) // 2
    elif state in (c.D3DRENDERSTATE_WRAPU, c.D3DRENDERSTATE_WRAPV):
        axis: DWORD = c.D3DWRAP_U if state == c.D3DRENDERSTATE_WRAPU else c.D3DWRAP_V
        wrap0 = addr(device.current.values.render_states[c.D3DRENDERSTATE_WRAP0])
        wrap0[0] = wrap0[0] | axis if value else wrap0[0] & ~axis
    return True


def device_set_light_state(self: ptr[DeviceState], state: DWORD, value: DWORD) -> HRESULT:
    """Set a light state. The fog range is not copied, as its render states are for table fog."""
    if not c.D3DLIGHTSTATE_MATERIAL <= state <= c.D3DLIGHTSTATE_COLORVERTEX:
        return c.DDERR_INVALIDPARAMS
    states: ptr[DWORD] = self.current.values.render_states
    if state == c.D3DLIGHTSTATE_MATERIAL:
        if value and not material_from_handle(value):
            return c.DDERR_INVALIDPARAMS
    elif state == c.D3DLIGHTSTATE_AMBIENT:
        states[c.D3DRENDERSTATE_AMBIENT] = value
    elif state == c.D3DLIGHTSTATE_FOGMODE:
        states[c.D3DRENDERSTATE_FOGVERTEXMODE] = value
    elif state == c.D3DLIGHTSTATE_COLORVERTEX:
        states[c.D3DRENDERSTATE_COLORVERTEX] = value
    self.light_states[state] = value
    legacy_material_of(self)  # this copies the material into the device
    self.stale |= c.STALE_PIPELINE
    return 0


def device_get_light_state(self: ptr[DeviceState], state: DWORD, value: ptr[DWORD]) -> HRESULT:
    if not value or not c.D3DLIGHTSTATE_MATERIAL <= state <= c.D3DLIGHTSTATE_COLORVERTEX:
        return c.DDERR_INVALIDPARAMS
    value[0] = self.light_states[state]
    return 0


@inline
def _set_texture_blend_mode(device: ptr[DeviceState], mode: DWORD) -> bint:
    colour: DWORD = c.D3DTOP_MODULATE
    alpha: DWORD = c.D3DTOP_SELECTARG1
    if mode in (c.D3DTBLEND_DECAL, c.D3DTBLEND_DECALMASK, c.D3DTBLEND_COPY):
        colour = c.D3DTOP_SELECTARG1
    elif mode == c.D3DTBLEND_DECALALPHA:
        colour, alpha = c.D3DTOP_BLENDTEXTUREALPHA, c.D3DTOP_SELECTARG2
    elif mode == c.D3DTBLEND_MODULATEALPHA:
        alpha = c.D3DTOP_MODULATE
    elif mode == c.D3DTBLEND_ADD:
        colour, alpha = c.D3DTOP_ADD, c.D3DTOP_SELECTARG2
    elif mode not in (c.D3DTBLEND_MODULATE, c.D3DTBLEND_MODULATEMASK):
        return False
    stage0: ptr[DWORD] = device.current.values.stage_states
    stage0[c.D3DTSS_COLOROP], stage0[c.D3DTSS_ALPHAOP] = colour, alpha
    stage0[c.D3DTSS_COLORARG1] = stage0[c.D3DTSS_ALPHAARG1] = c.D3DTA_TEXTURE
    stage0[c.D3DTSS_COLORARG2] = stage0[c.D3DTSS_ALPHAARG2] = c.D3DTA_CURRENT
    # D3DTBLEND_MODULATE takes alpha from the vertex if the texture turns out to have none.
    device.legacy_modulate = colour == c.D3DTOP_MODULATE and alpha == c.D3DTOP_SELECTARG1
    return True
