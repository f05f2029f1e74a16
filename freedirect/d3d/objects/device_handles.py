"""This module creates and deletes state blocks and matrices, which games know only by handle."""

from __future__ import annotations

from _core import ffi, lib

from freedirect.api.d3d.errors import D3DERR
from freedirect.api.d3d.flags import D3DSBT
from freedirect.api.ddraw.errors import DDERR
from freedirect.d3d.objects.game_handle import GameHandle
from freedirect.d3d.state import defaults

TYPE_CHECKING = False
if TYPE_CHECKING:
    from _core import CData


class DeviceHandles:
    def __init__(self, device: CData) -> None:
        self._device = device
        self._blocks: dict[int, GameHandle] = {}
        self._matrices: dict[int, GameHandle] = {}
        self._recording: CData | None = None

    def close(self) -> None:
        if self._recording:
            self.end_state_block()
        for handle in list(self._blocks):
            self.delete_state_block(handle)
        for handle in list(self._matrices):
            self.delete_matrix(handle)

    def begin_state_block(self) -> None:
        self._recording = self._device.recording = self._new_block()

    def end_state_block(self) -> int:
        if not self._recording:
            raise D3DERR.NOTINBEGINSTATEBLOCK
        block, self._recording, self._device.recording = self._recording, None, ffi.NULL
        return self._register_block(block)

    def create_state_block(self, block_type: int) -> int:
        if block_type not in (D3DSBT.ALL, D3DSBT.PIXELSTATE, D3DSBT.VERTEXSTATE):
            raise DDERR.INVALIDPARAMS
        block = self._new_block()
        handle = self._register_block(block)
        defaults.set_block_masks(block, block_type)
        if lib.capture_states(block, self._device, block_type != D3DSBT.PIXELSTATE):
            self.delete_state_block(handle)
            raise DDERR.OUTOFMEMORY
        return handle

    def delete_state_block(self, handle: int) -> None:
        if handle not in self._blocks:
            raise D3DERR.INVALIDSTATEBLOCK
        entry = self._blocks.pop(handle)
        entry.close()
        lib.free_state_block(entry.state)

    def create_matrix(self) -> int:
        entry = GameHandle(lib.STATE_D3DMATRIX, ffi.new("D3DMATRIX *"))
        self._matrices[entry.handle] = entry
        return entry.handle

    def delete_matrix(self, handle: int) -> None:
        if handle not in self._matrices:
            raise DDERR.INVALIDPARAMS
        self._matrices.pop(handle).close()

    def _new_block(self) -> CData:
        if self._recording:
            raise D3DERR.INBEGINSTATEBLOCK
        return ffi.new("StateBlock *")

    def _register_block(self, block: CData) -> int:
        entry = GameHandle(lib.STATE_StateBlock, block)
        self._blocks[entry.handle] = entry
        return entry.handle
