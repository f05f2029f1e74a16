from c_api cimport UINT_PTR

# The tests cimport this function.
cdef void use_renderer(UINT_PTR renderer_address) noexcept nogil
