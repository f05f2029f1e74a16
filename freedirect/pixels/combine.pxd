from c_api cimport DWORD, Effects, Image, Plane

# The settings that all rows of one blit share.
cdef struct BlitJob:
    Image *dest
    Image *source
    Effects *effects
    bint converts
    bint is_plain_copy  # a plain copy, with at most a single-colour source key
    DWORD table[256]

cdef void prepare_job(BlitJob *job, Image *dest, Image *source, Effects *effects) noexcept nogil
cdef void combine(BlitJob *job, int left, int top, Plane *source) noexcept nogil
