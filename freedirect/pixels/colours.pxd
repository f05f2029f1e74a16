from table cimport BYTE, DWORD, Format

cdef void palette_table(DWORD *table, Format *format, BYTE *tone) noexcept nogil
cdef void decode(DWORD *to, BYTE *origin, int count, Format *format, DWORD *table, BYTE *tone) noexcept nogil
cdef void encode(DWORD *pixels, int count, Format *format) noexcept nogil
