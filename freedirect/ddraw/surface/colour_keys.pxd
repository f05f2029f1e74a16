from c_api cimport DDSURFACEDESC2

cdef void copy_keys(DDSURFACEDESC2 *desc, DDSURFACEDESC2 *source) noexcept nogil
