from table cimport D3DRECT, DWORD, HRESULT, DeviceState, SurfaceState, ViewportState

from freedirect.raster.primitives cimport Style

# What the next primitives are drawn with. They cannot be seen if the scissor is empty.
cdef struct Brush:
    Style style
    int stages
    bint shows

cdef HRESULT take_up(DeviceState *device, Brush **brush) noexcept nogil
cdef void put_down(DeviceState *device) noexcept nogil
