from c_api cimport DWORD, Image

cdef DWORD decode_texel(Image *image, int x, int y) noexcept nogil
cdef void compress_block(Image *image, int left, int top, DWORD *texels) noexcept nogil
