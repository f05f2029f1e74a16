from table cimport DWORD, HRESULT, WORD, DeviceState

cdef HRESULT device_draw_indexed_primitive(
    DeviceState *self, DWORD primitive_type, DWORD format, void *vertices, DWORD count,
    WORD *indices, DWORD index_count, DWORD flags, int version,
) noexcept nogil
cdef HRESULT device_draw_primitive(
    DeviceState *self, DWORD primitive_type, DWORD format, void *vertices, DWORD count, DWORD flags, int version
) noexcept nogil
