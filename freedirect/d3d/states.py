"""A device's setters and getters. While a state block is recorded, it takes the changes."""

import cython
from cython.cimports import table as c
from cython.cimports.freedirect.com.references import refer
from cython.cimports.freedirect.d3d.legacy import is_retired, translate
from cython.cimports.freedirect.d3d.matrices import multiply
from cython.cimports.libc.string import memcpy, memset
from cython.cimports.table import (
    BYTE,
    D3DCLIPSTATUS,
    D3DMATERIAL7,
    D3DMATRIX,
    D3DVIEWPORT7,
    DWORD,
    HRESULT,
    DeviceState,
    InterfaceHandle,
    SurfaceState,
)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def device_set_render_state(
    self: cython.pointer[DeviceState], which: DWORD, value: DWORD, version: cython.int
) -> HRESULT:
    if which >= c.MOST_RENDER_STATES or (version == 7 and is_retired(which)):
        return c.DDERR_INVALIDPARAMS
    if version < 7 and not translate(self, which, value):
        return c.DDERR_INVALIDPARAMS
    moves: cython.bint = which >= c.D3DRENDERSTATE_VERTEXBLEND
    stale: DWORD = c.STALE_PIXELS | (c.STALE_SPACE if moves else 0)
    return _store(
        self, cython.address(self.now.words.render[which]), cython.address(value), 4, stale
    )


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def device_get_render_state(
    self: cython.pointer[DeviceState],
    which: DWORD,
    value: cython.pointer[DWORD],
    version: cython.int,
) -> HRESULT:
    if which >= c.MOST_RENDER_STATES or (version == 7 and is_retired(which)):
        return c.DDERR_INVALIDPARAMS
    return _fetch(value, cython.address(self.now.words.render[which]), 4)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def device_set_texture_stage_state(
    self: cython.pointer[DeviceState], stage: DWORD, which: DWORD, value: DWORD
) -> HRESULT:
    if stage >= c.MOST_STAGES or which >= c.MOST_STAGE_STATES:
        return c.DDERR_INVALIDPARAMS
    if which == c.D3DTSS_ADDRESS:
        device_set_texture_stage_state(self, stage, c.D3DTSS_ADDRESSU, value)
        device_set_texture_stage_state(self, stage, c.D3DTSS_ADDRESSV, value)
    if stage == 0 and which <= c.D3DTSS_ALPHAARG2:
        self.alpha_by_format = False
    return _store(self, stage_states(self, stage) + which, cython.address(value), 4, c.STALE_PIXELS)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def device_get_texture_stage_state(
    self: cython.pointer[DeviceState], stage: DWORD, which: DWORD, value: cython.pointer[DWORD]
) -> HRESULT:
    if stage >= c.MOST_STAGES or which >= c.MOST_STAGE_STATES:
        return c.DDERR_INVALIDPARAMS
    which = c.D3DTSS_ADDRESSU if which == c.D3DTSS_ADDRESS else which
    return _fetch(value, stage_states(self, stage) + which, 4)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def device_set_texture(
    self: cython.pointer[DeviceState], stage: DWORD, texture: cython.pointer[InterfaceHandle]
) -> HRESULT:
    """Direct3D 7 takes a surface that is not a texture for none."""
    if stage >= c.MOST_STAGES:
        return c.DDERR_INVALIDPARAMS
    if texture and self.version == 7:
        caps: DWORD = cython.cast(cython.pointer[SurfaceState], texture.state).desc.ddsCaps.dwCaps
        texture = texture if caps & c.DDSCAPS_TEXTURE else cython.NULL
    if stage == 0:
        self.now.words.render[c.D3DRENDERSTATE_TEXTUREHANDLE] = 0
    open_block(self).chosen_textures |= 1 << stage
    refer(cython.address(open_block(self).textures[stage]), texture)
    return 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def device_set_transform(
    self: cython.pointer[DeviceState], which: DWORD, matrix: cython.pointer[D3DMATRIX]
) -> HRESULT:
    if not _is_transform(which):
        return c.DDERR_INVALIDPARAMS
    return _store(
        self,
        cython.address(self.now.words.transforms[which]),
        matrix,
        cython.sizeof(D3DMATRIX),
        _stale_after(which),
    )


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def device_get_transform(
    self: cython.pointer[DeviceState], which: DWORD, matrix: cython.pointer[D3DMATRIX]
) -> HRESULT:
    if not _is_transform(which):
        return c.DDERR_INVALIDPARAMS
    return _fetch(
        matrix, cython.address(self.now.words.transforms[which]), cython.sizeof(D3DMATRIX)
    )


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def device_multiply_transform(
    self: cython.pointer[DeviceState], which: DWORD, matrix: cython.pointer[D3DMATRIX]
) -> HRESULT:
    """No state block records this."""
    if not _is_transform(which) or not matrix:
        return c.DDERR_INVALIDPARAMS
    multiply(
        cython.address(self.now.words.transforms[which]),
        matrix,
        cython.address(self.now.words.transforms[which]),
    )
    self.stale |= _stale_after(which)
    return 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def device_set_viewport(
    self: cython.pointer[DeviceState], viewport: cython.pointer[D3DVIEWPORT7]
) -> HRESULT:
    if not viewport or not fits_target(self, cython.address(viewport.dwX)):
        return c.DDERR_INVALIDPARAMS
    return _store(
        self,
        cython.address(self.now.words.viewport),
        viewport,
        cython.sizeof(D3DVIEWPORT7),
        c.STALE_PIXELS | c.STALE_SPACE,
    )


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def device_get_viewport(
    self: cython.pointer[DeviceState], viewport: cython.pointer[D3DVIEWPORT7]
) -> HRESULT:
    return _fetch(viewport, cython.address(self.now.words.viewport), cython.sizeof(D3DVIEWPORT7))


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def device_set_material(
    self: cython.pointer[DeviceState], material: cython.pointer[D3DMATERIAL7]
) -> HRESULT:
    return _store(
        self, cython.address(self.now.words.material), material, cython.sizeof(D3DMATERIAL7), 0
    )


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def device_get_material(
    self: cython.pointer[DeviceState], material: cython.pointer[D3DMATERIAL7]
) -> HRESULT:
    return _fetch(material, cython.address(self.now.words.material), cython.sizeof(D3DMATERIAL7))


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def device_set_clip_plane(
    self: cython.pointer[DeviceState], index: DWORD, plane: cython.p_float
) -> HRESULT:
    if index >= c.MOST_PLANES:
        return c.DDERR_INVALIDPARAMS
    return _store(self, cython.address(self.now.words.planes[4 * index]), plane, 16, c.STALE_SPACE)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def device_get_clip_plane(
    self: cython.pointer[DeviceState], index: DWORD, plane: cython.p_float
) -> HRESULT:
    if index >= c.MOST_PLANES:
        return c.DDERR_INVALIDPARAMS
    return _fetch(plane, cython.address(self.now.words.planes[4 * index]), 16)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def device_set_clip_status(
    self: cython.pointer[DeviceState], status: cython.pointer[D3DCLIPSTATUS]
) -> HRESULT:
    if not status or status.dwFlags & c.D3DCLIPSTATUS_EXTENTS3:
        return c.DDERR_INVALIDPARAMS
    own = cython.address(self.clip_status)
    own.dwFlags = c.D3DCLIPSTATUS_STATUS | c.D3DCLIPSTATUS_EXTENTS2
    if status.dwFlags & c.D3DCLIPSTATUS_STATUS:
        own.dwStatus = status.dwStatus
    if status.dwFlags & c.D3DCLIPSTATUS_EXTENTS2:
        own.minx, own.maxx, own.miny, own.maxy = status.minx, status.maxx, status.miny, status.maxy
    return 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def device_get_clip_status(
    self: cython.pointer[DeviceState], status: cython.pointer[D3DCLIPSTATUS]
) -> HRESULT:
    """It is kept only once the game has set it. Until then the extents are the whole target."""
    refusal: HRESULT = _fetch(
        status, cython.address(self.clip_status), cython.sizeof(D3DCLIPSTATUS)
    )
    if not refusal:
        status.dwFlags |= c.D3DCLIPSTATUS_EXTENTS2
    return refusal


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _store(
    device: cython.pointer[DeviceState],
    field: cython.p_void,
    value: cython.p_void,
    size: cython.int,
    stale: DWORD,
) -> HRESULT:
    if not value:
        return c.DDERR_INVALIDPARAMS
    block = open_block(device)
    offset = cython.cast(cython.pointer[BYTE], field) - cython.cast(
        cython.pointer[BYTE], cython.address(device.now.words)
    )
    memcpy(cython.cast(cython.pointer[BYTE], cython.address(block.words)) + offset, value, size)
    if device.recording:
        memset(cython.cast(cython.pointer[BYTE], cython.address(block.chosen)) + offset, 0xFF, size)
    device.stale |= stale
    return 0


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _fetch(to: cython.p_void, field: cython.p_void, size: cython.int) -> HRESULT:
    if not to:
        return c.DDERR_INVALIDPARAMS
    memcpy(to, field, size)
    return 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def fits_target(device: cython.pointer[DeviceState], area: cython.pointer[DWORD]) -> cython.bint:
    """The area is a viewport's x, y, width and height."""
    target = target_of(device)
    if not target or area[0] > target.desc.dwWidth or area[1] > target.desc.dwHeight:
        return False
    return area[2] <= target.desc.dwWidth - area[0] and area[3] <= target.desc.dwHeight - area[1]


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _is_transform(which: DWORD) -> cython.bint:
    return (
        c.D3DTRANSFORMSTATE_WORLD <= which <= c.D3DTRANSFORMSTATE_WORLD3
        or c.D3DTRANSFORMSTATE_TEXTURE0 <= which <= c.D3DTRANSFORMSTATE_TEXTURE7
    )


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _stale_after(transform: DWORD) -> DWORD:
    """Lights are kept in the eye's space, and the projection decides what table fog goes by."""
    return (
        c.STALE_ALL
        if transform in (c.D3DTRANSFORMSTATE_VIEW, c.D3DTRANSFORMSTATE_PROJECTION)
        else c.STALE_SPACE
    )
