from c_api cimport Ramp

cdef void set_ramp_target(Ramp *ramp, float gain, bint gradually) noexcept nogil
cdef void amplify(int *mix_buffer, int *values, Ramp ramp, int count) noexcept nogil


cdef inline bint is_audible(Ramp ramp) noexcept nogil:
    return ramp.target or ramp.remaining


cdef inline void advance_ramp(Ramp *ramp, int count) noexcept nogil:
    ramp.remaining = max(ramp.remaining - count, 0)
