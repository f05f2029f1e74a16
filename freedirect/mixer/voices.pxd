from c_api cimport RESAMPLER_RADIUS, Voice

# Source and output are processed BATCH frames at a time, so that the buffers fit a small stack.
cdef enum:
    BATCH = 512
    DECODED_FRAMES = BATCH + 2 * RESAMPLER_RADIUS

cdef void prepare_mixer() noexcept nogil
cdef void seek(Voice *voice, int frame) noexcept nogil
cdef void mix(Voice *voice, int *mix_buffer, int count) noexcept nogil
cdef void saturate(short *out, int *mix_buffer, int count) noexcept nogil
