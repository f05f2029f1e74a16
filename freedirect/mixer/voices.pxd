from c_api cimport RESAMPLER_RADIUS

# Source and output are processed BATCH frames at a time, so that the buffers fit a small stack.
cdef enum:
    BATCH = 512
    DECODED_FRAMES = BATCH + 2 * RESAMPLER_RADIUS

# The tests cimport this function.
cdef void prepare_mixer() noexcept nogil
