from table cimport D3DLIGHT7, D3DMATERIAL7, D3DVECTOR, DWORD, DeviceState, Vertex, ViewportState

# A light in the eye's space. Its direction points back towards it.
cdef struct Beam:
    D3DLIGHT7 light
    float inner, outer  # the cosines of a spot's cones
    bint fades_to_range  # D3DLIGHT2's attenuation

cdef struct Lights:
    Beam beams[32]
    int count

# What a draw call's vertices are lit with.
cdef struct Shading:
    Lights *lights
    D3DMATERIAL7 *material  # null if they are not lit
    D3DVECTOR ambient
    DWORD sources[4]  # D3DMCS, in the order of a material's colours
    bint specular, local_viewer
    bint keeps_fog  # the specular alpha is the vertex's own, and not the material's

cdef void place_lights(Lights *lights, DeviceState *device, ViewportState *viewport) noexcept nogil
cdef void choose_shading(Shading *shading, DeviceState *device, DWORD format, bint wanted) noexcept nogil
cdef D3DMATERIAL7 *material_of(DeviceState *device) noexcept nogil
cdef void illuminate(Vertex *vertex, Shading *shading, D3DVECTOR place, D3DVECTOR normal) noexcept nogil
cdef DWORD packed(D3DVECTOR colour, float alpha) noexcept nogil
