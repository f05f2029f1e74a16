from table cimport DWORD, RECT, Effects, Image, Key, Plane

# The parts of a target that may be drawn on: `rects`, as far as they lie within `bounds`.
cdef struct Clip:
    RECT bounds
    RECT *rects
    int count

cdef bint move(Plane *target, Plane *source, Key key) noexcept nogil
cdef bint blit(Image *target, RECT area, Clip *clip, Image *source, RECT taken, Effects *effects) noexcept nogil
cdef bint paint(Image *target, RECT area, Clip *clip, DWORD colour, Effects *effects) noexcept nogil
