from freedirect.pixels.plane cimport STRIP_WIDTH
from freedirect.pixels.stepper cimport Stepper
from freedirect.pixels.vectors cimport VECTOR_SIZE
from c_api cimport BYTE, DWORD

# How a row is resampled. Doubling, halving and mirroring, which games mostly do, need only the first
# offset.
cdef enum:
    GATHERED  # pixel by pixel, from a table of offsets
    DOUBLED
    HALVED
    MIRRORED
    SHUFFLED  # with SIMD byte shuffles
    IN_RUNS  # see runs.py

# With fewer pixels in a shuffle, copying them one by one is as fast.
cdef enum:
    MIN_PIXELS_PER_SHUFFLE = 4

# One vector of a destination row: the source's bytes from `offset` on, rearranged by `order`.
cdef struct Shuffle:
    BYTE order[VECTOR_SIZE]
    int offset

# A place in a destination row. If `twice` is true, each store is repeated in the next row.
cdef struct Target:
    BYTE *pixels
    int pitch
    bint twice

# The tables of a plan. They stand apart, so that a loop can keep the rest in registers.
cdef struct RowTables:
    int offsets[STRIP_WIDTH + VECTOR_SIZE]  # planning a shuffle reads past the last offset
    Shuffle shuffles[STRIP_WIDTH / MIN_PIXELS_PER_SHUFFLE]
    DWORD runs[STRIP_WIDTH]

# How to build each row of a strip (a range of destination columns) from a row of the source.
cdef struct RowPlan:
    BYTE *source
    int y_stride
    Stepper y_stepper  # gives the source row of each destination row
    int mode
    int width
    int bytes_per_pixel
    int pixels_per_shuffle
    int shuffle_count
    int run_count
    int gather_from  # the first pixel that the shuffles or runs leave out
    int first_offset
    RowTables *tables
