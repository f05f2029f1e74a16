from c_api cimport DWORD, HRESULT, UINT_PTR, InterfaceHandle, PlayState

cdef extern from * nogil:
    void *allocate_on_stack "__builtin_alloca" (size_t size)
    char probe "*(volatile char *)" (UINT_PTR location)  # faults on a bad pointer

# What a method enumerates.
cdef enum Subject:
    PLAYERS, GROUPS, GROUP_PLAYERS, GROUPS_IN_GROUP

cdef struct Enumeration:
    PlayState *play
    # The handle's generation changes if a callback destroys the DirectPlay object.
    InterfaceHandle *handle
    DWORD generation
    void *roster  # a `RosterBase`
    UINT_PTR callback, context
    DWORD flags
    int name_kind  # a `REPLY_` constant
    bint is_stopped
    HRESULT result
