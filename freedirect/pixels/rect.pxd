# These inline functions do arithmetic on RECTs, whose right and bottom edges are exclusive.
from c_api cimport RECT


cdef inline bint is_empty(RECT rect) noexcept nogil:
    return rect.left >= rect.right or rect.top >= rect.bottom


cdef inline bint contains(RECT outer, RECT inner) noexcept nogil:
    return (
        outer.left <= inner.left and inner.right <= outer.right
        and outer.top <= inner.top and inner.bottom <= outer.bottom
    )


cdef inline bint same_size(RECT a, RECT b) noexcept nogil:
    return a.right - a.left == b.right - b.left and a.bottom - a.top == b.bottom - b.top


cdef inline RECT intersect_rects(RECT a, RECT b) noexcept nogil:
    return RECT(max(a.left, b.left), max(a.top, b.top), min(a.right, b.right), min(a.bottom, b.bottom))


cdef inline RECT union_rects(RECT a, RECT b) noexcept nogil:
    if is_empty(a):
        return b
    if is_empty(b):
        return a
    return RECT(min(a.left, b.left), min(a.top, b.top), max(a.right, b.right), max(a.bottom, b.bottom))


cdef inline RECT offset_rect(RECT rect, int x, int y) noexcept nogil:
    return RECT(rect.left + x, rect.top + y, rect.right + x, rect.bottom + y)


cdef inline RECT scale_rect(RECT rect, int factor) noexcept nogil:
    return RECT(rect.left * factor, rect.top * factor, rect.right * factor, rect.bottom * factor)
