from libc.stdint cimport int64_t
from c_api cimport RESAMPLER_RADIUS, Voice
from freedirect.mixer.lanes cimport LANES

# Source and output are processed BATCH frames at a time, so that the buffers fit a small stack.
cdef enum:
    BATCH = 512
    PADDED_BATCH = BATCH + LANES
    DECODED_FRAMES = BATCH + 2 * RESAMPLER_RADIUS

# The tests cimport this function.
cdef void prepare_mixer() noexcept nogil


cdef inline void seek(Voice *voice, int frame) noexcept nogil:
    voice.position, voice.started = <int64_t>frame << 32, False
