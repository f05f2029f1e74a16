"""This module validates a recording, and replays it in the player: replay.exe with our DLLs."""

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

from freedirect.recording import file
from freedirect.settings.loading import env_variable_for
from freedirect.state.recording import EVENT
from shim import SHIM, UserError, cache
from shim.build import compiler
from shim.install import installer, launch

_DRAW_METHODS = (b"::Blt", b"::Draw", b"::Execute")


@dataclass
class Recording:
    path: Path
    program: str = ""
    high_colour: int = 565  # the bits of red, green and blue in 16-bit modes
    is_truncated: bool = True
    frame_sizes: list[tuple[int, int]] = field(default_factory=list)  # width and height
    draw_counts: list[int] = field(default_factory=list)  # the number of draw calls in each frame

    @property
    def frame_count(self) -> int:
        return len(self.frame_sizes)

    @classmethod
    def load(cls, path: Path) -> "Recording":
        """Read and check the whole file, so that a damaged recording produces no output."""
        recording = cls(path)
        try:
            with path.open("rb") as stream:
                recording._scan(file.read(stream))
        except file.RecordingError as error:
            raise UserError(f"{path} {error}.") from None
        except (IndexError, ValueError):
            raise UserError(
                f"{path} {file.make_corrupt_file_error('an event makes no sense')}."
            ) from None
        if not recording.frame_sizes:
            cause = (
                "it was cut off before the first" if recording.is_truncated else "none was shown"
            )
            raise UserError(f"{path} has no frames: {cause}.")
        return recording

    def _scan(self, events: Iterator[file.Event]) -> None:
        is_drawing: list[bool] = []  # by method number, which is the order of the METHOD events
        draw_count = 0
        for kind, integers, blobs in events:
            self.is_truncated = kind != EVENT.END
            if kind == EVENT.BEGIN:
                self.high_colour, self.program = integers[0], blobs[0].decode(errors="replace")
            elif kind == EVENT.METHOD:
                is_drawing.append(any(name in blobs[0] for name in _DRAW_METHODS))
            elif kind == EVENT.CALL:
                draw_count += is_drawing[integers[0]]
            elif kind == EVENT.FRAME:
                left, top, right, bottom = file.parse_rect(integers[2:])
                self.frame_sizes.append((right - left, bottom - top))
                self.draw_counts.append(draw_count)
                draw_count = 0

    def select_frames(self, frames: range | None) -> range:
        """Clip the range to the recording's frames, which count from 1. None selects all."""
        count = self.frame_count
        if frames and frames.start > count:
            raise UserError(f"{self.path} has no frame {frames.start}. Its last is {count}.")
        return range(frames.start, min(frames.stop, count + 1)) if frames else range(1, count + 1)

    def choose_default_frame(self) -> int:
        """Pick the 80th percentile by draw calls, as the top frame is often a loading screen."""
        by_draws = sorted(range(len(self.draw_counts)), key=self.draw_counts.__getitem__)
        return by_draws[len(by_draws) * 4 // 5] + 1


@dataclass(frozen=True)
class Frame:
    number: int
    milliseconds: int  # the time at which the game showed it
    is_exact: bool  # whether its checksum equals that of the game's frame
    image: Image.Image


@dataclass(frozen=True)
class StepMessage:
    """This message describes a call or a change to a surface while a frame is replayed."""

    content: dict[str, Any]
    pixels: bytes


def play(
    recording: Recording, built_files: Path, frames: range, *, in_steps: bool = False
) -> Iterator[Frame | StepMessage]:
    program = _build_player(built_files)
    # Keep the user's own settings from affecting the frames.
    environment = {
        name: value
        for name, value in os.environ.items()
        if not name.startswith(env_variable_for(""))
    }
    environment |= {
        "WINEDLLOVERRIDES": launch.overrides(os.getenv("WINEDLLOVERRIDES", "")),
        env_variable_for("replay_frames"): f"{frames[0]} {frames[-1]}",
        env_variable_for("high_colour"): str(recording.high_colour),
        env_variable_for("renderer"): "software",
        env_variable_for("enable_vsync"): "off",
        **({env_variable_for("replay_steps"): "on"} if in_steps else {}),
    }
    with (
        recording.path.open("rb") as stream,  # Wine cannot open every name that Unix can
        tempfile.TemporaryFile() as errors,
        subprocess.Popen(
            [*launch.wine_command(), program],
            cwd=program.parent,
            env=environment,
            stdin=stream,
            stdout=subprocess.PIPE,
            stderr=errors,
        ) as process,
    ):
        try:
            if (yield from _read_messages(recording, process.stdout)):
                return
        finally:
            process.kill()
        errors.seek(0)
        error_tail = errors.read()[-2000:].decode(errors="replace").strip()
        raise UserError(f"The replay of {recording.path} stopped early.\n{error_tail}".strip())


def _read_messages(recording: Recording, output: Any) -> Generator[Frame | StepMessage, None, bool]:
    """Yield the player's messages, and return whether the replay reached its end."""
    with contextlib.suppress(file.RecordingError):
        for kind, integers, blobs in file.decode_events(output):
            if kind == EVENT.END:
                return True
            if kind == EVENT.FRAME:
                number, milliseconds, is_exact, width, height = integers
                image = Image.frombytes("RGB", (width, height), blobs[0], "raw", "BGRX")
                yield Frame(number, milliseconds, bool(is_exact), image)
            elif "refusal" in (content := json.loads(blobs[0])):
                raise UserError(f"{recording.path} {content['refusal']}.")
            else:
                yield StepMessage(content, b"".join(blobs[1:]))
    return False


def _build_player(built_files: Path) -> Path:
    source, name = SHIM / "c/replay.c", "replay.exe"

    def build(folder: Path) -> None:
        compiler.windows_program([source], folder / name)
        installer.install(built_files, folder)

    return cache.folder("players", cache.fingerprint([source], built_files.name), build) / name
