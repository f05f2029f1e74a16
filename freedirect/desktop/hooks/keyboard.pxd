cdef void forget_raw_keys() noexcept nogil
