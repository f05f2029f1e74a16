"""This plug-in saves each sprite sheet, texture and sound in the folder `dump`, beside the game."""

import wave
from pathlib import Path

import png

from freedirect.plugins.media import GAME_FOLDER, Sound, Surface

# A surface that the game writes more often than this holds a video or the whole screen.
MAX_WRITES = 32
CREATED_FILES: set[Path] = set()


def surface(surface: Surface) -> None:
    if surface.writes <= MAX_WRITES and (path := _output_path(f"{surface.name}.png")):
        writer = png.Writer(surface.width, surface.height, greyscale=False, alpha=True)
        with path.open("wb") as file:
            writer.write_packed(file, [row.tobytes() for row in surface.colours()])


def sound(sound: Sound) -> None:
    samples = sound.samples
    if sound.is_whole and samples.dtype.kind != "f" and (path := _output_path(f"{sound.name}.wav")):
        channels = samples.shape[1]
        with path.open("wb") as file, wave.open(file, "wb") as writer:
            writer.setparams((channels, samples[0].nbytes // channels, sound.rate, 0, "NONE", ""))
            writer.writeframes(samples.tobytes())


def _output_path(name: str) -> Path | None:
    """Return the path to write, or None if an earlier run made the file: the user may edit it.

    A file from this run is overwritten, because the palette may have faded in since.
    """
    path = GAME_FOLDER / "dump" / name
    path.parent.mkdir(exist_ok=True)
    if not path.exists():
        CREATED_FILES.add(path)
    return path if path in CREATED_FILES else None
