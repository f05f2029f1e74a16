from libc.stdint cimport int64_t
from c_api cimport BYTE, DWORD, HRESULT, UINT_PTR

# These are IUnknown::QueryInterface, IMediaObjectInPlace::Process and IMediaObject::Discontinuity.
ctypedef HRESULT (__stdcall *QueryInterface)(UINT_PTR, void *, UINT_PTR *) noexcept nogil
ctypedef HRESULT (__stdcall *Process)(UINT_PTR, DWORD, BYTE *, int64_t, DWORD) noexcept nogil
ctypedef HRESULT (__stdcall *Discontinuity)(UINT_PTR, DWORD) noexcept nogil
