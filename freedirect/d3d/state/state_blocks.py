"""This module applies and captures state blocks, and keeps the Direct3D 7 lights that they hold.

A block has a slot for each light index, which may hold the light, its enable flag, or both. The
device's own states are a block too, `device.current`.
"""

from cython import NULL, cast, inline, sizeof, void
from cython import address as addr
from cython import pointer as ptr
from cython.cimports import c_api as c
from cython.cimports.c_api import (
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
from cython.cimports.freedirect.com.references import handle_if_alive, set_reference
from cython.cimports.freedirect.d3d.byte_buffer import free_byte_buffer, reserve_bytes
from cython.cimports.freedirect.d3d.state.device_state import writable_block
from cython.cimports.freedirect.d3d.state.handle_lookup import state_block_from_handle
from cython.cimports.libc.string import memset


def device_set_light(self: ptr[DeviceState], index: DWORD, light: ptr[D3DLIGHT7]) -> HRESULT:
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


def device_light_enable(self: ptr[DeviceState], index: DWORD, enabled: BOOL) -> HRESULT:
    slot = _get_or_add_light(writable_block(self), index)
    if not slot:
        return c.DDERR_OUTOFMEMORY
    slot.enabled, slot.has_enabled = enabled != 0, True
    self.stale |= c.STALE_LIGHTS
    return 0


def device_get_light(self: ptr[DeviceState], index: DWORD, light: ptr[D3DLIGHT7]) -> HRESULT:
    slot = _find_light(addr(self.current), index)
    if not slot or not light:
        return c.DDERR_INVALIDPARAMS
    light[0] = slot.light
    return 0


def device_get_light_enable(self: ptr[DeviceState], index: DWORD, enabled: ptr[BOOL]) -> HRESULT:
    slot = _find_light(addr(self.current), index)
    if not slot or not enabled:
        return c.DDERR_INVALIDPARAMS
    enabled[0] = slot.enabled
    return 0


def device_apply_state_block(self: ptr[DeviceState], handle: HANDLE) -> HRESULT:
    block = state_block_from_handle(handle)
    if self.recording or not block:
        return c.D3DERR_INBEGINSTATEBLOCK if self.recording else c.D3DERR_INVALIDSTATEBLOCK
    self.stale = c.STALE_ALL
    return _copy_states(addr(self.current), block, block)


def device_capture_state_block(self: ptr[DeviceState], handle: HANDLE) -> HRESULT:
    block = state_block_from_handle(handle)
    if self.recording or not block:
        return c.D3DERR_INBEGINSTATEBLOCK if self.recording else c.D3DERR_INVALIDSTATEBLOCK
    return capture_states(block, self, False)


def capture_states(block: ptr[StateBlock], device: ptr[DeviceState], all_lights: BOOL) -> HRESULT:
    current = addr(device.current)
    for index in range(current.light_slots.size // sizeof(LightSlot) if all_lights else 0):
        if _find_light(current, index):
            slot = _get_or_add_light(block, index)
            if not slot:
                return c.DDERR_OUTOFMEMORY
            slot.has_light = slot.has_enabled = True
    return _copy_states(block, current, block)


def find_used_chunks(block: ptr[StateBlock]) -> void:
    """Summarize a finished block's mask. Most blocks hold few states, and are applied often."""
    mask = cast(ptr[DWORD], addr(block.value_mask))
    for index in range(sizeof(StateValues) // 4):
        if mask[index]:
            block.used_chunks |= 1 << index // 32


def free_state_block(block: ptr[StateBlock]) -> void:
    free_byte_buffer(addr(block.light_slots))
    for stage in range(c.D3D_MAX_STAGES):
        set_reference(addr(block.textures[stage]), NULL)


def _copy_states(
    dest: ptr[StateBlock], source: ptr[StateBlock], selection: ptr[StateBlock]
) -> HRESULT:
    """Copy from `source` to `dest` only those states that the block `selection` holds."""
    dest_words = cast(ptr[DWORD], addr(dest.values))
    source_words = cast(ptr[DWORD], addr(source.values))
    mask = cast(ptr[DWORD], addr(selection.value_mask))
    chunks: DWORD = selection.used_chunks
    start: DWORD = 0
    while chunks:
        for index in range(start, min(start + 32, sizeof(StateValues) // 4) if chunks & 1 else 0):
            dest_words[index] ^= (dest_words[index] ^ source_words[index]) & mask[index]
        chunks, start = chunks >> 1, start + 32
    for index in range(selection.light_slots.size // sizeof(LightSlot)):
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
            set_reference(addr(dest.textures[index]), handle_if_alive(addr(source.textures[index])))
    return 0


@inline
def _find_light(block: ptr[StateBlock], index: DWORD) -> ptr[LightSlot]:
    if index >= block.light_slots.size // sizeof(LightSlot):
        return NULL
    slot = cast(ptr[LightSlot], block.light_slots.data) + index
    return slot if slot.has_light or slot.has_enabled else NULL


def _get_or_add_light(block: ptr[StateBlock], index: DWORD) -> ptr[LightSlot]:
    """Return a light's slot, or null if there is no room. A new light is white, facing +z."""
    size: DWORD = (index + 1) * sizeof(LightSlot)
    if index >= c.D3D_MAX_LIGHTS or not reserve_bytes(addr(block.light_slots), size):
        return NULL
    block.light_slots.size = max(block.light_slots.size, size)
    slot = cast(ptr[LightSlot], block.light_slots.data) + index
    if not _find_light(block, index):
        light = addr(slot.light)
        memset(light, 0, sizeof(D3DLIGHT7))
        light.dltType = c.D3DLIGHT_DIRECTIONAL
        light.dcvDiffuse.r = light.dcvDiffuse.g = light.dcvDiffuse.b = light.dvDirection.z = 1
    return slot
