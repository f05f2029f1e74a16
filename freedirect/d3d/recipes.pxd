from table cimport DWORD, DeviceState, Fog, Recipe, SurfaceState

from freedirect.raster.primitives cimport Style

cdef Fog fog_of(DWORD curve, DWORD *numbers, float steepest) noexcept nogil
cdef void write_recipe(Recipe *recipe, DeviceState *device, SurfaceState *depth) noexcept nogil
cdef void write_style(Style *style, DeviceState *device, int stages) noexcept nogil


# Direct3D's enumerations begin at 1.
cdef inline int one_of(DWORD value, DWORD last, int otherwise) noexcept nogil:
    return value if 1 <= value <= last else otherwise
