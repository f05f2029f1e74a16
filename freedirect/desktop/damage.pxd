from table cimport BOOL, HANDLE, RECT

cdef void damage(HANDLE window, RECT area, BOOL with_children) noexcept nogil
cdef RECT paintable(HANDLE window, RECT asked) noexcept nogil
