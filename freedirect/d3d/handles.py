"""The part of a device that holds what games know only by a handle: state blocks and matrices."""

from __future__ import annotations

from _core import ffi, lib

from freedirect.api.d3d.errors import D3DERR
from freedirect.api.d3d.flags import D3DSBT
from freedirect.api.d3d.state import StateBlock
from freedirect.api.d3d.structs import D3DMATRIX
from freedirect.api.ddraw.errors import DDERR
from freedirect.com.objects import Token
from freedirect.d3d import defaults

TYPE_CHECKING = False
if TYPE_CHECKING:
    from _core import CData


class Handles:
    def __init__(self, device: CData) -> None:
        self._device = device
        self._blocks: dict[int, Token] = {}
        self._matrices: dict[int, Token] = {}
        self._recording = 0

    def close(self) -> None:
        self._recording, self._device.recording = 0, ffi.NULL
        for handle in list(self._blocks):
            self.delete_state_block(handle)
        for handle in list(self._matrices):
            self.delete_matrix(handle)

    def begin_state_block(self) -> None:
        token = self._new_block()
        self._recording, self._device.recording = token.address, token.state

    def end_state_block(self) -> int:
        if not self._recording:
            raise D3DERR.NOTINBEGINSTATEBLOCK
        handle, self._recording, self._device.recording = self._recording, 0, ffi.NULL
        return handle

    def create_state_block(self, kind: int) -> int:
        if kind not in (D3DSBT.ALL, D3DSBT.PIXELSTATE, D3DSBT.VERTEXSTATE):
            raise DDERR.INVALIDPARAMS
        token = self._new_block()
        defaults.choose(token.state, kind)
        if lib.block_capture(token.state, self._device, kind != D3DSBT.PIXELSTATE):
            self.delete_state_block(token.address)
            raise DDERR.OUTOFMEMORY
        return token.address

    def delete_state_block(self, handle: int) -> None:
        if handle not in self._blocks or handle == self._recording:
            raise D3DERR.INVALIDSTATEBLOCK
        token = self._blocks.pop(handle)
        token.close()
        lib.block_close(token.state)

    def create_matrix(self) -> int:
        token = Token(D3DMATRIX, ffi.new("D3DMATRIX *"))
        self._matrices[token.address] = token
        return token.address

    def delete_matrix(self, handle: int) -> None:
        if handle not in self._matrices:
            raise DDERR.INVALIDPARAMS
        self._matrices.pop(handle).close()

    def _new_block(self) -> Token:
        if self._recording:
            raise D3DERR.INBEGINSTATEBLOCK
        token = Token(StateBlock, ffi.new("StateBlock *"))
        self._blocks[token.address] = token
        return token
