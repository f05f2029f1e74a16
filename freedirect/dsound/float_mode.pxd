# A compiled method runs in the game's floating-point mode, where any sum may raise an exception.
cdef extern from "xmmintrin.h" nogil:
    unsigned _mm_getcsr()
    void _mm_setcsr(unsigned mode)


cdef inline unsigned mask_exceptions() noexcept nogil:
    cdef unsigned game = _mm_getcsr()
    _mm_setcsr(0x1F80)
    return game


cdef inline void restore_mode(unsigned game) noexcept nogil:
    _mm_setcsr(game)
