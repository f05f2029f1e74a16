# This file holds the masked fill with which both renderers clear their targets.
from c_api cimport DWORD, Plane

from freedirect.pixels.plane cimport row_of
from freedirect.pixels.rows cimport fill_plane

# Set the masked bits of every pixel. A partial mask needs four-byte (depth-stencil) pixels.
cdef inline void fill_bits(Plane plane, DWORD value, DWORD mask) noexcept nogil:
    cdef DWORD *row
    cdef int x, y
    if not ~mask:
        fill_plane(&plane, value)
        return
    for y in range(plane.height):
        row = row_of(&plane, y)
        for x in range(plane.width):
            row[x] = row[x] & ~mask | value & mask
