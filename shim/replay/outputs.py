"""What `replay` and `report` write. They make new files only, and leave no half of one."""

import contextlib
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import BinaryIO

from shim import Problem
from shim.replay import animation, page
from shim.replay.playing import Frame, Recording, play

_ANIMATED = (".png", ".apng")


def frames(recording: Recording, built: Path, wanted: range, out: Path) -> list[int]:
    """Into a folder, or an animation. Returns those that differ from the game's."""
    differing = []

    def checked() -> Iterable[Frame]:
        for frame in play(recording, built, wanted):
            assert isinstance(frame, Frame)
            if not frame.is_exact:
                differing.append(frame.number)
            yield frame

    if out.suffix.lower() in _ANIMATED:
        widths, heights = zip(*(recording.sizes[number - 1] for number in wanted), strict=True)
        with _new(out) as file:
            animation.write(file, checked(), len(wanted), (max(widths), max(heights)))
    else:
        out.mkdir(parents=True, exist_ok=True)
        for frame in checked():
            with _new(out / f"{frame.number:06}.png") as file:
                frame.picture.save(file, "PNG", compress_level=1)
    return differing


def report(recording: Recording, built: Path, frame: range, out: Path) -> None:
    with _new(out) as file:
        file.write(page.page(recording, play(recording, built, frame, in_steps=True)).encode())


def require_room(out: Path) -> None:
    if out.suffix.lower() in (".gif", ".webp", ".mp4", ".avi", ".mkv"):
        raise Problem(f"{out.name} cannot be made. Name a folder, or an animation ending in .png.")
    if out.is_file() or (out.is_dir() and any(out.iterdir())):
        raise Problem(f"{out} is there already. Remove it, or name another with --out.")


@contextlib.contextmanager
def _new(path: Path) -> Iterator[BinaryIO]:
    file = path.open("xb")
    try:
        with file:
            yield file
    except BaseException:
        path.unlink()
        raise
