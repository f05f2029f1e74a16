from freedirect.pixels.rows cimport copy_plane
from c_api cimport RECT, Effects, Image, ColourKey, Plane

# The parts of a destination that a blit may draw on: `rects`, each intersected with `bounds`.
cdef struct Clip:
    RECT bounds
    RECT *rects
    int count

cdef bint move_overlapping(Plane *dest, Plane *source, ColourKey key) noexcept nogil


# Return whether two planes may share a byte: one starts within the other's rows, and their columns
# overlap or their pitches differ. `distance` is unsigned, so a negative one counts as huge.
cdef inline bint planes_overlap(Plane *a, Plane *b) noexcept nogil:
    cdef size_t distance = b.pixels - a.pixels
    if not (distance < <size_t> (a.height * a.pitch) or -distance < <size_t> (b.height * b.pitch)):
        return False
    if a.pixels > b.pixels:
        a, b = b, a
    if a.pitch != b.pitch:
        return True
    cdef int column = (b.pixels - a.pixels) % a.pitch
    return column < a.width * a.bytes_per_pixel or column + b.width * b.bytes_per_pixel > a.pitch


# Return whether `move_plane` is enough for this blit, as it is for tiles and sprites.
cdef inline bint can_move_plane(Image *dest, Image *source, ColourKey key) noexcept nogil:
    return dest.format.id == source.format.id and dest.plane.bytes_per_pixel and key.low == key.high


# Copy between planes of equal size, which may overlap. The key must be a single colour.
cdef inline bint move_plane(Plane *dest, Plane *source, ColourKey key) noexcept nogil:
    if planes_overlap(dest, source):
        return move_overlapping(dest, source, key)
    copy_plane(dest, source, key)
    return True


# Blit with a single clip rectangle.
cdef inline bint blit_clipped(RECT allowed, Image dest, RECT rect, Image source, RECT source_rect, Effects effects) noexcept nogil:
    cdef Clip clip = Clip(allowed, &allowed, 1)
    return blit(&dest, rect, &clip, &source, source_rect, &effects)
