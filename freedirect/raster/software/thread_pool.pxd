from freedirect.raster.software.structs cimport Job

cdef bint prepare() noexcept
cdef void begin(Job *job) noexcept nogil
cdef void finish() noexcept nogil
