from table cimport Ramp

cdef void aim(Ramp *ramp, float gain, bint gradually) noexcept nogil
cdef void amplify(int *sums, int *values, Ramp ramp, int count) noexcept nogil


cdef inline bint audible(Ramp ramp) noexcept nogil:
    return ramp.target or ramp.remaining


cdef inline void elapse(Ramp *ramp, int count) noexcept nogil:
    ramp.remaining = max(ramp.remaining - count, 0)
