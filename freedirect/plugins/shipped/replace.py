"""This plug-in replaces sprite sheets, textures and sounds with files from the folder `replace`.

The folder is beside the game. Each file has the name under which the plug-in `dump` saved it.
"""

import wave
import zlib

import numpy as np
import png

from freedirect.diagnostics import log
from freedirect.plugins.media import GAME_FOLDER, Sound, Surface

FILES = {path.name.lower(): path for path in (GAME_FOLDER / "replace").rglob("*")}


def surface(surface: Surface) -> None:
    if not (path := FILES.get(f"{surface.name}.png")):
        return
    try:
        width, height, rows, _ = png.Reader(bytes=path.read_bytes()).asRGBA8()
        if (width, height) != (surface.width, surface.height):
            raise ValueError(f"it has {width}x{height} pixels, unlike the original")
        surface.paint(np.array(list(rows), np.uint8).reshape(height, width, 4))
    except (png.Error, zlib.error, EOFError, ValueError) as error:
        log.write(f"{path.name} replaces nothing: {error}")


def sound(sound: Sound) -> None:
    """Replace the samples. The file is cut, or padded with silence, to the original's length."""
    if not (path := FILES.get(f"{sound.name}.wav")):
        return
    samples = sound.samples
    expected = samples.shape[1], samples[0].nbytes // samples.shape[1], sound.rate
    try:
        with path.open("rb") as file, wave.open(file) as reader:
            if reader.getparams()[:3] != expected:
                raise ValueError("save it with {} channels of {} bytes, at {} Hz".format(*expected))
            data = reader.readframes(len(samples))
    except (wave.Error, EOFError, ValueError) as error:
        log.write(f"{path.name} replaces nothing: {error}")
        return
    silence = b"\x80" if expected[1] == 1 else b"\0"
    samples.flat[:] = np.frombuffer(data.ljust(samples.nbytes, silence), samples.dtype)
