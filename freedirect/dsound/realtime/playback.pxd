cdef extern from * nogil:
    # This reads the processor's time-stamp counter.
    unsigned long long read_cycle_counter "__builtin_readcyclecounter"()
    # With ACQUIRE_RELEASE, no load moves down past the fence, and no store moves up past it.
    void fence "__atomic_thread_fence"(int order)
    int ACQUIRE_RELEASE "__ATOMIC_ACQ_REL"
