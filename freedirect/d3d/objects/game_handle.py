"""This module allocates the handles of textures, materials, matrices and state blocks."""

from __future__ import annotations

from _core import ffi, lib

from freedirect.api.com import E
from freedirect.com.objects import ComObject
from freedirect.state.d3d import D3D_HANDLES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from _core import CData


_entries = lib.d3d_handles.entries


class GameHandle:
    """This is a number by which a game refers to a C struct, `state`, of the type `struct_id`.

    The call that returns a handle also allocates it, so that the replay of a recording can set
    `next_handle` before that call and get the recorded number.
    """

    # Numbers are allocated in rotation, so a freed number is reused as late as possible.
    next_handle = D3D_HANDLES.FIRST

    def __init__(self, struct_id: int, state: CData) -> None:
        indices = (
            (GameHandle.next_handle - D3D_HANDLES.FIRST + step) % D3D_HANDLES.MAX_COUNT
            for step in range(D3D_HANDLES.MAX_COUNT)
        )
        index = next((index for index in indices if not _entries[index].state), None)
        if index is None:
            raise E.OUTOFMEMORY
        self._entry = _entries[index]
        self._entry.struct_id = struct_id
        self.point_to(state)
        self.handle = D3D_HANDLES.FIRST + index
        GameHandle.next_handle = self.handle + 1

    def point_to(self, state: CData) -> None:
        self.state = self._entry.state = state

    def close(self) -> None:
        self._entry.state = ffi.NULL


class HandleOwner(ComObject):
    """This base class gives a texture or a material its handle when the game first asks for it."""

    struct_id: int  # the lib.STATE_ constant for the type of `self.state`
    _game_handle: GameHandle | None = None

    def dispose(self) -> None:
        if self._game_handle:
            self._game_handle.close()

    def get_handle(self, device: ComObject) -> int:
        self._game_handle = self._game_handle or GameHandle(self.struct_id, self.state)
        return self._game_handle.handle
