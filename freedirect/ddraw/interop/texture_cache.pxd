from c_api cimport DWORD, DecodedTexture

cdef bint allocate_texture(DecodedTexture *entry, DWORD size) noexcept nogil
cdef void mark_texture_used(DecodedTexture *entry) noexcept nogil
cdef void evict_texture(DecodedTexture *entry) noexcept nogil
