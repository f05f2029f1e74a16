from cpython.pythread cimport PyThread_type_lock
from freedirect.raster.software.structs cimport Scratch

# A sleeping worker waits for its `wake_lock`. The thread that clears `asleep` must release it.
cdef struct Worker:
    Scratch *scratch
    PyThread_type_lock wake_lock
    int asleep

cdef bint prepare() noexcept
