cdef void reset_raw_keys() noexcept nogil
