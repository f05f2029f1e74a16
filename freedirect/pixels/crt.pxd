from table cimport DWORD

cdef int scanline_depth(int rows, int height) noexcept nogil
cdef int brightness(long long y, int rows, int height, int depth) noexcept nogil
cdef DWORD phosphor(int x, int depth) noexcept nogil
cdef void glow(DWORD *pixels, DWORD *phosphors, int count) noexcept nogil
