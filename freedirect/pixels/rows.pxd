from c_api cimport BYTE, DWORD, ColourKey, Plane

# `kind` and `pixel_size` are constants at every call, so each combination gets its own loops.
cdef struct Operation:
    int kind  # COPY, KEYED or FILL
    int pixel_size
    DWORD colour  # the fill colour or the colour key
    DWORD mask  # the bits that the colour key compares

cdef struct Rows:
    BYTE *dest
    int dest_pitch
    BYTE *source
    int source_pitch
    int length
    int count

# These functions take plain numbers, since filling in structs costs as much as a small blit.
# `length` is the length of a row in bytes.
cdef void copy_rows_keyed(BYTE *dest, int dest_pitch, BYTE *source, int source_pitch, int length, int rows, int pixel_size, DWORD colour, DWORD mask) noexcept nogil
cdef void fill_rows(BYTE *dest, int dest_pitch, int length, int rows, int pixel_size, DWORD colour) noexcept nogil


# Copy between planes that do not overlap. The key must be a single colour, not a range.
cdef inline void copy_plane(Plane *dest, Plane *source, ColourKey key) noexcept nogil:
    cdef int length = dest.width * dest.bytes_per_pixel
    if key.mask:
        copy_rows_keyed(dest.pixels, dest.pitch, source.pixels, source.pitch, length, dest.height, dest.bytes_per_pixel, key.low, key.mask)
    else:
        copy_rows(dest.pixels, dest.pitch, source.pixels, source.pitch, length, dest.height)


cdef inline void fill_plane(Plane *dest, DWORD colour) noexcept nogil:
    fill_rows(dest.pixels, dest.pitch, dest.width * dest.bytes_per_pixel, dest.height, dest.bytes_per_pixel, colour)
