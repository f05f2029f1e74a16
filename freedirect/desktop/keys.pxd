from table cimport DWORD

cdef bint is_hotkey_key(DWORD key) noexcept nogil
cdef bint is_held(int way, DWORD key) noexcept nogil
cdef bint follow_key(int way, DWORD key, bint is_down, DWORD modifiers, DWORD time) noexcept nogil
cdef DWORD ticks_of_message(DWORD time) noexcept nogil
cdef bint follow_message(int way, DWORD key, DWORD details, DWORD time, bint is_removed) noexcept nogil
cdef bint take_unread(DWORD key) noexcept nogil
cdef DWORD modifiers_of(bint alt, bint control, bint shift) noexcept nogil
cdef DWORD queued_modifiers() noexcept nogil
cdef DWORD present_modifiers() noexcept nogil
cdef void forget_keys(int way) noexcept nogil
