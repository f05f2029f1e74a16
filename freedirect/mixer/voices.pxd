from table cimport FRAMES_AROUND, Voice

# Frames at a time, of the source and of the output, so that the buffers fit a small stack.
cdef enum:
    BATCH = 512
    WINDOW = BATCH + 2 * FRAMES_AROUND

cdef void prepare_mixer() noexcept nogil
cdef void seek(Voice *voice, int frame) noexcept nogil
cdef void mix(Voice *voice, int *sums, int count) noexcept nogil
cdef void saturate(short *out, int *sums, int count) noexcept nogil
