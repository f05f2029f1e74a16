from c_api cimport BOOL, DDPIXELFORMAT, DWORD, RECT, FormatInfo, PixelMemory

cdef FormatInfo *find_format(DDPIXELFORMAT *requested) noexcept nogil
cdef int row_size(FormatInfo *format, int width) noexcept nogil
cdef int row_count(FormatInfo *format, int height) noexcept nogil
cdef int pitch_for(FormatInfo *format, int width) noexcept nogil
cdef BOOL is_valid_size(FormatInfo *format, DWORD width, DWORD height) noexcept nogil
cdef bint allocate_pixels(PixelMemory *pixels, RECT bounds, FormatInfo *format) noexcept nogil
cdef BOOL use_client_memory(PixelMemory *pixels, void *origin, int pitch, int height, FormatInfo *format) noexcept nogil
