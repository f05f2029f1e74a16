from libc.string cimport memcpy
from c_api cimport DWORD, UINT_PTR, Reply, build_reply

from freedirect.dplay.session.roster_base cimport Record, bytes_data, bytes_size, list_item


cdef inline Reply *cached_reply(Record record, int kind) noexcept nogil:
    if record.replies is None:
        return NULL
    cdef void *reply = list_item(<void *>record.replies, kind)
    return <Reply *>bytes_data(reply) if bytes_size(reply) else NULL


# Return a `Record`'s reply, which is valid while the lock is held, or null if it cannot be built.
cdef inline Reply *get_reply(UINT_PTR connection, void *record, int kind) noexcept nogil:
    if not cached_reply(<Record>record, kind):
        build_reply(connection, <UINT_PTR>record, kind)
    return cached_reply(<Record>record, kind)


# Copy a reply's content, and make its pointers valid for the new place.
cdef inline void copy_reply(Reply *reply, void *buffer) noexcept nogil:
    cdef char *source = <char *>(reply + 1)
    cdef char *target = <char *>buffer
    cdef DWORD size = reply.size, offset = 0, index
    if 16 <= size <= 256:  # for so few bytes, a call of memcpy costs more than the copy
        while offset + 16 < size:
            memcpy(target + offset, source + offset, 16)
            offset += 16
        memcpy(target + size - 16, source + size - 16, 16)
    else:
        memcpy(target, source, size)
    for index in range(reply.pointer_count):
        (<DWORD *>(target + reply.pointer_offsets[index]))[0] += <UINT_PTR>buffer
