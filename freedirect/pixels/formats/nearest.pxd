from c_api cimport DWORD

cdef extern from * nogil:
    int test_and_set "__sync_lock_test_and_set" (int *flag, int value)
    void release_flag "__sync_lock_release" (int *flag)

cdef enum:
    DEPTH = 5  # a leaf is a cube with a side of 8 levels
    CELL_COUNT = 37449  # 1 + 8 + 64 + 512 + 4096 + 32768
    CAPACITY = 131072
    COUNT_BITS = 9
    MAX_TREES = 16  # as many threads can each have a tree at once

# A candidate is a PALETTEENTRY with its index in the top byte. A cell is a list of candidates: its
# start above COUNT_BITS bits of length, or 0 until it is built. The first list is the palette.
cdef struct Octree:
    int palette_length
    int used  # candidates
    DWORD cells[CELL_COUNT]
    DWORD candidates[CAPACITY]
