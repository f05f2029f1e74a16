from c_api cimport DWORD

cdef bint is_hotkey_key(DWORD key) noexcept nogil
cdef bint is_down_as_hotkey(int source, DWORD key) noexcept nogil
cdef bint track_key(int source, DWORD key, bint is_down, DWORD modifiers, DWORD time) noexcept nogil
cdef DWORD message_time_to_ticks(DWORD time) noexcept nogil
cdef bint track_key_message(int source, DWORD key, DWORD lparam, DWORD time, bint is_removed) noexcept nogil
cdef bint consume_trigger(DWORD key) noexcept nogil
cdef DWORD modifier_flags(bint alt, bint control, bint shift) noexcept nogil
cdef DWORD queued_modifiers() noexcept nogil
cdef DWORD async_modifiers() noexcept nogil
cdef void reset_keys(int source) noexcept nogil
