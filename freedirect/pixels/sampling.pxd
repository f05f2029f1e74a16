from c_api cimport BYTE

# The source after mirroring and rotation: its first pixel, and the bytes to the next pixel along
# each axis of the destination.
cdef struct OrientedSource:
    BYTE *origin
    int x_stride
    int y_stride
    int width
    int height

# Resampled rows wait in a buffer of this many bytes, so that effects are applied to many at once.
cdef enum:
    BATCH_SIZE = 4096
