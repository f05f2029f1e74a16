cdef extern from "stdlib.h" nogil:
    void qsort(void *items, size_t count, size_t item_size, void *compare)
