from table cimport BYTE, D3DDP_PTRSTRIDE, D3DDRAWPRIMITIVESTRIDEDDATA, D3DFVF_POSITION_MASK, D3DFVF_TEXCOUNT_MASK, D3DFVF_TEXCOUNT_SHIFT, D3DFVF_XYZRHW, DWORD

# Where the parts of some vertices are. A part that they lack has no data.
cdef struct Layout:
    DWORD format
    D3DDRAWPRIMITIVESTRIDEDDATA streams

cdef DWORD vertex_size(DWORD format) noexcept nogil
cdef DWORD format_of(DWORD given, int version) noexcept nogil
cdef bint interleave(Layout *layout, DWORD format, void *vertices) noexcept nogil
cdef bint gather(Layout *layout, DWORD format, D3DDRAWPRIMITIVESTRIDEDDATA *streams) noexcept nogil


cdef inline void *item(D3DDP_PTRSTRIDE stream, DWORD index) noexcept nogil:
    return <BYTE *> stream.lpvData + index * stream.dwStride


cdef inline bint is_projected(DWORD format) noexcept nogil:
    return format & D3DFVF_POSITION_MASK == D3DFVF_XYZRHW


# Of texture coordinates.
cdef inline DWORD sets_in(DWORD format) noexcept nogil:
    return (format & D3DFVF_TEXCOUNT_MASK) >> D3DFVF_TEXCOUNT_SHIFT


cdef inline int set_length(DWORD format, int index) noexcept nogil:
    return ((format >> 16 + 2 * index) + 1 & 3) + 1


# The floats in a position: x, y and z, and then rhw or the weights of matrices.
cdef inline int position_length(DWORD format) noexcept nogil:
    cdef int code = (format & D3DFVF_POSITION_MASK) >> 1
    return code + 2 if code < 3 else code + 1
