# `combine_channels` takes these codes besides the D3DTOP from MODULATE to SUBTRACT.
cdef enum:
    LERP = 100  # a * t + b * (1 - t)
    MULTIPLY_ADD  # a + b * t
    MULTIPLY_INVERSE_ADD  # a + b * (1 - t)
    COMPLEMENT  # 1 - a
