from table cimport D3DRECT, DWORD, DeviceState

from freedirect.raster.corners cimport Corner

cdef void pick(DeviceState *device, D3DRECT *place, Corner **corners, DWORD offset) noexcept nogil
