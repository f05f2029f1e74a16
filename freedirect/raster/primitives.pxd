# This file declares primitive assembly, and the state that controls it.
from c_api cimport DWORD

from freedirect.raster.projection cimport ViewportBounds

cdef struct PrimitiveState:
    ViewportBounds viewport
    int cull, fill  # D3DCULL and D3DFILL
    bint flat, last_pixel  # flat shading, and whether a line includes its end
    DWORD wrap_flags  # three bits for each texture stage, of which the low two are D3DWRAP flags
    float z_bias  # subtracted from z
