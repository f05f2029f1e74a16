from table cimport DWORD, Image

cdef DWORD texel(Image *image, int x, int y) noexcept nogil
