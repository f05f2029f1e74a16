# What the compiler and CPython offer, and Cython does not declare.
from cpython.pythread cimport PyThread_type_lock

cdef extern from * nogil:
    int trailing_zeros "__builtin_ctz" (unsigned bits)
    int count_ones "__builtin_popcount" (unsigned bits)
    # These two are atomic, and return the old value.
    int add "__atomic_fetch_add" (int *number, int more, int order)
    int exchange "__atomic_exchange_n" (int *number, int new, int order)
    enum:
        IN_ORDER "__ATOMIC_SEQ_CST"

cdef extern from "pythread.h" nogil:
    int PyThread_acquire_lock_timed(PyThread_type_lock lock, long long microseconds, int interruptible)
