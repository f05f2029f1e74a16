from c_api cimport D3DLIGHT7, D3DMATERIAL7, D3DVECTOR, DWORD

# A light in camera space. Its direction is reversed, so that it points towards the light.
cdef struct CameraSpaceLight:
    D3DLIGHT7 light
    float cos_inner, cos_outer  # the cosines of half the angles of a spotlight's cones
    bint is_d3dlight2  # such a light has its own formula for attenuation

cdef struct ActiveLights:
    CameraSpaceLight entries[32]
    int count

# The lights, material and options with which a draw call's vertices are lit.
cdef struct Lighting:
    ActiveLights *lights
    D3DMATERIAL7 *material  # null if the vertices are not lit
    D3DVECTOR ambient
    DWORD sources[4]  # a D3DMCS value for each of a material's colours, in their order
    bint specular, local_viewer
    bint keeps_fog  # the specular alpha comes from the vertex, not from the material
