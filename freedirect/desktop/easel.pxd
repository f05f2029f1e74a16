from table cimport BOOL, HANDLE, Stroke

cdef BOOL stroke_begin(Stroke *stroke, HANDLE dc) noexcept nogil
cdef BOOL stroke_begin_reading(Stroke *stroke, HANDLE dc) noexcept nogil
cdef void stroke_end(Stroke *stroke) noexcept nogil
