from table cimport GWL_STYLE, HANDLE, LONG, POINT, RECT, WS_CHILD, GetWindowLongW, Guest, Zoom, world

cdef RECT viewport_in(int width, int height) noexcept nogil
cdef POINT to_game(POINT point) noexcept nogil
cdef POINT to_desktop(POINT point) noexcept nogil
cdef RECT area_to_desktop(RECT area) noexcept nogil
cdef RECT area_to_window(HANDLE window, RECT area) noexcept nogil
cdef RECT area_from_window(HANDLE window, RECT area) noexcept nogil
cdef Guest *guest_of(HANDLE window) noexcept nogil
cdef int role_of(HANDLE window) noexcept nogil
cdef RECT real_inside(HANDLE window) noexcept nogil
cdef RECT inside(HANDLE window) noexcept nogil
cdef RECT outside(HANDLE window) noexcept nogil
cdef Zoom zoom_of(HANDLE window) noexcept nogil
cdef RECT in_parent(HANDLE window, RECT area) noexcept nogil
cdef POINT client_size(HANDLE window) noexcept nogil


# The game has set a mode or taken the screen, so it knows nothing of the real desktop.
cdef inline bint has_screen() noexcept nogil:
    return world.replaced or (world.window and world.exclusive)


cdef inline RECT screen_area() noexcept nogil:
    return RECT(0, 0, world.width, world.height)


cdef inline bint is_child(HANDLE window) noexcept nogil:
    return GetWindowLongW(window, GWL_STYLE) & WS_CHILD != 0


cdef inline LONG packed(POINT point) noexcept nogil:
    return (point.x & 0xFFFF) | point.y << 16


cdef inline POINT unpacked(LONG pair) noexcept nogil:
    return POINT(<short> pair, pair >> 16)
