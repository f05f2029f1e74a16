from table cimport D3DMATERIAL, D3DMATRIX, DWORD, STATE_D3DMATERIAL, STATE_D3DMATRIX, STATE_StateBlock, STATE_SurfaceState, TOKENS_AT_ONCE, TOKENS_FIRST, StateBlock, SurfaceState, tokens


# What a handle of the game's stands for; null unless it is alive and of this kind.
cdef inline void *named(DWORD handle, int kind) noexcept nogil:
    cdef DWORD place = handle - TOKENS_FIRST
    if place >= <DWORD> TOKENS_AT_ONCE or tokens.entries[place].kind != kind:
        return NULL
    return tokens.entries[place].state


cdef inline SurfaceState *named_texture(DWORD handle) noexcept nogil:
    return <SurfaceState *> named(handle, STATE_SurfaceState)


cdef inline D3DMATERIAL *named_material(DWORD handle) noexcept nogil:
    return <D3DMATERIAL *> named(handle, STATE_D3DMATERIAL)


cdef inline D3DMATRIX *named_matrix(DWORD handle) noexcept nogil:
    return <D3DMATRIX *> named(handle, STATE_D3DMATRIX)


cdef inline StateBlock *named_block(DWORD handle) noexcept nogil:
    return <StateBlock *> named(handle, STATE_StateBlock)
