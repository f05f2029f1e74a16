"""Checks a recording, and has the runtime replay it in a program of our own."""

import contextlib
import json
import os
import subprocess
import tempfile
from collections.abc import Generator, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from PIL import Image

from freedirect.api.recording import EVENT
from freedirect.recording import file
from freedirect.settings.loading import variable_for
from shim import SHIM, Problem, cache, compiler, install, launch

_DRAWING = (b"::Blt", b"::Draw", b"::Execute")


@dataclass
class Recording:
    path: Path
    program: str = ""
    high_colour: int = 565
    is_cut_off: bool = True
    sizes: list[tuple[int, int]] = field(default_factory=list)  # of each frame
    draws: list[int] = field(default_factory=list)  # how many calls drew each

    @classmethod
    def at(cls, path: Path) -> "Recording":
        """It reads all of it, so that nothing is written from a damaged one."""
        recording = cls(path)
        try:
            with path.open("rb") as opened:
                recording._survey(file.read(opened))
        except file.Refusal as refusal:
            raise Problem(f"{path} {refusal}.") from None
        except (IndexError, ValueError):
            raise Problem(f"{path} {file.damage('an event makes no sense')}.") from None
        if not recording.sizes:
            cause = "it was cut off before the first" if recording.is_cut_off else "none was shown"
            raise Problem(f"{path} has no frames: {cause}.")
        return recording

    def _survey(self, events: Iterator[file.Event]) -> None:
        is_drawing: list[bool] = []
        draws = 0
        for kind, words, blobs in events:
            self.is_cut_off = kind != EVENT.END
            if kind == EVENT.BEGIN:
                self.high_colour, self.program = words[0], blobs[0].decode(errors="replace")
            elif kind == EVENT.METHOD:
                is_drawing.append(any(name in blobs[0] for name in _DRAWING))
            elif kind == EVENT.CALL:
                draws += is_drawing[words[0]]
            elif kind == EVENT.FRAME:
                left, top, right, bottom = file.area(words[2:])
                self.sizes.append((right - left, bottom - top))
                self.draws.append(draws)
                draws = 0

    def chosen(self, frames: range | None) -> range:
        """They count from 1."""
        count = len(self.sizes)
        if frames and frames.start > count:
            raise Problem(f"{self.path} has no frame {frames.start}. Its last is {count}.")
        return range(frames.start, min(frames.stop, count + 1)) if frames else range(1, count + 1)

    def busy_frame(self) -> int:
        """Not the busiest: there the game loads, or redraws a picture that stands still."""
        by_draws = sorted(range(len(self.draws)), key=self.draws.__getitem__)
        return by_draws[len(by_draws) * 4 // 5] + 1


@dataclass(frozen=True)
class Frame:
    number: int
    milliseconds: int
    is_exact: bool  # it has the checksum that the game's own frame had
    picture: Image.Image


@dataclass(frozen=True)
class Note:
    """What `freedirect.recording.steps` tells."""

    content: dict[str, Any]
    pixels: bytes


def play(
    recording: Recording, built: Path, frames: range, *, in_steps: bool = False
) -> Iterator[Frame | Note]:
    program = _program(built)
    # The player's own settings must not reach the picture.
    environment = {n: v for n, v in os.environ.items() if not n.startswith(variable_for(""))}
    environment |= {
        "WINEDLLOVERRIDES": launch.overrides(os.getenv("WINEDLLOVERRIDES", "")),
        variable_for("replay_frames"): f"{frames[0]} {frames[-1]}",
        variable_for("high_colour"): str(recording.high_colour),
        variable_for("renderer"): "software",
        variable_for("enable_vsync"): "off",
        **({variable_for("replay_steps"): "on"} if in_steps else {}),
    }
    with (
        recording.path.open("rb") as opened,  # Wine cannot open every name that Unix can
        tempfile.TemporaryFile() as errors,
        subprocess.Popen(
            [*launch.wine_command(), program],
            cwd=program.parent,
            env=environment,
            stdin=opened,
            stdout=subprocess.PIPE,
            stderr=errors,
        ) as process,
    ):
        try:
            if (yield from _received(recording, process.stdout)):
                return
        finally:
            process.kill()
        errors.seek(0)
        last_words = errors.read()[-2000:].decode(errors="replace").strip()
        raise Problem(f"The replay of {recording.path} stopped early.\n{last_words}".strip())


def _received(recording: Recording, output: Any) -> Generator[Frame | Note, None, bool]:
    """Returns whether the replay came to its end."""
    with contextlib.suppress(file.Refusal):
        for kind, words, blobs in file.decoded(output):
            if kind == EVENT.END:
                return True
            if kind == EVENT.FRAME:
                number, moment, is_exact, width, height = words
                picture = Image.frombytes("RGB", (width, height), blobs[0], "raw", "BGRX")
                yield Frame(number, moment, bool(is_exact), picture)
            elif "refusal" in (content := json.loads(blobs[0])):
                raise Problem(f"{recording.path} {content['refusal']}.")
            else:
                yield Note(content, b"".join(blobs[1:]))
    return False


def _program(built: Path) -> Path:
    source, name = SHIM / "c/replay.c", "replay.exe"

    def make(folder: Path) -> None:
        compiler.windows_program([source], folder / name)
        install.install(built, folder)

    return cache.folder("players", cache.fingerprint([source], built.name), make) / name
