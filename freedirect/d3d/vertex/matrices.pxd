from libc.math cimport sqrtf
from c_api cimport D3DMATRIX, D3DVECTOR


# Multiply a vector by a matrix. Direct3D's vectors are rows, and go on the left.
cdef inline void transform4(float *out, D3DMATRIX *matrix, float x, float y, float z, float w) noexcept nogil:
    cdef float *m = <float *> matrix
    cdef float[4] row
    cdef int column
    for column in range(4):
        row[column] = x * m[column] + y * m[4 + column] + z * m[8 + column] + w * m[12 + column]
    for column in range(4):
        out[column] = row[column]


cdef inline D3DVECTOR transform_vector(D3DMATRIX *matrix, D3DVECTOR vector, float w) noexcept nogil:
    cdef float[4] row
    transform4(row, matrix, vector.x, vector.y, vector.z, w)
    return D3DVECTOR(row[0], row[1], row[2])


# Multiply a matrix by a plane, which is a column and goes on the right.
cdef inline void transform_plane(float *out, D3DMATRIX *matrix, float *plane) noexcept nogil:
    cdef int row
    for row in range(4):
        out[row] = dot4(<float *> matrix + 4 * row, plane)


cdef inline float dot4(float *a, float *b) noexcept nogil:
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2] + a[3] * b[3]


cdef inline float dot(D3DVECTOR a, D3DVECTOR b) noexcept nogil:
    return a.x * b.x + a.y * b.y + a.z * b.z


cdef inline D3DVECTOR scale_vector(D3DVECTOR a, float factor) noexcept nogil:
    return D3DVECTOR(a.x * factor, a.y * factor, a.z * factor)


cdef inline D3DVECTOR add_scaled(D3DVECTOR a, D3DVECTOR b, float factor) noexcept nogil:
    return D3DVECTOR(a.x + factor * b.x, a.y + factor * b.y, a.z + factor * b.z)


cdef inline D3DVECTOR normalize(D3DVECTOR a) noexcept nogil:
    cdef float length_squared = dot(a, a)
    return scale_vector(a, 1 / sqrtf(length_squared)) if length_squared > 0 else a


cdef inline float as_float(unsigned bits) noexcept nogil:
    return (<float *> &bits)[0]
