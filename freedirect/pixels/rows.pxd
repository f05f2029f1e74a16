from table cimport DWORD, Key, Plane

cdef void copy(Plane *target, Plane *source, Key key) noexcept nogil
cdef void fill(Plane *target, DWORD colour) noexcept nogil
