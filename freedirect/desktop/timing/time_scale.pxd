from libc.stdint cimport int64_t
from c_api cimport DWORD

cdef int64_t real_now() noexcept nogil
cdef int64_t game_now() noexcept nogil
cdef int64_t game_performance_counter(int64_t real) noexcept nogil
cdef DWORD game_milliseconds(DWORD real, int clock) noexcept nogil
cdef DWORD real_milliseconds(DWORD duration) noexcept nogil
cdef void sleep_until(int64_t game_time) noexcept nogil
