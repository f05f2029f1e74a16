# These functions take the mixer's lock inline, because two calls would cost more than a setter.
from c_api cimport mixer_lock

cdef extern from "lock.h" nogil:
    void enter_lock_inline(void *lock)
    void exit_lock_inline(void *lock)


cdef inline void lock_mixer() noexcept nogil:
    enter_lock_inline(<void *>mixer_lock)


cdef inline void unlock_mixer() noexcept nogil:
    exit_lock_inline(<void *>mixer_lock)
