# An exact, Bresenham-style counter of floor(n * source size / size) for successive values of n.
cdef struct Stepper:
    int position
    unsigned error
    int quotient
    unsigned remainder
    unsigned size


cdef inline Stepper new_stepper(int first, int source_size, int size) noexcept nogil:
    cdef Stepper stepper = Stepper(0, 0, source_size // size, source_size % size, size)
    cdef long long start = <long long> first * source_size
    if first:  # a 64-bit division is a slow call on x86
        stepper.position = start // size
        stepper.error = start - <long long> stepper.position * size
    return stepper


# Return the position, and step to the next.
cdef inline int advance(Stepper *stepper) noexcept nogil:
    cdef int position = stepper.position
    stepper.position += stepper.quotient
    stepper.error += stepper.remainder
    if stepper.error >= stepper.size:
        stepper.error -= stepper.size
        stepper.position += 1
    return position


# Step until the position changes, but at most `limit` times. Return the number of steps.
cdef inline int advance_to_next_position(Stepper *stepper, int limit) noexcept nogil:
    cdef int position = advance(stepper)
    cdef int steps = 1
    while stepper.position == position and steps < limit:
        advance(stepper)
        steps += 1
    return steps
