# This file adds the SIMD operations that only the software renderer needs to those of the pixel
# engine. A mask has all ones or zero in each lane.
from c_api cimport DWORD, WORD

from freedirect.pixels.vectors cimport VECTOR_SIZE, Lanes16, Signed16, Vector, load_vector, make_vector, splat, splat16, store_vector

cdef extern from * nogil:
    """
    typedef int Signed32 __attribute__((vector_size(16)));
    typedef double Doubles __attribute__((vector_size(16)));
    typedef _Bool LaneFlags __attribute__((ext_vector_type(8)));
    #define mask_bits(mask) ({ union { LaneFlags flags; unsigned char bits; } both = {__builtin_convertvector((Signed16)(mask) < 0, LaneFlags)}; both.bits; })
    #define make_doubles(a, b) ((Doubles){a, b})
    #define double_at(doubles, lane) ((doubles)[lane])
    #define lane_numbers() ((Lanes16){0, 1, 2, 3, 4, 5, 6, 7})
    """
    ctypedef long long Signed32
    ctypedef double Doubles
    Doubles make_doubles(double a, double b)
    double double_at(Doubles doubles, int lane)
    # The result has a bit for each of the mask's eight words.
    unsigned char mask_bits(Lanes16 mask)
    Lanes16 lane_numbers()
    Signed16 add_saturated "__builtin_elementwise_add_sat" (Signed16 a, Signed16 b)
    Signed16 lane_maximum "__builtin_elementwise_max" (Signed16 a, Signed16 b)


cdef inline Vector load_dwords(const void *memory) noexcept nogil:
    return load_vector(memory, VECTOR_SIZE)


cdef inline Lanes16 load_words(const void *memory) noexcept nogil:
    return <Lanes16> load_vector(memory, VECTOR_SIZE)


cdef inline Doubles load_doubles(const double *memory) noexcept nogil:
    return make_doubles(memory[0], memory[1])


cdef inline void store_dwords(void *memory, Vector dwords) noexcept nogil:
    store_vector(memory, VECTOR_SIZE, dwords)


cdef inline void store_words(void *memory, Lanes16 words) noexcept nogil:
    store_vector(memory, VECTOR_SIZE, <Vector> words)


cdef inline Vector choose(Vector mask, Vector if_set, Vector if_clear) noexcept nogil:
    return if_clear ^ (if_set ^ if_clear) & mask


cdef inline Vector dword_ramp(DWORD step) noexcept nogil:
    """Return 0, 1, 2 and 3 times the step. SSE2 cannot multiply four DWORDs."""
    cdef Vector steps = splat(step)
    return (steps & make_vector(0, -1, 0, -1)) + (steps + steps & make_vector(0, 0, -1, -1))


cdef inline Vector comparison_mask(int test, Vector less, Vector greater) noexcept nogil:
    """Return the lanes that pass a test. D3DCMP - 1 has bits for less, equal and greater."""
    cdef Vector if_less = splat(-((test - 1) & 1))
    cdef Vector if_equal = splat(-((test - 1) >> 1 & 1))
    cdef Vector if_greater = splat(-((test - 1) >> 2 & 1))
    return if_equal ^ less & (if_less ^ if_equal) ^ greater & (if_greater ^ if_equal)


cdef inline Lanes16 compare_words(int test, Lanes16 a, Lanes16 b) noexcept nogil:
    return <Lanes16> comparison_mask(test, <Vector> (a < b), <Vector> (a > b))


cdef inline Vector compare_dwords(int test, Vector a, Vector b) noexcept nogil:
    return comparison_mask(test, <Vector> (a < b), <Vector> (a > b))
