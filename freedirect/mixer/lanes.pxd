# These functions work on SIMD vectors of four ints. Cython has no vector types, so the C compiler's
# is declared to it as an integer, which has the same operators.
cdef extern from * nogil:
    """
    typedef int Ints __attribute__((vector_size(16), aligned(2)));
    #define make_ints(a, b, c, d) ((Ints){a, b, c, d})
    #define interleave_low(a, b) __builtin_shufflevector(a, b, 0, 4, 1, 5)
    #define interleave_high(a, b) __builtin_shufflevector(a, b, 2, 6, 3, 7)
    #ifdef __aarch64__
    #include <arm_neon.h>
    #define add_products(sums, a, b) vmlal_high_s16(vmlal_s16(sums, vget_low_s16(vld1q_s16(a)), vget_low_s16(vld1q_s16(b))), vld1q_s16(a), vld1q_s16(b))
    #define add_neighbours(a, b) vpaddq_s32(a, b)
    #define multiply_high(values, factors) vqdmulhq_s32(values, (factors) >> 1)
    #else
    #include <emmintrin.h>
    #define add_products(sums, a, b) ((sums) + (Ints)_mm_madd_epi16(_mm_loadu_si128((void *)(a)), _mm_loadu_si128((void *)(b))))
    #define add_neighbours(a, b) ({ Ints x = a, y = b; __builtin_shufflevector(x, y, 0, 2, 4, 6) + __builtin_shufflevector(x, y, 1, 3, 5, 7); })
    /* SSE2 multiplies only unsigned numbers, so this adds 2**31 to each value, and subtracts its product. */
    static inline Ints multiply_high(Ints values, Ints factors)
    {
        __m128i a = (__m128i)(values ^ 1 << 31), b = (__m128i)factors;
        __m128i even = _mm_mul_epu32(a, b), odd = _mm_mul_epu32(_mm_srli_epi64(a, 32), _mm_srli_epi64(b, 32));
        return __builtin_shufflevector((Ints)even, (Ints)odd, 1, 5, 3, 7) - (factors >> 1);
    }
    #endif
    """
    ctypedef long long Ints
    Ints make_ints(int a, int b, int c, int d)
    # These alternate the first two lanes of `a` and `b`, or the last two.
    Ints interleave_low(Ints a, Ints b)
    Ints interleave_high(Ints a, Ints b)
    # This multiplies eight pairs of shorts, and adds two of the products to each lane.
    Ints add_products(Ints sums, short *a, short *b)
    # The result has the two sums of neighbouring lanes in `a`, and then those in `b`.
    Ints add_neighbours(Ints a, Ints b)
    # This gives the upper halves of the 64-bit products, within 1. A factor must not be negative.
    Ints multiply_high(Ints values, Ints factors)

cdef enum:
    LANES = 4
