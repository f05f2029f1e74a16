from freedirect.pixels.plane cimport STRIP
from freedirect.pixels.vectors cimport VECTOR
from table cimport BYTE, Plane

# Doubling and mirroring are most of what games ask, and need only the first offset.
cdef enum:
    ANY
    DOUBLED
    MIRRORED
    SHUFFLED

# With fewer pixels in a shuffle, taking them one by one is as fast.
cdef enum:
    FEWEST_SHUFFLED = 4

# A vector of a row: the source's bytes from `offset` on, in this order.
cdef struct Shuffle:
    BYTE order[VECTOR]
    int offset

# How to make each row of a strip from a row of the source.
cdef struct Plan:
    int manner
    int width
    int depth
    int offsets[STRIP]
    int together  # the pixels that one shuffle makes
    int shuffle_count
    Shuffle shuffles[STRIP / FEWEST_SHUFFLED]

cdef void plan_shuffles(Plan *plan, int across, int source_width, int width) noexcept nogil
cdef void resample(Plan *plan, BYTE *to, BYTE *origin) noexcept nogil
cdef void gather(Plane *line, BYTE *origin, int *offsets) noexcept nogil
