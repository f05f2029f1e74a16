# This module finds the texture, material, matrix or state block behind a game's handle.

from c_api cimport D3DMATERIAL, D3DMATRIX, DWORD, STATE_D3DMATERIAL, STATE_D3DMATRIX, STATE_StateBlock, STATE_SurfaceState, D3D_HANDLES_MAX_COUNT, D3D_HANDLES_FIRST, StateBlock, SurfaceState, d3d_handles


# Return the object behind a game's handle, or null unless it is alive and is the struct that `struct_id` names.
cdef inline void *object_from_handle(DWORD handle, int struct_id) noexcept nogil:
    cdef DWORD index = handle - D3D_HANDLES_FIRST
    if index >= <DWORD> D3D_HANDLES_MAX_COUNT or d3d_handles.entries[index].struct_id != struct_id:
        return NULL
    return d3d_handles.entries[index].state


cdef inline SurfaceState *texture_from_handle(DWORD handle) noexcept nogil:
    return <SurfaceState *> object_from_handle(handle, STATE_SurfaceState)


cdef inline D3DMATERIAL *material_from_handle(DWORD handle) noexcept nogil:
    return <D3DMATERIAL *> object_from_handle(handle, STATE_D3DMATERIAL)


cdef inline D3DMATRIX *matrix_from_handle(DWORD handle) noexcept nogil:
    return <D3DMATRIX *> object_from_handle(handle, STATE_D3DMATRIX)


cdef inline StateBlock *state_block_from_handle(DWORD handle) noexcept nogil:
    return <StateBlock *> object_from_handle(handle, STATE_StateBlock)
