from libc.stdint cimport int64_t
from c_api cimport BYTE, DWORD, HANDLE, HRESULT, BufferState

ctypedef HRESULT (__stdcall *Process)(HANDLE, DWORD, BYTE *, int64_t, DWORD) noexcept nogil
ctypedef HRESULT (__stdcall *Discontinuity)(HANDLE, DWORD) noexcept nogil

cdef void restart_effects(BufferState *buffer) noexcept nogil
cdef void apply_effects(BufferState *buffer) noexcept nogil
