from table cimport HRESULT, DeviceState

from freedirect.raster.primitives cimport Style

# What the next primitives are drawn with. They cannot be seen if the scissor is empty.
cdef struct Brush:
    Style style
    int stages
    bint shows

cdef HRESULT take_up(DeviceState *device, Brush **brush) noexcept nogil
