"""Four by four."""

import cython
from cython.cimports.libc.math import fabs
from cython.cimports.table import D3DMATRIX


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def multiply(
    product: cython.pointer[D3DMATRIX],
    first: cython.pointer[D3DMATRIX],
    second: cython.pointer[D3DMATRIX],
) -> cython.void:
    made: D3DMATRIX
    for start in range(0, 16, 4):
        row = cython.cast(cython.p_float, first) + start
        carry(
            cython.cast(cython.p_float, cython.address(made)) + start,
            second,
            row[0],
            row[1],
            row[2],
            row[3],
        )
    product[0] = made


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def invert(inverse: cython.pointer[D3DMATRIX], matrix: cython.pointer[D3DMATRIX]) -> cython.void:
    """By Gauss and Jordan. A singular matrix is given back as it is, as Direct3D does."""
    rows: cython.double[32]  # four of eight: the matrix, and beside it the identity
    for index in range(16):
        rows[index // 4 * 8 + index % 4] = cython.cast(cython.p_float, matrix)[index]
        rows[index // 4 * 8 + index % 4 + 4] = index % 5 == 0
    for step in range(4):
        best: cython.int = step
        for row in range(step + 1, 4):
            if fabs(rows[8 * row + step]) > fabs(rows[8 * best + step]):
                best = row
        pivot = rows[8 * best + step]
        if not pivot:
            inverse[0] = matrix[0]
            return
        for column in range(8):
            value = rows[8 * best + column] / pivot
            rows[8 * best + column] = rows[8 * step + column]
            rows[8 * step + column] = value
        for row in range(4):
            factor = rows[8 * row + step]
            for column in range(8 if row != step else 0):
                rows[8 * row + column] -= factor * rows[8 * step + column]
    for index in range(16):
        cython.cast(cython.p_float, inverse)[index] = rows[index // 4 * 8 + index % 4 + 4]
