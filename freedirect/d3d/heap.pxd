from table cimport DWORD, Heap

cdef bint heap_reserve(Heap *heap, DWORD room) noexcept nogil
cdef bint heap_append(Heap *heap, void *item, DWORD size) noexcept nogil
cdef void heap_close(Heap *heap) noexcept nogil
