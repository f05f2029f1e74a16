"""This module multiplies and inverts 4x4 matrices. Its .pxd file has the vector arithmetic."""

from cython import address as addr
from cython import cast, declare, double, int, p_float, void
from cython import pointer as ptr
from cython.cimports.c_api import D3DMATRIX
from cython.cimports.freedirect.d3d.vertex.matrices import transform4
from cython.cimports.libc.math import fabs


def multiply(product: ptr[D3DMATRIX], first: ptr[D3DMATRIX], second: ptr[D3DMATRIX]) -> void:
    result = declare(D3DMATRIX)
    for start in range(0, 16, 4):
        row = cast(p_float, first) + start
        transform4(cast(p_float, addr(result)) + start, second, row[0], row[1], row[2], row[3])
    product[0] = result


def invert(inverse: ptr[D3DMATRIX], matrix: ptr[D3DMATRIX]) -> void:
    """Invert by Gauss-Jordan elimination. Like Direct3D, return a singular matrix unchanged."""
    rows = declare(double[32])  # four rows of eight: the matrix, and beside it the identity
    for index in range(16):
        rows[index // 4 * 8 + index % 4] = cast(p_float, matrix)[index]
        rows[index // 4 * 8 + index % 4 + 4] = index % 5 == 0  # 1 on the diagonal
    for step in range(4):
        pivot_row: int = step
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
        cast(p_float, inverse)[index] = rows[index // 4 * 8 + index % 4 + 4]
