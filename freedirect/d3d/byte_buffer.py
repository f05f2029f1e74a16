"""This module gives compiled code a byte buffer that grows on demand."""

from cython import NULL, bint, cast, p_void, void
from cython import pointer as ptr
from cython.cimports.c_api import BYTE, DWORD, ByteBuffer
from cython.cimports.libc.stdlib import free, realloc
from cython.cimports.libc.string import memcpy, memset


def reserve_bytes(buffer: ptr[ByteBuffer], capacity: DWORD) -> bint:
    """Grow the buffer to at least `capacity` bytes, with zeros. Return False if memory runs out."""
    if capacity <= buffer.capacity:
        return True
    capacity = max(capacity, buffer.capacity + buffer.capacity // 2)
    data = cast(ptr[BYTE], realloc(buffer.data, capacity))
    if not data:
        return False
    memset(data + buffer.capacity, 0, capacity - buffer.capacity)
    buffer.data, buffer.capacity = data, capacity
    return True


def append_bytes(buffer: ptr[ByteBuffer], item: p_void, size: DWORD) -> bint:
    if not reserve_bytes(buffer, buffer.size + size):
        return False
    memcpy(buffer.data + buffer.size, item, size)
    buffer.size += size
    return True


def free_byte_buffer(buffer: ptr[ByteBuffer]) -> void:
    free(buffer.data)
    buffer[0] = ByteBuffer(NULL, 0, 0)
