"""This module gives compiled code a byte buffer that grows on demand."""

import cython
from cython.cimports.libc.stdlib import free, realloc
from cython.cimports.libc.string import memcpy, memset
from cython.cimports.table import BYTE, DWORD, ByteBuffer


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def reserve_bytes(buffer: cython.pointer[ByteBuffer], capacity: DWORD) -> cython.bint:
    """Grow the buffer to at least `capacity` bytes, with zeros. Return False if memory runs out."""
    if capacity <= buffer.capacity:
        return True
    capacity = max(capacity, buffer.capacity + buffer.capacity // 2)
    data = cython.cast(cython.pointer[BYTE], realloc(buffer.data, capacity))
    if not data:
        return False
    memset(data + buffer.capacity, 0, capacity - buffer.capacity)
    buffer.data, buffer.capacity = data, capacity
    return True


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def append_bytes(
    buffer: cython.pointer[ByteBuffer], item: cython.p_void, size: DWORD
) -> cython.bint:
    if not reserve_bytes(buffer, buffer.size + size):
        return False
    memcpy(buffer.data + buffer.size, item, size)
    buffer.size += size
    return True


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def free_byte_buffer(buffer: cython.pointer[ByteBuffer]) -> cython.void:
    free(buffer.data)
    buffer[0] = ByteBuffer(cython.NULL, 0, 0)
