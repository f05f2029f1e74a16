from freedirect.d3d.vertex.processing cimport ProcessedVertex
from c_api cimport DWORD, WORD

# `indices` is null if the call is not indexed. The elements are the indices, or else the vertices.
cdef struct DrawCall:
    DWORD primitive_type
    DWORD vertex_count
    WORD *indices
    DWORD element_count
    DWORD flags
    ProcessedVertex *processed  # null unless the vertices came from ProcessVertices
