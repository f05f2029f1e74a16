# This file declares the compiler built-ins and CPython functions that Cython lacks.
from cpython.pythread cimport PyThread_type_lock

cdef extern from * nogil:
    int trailing_zeros "__builtin_ctz" (unsigned bits)
    int count_ones "__builtin_popcount" (unsigned bits)
    # Both atomic operations return the old value.
    int atomic_add "__atomic_fetch_add" (int *number, int amount, int order)
    int atomic_exchange "__atomic_exchange_n" (int *number, int new, int order)
    enum:
        SEQ_CST "__ATOMIC_SEQ_CST"

cdef extern from "pythread.h" nogil:
    int PyThread_acquire_lock_timed(PyThread_type_lock lock, long long microseconds, int interruptible)
