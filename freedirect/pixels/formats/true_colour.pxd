from freedirect.pixels.vectors cimport Vector

cdef enum:
    BLOCK_WIDTH = 8
    MAX_BLOCK_SIZE = 32  # bytes

# Eight pixels as 0xAARRGGBB.
cdef struct Block:
    Vector left
    Vector right


# Cython's own constructor would emit code that converts a vector to a Python integer.
cdef inline Block new_block(Vector left, Vector right) noexcept nogil:
    cdef Block block
    block.left = left
    block.right = right
    return block
