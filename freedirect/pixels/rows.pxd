from table cimport BYTE, DWORD, RECT, Key, Plane

# These take plain numbers, since filling in structs costs as much as a small sprite.
# `length` is a row's, in bytes.
cdef void copy_rows(BYTE *to, int to_pitch, BYTE *origin, int pitch, int length, int rows) noexcept nogil
cdef void key_rows(BYTE *to, int to_pitch, BYTE *origin, int pitch, int length, int rows, int depth, DWORD colour, DWORD mask) noexcept nogil
cdef void fill_rows(BYTE *to, int to_pitch, int length, int rows, int depth, DWORD colour) noexcept nogil
cdef RECT update(Plane *duplicate, Plane *original) noexcept nogil


# The key is one colour, not a range.
cdef inline void copy(Plane *target, Plane *source, Key key) noexcept nogil:
    cdef int length = target.width * target.depth
    if key.mask:
        key_rows(target.pixels, target.pitch, source.pixels, source.pitch, length, target.height, target.depth, key.low, key.mask)
    else:
        copy_rows(target.pixels, target.pitch, source.pixels, source.pitch, length, target.height)


cdef inline void fill(Plane *target, DWORD colour) noexcept nogil:
    fill_rows(target.pixels, target.pitch, target.width * target.depth, target.height, target.depth, colour)
