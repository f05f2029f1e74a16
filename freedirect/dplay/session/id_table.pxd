from c_api cimport DWORD, UINT_PTR

cdef struct IdSlot:
    DWORD id
    UINT_PTR value  # 0 if the slot is free


cdef class IdTable:
    cdef IdSlot *_slots
    cdef DWORD _count
    cdef int _bits  # there are 2 ** _bits slots

    cdef bint set(self, DWORD dpid, UINT_PTR value) noexcept nogil


# Return the first slot to try, by Fibonacci hashing.
cdef inline DWORD home_index(IdTable table, DWORD dpid) noexcept nogil:
    return <DWORD>(dpid * <DWORD>0x61C88647) >> (32 - table._bits)


# Return the id's slot, or the free slot for it.
cdef inline IdSlot *find_slot(IdTable table, DWORD dpid) noexcept nogil:
    cdef DWORD index = home_index(table, dpid)
    while table._slots[index].value and table._slots[index].id != dpid:
        index = (index + 1) & ((1 << table._bits) - 1)
    return &table._slots[index]


# Return an id's value, or 0 if it has none.
cdef inline UINT_PTR value_of(IdTable table, DWORD dpid) noexcept nogil:
    return find_slot(table, dpid).value
