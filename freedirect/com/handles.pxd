from c_api cimport UINT_PTR, InterfaceHandle

cdef InterfaceHandle *open_handle(UINT_PTR vtable, int state_kind, void *state) noexcept nogil
cdef void close_handle(InterfaceHandle *handle) noexcept nogil
