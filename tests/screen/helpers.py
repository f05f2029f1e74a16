"""These helpers compute the pictures that the cases draw, and examine the screen and pointer."""

import math
from contextlib import contextmanager

import numpy as np

from tests import rig

RED, GREEN, BLUE = (255, 0, 0), (0, 255, 0), (0, 0, 255)
# This is where a fullscreen 4:3 picture lies on the default desktop.
FULLSCREEN_VIEWPORT = rig.viewport(1280, 800)

_INDICES = np.arange(256)
# These are the colours of `ramp_palette` in the C harness.
RAMP_PALETTE = np.stack([_INDICES, 255 - _INDICES, 3 * _INDICES % 256], axis=1)


def assert_checkpoint_shows(program, picture, *, in_window=False):
    """Wait for the next checkpoint, check the screen, and let the program continue."""
    origin = program.expect("checkpoint")
    rig.assert_shows(np.asarray(picture), *(origin if in_window else (0, 0)))
    program.resume()


@contextmanager
def at_last_checkpoint(program):
    """Run the block while the program waits at its last checkpoint, then expect the case to end."""
    program.expect("checkpoint")
    yield program
    program.resume()
    program.expect("end")


def pattern(width, height, bits):
    """Return the colours that `paint_pattern` in programs/helpers.c draws."""
    y, x = np.mgrid[:height, :width]
    value = (x * 40503 + y * 9973) % 2**bits
    if bits == 8:
        return RAMP_PALETTE[value]
    if bits == 16:
        red, green, blue = value >> 11, value >> 5 & 63, value & 31
        return np.dstack([red * 8 + red // 4, green * 4 + green // 16, blue * 8 + blue // 4])
    return np.dstack([value >> 16 & 255, value >> 8 & 255, value & 255])


def solid(colour, width=640, height=480):
    return np.full((height, width, 3), colour)


def assert_window_shows(picture, aspect=(4, 3), title="case"):
    """Wait until the window shows the picture, scaled to fit, wherever the window is.

    Return the viewport: the picture's left, top, width and height on the desktop.
    """

    def find_viewport():
        left, top, width, height = rig.client_rect(title)
        viewport = rig.viewport(width, height, aspect)
        actual = rig.screenshot()[top : top + height, left : left + width]
        matches = np.array_equal(actual, rig.letterboxed(picture, width, height, viewport))
        return matches and (left + viewport[0], top + viewport[1], *viewport[2:])

    found = rig.eventually(find_viewport)
    assert found, f"wrong picture at {rig.client_rect(title)}: {rig.save_screenshot()}"
    return found


def desktop_point(viewport, x, y, size=(640, 480)):
    """Return the top left desktop pixel among those that show the game's pixel (x, y)."""
    left, top, width, height = viewport
    return left + math.ceil(x * width / size[0]), top + math.ceil(y * height / size[1])


def bounding_box(mask):
    """Return the left, top, right and bottom of the mask's true pixels, or None if it has none."""
    rows, columns = np.nonzero(mask)
    return (columns.min(), rows.min(), columns.max() + 1, rows.max() + 1) if len(rows) else None


def colour_bounds(colour):
    """Return the bounding box of the screen's pixels of this colour, or None if there are none."""
    return bounding_box((rig.screenshot() == colour).all(axis=2))


def pointer_can_reach(x, y):
    """Try to move the pointer to this point of the desktop, and return whether it got there."""
    rig.xdotool("mousemove", x, y)
    return rig.pointer_position() == (x, y)
