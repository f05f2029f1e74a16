from table cimport BYTE, DWORD, Format

cdef void palette_table(DWORD *table, Format *format, BYTE *gamma) noexcept nogil
cdef void decode(DWORD *dest, BYTE *source, int count, Format *format, DWORD *table, BYTE *gamma) noexcept nogil
cdef void encode(DWORD *pixels, int count, Format *format) noexcept nogil
