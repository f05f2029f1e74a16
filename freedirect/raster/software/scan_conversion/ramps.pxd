# This file writes values that change linearly along a run of fragments into the batch's arrays.
# Barycentric weights and texture coordinates are fixed-point numbers, and may wrap around.
from c_api cimport DWORD, WORD

from freedirect.pixels.vectors cimport Lanes16, Vector, splat, splat16
from freedirect.raster.software.lanes cimport dword_ramp, lane_numbers, store_dwords, store_words
from freedirect.raster.software.scan_conversion.interpolants cimport WEIGHTS
from freedirect.raster.software.structs cimport BLOCK_SIZE, FragmentBatch

# This bias is added to weights and coordinates. It exceeds the summed error of rounded steps, so
# a weight is never below 0, and a pixel on the edge of a texel always gets that texel.
cdef enum:
    ROUNDING_BIAS = 48

cdef struct Ramp:
    DWORD start, step

# This is a value that is linear on the screen. `origin` is its value at the target's first pixel.
cdef struct FixedGradient:
    int origin, dx, dy


cdef inline void write_ramps(FragmentBatch *batch, int pair, int first, int count, Ramp a, Ramp b) noexcept nogil:
    """Write a pair of interpolants for `count` fragments, and for the rest of the last block."""
    if pair == WEIGHTS:
        write_weights(&batch.weights[0][first], &batch.weights[1][first], count, a, b)
    else:
        write_coordinates(&batch.texture_inputs[pair - 1].coordinates[0][first], &batch.texture_inputs[pair - 1].coordinates[1][first], count, a, b)


cdef inline void write_weights(WORD *dest1, WORD *dest2, int count, Ramp ramp1, Ramp ramp2) noexcept nogil:
    cdef Lanes16 step1 = splat16(ramp1.step), step2 = splat16(ramp2.step)
    cdef Lanes16 weight1 = splat16(ramp1.start + ROUNDING_BIAS) + step1 * lane_numbers()
    cdef Lanes16 weight2 = splat16(ramp2.start + ROUNDING_BIAS) + step2 * lane_numbers()
    while True:
        store_words(dest1, weight1)
        store_words(dest2, weight2)
        if count <= BLOCK_SIZE:
            return
        dest1, dest2, count = dest1 + BLOCK_SIZE, dest2 + BLOCK_SIZE, count - BLOCK_SIZE
        weight1, weight2 = weight1 + (step1 << 3), weight2 + (step2 << 3)


cdef inline void write_coordinates(DWORD *u_dest, DWORD *v_dest, int count, Ramp u_ramp, Ramp v_ramp) noexcept nogil:
    cdef Vector u = splat(u_ramp.start + ROUNDING_BIAS) + dword_ramp(u_ramp.step)
    cdef Vector v = splat(v_ramp.start + ROUNDING_BIAS) + dword_ramp(v_ramp.step)
    cdef Vector u_step = splat(u_ramp.step) << 2, v_step = splat(v_ramp.step) << 2
    while True:
        store_dwords(u_dest, u)
        store_dwords(u_dest + 4, u + u_step)
        store_dwords(v_dest, v)
        store_dwords(v_dest + 4, v + v_step)
        if count <= BLOCK_SIZE:
            return
        u_dest, v_dest, count = u_dest + BLOCK_SIZE, v_dest + BLOCK_SIZE, count - BLOCK_SIZE
        u, v = u + u_step + u_step, v + v_step + v_step
