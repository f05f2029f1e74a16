from c_api cimport DWORD, InterfaceHandle, Reference

ctypedef DWORD (__stdcall *Release)(InterfaceHandle *) noexcept nogil

cdef void set_reference(Reference *reference, InterfaceHandle *handle) noexcept nogil
cdef InterfaceHandle *referenced_handle(Reference *reference) noexcept nogil


cdef inline void *referenced_state(Reference *reference) noexcept nogil:
    cdef InterfaceHandle *handle = reference.handle
    return handle.state if handle and handle.generation == reference.generation else NULL
