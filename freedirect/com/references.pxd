from c_api cimport InterfaceHandle, Reference


# Return the struct that the object's compiled methods get as `self`, or null if it is gone.
cdef inline void *state_if_alive(Reference *reference) noexcept nogil:
    cdef InterfaceHandle *handle = reference.handle
    return handle.state if handle and handle.generation == reference.generation else NULL
