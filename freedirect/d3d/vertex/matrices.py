"""This module multiplies and inverts 4x4 matrices. Its .pxd file has the vector arithmetic."""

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
    result: D3DMATRIX
    for start in range(0, 16, 4):
        row = cython.cast(cython.p_float, first) + start
        transform4(
            cython.cast(cython.p_float, cython.address(result)) + start,
            second,
            row[0],
            row[1],
            row[2],
            row[3],
        )
    product[0] = result


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def invert(inverse: cython.pointer[D3DMATRIX], matrix: cython.pointer[D3DMATRIX]) -> cython.void:
    """Invert by Gauss-Jordan elimination. Like Direct3D, return a singular matrix unchanged."""
    rows: cython.double[32]  # four rows of eight: the matrix, and beside it the identity
    for index in range(16):
        rows[index // 4 * 8 + index % 4] = cython.cast(cython.p_float, matrix)[index]
        rows[index // 4 * 8 + index % 4 + 4] = index % 5 == 0
    for step in range(4):
        pivot_row: cython.int = step
        for row in range(step + 1, 4):
            if fabs(rows[8 * row + step]) > fabs(rows[8 * pivot_row + step]):
                pivot_row = row
        pivot = rows[8 * pivot_row + step]
        if not pivot:
            inverse[0] = matrix[0]
            return
        for column in range(8):
            value = rows[8 * pivot_row + column] / pivot
            rows[8 * pivot_row + column] = rows[8 * step + column]
            rows[8 * step + column] = value
        for row in range(4):
            factor = rows[8 * row + step]
            for column in range(8 if row != step else 0):
                rows[8 * row + column] -= factor * rows[8 * step + column]
    for index in range(16):
        cython.cast(cython.p_float, inverse)[index] = rows[index // 4 * 8 + index % 4 + 4]
