from c_api cimport DWORD, RECT
from freedirect.raster.opengl.shadow_copy cimport ShadowCopy

# These are the OpenGL enumerants that describe a `TransferFormat`.
cdef struct GlFormat:
    DWORD internal_format, pixel_format, pixel_type, attachment

# A render target's `renderer_data` points to this struct.
cdef struct GlTarget:
    ShadowCopy shadow  # the copy in system memory, between the surface and the GPU
    GlFormat gl_format
    DWORD texture
    DWORD framebuffer  # holds only `texture`, because a smaller attachment would crop it
    int requested_scale  # the render scale that was asked for, which may not have been granted
    bint needs_compare  # the target's memory may have changes that the shadow copy lacks
    RECT upload_rect  # where the shadow copy has changes that the GPU lacks
    RECT drawn_rect  # where the GPU has changes that the shadow copy lacks
