from table cimport Sound

cdef void decode(short *to, Sound *sound, int side, int first, int count) noexcept nogil
