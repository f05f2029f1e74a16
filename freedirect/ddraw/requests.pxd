from table cimport DDSURFACEDESC, HRESULT, DirectDrawState, Request

cdef HRESULT read_request(Request *self, DDSURFACEDESC *given, int version, int screen_width, int screen_height) noexcept nogil
cdef HRESULT place_request(Request *self, DirectDrawState *device) noexcept nogil
