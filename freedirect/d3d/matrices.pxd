from libc.math cimport sqrtf
from table cimport D3DMATRIX, D3DVECTOR

cdef void multiply(D3DMATRIX *product, D3DMATRIX *first, D3DMATRIX *second) noexcept nogil
cdef void invert(D3DMATRIX *inverse, D3DMATRIX *matrix) noexcept nogil


# Direct3D's vectors are rows, and go on the left.
cdef inline void carry(float *to, D3DMATRIX *matrix, float x, float y, float z, float w) noexcept nogil:
    cdef float *m = <float *> matrix
    cdef float[4] row
    cdef int column
    for column in range(4):
        row[column] = x * m[column] + y * m[4 + column] + z * m[8 + column] + w * m[12 + column]
    for column in range(4):
        to[column] = row[column]


cdef inline D3DVECTOR carried(D3DMATRIX *matrix, D3DVECTOR vector, float w) noexcept nogil:
    cdef float[4] row
    carry(row, matrix, vector.x, vector.y, vector.z, w)
    return D3DVECTOR(row[0], row[1], row[2])


# A plane is a column, and goes on the right.
cdef inline void carry_plane(float *to, D3DMATRIX *matrix, float *plane) noexcept nogil:
    cdef int row
    for row in range(4):
        to[row] = dot4(<float *> matrix + 4 * row, plane)


cdef inline float dot4(float *a, float *b) noexcept nogil:
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2] + a[3] * b[3]


cdef inline float dot(D3DVECTOR a, D3DVECTOR b) noexcept nogil:
    return a.x * b.x + a.y * b.y + a.z * b.z


cdef inline D3DVECTOR scaled(D3DVECTOR a, float factor) noexcept nogil:
    return D3DVECTOR(a.x * factor, a.y * factor, a.z * factor)


cdef inline D3DVECTOR plus(D3DVECTOR a, D3DVECTOR b, float times) noexcept nogil:
    return D3DVECTOR(a.x + times * b.x, a.y + times * b.y, a.z + times * b.z)


cdef inline D3DVECTOR unit(D3DVECTOR a) noexcept nogil:
    cdef float square = dot(a, a)
    return scaled(a, 1 / sqrtf(square)) if square > 0 else a


cdef inline float as_float(unsigned bits) noexcept nogil:
    return (<float *> &bits)[0]
