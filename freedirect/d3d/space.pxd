from table cimport D3DMATRIX, D3DVIEWPORT7, DWORD, DeviceState, ViewportState

from freedirect.raster.corners cimport View

# What a device's matrices and viewport come to.
cdef struct Space:
    View view
    D3DMATRIX to_screen  # from the model, to a corner's `place`
    D3DMATRIX eye_to_screen
    D3DMATRIX to_eye[4]  # for each world matrix that is blended
    D3DMATRIX normals[4]
    int worlds
    bint has_normals  # they are worked out only when wanted
    DWORD plane_bits
    float planes[6][4]  # in the eye's space

cdef D3DVIEWPORT7 area_of(DeviceState *device, ViewportState *viewport) noexcept nogil
cdef void measure(Space *space, DeviceState *device, ViewportState *viewport) noexcept nogil
cdef void measure_normals(Space *space, DeviceState *device) noexcept nogil
