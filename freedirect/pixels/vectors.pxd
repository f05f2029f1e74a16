# These functions work on 16-byte SIMD vectors. Cython has no vector types, so the C compiler's
# vector types are declared to it as integers, which have the same operators. A comparison gives all
# ones or zero in each lane.
cdef extern from * nogil:
    """
    typedef unsigned char Lanes8 __attribute__((vector_size(16)));
    typedef unsigned short Lanes16 __attribute__((vector_size(16)));
    typedef unsigned int Vector __attribute__((vector_size(16)));
    #define splat(dword) ((Vector){0} + (unsigned)(dword))
    #define make_vector(a, b, c, d) ((Vector){a, b, c, d})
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
    Vector splat(unsigned dword)
    Vector make_vector(unsigned a, unsigned b, unsigned c, unsigned d)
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
