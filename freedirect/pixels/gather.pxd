from freedirect.pixels.plane cimport STRIP_WIDTH
from freedirect.pixels.vectors cimport VECTOR_SIZE
from c_api cimport BYTE

# How a row is resampled: pixel by pixel from a table of offsets, by doubling or mirroring (which
# games mostly do, and which need only the first offset), or with SIMD byte shuffles.
cdef enum:
    GATHERED
    DOUBLED
    MIRRORED
    SHUFFLED

# With fewer pixels in a shuffle, copying them one by one is as fast.
cdef enum:
    MIN_PIXELS_PER_SHUFFLE = 4

# One vector of a destination row: the source's bytes from `offset` on, rearranged by `order`.
cdef struct Shuffle:
    BYTE order[VECTOR_SIZE]
    int offset

# How to build each row of a strip (a range of destination columns) from a row of the source.
cdef struct RowPlan:
    int mode
    int width
    int bytes_per_pixel
    int offsets[STRIP_WIDTH]
    int pixels_per_shuffle
    int shuffle_count
    Shuffle shuffles[STRIP_WIDTH / MIN_PIXELS_PER_SHUFFLE]
