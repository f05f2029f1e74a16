"""The scaling filters from their definitions, on arrays of (height, width, 3) bytes."""

import numpy as np

# The engine rounds each axis's weights to 256ths, and its result to bytes: half a level each time.
TOLERANCE = 2


def nearest(picture, width, height):
    rows, columns = picture.shape[:2]
    return picture[np.arange(height) * rows // height][:, np.arange(width) * columns // width]


def linear(picture, width, height):
    for size in (height, width):
        last = len(picture) - 1
        place = np.clip((np.arange(size) + 0.5) * len(picture) / size - 0.5, 0, last)
        first = place.astype(int)
        weight = (place - first)[:, None, None]
        picture = picture[first] * (1 - weight) + picture[np.minimum(first + 1, last)] * weight
        picture = picture.swapaxes(0, 1)
    return picture.round().astype(np.uint8)


def sharp(picture, width, height):
    for axis, size in enumerate((height, width)):
        picture = picture.repeat(max(size // picture.shape[axis], 1), axis)
    return linear(picture, width, height)


def pixel_art(picture, width, height):
    return sharp(scale2x(picture), width, height)


def scale2x(picture):
    """As EPX puts it: a corner follows its two neighbours, unless three of the four are alike."""
    padded = np.pad(picture, ((1, 1), (1, 1), (0, 0)), "edge")
    vertical = padded[:-2, 1:-1], padded[2:, 1:-1]
    horizontal = padded[1:-1, :-2], padded[1:-1, 2:]
    around = np.array([*vertical, *horizontal])
    three_alike = ((around[:, None] == around).all(-1).sum(0) >= 3).any(0)
    doubled = picture.repeat(2, 0).repeat(2, 1)
    for y, x in np.ndindex(2, 2):
        follows = (vertical[y] == horizontal[x]).all(-1) & ~three_alike
        doubled[y::2, x::2][follows] = vertical[y][follows]
    return doubled
