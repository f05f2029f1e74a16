"""This module creates and deletes state blocks and matrices, which games know only by handle."""

from cython import NULL, bint, cast, int, p_void, sizeof, void
from cython import address as addr
from cython import pointer as ptr
from cython.cimports import c_api as c
from cython.cimports.c_api import (
    D3DMATRIX,
    DWORD,
    HANDLE,
    HRESULT,
    DeviceState,
    OwnedHandle,
    StateBlock,
)
from cython.cimports.freedirect.com.lists import list_append, list_remove
from cython.cimports.freedirect.d3d.objects.game_handles import (
    point_game_handle,
    return_game_handle,
)
from cython.cimports.freedirect.d3d.state.handle_lookup import object_from_handle
from cython.cimports.freedirect.d3d.state.state_blocks import (
    capture_states,
    find_used_chunks,
    free_state_block,
)
from cython.cimports.libc.stdlib import calloc, free


def device_begin_state_block(self: ptr[DeviceState]) -> HRESULT:
    if self.recording:
        return c.D3DERR_INBEGINSTATEBLOCK
    self.recording = cast(ptr[StateBlock], _allocate(self, sizeof(StateBlock)))
    return 0 if self.recording else c.DDERR_OUTOFMEMORY


def device_end_state_block(self: ptr[DeviceState], out: ptr[DWORD]) -> HRESULT:
    if not out:
        return c.DDERR_INVALIDPARAMS
    if not self.recording:
        return c.D3DERR_NOTINBEGINSTATEBLOCK
    block, self.recording = self.recording, NULL
    find_used_chunks(block)
    return _return_handle(block, c.STATE_StateBlock, out)


def device_create_state_block(self: ptr[DeviceState], kind: DWORD, out: ptr[DWORD]) -> HRESULT:
    if not out or kind not in (c.D3DSBT_ALL, c.D3DSBT_PIXELSTATE, c.D3DSBT_VERTEXSTATE):
        return c.DDERR_INVALIDPARAMS
    if self.recording:
        return c.D3DERR_INBEGINSTATEBLOCK
    block = cast(ptr[StateBlock], _allocate(self, sizeof(StateBlock)))
    if not block:
        return c.DDERR_OUTOFMEMORY
    block.value_mask = c.d3d_tables.block_masks[kind]
    block.texture_mask = 0xFFFFFFFF if kind == c.D3DSBT_ALL else 0
    find_used_chunks(block)
    error: HRESULT = capture_states(block, self, kind != c.D3DSBT_PIXELSTATE)
    return error or _return_handle(block, c.STATE_StateBlock, out)


def device_delete_state_block(self: ptr[DeviceState], handle: HANDLE) -> HRESULT:
    return 0 if _delete(self, handle, c.STATE_StateBlock) else c.D3DERR_INVALIDSTATEBLOCK


def device_create_matrix(self: ptr[DeviceState], out: ptr[DWORD]) -> HRESULT:
    if not out:
        return c.DDERR_INVALIDPARAMS
    matrix: p_void = _allocate(self, sizeof(D3DMATRIX))
    return _return_handle(matrix, c.STATE_D3DMATRIX, out) if matrix else c.DDERR_OUTOFMEMORY


def device_delete_matrix(self: ptr[DeviceState], handle: HANDLE) -> HRESULT:
    return 0 if _delete(self, handle, c.STATE_D3DMATRIX) else c.DDERR_INVALIDPARAMS


def free_owned_handles(self: ptr[DeviceState]) -> void:
    """Free all that the device owns, including what a failed call has left without a handle."""
    while self.owned_handles.first:
        _free(cast(ptr[OwnedHandle], self.owned_handles.first.item))


def _allocate(device: ptr[DeviceState], size: DWORD) -> p_void:
    owned = cast(ptr[OwnedHandle], calloc(1, sizeof(OwnedHandle) + size))
    if not owned:
        return NULL
    owned.is_state_block = size == sizeof(StateBlock)
    list_append(addr(device.owned_handles), addr(owned.link), owned)
    return owned + 1


def _return_handle(state: p_void, struct_id: int, out: ptr[DWORD]) -> HRESULT:
    owned = cast(ptr[OwnedHandle], state) - 1
    return return_game_handle(addr(owned.handle), struct_id, state, out)


def _delete(device: ptr[DeviceState], handle: DWORD, struct_id: int) -> bint:
    """Free a handle's struct, and return whether the device had that handle."""
    state: p_void = object_from_handle(handle, struct_id)
    owned = cast(ptr[OwnedHandle], state) - 1
    if not state or owned.link.owner != addr(device.owned_handles):
        return False
    _free(owned)
    return True


def _free(owned: ptr[OwnedHandle]) -> void:
    list_remove(addr(owned.link))
    point_game_handle(owned.handle, NULL)
    if owned.is_state_block:
        free_state_block(cast(ptr[StateBlock], owned + 1))
    free(owned)
