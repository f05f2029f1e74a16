"""This module sets and gets a device's states.

While a state block is being recorded, changes go to that block instead of `device.current`.
`device.stale` flags the derived state that must be recomputed before the next draw call. A
`version` parameter is the version of the interface that the game called.
"""

from cython import NULL, bint, cast, inline, int, p_float, p_void, sizeof
from cython import address as addr
from cython import pointer as ptr
from cython.cimports import c_api as c
from cython.cimports.c_api import (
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
from cython.cimports.freedirect.com.references import set_reference
from cython.cimports.freedirect.d3d.state.device_state import (
    stage_states,
    target_of,
    writable_block,
)
from cython.cimports.freedirect.d3d.state.legacy_states import (
    is_legacy_render_state,
    translate_render_state,
)
from cython.cimports.freedirect.d3d.vertex.matrices import multiply
from cython.cimports.libc.string import memcpy, memset


def device_set_render_state(
    self: ptr[DeviceState], state: DWORD, value: DWORD, version: int
) -> HRESULT:
    if state >= c.D3D_MAX_RENDER_STATES or (version == 7 and is_legacy_render_state(state)):
        return c.DDERR_INVALIDPARAMS
    if version < 7 and not translate_render_state(self, state, value):
        return c.DDERR_INVALIDPARAMS
    affects_transforms: bint = state >= c.D3DRENDERSTATE_VERTEXBLEND  # or CLIPPLANEENABLE
    stale: DWORD = c.STALE_PIPELINE | (c.STALE_TRANSFORMS if affects_transforms else 0)
    return _store(self, addr(self.current.values.render_states[state]), addr(value), 4, stale)


def device_get_render_state(
    self: ptr[DeviceState], state: DWORD, value: ptr[DWORD], version: int
) -> HRESULT:
    if state >= c.D3D_MAX_RENDER_STATES or (version == 7 and is_legacy_render_state(state)):
        return c.DDERR_INVALIDPARAMS
    return _fetch(value, addr(self.current.values.render_states[state]), 4)


def device_set_texture_stage_state(
    self: ptr[DeviceState], stage: DWORD, state: DWORD, value: DWORD
) -> HRESULT:
    if stage >= c.D3D_MAX_STAGES or state >= c.D3D_MAX_STAGE_STATES:
        return c.DDERR_INVALIDPARAMS
    if state == c.D3DTSS_ADDRESS:
        device_set_texture_stage_state(self, stage, c.D3DTSS_ADDRESSU, value)
        device_set_texture_stage_state(self, stage, c.D3DTSS_ADDRESSV, value)
    if stage == 0 and state <= c.D3DTSS_ALPHAARG2:
        self.legacy_modulate = False  # the game's own operation replaces D3DTBLEND_MODULATE
    return _store(self, stage_states(self, stage) + state, addr(value), 4, c.STALE_PIPELINE)


def device_get_texture_stage_state(
    self: ptr[DeviceState], stage: DWORD, state: DWORD, value: ptr[DWORD]
) -> HRESULT:
    if stage >= c.D3D_MAX_STAGES or state >= c.D3D_MAX_STAGE_STATES:
        return c.DDERR_INVALIDPARAMS
    state = c.D3DTSS_ADDRESSU if state == c.D3DTSS_ADDRESS else state
    return _fetch(value, stage_states(self, stage) + state, 4)


def device_set_texture(
    self: ptr[DeviceState], stage: DWORD, texture: ptr[InterfaceHandle]
) -> HRESULT:
    """Bind a texture. Direct3D 7 treats a surface without DDSCAPS_TEXTURE as no texture."""
    if stage >= c.D3D_MAX_STAGES:
        return c.DDERR_INVALIDPARAMS
    if texture and self.version == 7:
        caps: DWORD = cast(ptr[SurfaceState], texture.state).desc.ddsCaps.dwCaps
        texture = texture if caps & c.DDSCAPS_TEXTURE else NULL
    if stage == 0:
        self.current.values.render_states[c.D3DRENDERSTATE_TEXTUREHANDLE] = 0
    writable_block(self).texture_mask |= 1 << stage
    set_reference(addr(writable_block(self).textures[stage]), texture)
    return 0


def device_set_transform(
    self: ptr[DeviceState], transform: DWORD, matrix: ptr[D3DMATRIX]
) -> HRESULT:
    if not _is_transform(transform):
        return c.DDERR_INVALIDPARAMS
    return _store(
        self,
        addr(self.current.values.transforms[transform]),
        matrix,
        sizeof(D3DMATRIX),
        _stale_after(transform),
    )


def device_get_transform(
    self: ptr[DeviceState], transform: DWORD, matrix: ptr[D3DMATRIX]
) -> HRESULT:
    if not _is_transform(transform):
        return c.DDERR_INVALIDPARAMS
    return _fetch(matrix, addr(self.current.values.transforms[transform]), sizeof(D3DMATRIX))


def device_multiply_transform(
    self: ptr[DeviceState], transform: DWORD, matrix: ptr[D3DMATRIX]
) -> HRESULT:
    """Multiply the device's own transform even while recording, as state blocks omit this call."""
    if not _is_transform(transform) or not matrix:
        return c.DDERR_INVALIDPARAMS
    multiply(
        addr(self.current.values.transforms[transform]),
        matrix,
        addr(self.current.values.transforms[transform]),
    )
    self.stale |= _stale_after(transform)
    return 0


def device_set_viewport(self: ptr[DeviceState], viewport: ptr[D3DVIEWPORT7]) -> HRESULT:
    if not viewport or not is_inside_target(self, addr(viewport.dwX)):
        return c.DDERR_INVALIDPARAMS
    return _store(
        self,
        addr(self.current.values.viewport),
        viewport,
        sizeof(D3DVIEWPORT7),
        c.STALE_PIPELINE | c.STALE_TRANSFORMS,
    )


def device_get_viewport(self: ptr[DeviceState], viewport: ptr[D3DVIEWPORT7]) -> HRESULT:
    return _fetch(viewport, addr(self.current.values.viewport), sizeof(D3DVIEWPORT7))


def device_set_material(self: ptr[DeviceState], material: ptr[D3DMATERIAL7]) -> HRESULT:
    return _store(self, addr(self.current.values.material), material, sizeof(D3DMATERIAL7), 0)


def device_get_material(self: ptr[DeviceState], material: ptr[D3DMATERIAL7]) -> HRESULT:
    return _fetch(material, addr(self.current.values.material), sizeof(D3DMATERIAL7))


def device_set_clip_plane(self: ptr[DeviceState], index: DWORD, plane: p_float) -> HRESULT:
    if index >= c.D3D_MAX_CLIP_PLANES:
        return c.DDERR_INVALIDPARAMS
    return _store(
        self, addr(self.current.values.clip_planes[4 * index]), plane, 16, c.STALE_TRANSFORMS
    )


def device_get_clip_plane(self: ptr[DeviceState], index: DWORD, plane: p_float) -> HRESULT:
    if index >= c.D3D_MAX_CLIP_PLANES:
        return c.DDERR_INVALIDPARAMS
    return _fetch(plane, addr(self.current.values.clip_planes[4 * index]), 16)


def device_set_clip_status(self: ptr[DeviceState], status: ptr[D3DCLIPSTATUS]) -> HRESULT:
    if not status or status.dwFlags & c.D3DCLIPSTATUS_EXTENTS3:
        return c.DDERR_INVALIDPARAMS
    stored = addr(self.clip_status)
    stored.dwFlags = c.D3DCLIPSTATUS_STATUS | c.D3DCLIPSTATUS_EXTENTS2
    if status.dwFlags & c.D3DCLIPSTATUS_STATUS:
        stored.dwStatus = status.dwStatus
    if status.dwFlags & c.D3DCLIPSTATUS_EXTENTS2:
        stored.minx, stored.maxx = status.minx, status.maxx
        stored.miny, stored.maxy = status.miny, status.maxy
    return 0


def device_get_clip_status(self: ptr[DeviceState], status: ptr[D3DCLIPSTATUS]) -> HRESULT:
    """Return the clip status, which is tracked only once the game has set it.

    Until then, the extents are the whole target.
    """
    error: HRESULT = _fetch(status, addr(self.clip_status), sizeof(D3DCLIPSTATUS))
    if not error:
        status.dwFlags |= c.D3DCLIPSTATUS_EXTENTS2
    return error


@inline
def _store(
    device: ptr[DeviceState], field: p_void, value: p_void, size: int, stale: DWORD
) -> HRESULT:
    """Set a field of the device's states, or the same field of the block being recorded."""
    if not value:
        return c.DDERR_INVALIDPARAMS
    block = writable_block(device)
    offset = cast(ptr[BYTE], field) - cast(ptr[BYTE], addr(device.current.values))
    memcpy(cast(ptr[BYTE], addr(block.values)) + offset, value, size)
    if device.recording:
        memset(cast(ptr[BYTE], addr(block.value_mask)) + offset, 0xFF, size)
    device.stale |= stale
    return 0


@inline
def _fetch(out: p_void, field: p_void, size: int) -> HRESULT:
    if not out:
        return c.DDERR_INVALIDPARAMS
    memcpy(out, field, size)
    return 0


def is_inside_target(device: ptr[DeviceState], xywh: ptr[DWORD]) -> bint:
    """Return whether a viewport lies inside the target. `xywh` is its x, y, width and height."""
    target = target_of(device)
    if not target or xywh[0] > target.desc.dwWidth or xywh[1] > target.desc.dwHeight:
        return False
    return xywh[2] <= target.desc.dwWidth - xywh[0] and xywh[3] <= target.desc.dwHeight - xywh[1]


@inline
def _is_transform(transform: DWORD) -> bint:
    return (
        c.D3DTRANSFORMSTATE_WORLD <= transform <= c.D3DTRANSFORMSTATE_WORLD3
        or c.D3DTRANSFORMSTATE_TEXTURE0 <= transform <= c.D3DTRANSFORMSTATE_TEXTURE7
    )


@inline
def _stale_after(transform: DWORD) -> DWORD:
    """Return the STALE flags for a change of this transform.

    Lights are kept in camera space, and the projection decides whether table fog uses z or w.
    """
    return (
        c.STALE_ALL
        if transform in (c.D3DTRANSFORMSTATE_VIEW, c.D3DTRANSFORMSTATE_PROJECTION)
        else c.STALE_TRANSFORMS
    )
