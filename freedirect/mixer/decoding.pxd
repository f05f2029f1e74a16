from c_api cimport Sound

cdef void decode(short *dest, Sound *sound, int side, int first, int count) noexcept nogil
