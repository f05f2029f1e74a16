from freedirect.d3d.vertex.processing cimport ProcessedVertex
from c_api cimport DWORD, HRESULT, WORD, DeviceState

# `indices` is null if the call is not indexed. The elements are the indices, or else the vertices.
cdef struct DrawCall:
    DWORD primitive_type
    DWORD vertex_count
    WORD *indices
    DWORD element_count
    DWORD flags
    ProcessedVertex *processed  # null unless the vertices came from ProcessVertices

cdef HRESULT device_draw_indexed_primitive(
    DeviceState *self, DWORD primitive_type, DWORD format, void *vertices, DWORD count,
    WORD *indices, DWORD index_count, DWORD flags, int version,
) noexcept nogil
cdef HRESULT device_draw_primitive(
    DeviceState *self, DWORD primitive_type, DWORD format, void *vertices, DWORD count, DWORD flags, int version
) noexcept nogil
