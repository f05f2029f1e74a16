from table cimport DWORD, RECT, Plane, Sheet
from freedirect.raster.opengl.mirror cimport Mirror

# OpenGL's names for a `Layout`.
cdef struct Storage:
    DWORD stored, parts, packing, attachment

# A sheet's `kept`.
cdef struct Target:
    Mirror mirror
    Storage storage
    DWORD texture
    DWORD framebuffer  # with this alone, since one with others is as small as the smallest
    int asked  # the sheet's fineness, when this was made
    bint stale  # the sheet's memory may have changes that the mirror lacks
    RECT unsent  # the mirror has changes that the card lacks
    RECT drawn  # the card has changes that the mirror lacks

cdef Target *create(Sheet *sheet, int fineness) noexcept nogil
cdef void destroy(Target *target) noexcept nogil
cdef void bind(DWORD framebuffer) noexcept nogil
cdef void note_touches(Target *target) noexcept nogil
cdef void bring_up_to_date(Target *target) noexcept nogil
cdef void fetch(Target *target) noexcept nogil
cdef Plane finest(Target *target) noexcept nogil
cdef void clear(Target *target, RECT area, DWORD value, DWORD mask) noexcept nogil
