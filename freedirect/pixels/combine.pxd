from table cimport DWORD, Effects, Image, Plane

# What is the same for all of one blit's rows.
cdef struct Job:
    Image *target
    Image *source
    Effects *effects
    bint converts
    bint simple  # a copy with one source colour left out, at most
    DWORD table[256]

cdef void prepare(Job *job, Image *target, Image *source, Effects *effects) noexcept nogil
cdef void combine(Job *job, int left, int top, Plane *source) noexcept nogil
