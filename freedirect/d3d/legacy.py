"""The render states and light states of Direct3D 1 to 6, in the terms of Direct3D 7."""

import cython
from cython.cimports import table as c
from cython.cimports.freedirect.com.references import refer
from cython.cimports.freedirect.d3d.lighting import material_of
from cython.cimports.freedirect.d3d.tokens import named_material, named_texture
from cython.cimports.table import DWORD, HRESULT, DeviceState


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def is_retired(which: DWORD) -> cython.bint:
    """Direct3D 7 refuses these."""
    return (
        which == c.D3DRENDERSTATE_TEXTUREHANDLE
        or which == c.D3DRENDERSTATE_TEXTUREMAPBLEND
        or which == c.D3DRENDERSTATE_TEXTUREADDRESS
        or c.D3DRENDERSTATE_TEXTUREMAG <= which <= c.D3DRENDERSTATE_TEXTUREMIN
        or c.D3DRENDERSTATE_BORDERCOLOR <= which <= c.D3DRENDERSTATE_TEXTUREADDRESSV
    )


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def translate(device: cython.pointer[DeviceState], which: DWORD, value: DWORD) -> cython.bint:
    """Set what an old render state stands for. False if the value is not one of its own."""
    stage: cython.pointer[DWORD] = device.now.words.stages
    if which == c.D3DRENDERSTATE_TEXTUREHANDLE:
        if value and not named_texture(value):
            return False
        refer(device.now.textures, cython.NULL)
    elif which == c.D3DRENDERSTATE_TEXTUREMAPBLEND:
        # Setting it again leaves what the game has since done to the stage.
        return value == device.now.words.render[which] or _blend(device, value)
    elif which == c.D3DRENDERSTATE_TEXTUREADDRESS:
        stage[c.D3DTSS_ADDRESSU] = stage[c.D3DTSS_ADDRESSV] = value
    elif which == c.D3DRENDERSTATE_TEXTUREADDRESSU:
        stage[c.D3DTSS_ADDRESSU] = value
    elif which == c.D3DRENDERSTATE_TEXTUREADDRESSV:
        stage[c.D3DTSS_ADDRESSV] = value
    elif which == c.D3DRENDERSTATE_BORDERCOLOR:
        stage[c.D3DTSS_BORDERCOLOR] = value
    elif which == c.D3DRENDERSTATE_MIPMAPLODBIAS:
        stage[c.D3DTSS_MIPMAPLODBIAS] = value
    elif which == c.D3DRENDERSTATE_TEXTUREMAG:
        stage[c.D3DTSS_MAGFILTER] = c.D3DTFG_POINT if value & 1 else c.D3DTFG_LINEAR
    elif which == c.D3DRENDERSTATE_TEXTUREMIN:
        # D3DFILTER is point and linear in turn, for each of D3DTFP.
        stage[c.D3DTSS_MINFILTER] = c.D3DTFN_POINT if value & 1 else c.D3DTFN_LINEAR
        stage[c.D3DTSS_MIPFILTER] = (value + 1) // 2
    elif which in (c.D3DRENDERSTATE_WRAPU, c.D3DRENDERSTATE_WRAPV):
        axis: DWORD = c.D3DWRAP_U if which == c.D3DRENDERSTATE_WRAPU else c.D3DWRAP_V
        wraps = cython.address(device.now.words.render[c.D3DRENDERSTATE_WRAP0])
        wraps[0] = wraps[0] | axis if value else wraps[0] & ~axis
    return True


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def device_set_light_state(
    self: cython.pointer[DeviceState], which: DWORD, value: DWORD
) -> HRESULT:
    """The fog's range is read from these, since the render states have another for table fog."""
    if not c.D3DLIGHTSTATE_MATERIAL <= which <= c.D3DLIGHTSTATE_COLORVERTEX:
        return c.DDERR_INVALIDPARAMS
    render: cython.pointer[DWORD] = self.now.words.render
    if which == c.D3DLIGHTSTATE_MATERIAL:
        if value and not named_material(value):
            return c.DDERR_INVALIDPARAMS
    elif which == c.D3DLIGHTSTATE_AMBIENT:
        render[c.D3DRENDERSTATE_AMBIENT] = value
    elif which == c.D3DLIGHTSTATE_FOGMODE:
        render[c.D3DRENDERSTATE_FOGVERTEXMODE] = value
    elif which == c.D3DLIGHTSTATE_COLORVERTEX:
        render[c.D3DRENDERSTATE_COLORVERTEX] = value
    self.light_states[which] = value
    material_of(self)
    self.stale |= c.STALE_PIXELS
    return 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def device_get_light_state(
    self: cython.pointer[DeviceState], which: DWORD, value: cython.pointer[DWORD]
) -> HRESULT:
    if not value or not c.D3DLIGHTSTATE_MATERIAL <= which <= c.D3DLIGHTSTATE_COLORVERTEX:
        return c.DDERR_INVALIDPARAMS
    value[0] = self.light_states[which]
    return 0


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _blend(device: cython.pointer[DeviceState], mode: DWORD) -> cython.bint:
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
    stage: cython.pointer[DWORD] = device.now.words.stages
    stage[c.D3DTSS_COLOROP], stage[c.D3DTSS_ALPHAOP] = colour, alpha
    stage[c.D3DTSS_COLORARG1] = stage[c.D3DTSS_ALPHAARG1] = c.D3DTA_TEXTURE
    stage[c.D3DTSS_COLORARG2] = stage[c.D3DTSS_ALPHAARG2] = c.D3DTA_CURRENT
    device.alpha_by_format = colour == c.D3DTOP_MODULATE and alpha == c.D3DTOP_SELECTARG1
    return True
