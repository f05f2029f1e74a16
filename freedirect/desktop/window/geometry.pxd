from c_api cimport GWL_STYLE, HANDLE, LONG, POINT, RECT
from c_api cimport WS_CHILD, GetWindowLongW, SubclassedWindow, Zoom, game_window, virtual_mode

cdef RECT fit_viewport(int width, int height) noexcept nogil
cdef POINT screen_point_to_virtual(POINT point) noexcept nogil
cdef POINT screen_point_to_real(POINT point) noexcept nogil
cdef RECT screen_rect_to_real(RECT rect) noexcept nogil
cdef RECT client_rect_to_real(HANDLE window, RECT rect) noexcept nogil
cdef RECT client_rect_to_virtual(HANDLE window, RECT rect) noexcept nogil
cdef POINT client_point_to_real(HANDLE window, POINT point) noexcept nogil
cdef SubclassedWindow *find_subclassed_window(HANDLE window) noexcept nogil
cdef int scaling_role(HANDLE window) noexcept nogil
cdef RECT real_client_rect(HANDLE window) noexcept nogil
cdef RECT virtual_client_rect(HANDLE window) noexcept nogil
cdef RECT virtual_window_rect(HANDLE window) noexcept nogil
cdef Zoom window_zoom(HANDLE window) noexcept nogil
cdef RECT rect_in_parent(HANDLE window, RECT rect) noexcept nogil
cdef POINT virtual_client_size(HANDLE window) noexcept nogil


# Return whether the game has set a mode or is exclusive, and so knows nothing of the real desktop.
cdef inline bint has_virtual_screen() noexcept nogil:
    return virtual_mode.is_set or (game_window.handle and game_window.is_exclusive)


cdef inline RECT virtual_screen_rect() noexcept nogil:
    return RECT(0, 0, virtual_mode.width, virtual_mode.height)


cdef inline bint is_game_window(HANDLE window) noexcept nogil:
    return window and window == game_window.handle


cdef inline bint is_child(HANDLE window) noexcept nogil:
    return GetWindowLongW(window, GWL_STYLE) & WS_CHILD != 0


cdef inline LONG pack_point(POINT point) noexcept nogil:
    return (point.x & 0xFFFF) | point.y << 16


cdef inline POINT unpack_point(LONG lparam) noexcept nogil:
    return POINT(<short> lparam, lparam >> 16)
