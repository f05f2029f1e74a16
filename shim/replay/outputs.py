"""This module writes the files of `replay` and `report`. It never overwrites a file."""

import contextlib
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import BinaryIO

from freedirect.recording.file import MAX_FRAME_PIXELS
from shim import UserError
from shim.replay import animation, page
from shim.replay.playback import Frame, Recording, play

_ANIMATION_SUFFIXES = (".png", ".apng")


def write_frames(recording: Recording, built_files: Path, numbers: range, out: Path) -> list[int]:
    """Write a folder or an animation. Return the numbers of frames that differ from the game's."""
    differing = []

    def checked_frames() -> Iterable[Frame]:
        for frame in play(recording, built_files, numbers):
            assert isinstance(frame, Frame)
            if not frame.is_exact:
                differing.append(frame.number)
            yield frame

    if out.suffix.lower() in _ANIMATION_SUFFIXES:
        widths, heights = zip(
            *(recording.frame_sizes[number - 1] for number in numbers), strict=True
        )
        if max(widths) * max(heights) > MAX_FRAME_PIXELS:
            raise UserError(
                "These frames differ too much in shape for an animation. Name a folder."
            )
        with _create_file(out) as file:
            animation.write(file, checked_frames(), len(numbers), (max(widths), max(heights)))
    else:
        out.mkdir(parents=True, exist_ok=True)
        for frame in checked_frames():
            with _create_file(out / f"{frame.number:06}.png") as file:
                frame.image.save(file, "PNG", compress_level=1)
    return differing


def write_report(recording: Recording, built_files: Path, frame: range, out: Path) -> None:
    with _create_file(out) as file:
        file.write(
            page.page(recording, play(recording, built_files, frame, in_steps=True)).encode()
        )


def check_output_path(out: Path) -> None:
    if out.suffix.lower() in (".gif", ".webp", ".mp4", ".avi", ".mkv"):
        raise UserError(
            f"{out.name} cannot be made. Name a folder, or an animation ending in .png."
        )
    if out.is_file() or (out.is_dir() and any(out.iterdir())):
        raise UserError(f"{out} is there already. Remove it, or name another with --out.")


@contextlib.contextmanager
def _create_file(path: Path) -> Iterator[BinaryIO]:
    """Open a new file, and delete it again if writing fails."""
    file = path.open("xb")
    try:
        with file:
            yield file
    except BaseException:
        path.unlink()
        raise
