from c_api cimport HANDLE

cdef enum:
    ADDRESS_SIZE = 16  # of a sockaddr_in
    BUFFER_SIZE = 65536
    MAX_FAILURES = 100  # consecutive failed reads before a reader pauses

ctypedef int (__stdcall *SendTo)(HANDLE, unsigned char *, size_t, int, unsigned char *, int) noexcept nogil
ctypedef int (__stdcall *ReceiveFrom)(HANDLE, unsigned char *, size_t, int, unsigned char *, int *) noexcept nogil
