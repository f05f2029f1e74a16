from freedirect.pixels.plane cimport STRIP_WIDTH
from c_api cimport DWORD, Plane

# Each source pixel is repeated `repeat` times, and the result is scaled linearly to `size`.
cdef struct Axis:
    int source_size
    int repeat
    int size

# The two source pixels that make a destination pixel, and the weight of the second.
cdef struct Tap:
    int first
    int second
    int weight

cdef struct Scaler:
    Plane *frame
    int filter
    Axis x_axis
    Axis y_axis
    int scanline_strength

cdef struct Row:
    int y
    DWORD pixels[STRIP_WIDTH]

cdef struct Strip:
    int width
    int start  # the source columns that the strip shows; `start` is even
    int end
    int first_offsets[STRIP_WIDTH]  # the taps, in bytes from `start`
    int second_offsets[STRIP_WIDTH]
    DWORD weights[STRIP_WIDTH]  # each weight is in both 16-bit words
    bint blends  # some weight is not zero
    DWORD grille_gains[STRIP_WIDTH]
    Row rows[2]  # the latest even and odd source rows, scaled horizontally
