from c_api cimport D3DCMP_ALWAYS, DWORD


# Return `value` if it is valid, or else `default_value`. Direct3D's enumerations begin at 1.
cdef inline int enum_or_default(DWORD value, DWORD last, int default_value) noexcept nogil:
    return value if 1 <= value <= last else default_value


cdef inline int valid_comparison(DWORD value) noexcept nogil:
    return enum_or_default(value, D3DCMP_ALWAYS, D3DCMP_ALWAYS)
