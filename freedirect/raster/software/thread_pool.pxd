from cpython.pythread cimport PyThread_type_lock
from freedirect.raster.software.structs cimport Job, Scratch

# A sleeping worker waits for its `wake_lock`. The thread that clears `asleep` must release it.
cdef struct Worker:
    Scratch *scratch
    PyThread_type_lock wake_lock
    int asleep

cdef bint prepare() noexcept
cdef void begin(Job *job) noexcept nogil
cdef void finish() noexcept nogil
