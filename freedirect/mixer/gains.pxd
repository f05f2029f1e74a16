from c_api cimport Ramp


cdef inline bint is_audible(Ramp ramp) noexcept nogil:
    return ramp.target or ramp.remaining


cdef inline void advance_ramp(Ramp *ramp, int count) noexcept nogil:
    ramp.remaining = max(ramp.remaining - count, 0)
