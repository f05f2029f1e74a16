"""This plug-in moves colour differences that a colour-blind player misses into visible channels.

The setting `colour_vision` says which cones are missing.
"""

import numpy as np
from numpy.typing import NDArray

from freedirect.settings import settings

# These simulate each colour vision deficiency in RGB (Machado, Oliveira and Fernandes, 2009).
SIMULATION_MATRICES = {
    "protan": [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
    "deutan": [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
    "tritan": [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.147], [0.005, 0.691, 0.304]],
}
# These move the part of a colour that the player misses, the error, into the other channels.
RED_ERROR_SHIFT = [[0, 0, 0], [0.7, 1, 0], [0.7, 0, 1]]
BLUE_ERROR_SHIFT = [[1, 0, 0.7], [0, 1, 0.7], [0, 0, 0]]


def _build_table() -> NDArray[np.int16]:
    """Return the correction for each colour, indexed by the top five bits of its channels."""
    colours = np.indices((32, 32, 32)).reshape(3, -1).T / 31
    linear = colours**2.2
    error = linear - linear @ np.transpose(SIMULATION_MATRICES[settings.colour_vision])
    shift = BLUE_ERROR_SHIFT if settings.colour_vision == "tritan" else RED_ERROR_SHIFT
    corrected = np.clip(linear + error @ np.array(shift).T, 0, 1) ** (1 / 2.2)
    return np.round(255 * (corrected - colours)).astype(np.int16)


TABLE = _build_table()


def frame(pixels: NDArray[np.uint8]) -> None:
    red, green, blue = (pixels[:, :, channel].astype(np.uint16) >> 3 for channel in range(3))
    pixels[:] = np.clip(pixels + TABLE.take(red << 10 | green << 5 | blue, axis=0), 0, 255)
