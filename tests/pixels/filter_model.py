"""This module models the scaling filters, on arrays of (height, width, 3) bytes."""

import numpy as np

# The engine rounds each axis's weights to 256ths, and its result to bytes: half a level each time.
TOLERANCE = 2


def nearest(image, width, height):
    rows, columns = image.shape[:2]
    return image[np.arange(height) * rows // height][:, np.arange(width) * columns // width]


def linear(image, width, height):
    for size in (height, width):
        last = len(image) - 1
        position = np.clip((np.arange(size) + 0.5) * len(image) / size - 0.5, 0, last)
        first = position.astype(int)
        weight = (position - first)[:, None, None]
        image = image[first] * (1 - weight) + image[np.minimum(first + 1, last)] * weight
        image = image.swapaxes(0, 1)
    return image.round().astype(np.uint8)


def sharp(image, width, height):
    for axis, size in enumerate((height, width)):
        image = image.repeat(max(size // image.shape[axis], 1), axis)
    return linear(image, width, height)


def pixel_art(image, width, height):
    return sharp(scale2x(image), width, height)


def scale2x(image):
    """Apply EPX: a corner follows its two neighbours, unless three of the four are equal."""
    padded = np.pad(image, ((1, 1), (1, 1), (0, 0)), "edge")
    vertical = padded[:-2, 1:-1], padded[2:, 1:-1]
    horizontal = padded[1:-1, :-2], padded[1:-1, 2:]
    around = np.array([*vertical, *horizontal])
    three_alike = ((around[:, None] == around).all(-1).sum(0) >= 3).any(0)
    doubled = image.repeat(2, 0).repeat(2, 1)
    for y, x in np.ndindex(2, 2):
        follows = (vertical[y] == horizontal[x]).all(-1) & ~three_alike
        doubled[y::2, x::2][follows] = vertical[y][follows]
    return doubled
