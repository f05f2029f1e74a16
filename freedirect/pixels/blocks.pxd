from table cimport DWORD, Image

cdef DWORD texel(Image *image, int x, int y) noexcept nogil
cdef void compress(Image *image, int left, int top, DWORD *texels) noexcept nogil
