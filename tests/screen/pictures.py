"""The pictures that the programs in this folder draw, as numpy computes them."""

import math

import numpy as np

from tests import rig

INDEX = np.arange(256)
RAMP = np.stack([INDEX, 255 - INDEX, 3 * INDEX % 256], axis=1)


def looks(program, picture, *, in_window=False):
    corner = program.expect("look")
    rig.assert_shows(np.asarray(picture), *(corner if in_window else (0, 0)))
    program.go_on()


def pattern(width, height, bits):
    y, x = np.mgrid[:height, :width]
    value = (x * 40503 + y * 9973) % 2**bits
    if bits == 8:
        return RAMP[value]
    if bits == 16:
        red, green, blue = value >> 11, value >> 5 & 63, value & 31
        return np.dstack([red * 8 + red // 4, green * 4 + green // 16, blue * 8 + blue // 4])
    return np.dstack([value >> 16 & 255, value >> 8 & 255, value & 255])


def plain(colour, width=640, height=480):
    return np.full((height, width, 3), colour)


def assert_window_shows(picture, aspect=(4, 3), title="case"):
    """Wherever the window is. Returns the picture's left, top, width and height on the desktop."""

    def shown():
        left, top, width, height = rig.place_of(title)
        port = rig.viewport(width, height, aspect)
        seen = rig.screen()[top : top + height, left : left + width]
        same = np.array_equal(seen, rig.between_bars(picture, width, height, port))
        return same and (left + port[0], top + port[1], *port[2:])

    place = rig.eventually(shown)
    assert place, f"wrong picture at {rig.place_of(title)}: {rig.keep()}"
    return place


def point_at(port, x, y, size=(640, 480)):
    """The first point of the desktop that shows one of the game's pixels."""
    left, top, width, height = port
    return left + math.ceil(x * width / size[0]), top + math.ceil(y * height / size[1])


def bounds(mask):
    """The left, top, right and bottom of what is true."""
    rows, columns = np.nonzero(mask)
    return (columns.min(), rows.min(), columns.max() + 1, rows.max() + 1) if len(rows) else None
