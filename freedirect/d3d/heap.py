"""Memory that grows as compiled code fills it."""

import cython
from cython.cimports.libc.stdlib import free, realloc
from cython.cimports.libc.string import memcpy, memset
from cython.cimports.table import BYTE, DWORD, Heap


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def heap_reserve(heap: cython.pointer[Heap], room: DWORD) -> cython.bint:
    """What is added is zero. False if there is no memory."""
    if room <= heap.room:
        return True
    room = max(room, heap.room + heap.room // 2)
    data = cython.cast(cython.pointer[BYTE], realloc(heap.data, room))
    if not data:
        return False
    memset(data + heap.room, 0, room - heap.room)
    heap.data, heap.room = data, room
    return True


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def heap_append(heap: cython.pointer[Heap], item: cython.p_void, size: DWORD) -> cython.bint:
    if not heap_reserve(heap, heap.size + size):
        return False
    memcpy(heap.data + heap.size, item, size)
    heap.size += size
    return True


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def heap_close(heap: cython.pointer[Heap]) -> cython.void:
    free(heap.data)
    heap[0] = Heap(cython.NULL, 0, 0)
