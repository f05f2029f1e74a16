from c_api cimport BOOL, DWORD, HANDLE, BlitOperands

cdef BlitOperands get_blit_operands(HANDLE *words, BOOL is_fast) noexcept nogil
cdef void read_or_zero(void *dest, HANDLE source, DWORD size) noexcept nogil
