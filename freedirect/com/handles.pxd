from c_api cimport HANDLE, InterfaceHandle

cdef InterfaceHandle *open_handle(HANDLE vtable, int kind, void *state) noexcept nogil
cdef void close_handle(InterfaceHandle *handle) noexcept nogil
