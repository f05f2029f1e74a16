from table cimport BOOL, DDPIXELFORMAT, DWORD, RECT, KnownFormat, Pixels

cdef KnownFormat *find_format(DDPIXELFORMAT *wanted) noexcept nogil
cdef int row_size(KnownFormat *format, int width) noexcept nogil
cdef int row_count(KnownFormat *format, int height) noexcept nogil
cdef int pitch_for(KnownFormat *format, int width) noexcept nogil
cdef BOOL is_valid_size(KnownFormat *format, DWORD width, DWORD height) noexcept nogil
cdef bint allocate_pixels(Pixels *pixels, RECT reach, KnownFormat *format) noexcept nogil
cdef BOOL borrow_pixels(Pixels *pixels, void *origin, int pitch, int height, KnownFormat *format) noexcept nogil
