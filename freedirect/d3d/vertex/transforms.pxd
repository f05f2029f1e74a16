from c_api cimport D3DMATRIX, DWORD

from freedirect.raster.projection cimport ViewportBounds

# The combined matrices and the clip planes that follow from a device's transforms and viewport.
cdef struct Transforms:
    ViewportBounds viewport
    D3DMATRIX model_to_screen  # from model space to homogeneous screen coordinates
    D3DMATRIX eye_to_screen  # eye space is camera space
    D3DMATRIX model_to_eye[4]  # one for each world matrix that is blended
    D3DMATRIX normal_matrices[4]
    int world_count  # of world matrices
    bint has_normal_matrices  # the normal matrices are computed on demand
    DWORD clip_plane_mask
    float clip_planes[6][4]  # the user clip planes, in camera space
