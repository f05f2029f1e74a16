# Sixteen bytes at once. Cython has no vector types, so it takes the compiler's for integers:
# their operators are spelt alike. A comparison gives all ones or zero in each lane.
cdef extern from * nogil:
    """
    typedef unsigned char Lanes8 __attribute__((vector_size(16)));
    typedef unsigned short Lanes16 __attribute__((vector_size(16)));
    typedef unsigned int Vector __attribute__((vector_size(16)));
    #define spread(dword) ((Vector){0} + (unsigned)(dword))
    #define joined(a, b, c, d) ((Vector){a, b, c, d})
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
    ctypedef unsigned long long Vector
    Vector spread(unsigned dword)
    Vector joined(unsigned a, unsigned b, unsigned c, unsigned d)
    # Byte n of the result is the one that byte n of `order` names.
    Vector shuffled(Vector bytes, Vector order)
    bint can_shuffle()

from libc.string cimport memcpy

cdef enum:
    VECTOR = 16


cdef inline Vector load_vector(const void *place, int size) noexcept nogil:
    cdef Vector vector = spread(0)
    memcpy(&vector, place, size)
    return vector


cdef inline void store_vector(void *place, int size, Vector vector) noexcept nogil:
    memcpy(place, &vector, size)


cdef inline Vector equal_pixels(Vector a, Vector b, int depth) noexcept nogil:
    if depth == 1:
        return <Vector> (<Lanes8> a == <Lanes8> b)
    if depth == 2:
        return <Vector> (<Lanes16> a == <Lanes16> b)
    return <Vector> (a == b)
