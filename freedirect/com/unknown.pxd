from c_api cimport DWORD, UINT_PTR, ObjectHeader

ctypedef ObjectHeader *(*InnerFactory)(ObjectHeader *, void *) noexcept nogil


cdef inline bint is_same_guid(void *first, void *second) noexcept nogil:
    cdef DWORD *a = <DWORD *>first
    cdef DWORD *b = <DWORD *>second
    return a[0] == b[0] and a[1] == b[1] and a[2] == b[2] and a[3] == b[3]


# Set a method's interface output to null, as COM requires on failure. Return false if there is none.
cdef inline bint clear_output(UINT_PTR *out) noexcept nogil:
    if out:
        out[0] = 0
    return out != NULL
