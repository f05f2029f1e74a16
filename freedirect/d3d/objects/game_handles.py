"""This module allocates the handles of textures, materials, matrices and state blocks.

The call that returns a handle also allocates it, so that a replay can set `next_index` before that
call and get the recorded number.
"""

from cython import int, p_void, void
from cython import pointer as ptr
from cython.cimports import c_api as c
from cython.cimports.c_api import DWORD, HRESULT, D3DHandleEntry


def new_game_handle(struct_id: int, state: p_void) -> DWORD:
    """Return a handle for a struct, or 0. A freed number is reused as late as possible."""
    for _ in range(c.D3D_HANDLES_MAX_COUNT):
        index: DWORD = c.d3d_handles.next_index % c.D3D_HANDLES_MAX_COUNT
        c.d3d_handles.next_index = index + 1
        if not c.d3d_handles.entries[index].state:
            c.d3d_handles.entries[index] = D3DHandleEntry(state, struct_id)
            return c.D3D_HANDLES_FIRST + index
    return 0


def point_game_handle(handle: DWORD, state: p_void) -> void:
    """Make a handle, which may be 0, refer to another struct. A null struct frees the handle."""
    if handle:
        c.d3d_handles.entries[handle - c.D3D_HANDLES_FIRST].state = state


def return_game_handle(
    stored: ptr[DWORD], struct_id: int, state: p_void, out: ptr[DWORD]
) -> HRESULT:
    """Return an object's handle, which it gets when the game first asks for it."""
    if not out:
        return c.DDERR_INVALIDPARAMS
    if not stored[0]:
        stored[0] = new_game_handle(struct_id, state)
    out[0] = stored[0]
    return 0 if stored[0] else c.DDERR_OUTOFMEMORY
