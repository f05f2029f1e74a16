# A transfer format is the layout of the 32-bit pixels that go to and from OpenGL.
cdef enum TransferFormat:
    ARGB
    DEPTH_16  # the depth, repeated in both halves
    DEPTH_24  # the depth in the top 24 bits, above the stencil or an unused byte
    DEPTH_FLOAT
