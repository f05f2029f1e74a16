"""This module applies and captures state blocks, and keeps the Direct3D 7 lights that they hold."""

import cython
from cython.cimports import table as c
from cython.cimports.freedirect.com.references import refer, referent
from cython.cimports.freedirect.d3d.byte_buffer import free_byte_buffer, reserve_bytes
from cython.cimports.freedirect.d3d.state.device_state import writable_block
from cython.cimports.freedirect.d3d.state.handle_lookup import state_block_from_handle
from cython.cimports.libc.string import memset
from cython.cimports.table import (
    BOOL,
    D3DLIGHT7,
    DWORD,
    HANDLE,
    HRESULT,
    DeviceState,
    LightSlot,
    StateBlock,
    StateValues,
)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def device_set_light(
    self: cython.pointer[DeviceState], index: DWORD, light: cython.pointer[D3DLIGHT7]
) -> HRESULT:
    if not light or not c.D3DLIGHT_POINT <= light.dltType <= c.D3DLIGHT_DIRECTIONAL:
        return c.DDERR_INVALIDPARAMS
    if light.dltType != c.D3DLIGHT_DIRECTIONAL and (
        light.dvAttenuation0 < 0 or light.dvAttenuation1 < 0 or light.dvAttenuation2 < 0
    ):
        return c.DDERR_INVALIDPARAMS
    slot = _get_or_add_light(writable_block(self), index)
    if not slot:
        return c.DDERR_OUTOFMEMORY
    slot.light, slot.has_light = light[0], True
    self.stale |= c.STALE_LIGHTS
    return 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def device_light_enable(self: cython.pointer[DeviceState], index: DWORD, enabled: BOOL) -> HRESULT:
    slot = _get_or_add_light(writable_block(self), index)
    if not slot:
        return c.DDERR_OUTOFMEMORY
    slot.enabled, slot.has_enabled = enabled != 0, True
    self.stale |= c.STALE_LIGHTS
    return 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def device_get_light(
    self: cython.pointer[DeviceState], index: DWORD, light: cython.pointer[D3DLIGHT7]
) -> HRESULT:
    slot = _find_light(cython.address(self.current), index)
    if not slot or not light:
        return c.DDERR_INVALIDPARAMS
    light[0] = slot.light
    return 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def device_get_light_enable(
    self: cython.pointer[DeviceState], index: DWORD, enabled: cython.pointer[BOOL]
) -> HRESULT:
    slot = _find_light(cython.address(self.current), index)
    if not slot or not enabled:
        return c.DDERR_INVALIDPARAMS
    enabled[0] = slot.enabled
    return 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def device_apply_state_block(self: cython.pointer[DeviceState], handle: HANDLE) -> HRESULT:
    block = state_block_from_handle(handle)
    if self.recording or not block:
        return c.D3DERR_INBEGINSTATEBLOCK if self.recording else c.D3DERR_INVALIDSTATEBLOCK
    self.stale = c.STALE_ALL
    return _copy_states(cython.address(self.current), block, block)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def device_capture_state_block(self: cython.pointer[DeviceState], handle: HANDLE) -> HRESULT:
    block = state_block_from_handle(handle)
    if self.recording or not block:
        return c.D3DERR_INBEGINSTATEBLOCK if self.recording else c.D3DERR_INVALIDSTATEBLOCK
    return capture_states(block, self, False)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def capture_states(
    block: cython.pointer[StateBlock], device: cython.pointer[DeviceState], all_lights: BOOL
) -> HRESULT:
    current = cython.address(device.current)
    for index in range(current.light_slots.size // cython.sizeof(LightSlot) if all_lights else 0):
        if _find_light(current, index):
            slot = _get_or_add_light(block, index)
            if not slot:
                return c.DDERR_OUTOFMEMORY
            slot.has_light = slot.has_enabled = True
    return _copy_states(block, current, block)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def free_state_block(block: cython.pointer[StateBlock]) -> cython.void:
    free_byte_buffer(cython.address(block.light_slots))
    for stage in range(c.D3D_MAX_STAGES):
        refer(cython.address(block.textures[stage]), cython.NULL)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _copy_states(
    dest: cython.pointer[StateBlock],
    source: cython.pointer[StateBlock],
    selection: cython.pointer[StateBlock],
) -> HRESULT:
    dest_words, source_words = (
        cython.cast(cython.pointer[DWORD], cython.address(dest.values)),
        cython.cast(cython.pointer[DWORD], cython.address(source.values)),
    )
    mask = cython.cast(cython.pointer[DWORD], cython.address(selection.value_mask))
    for index in range(cython.sizeof(StateValues) // 4):
        dest_words[index] ^= (dest_words[index] ^ source_words[index]) & mask[index]
    for index in range(selection.light_slots.size // cython.sizeof(LightSlot)):
        selected, source_slot = _find_light(selection, index), _find_light(source, index)
        if not selected or not source_slot:
            continue
        slot = _get_or_add_light(dest, index)
        if not slot:
            return c.DDERR_OUTOFMEMORY
        if selected.has_light:
            slot.light, slot.has_light = source_slot.light, True
        if selected.has_enabled:
            slot.enabled, slot.has_enabled = source_slot.enabled, True
    for index in range(c.D3D_MAX_STAGES):
        if selection.texture_mask >> index & 1:
            refer(
                cython.address(dest.textures[index]),
                referent(cython.address(source.textures[index])),
            )
    return 0


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _find_light(block: cython.pointer[StateBlock], index: DWORD) -> cython.pointer[LightSlot]:
    if index >= block.light_slots.size // cython.sizeof(LightSlot):
        return cython.NULL
    slot = cython.cast(cython.pointer[LightSlot], block.light_slots.data) + index
    return slot if slot.has_light or slot.has_enabled else cython.NULL


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _get_or_add_light(block: cython.pointer[StateBlock], index: DWORD) -> cython.pointer[LightSlot]:
    """Return a light's slot, or null if there is no room. A new light is white, facing +z."""
    size: DWORD = (index + 1) * cython.sizeof(LightSlot)
    if index >= c.D3D_MAX_LIGHTS or not reserve_bytes(cython.address(block.light_slots), size):
        return cython.NULL
    block.light_slots.size = max(block.light_slots.size, size)
    slot = cython.cast(cython.pointer[LightSlot], block.light_slots.data) + index
    if not _find_light(block, index):
        light = cython.address(slot.light)
        memset(light, 0, cython.sizeof(D3DLIGHT7))
        light.dltType = c.D3DLIGHT_DIRECTIONAL
        light.dcvDiffuse.r = light.dcvDiffuse.g = light.dcvDiffuse.b = light.dvDirection.z = 1
    return slot
