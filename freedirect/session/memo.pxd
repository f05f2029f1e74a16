from table cimport DWORD

cdef enum:
    PLACES = 256

cdef struct Answer:
    DWORD first, second, third
    void *value


cdef class Memo:
    cdef DWORD error
    cdef object _ask
    cdef list _values, _forgotten
    cdef Answer _answers[PLACES]

    cdef void *get(self, DWORD first, DWORD second, DWORD third) noexcept nogil
