from c_api cimport GWL_STYLE, HANDLE, LONG, POINT, RECT
from c_api cimport WS_CHILD, GetWindowLongW, game_window, virtual_mode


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
