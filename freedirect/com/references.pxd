from table cimport DWORD, InterfaceHandle, Reference

ctypedef DWORD (__stdcall *Release)(InterfaceHandle *) noexcept nogil

cdef void refer(Reference *reference, InterfaceHandle *handle) noexcept nogil
cdef InterfaceHandle *referent(Reference *reference) noexcept nogil


cdef inline void *state_behind(Reference *reference) noexcept nogil:
    cdef InterfaceHandle *handle = reference.handle
    return handle.state if handle and handle.serial == reference.serial else NULL
