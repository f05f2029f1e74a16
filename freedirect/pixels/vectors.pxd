# These functions work on 16-byte SIMD vectors. Cython has no vector types, so the C compiler's
# vector types are declared to it as integers, which have the same operators. A comparison gives all
# ones or zero in each lane.
cdef extern from * nogil:
    """
    typedef unsigned char Lanes8 __attribute__((vector_size(16)));
    typedef unsigned short Lanes16 __attribute__((vector_size(16)));
    typedef short Signed16 __attribute__((vector_size(16)));
    typedef unsigned long long Lanes64 __attribute__((vector_size(16)));
    typedef unsigned int Vector __attribute__((vector_size(16)));
    #define splat(dword) ((Vector){0} + (unsigned)(dword))
    #define make_vector(a, b, c, d) ((Vector){a, b, c, d})
    #define splat16(word) ((Lanes16){0} + (unsigned short)(word))
    #define clamp_to_byte(v) __builtin_elementwise_min(__builtin_elementwise_max(v, (Signed16){0}), (Signed16){0} + 255)
    #define zip_low(a, b) ((Vector)__builtin_shufflevector(a, b, 0, 8, 1, 9, 2, 10, 3, 11))
    #define zip_high(a, b) ((Vector)__builtin_shufflevector(a, b, 4, 12, 5, 13, 6, 14, 7, 15))
    #define low_words(a, b) __builtin_shufflevector((Lanes16)(a), (Lanes16)(b), 0, 2, 4, 6, 8, 10, 12, 14)
    #define high_words(a, b) __builtin_shufflevector((Lanes16)(a), (Lanes16)(b), 1, 3, 5, 7, 9, 11, 13, 15)
    #define join_halves(a, b) ((Vector)__builtin_shufflevector((Lanes64)(a), (Lanes64)(b), 0, 2))
    #define high_half(v) ((Vector)__builtin_shufflevector((Lanes64)(v), (Lanes64)(v), 1, 1))
    #define double_bytes(v) ((Vector)__builtin_shufflevector((Lanes8)(v), (Lanes8)(v), 0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6, 7, 7))
    #define double_dwords(v) __builtin_shufflevector(v, v, 0, 0, 1, 1)
    #define even_bytes(a, b) ((Vector)__builtin_shufflevector((Lanes8)(a), (Lanes8)(b), 0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30))
    #define even_dwords(a, b) __builtin_shufflevector(a, b, 0, 2, 4, 6)
    #define reverse_words(v) ((Vector)__builtin_shufflevector(v, v, 7, 6, 5, 4, 3, 2, 1, 0))
    #define reverse_dwords(v) __builtin_shufflevector(v, v, 3, 2, 1, 0)
    #ifdef __aarch64__
    #include <arm_neon.h>
    #define can_shuffle() 1
    #define shuffled(bytes, order) ((Vector)vqtbl1q_u8((uint8x16_t)(bytes), (uint8x16_t)(order)))
    #else
    #include <cpuid.h>
    #define can_shuffle() ({ unsigned a, b, c, d; __cpuid(1, a, b, c, d); c & bit_SSSE3; })
    #define shuffled(bytes, order) ({ Vector v = bytes; __asm__("pshufb %1, %0" : "+x"(v) : "x"(order)); v; })
    #endif
    """
    ctypedef unsigned long long Lanes8
    ctypedef unsigned long long Lanes16
    ctypedef unsigned long long Signed16
    ctypedef unsigned long long Lanes64
    ctypedef unsigned long long Vector
    Vector splat(unsigned dword)
    Vector make_vector(unsigned a, unsigned b, unsigned c, unsigned d)
    Lanes16 splat16(unsigned word)
    Signed16 clamp_to_byte(Signed16 words)
    # These interleave the first four words of `a` and `b`, or the last four.
    Vector zip_low(Lanes16 a, Lanes16 b)
    Vector zip_high(Lanes16 a, Lanes16 b)
    # These undo that: they collect one word from each of the eight DWORDs.
    Lanes16 low_words(Vector a, Vector b)
    Lanes16 high_words(Vector a, Vector b)
    # The result has the first 8 bytes of `a`, and then the first 8 bytes of `b`.
    Vector join_halves(Vector a, Vector b)
    Vector high_half(Vector vector)
    Vector double_bytes(Vector vector)
    Vector double_dwords(Vector vector)
    Vector even_bytes(Vector a, Vector b)
    Vector even_dwords(Vector a, Vector b)
    Vector reverse_words(Lanes16 words)
    Vector reverse_dwords(Vector vector)
    # Byte n of the result is the byte of `bytes` whose index is byte n of `order`.
    Vector shuffled(Vector bytes, Vector order)
    bint can_shuffle()

from libc.string cimport memcpy

cdef enum:
    VECTOR_SIZE = 16


cdef inline Vector load_vector(const void *memory, int size) noexcept nogil:
    cdef Vector vector = splat(0)
    memcpy(&vector, memory, size)
    return vector


cdef inline void store_vector(void *memory, int size, Vector vector) noexcept nogil:
    memcpy(memory, &vector, size)


cdef inline Vector equal_pixels(Vector a, Vector b, int pixel_size) noexcept nogil:
    if pixel_size == 1:
        return <Vector> (<Lanes8> a == <Lanes8> b)
    if pixel_size == 2:
        return <Vector> (<Lanes16> a == <Lanes16> b)
    return <Vector> (a == b)


# Repeat each pixel of the first 8 bytes.
cdef inline Vector double_pixels(Vector pixels, int pixel_size) noexcept nogil:
    if pixel_size == 1:
        return double_bytes(pixels)
    if pixel_size == 2:
        return zip_low(<Lanes16> pixels, <Lanes16> pixels)
    return double_dwords(pixels)


# Keep every other pixel of `a` and then of `b`, starting with the first.
cdef inline Vector even_pixels(Vector a, Vector b, int pixel_size) noexcept nogil:
    if pixel_size == 1:
        return even_bytes(a, b)
    if pixel_size == 2:
        return <Vector> low_words(a, b)
    return even_dwords(a, b)


cdef inline Vector reverse_pixels(Vector pixels, int pixel_size) noexcept nogil:
    cdef Lanes16 words = <Lanes16> pixels
    if pixel_size == 1:
        return reverse_words(words << 8 | words >> 8)
    if pixel_size == 2:
        return reverse_words(words)
    return reverse_dwords(pixels)
