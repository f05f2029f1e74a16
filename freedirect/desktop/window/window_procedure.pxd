from c_api cimport BOOL, DWORD, HANDLE, LONG, SubclassedWindow

cdef SubclassedWindow *subclass_window(HANDLE window) noexcept nogil
cdef BOOL has_game_defined_class(HANDLE window) noexcept nogil
cdef LONG virtual_lparam(HANDLE window, DWORD message, DWORD wparam, LONG lparam) noexcept nogil
