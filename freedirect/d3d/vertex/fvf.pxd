from c_api cimport BYTE, D3DDP_PTRSTRIDE, D3DDRAWPRIMITIVESTRIDEDDATA, D3DFVF_POSITION_MASK, D3DFVF_TEXCOUNT_MASK, D3DFVF_TEXCOUNT_SHIFT, D3DFVF_XYZRHW, DWORD

# The address and stride of each vertex component. A component that the format lacks has null data.
cdef struct VertexLayout:
    DWORD format
    D3DDRAWPRIMITIVESTRIDEDDATA streams


cdef inline void *element_at(D3DDP_PTRSTRIDE stream, DWORD index) noexcept nogil:
    return <BYTE *> stream.lpvData + index * stream.dwStride


cdef inline bint is_pretransformed(DWORD format) noexcept nogil:
    return format & D3DFVF_POSITION_MASK == D3DFVF_XYZRHW


# Return the number of sets of texture coordinates.
cdef inline DWORD texcoord_count(DWORD format) noexcept nogil:
    return (format & D3DFVF_TEXCOUNT_MASK) >> D3DFVF_TEXCOUNT_SHIFT


# Return the number of floats in a set. Its two bits in the format, 0 to 3, stand for 2, 3, 4 and 1.
cdef inline int texcoord_length(DWORD format, int index) noexcept nogil:
    return ((format >> 16 + 2 * index) + 1 & 3) + 1


# Return the number of floats in a position: x, y and z, and then rhw or the blend weights.
cdef inline int position_length(DWORD format) noexcept nogil:
    cdef int code = (format & D3DFVF_POSITION_MASK) >> 1  # 1 is XYZ, 2 is XYZRHW, and 3 to 7 are XYZB1 to XYZB5
    return code + 2 if code < 3 else code + 1
