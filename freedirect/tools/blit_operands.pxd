from c_api cimport BOOL, DWORD, UINT_PTR, BlitOperands

cdef BlitOperands get_blit_operands(UINT_PTR *args, BOOL is_fast) noexcept nogil
cdef void read_or_zero(void *dest, UINT_PTR source, DWORD size) noexcept nogil
