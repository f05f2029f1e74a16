"""Saves each sprite sheet, texture and sound in the folder `dump`, beside the game."""

import wave
from pathlib import Path

import png

from freedirect.plugins.media import GAME_FOLDER, Sound, Surface

# A surface that the game writes more often than this is a video, or the frame itself.
MOST_WRITES = 32
MADE: set[Path] = set()


def surface(surface: Surface) -> None:
    if surface.writes <= MOST_WRITES and (path := _new(f"{surface.name}.png")):
        writer = png.Writer(surface.width, surface.height, greyscale=False, alpha=True)
        with path.open("wb") as file:
            writer.write_packed(file, [row.tobytes() for row in surface.colours()])


def sound(sound: Sound) -> None:
    samples = sound.samples
    if sound.is_whole and samples.dtype.kind != "f" and (path := _new(f"{sound.name}.wav")):
        channels = samples.shape[1]
        with path.open("wb") as file, wave.open(file, "wb") as writer:
            writer.setparams((channels, samples[0].nbytes // channels, sound.rate, 0, "NONE", ""))
            writer.writeframes(samples.tobytes())


def _new(name: str) -> Path | None:
    """A file from an earlier run may have been edited. One of ours may get brighter colours."""
    path = GAME_FOLDER / "dump" / name
    path.parent.mkdir(exist_ok=True)
    if not path.exists():
        MADE.add(path)
    return path if path in MADE else None
