from c_api cimport DWORD, HRESULT, PaletteState

cdef HRESULT palette_set_entries(PaletteState *self, DWORD flags, DWORD first, DWORD count, void *entries) noexcept nogil
