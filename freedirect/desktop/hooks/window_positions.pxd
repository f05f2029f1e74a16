from c_api cimport BOOL, HANDLE

cdef BOOL hook_move_window(HANDLE window, int x, int y, int width, int height, BOOL repaint) noexcept nogil
