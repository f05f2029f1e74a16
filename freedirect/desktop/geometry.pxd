from table cimport GWL_STYLE, HANDLE, LONG, POINT, RECT, WS_CHILD, GetWindowLongW, Guest, Zoom, world

cdef RECT viewport_in(int width, int height) noexcept nogil
cdef POINT screen_point_to_virtual(POINT point) noexcept nogil
cdef POINT screen_point_to_real(POINT point) noexcept nogil
cdef RECT area_to_desktop(RECT rect) noexcept nogil
cdef RECT area_to_window(HANDLE window, RECT rect) noexcept nogil
cdef RECT client_rect_to_virtual(HANDLE window, RECT rect) noexcept nogil
cdef POINT client_point_to_real(HANDLE window, POINT point) noexcept nogil
cdef Guest *guest_of(HANDLE window) noexcept nogil
cdef int role_of(HANDLE window) noexcept nogil
cdef RECT real_inside(HANDLE window) noexcept nogil
cdef RECT inside(HANDLE window) noexcept nogil
cdef RECT virtual_window_rect(HANDLE window) noexcept nogil
cdef Zoom zoom_of(HANDLE window) noexcept nogil
cdef RECT rect_in_parent(HANDLE window, RECT rect) noexcept nogil
cdef POINT virtual_client_size(HANDLE window) noexcept nogil


# Return whether the game has set a mode or is exclusive, and so knows nothing of the real desktop.
cdef inline bint has_virtual_screen() noexcept nogil:
    return world.replaced or (world.window and world.exclusive)


cdef inline RECT virtual_screen_rect() noexcept nogil:
    return RECT(0, 0, world.width, world.height)


cdef inline bint is_game_window(HANDLE window) noexcept nogil:
    return window and window == world.window


cdef inline bint is_child(HANDLE window) noexcept nogil:
    return GetWindowLongW(window, GWL_STYLE) & WS_CHILD != 0


cdef inline LONG pack_point(POINT point) noexcept nogil:
    return (point.x & 0xFFFF) | point.y << 16


cdef inline POINT unpack_point(LONG lparam) noexcept nogil:
    return POINT(<short> lparam, lparam >> 16)
