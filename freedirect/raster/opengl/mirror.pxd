from table cimport DWORD, RECT, Plane, Sheet

cdef struct Mirror:
    Sheet *sheet
    int fineness
    Plane fine  # the words that the card has, or is to have; its memory holds the next three too
    Plane samples  # the first word of each square, as the sheet's memory last had it
    Plane known  # the sheet's memory, when the two last agreed
    Plane marks  # where the sheet's memory is the truth, even if it is as known
    DWORD palette[256]
    bint dithers

cdef bint allocate(Mirror *mirror, Sheet *sheet, int fineness) noexcept nogil
cdef void release(Mirror *mirror) noexcept nogil
cdef bint follow_palette(Mirror *mirror) noexcept nogil
cdef bint is_plain(Mirror *mirror) noexcept nogil
cdef RECT absorb(Mirror *mirror) noexcept nogil
cdef void deliver(Mirror *mirror, RECT area) noexcept nogil
cdef DWORD fill(Mirror *mirror, RECT area, DWORD value, DWORD mask) noexcept nogil


cdef inline RECT whole(Mirror *mirror) noexcept nogil:
    return RECT(0, 0, mirror.known.width, mirror.known.height)
