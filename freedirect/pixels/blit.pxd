from table cimport BYTE, DWORD, RECT, Key, Plane

# The parts of a target that may be drawn on: `rects`, as far as they lie within `bounds`.
cdef struct Clip:
    RECT bounds
    RECT *rects
    int count

cdef bint move(Plane *target, Plane *source, Key key) noexcept nogil
cdef bint blit(Plane *target, RECT area, Clip *clip, Plane *source, Key key) noexcept nogil
cdef void paint(Plane *target, RECT area, Clip *clip, DWORD colour) noexcept nogil
