from c_api cimport DWORD, ByteBuffer

cdef bint reserve_bytes(ByteBuffer *buffer, DWORD capacity) noexcept nogil
cdef bint append_bytes(ByteBuffer *buffer, void *item, DWORD size) noexcept nogil
cdef void free_byte_buffer(ByteBuffer *buffer) noexcept nogil
