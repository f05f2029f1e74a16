from table cimport DWORD, RECT, Key, Plane

cdef void copy(Plane *target, Plane *source, Key key) noexcept nogil
cdef void fill(Plane *target, DWORD colour) noexcept nogil
cdef RECT update(Plane *duplicate, Plane *original) noexcept nogil
