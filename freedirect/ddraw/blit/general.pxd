from c_api cimport DDBLT_ASYNC, DDBLT_DONOTWAIT, DDBLT_WAIT

# A blit is complete when its call returns, so these flags have no effect.
cdef enum:
    TIMING_FLAGS = DDBLT_WAIT | DDBLT_DONOTWAIT | DDBLT_ASYNC
