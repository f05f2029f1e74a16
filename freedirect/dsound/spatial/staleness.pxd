# These functions track which voices need new gains. Their callers hold the mixer's lock.
from c_api cimport BufferState, mixer


# Make the mixer recompute the gains and pitch of every voice.
cdef inline void advance_generation() noexcept nogil:
    mixer.generation = mixer.generation + 1 or 1  # 0 is the mark of a stale voice


# Apply the buffer's deferred 3D settings, if they were committed.
cdef inline void apply_committed_3d(BufferState *buffer) noexcept nogil:
    if buffer.commit_count != buffer.device.commit_count:
        buffer.commit_count, buffer.source = buffer.device.commit_count, buffer.pending_source
