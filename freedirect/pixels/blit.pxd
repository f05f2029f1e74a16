from freedirect.pixels.rows cimport copy
from table cimport DWORD, RECT, Effects, Image, Key, Plane

# The parts of a target that may be drawn on: `rects`, as far as they lie within `bounds`.
cdef struct Clip:
    RECT bounds
    RECT *rects
    int count

cdef bint move_overlapping(Plane *target, Plane *source, Key key) noexcept nogil
cdef bint blit(Image *target, RECT area, Clip *clip, Image *source, RECT taken, Effects *effects) noexcept nogil
cdef bint paint(Image *target, RECT area, Clip *clip, DWORD colour, Effects *effects) noexcept nogil


# Whether one plane begins among the other's rows.
cdef inline bint are_near(Plane *a, Plane *b) noexcept nogil:
    cdef size_t distance = b.pixels - a.pixels
    return distance < <size_t> (a.height * a.pitch) or -distance < <size_t> (b.height * b.pitch)


# Whether two planes may share a byte.
cdef inline bint overlap(Plane *a, Plane *b) noexcept nogil:
    if not are_near(a, b):
        return False
    if a.pixels > b.pixels:
        a, b = b, a
    if a.pitch != b.pitch:
        return True
    cdef int column = (b.pixels - a.pixels) % a.pitch
    return column < a.width * a.depth or column + b.width * b.depth > a.pitch


# Tiles and sprites need no more than `move`.
cdef inline bint can_move(Image *target, Image *source, Key key) noexcept nogil:
    return target.format.id == source.format.id and target.plane.depth and key.low == key.high


# Copy between planes of one size. The key is one colour.
cdef inline bint move(Plane *target, Plane *source, Key key) noexcept nogil:
    if overlap(target, source):
        return move_overlapping(target, source, key)
    copy(target, source, key)
    return True


# A blit that changes nothing outside one rectangle.
cdef inline bint blit_within(RECT allowed, Image target, RECT area, Image source, RECT taken, Effects effects) noexcept nogil:
    cdef Clip clip = Clip(allowed, &allowed, 1)
    return blit(&target, area, &clip, &source, taken, &effects)
