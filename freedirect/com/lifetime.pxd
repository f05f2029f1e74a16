ctypedef void (*Destructor)(void *) noexcept nogil
