from c_api cimport RECT

cdef bint prepare_movie() noexcept nogil
cdef void drop_movie() noexcept nogil
cdef void drop_movie_under(RECT rect) noexcept nogil
