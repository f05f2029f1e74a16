from c_api cimport ObjectHeader

ctypedef void (*Destructor)(ObjectHeader *) noexcept nogil
