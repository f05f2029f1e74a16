from c_api cimport BYTE, DWORD, Format

# A colour channel within a pixel: its mask, its width in bits, and its distance from bit 0.
cdef struct Channel:
    DWORD mask
    int size
    int shift

cdef void build_palette_table(DWORD *table, Format *format, BYTE *gamma) noexcept nogil
cdef void decode_row(DWORD *dest, BYTE *source, int count, Format *format, DWORD *table, BYTE *gamma) noexcept nogil
cdef void encode_row(DWORD *pixels, int count, Format *format) noexcept nogil
