"""Measures the processor time of a whole game, all its threads counted, on each DLL."""

import argparse
import shutil
import statistics
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
from PIL import ImageGrab

from benchmarks.contender import Contender, line_up, processor_seconds
from shim import UserError, project_file
from shim.build import compiler

# The replica's fades take 128 frames. Every DLL keeps up with this rate, even emulated.
PAUSE, FRAMES, RATE = 32, 128, 15


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/benchmark game", description=__doc__)
    parser.add_argument("dlls", nargs="*", type=Path, metavar="DLL", help="another ddraw.dll")
    text = "not the Hwanse2 replica, but a game that plays by itself, at a pace of its own"
    parser.add_argument("--game", type=Path, metavar="GAME.exe", help=text)
    parser.add_argument("--after", type=float, default=45, help="seconds until that is measured")
    parser.add_argument("--seconds", type=float, default=30, help="and for how long")
    parser.add_argument("--rounds", type=int, default=3, help="turns for each DLL (default: 3)")
    options = parser.parse_args()
    try:
        with tempfile.TemporaryDirectory() as scratch:
            game = Path(scratch, "game")
            if options.game:
                program = shutil.copytree(options.game.parent, game) / options.game.name
            else:
                game.mkdir()
                sources = [project_file("samples") / name for name in ("hwanse2.c", "sample.c")]
                program = compiler.windows_program(sources, game / "hwanse2.exe")
            contenders = line_up(program, Path(scratch), options.dlls, with_wine=False)
            rounds = [
                [
                    _by_itself(one, options.after, options.seconds)
                    if options.game
                    else _replica(one)
                    for one in contenders
                ]
                for _ in range(options.rounds)
            ]
    except (UserError, OSError) as problem:
        sys.exit(f"benchmark: {problem}")
    unit = "second" if options.game else "frame"
    width, height = ImageGrab.grab().size
    print(f"| At {width}x{height} | Processor ms a {unit} | Ours / its | Pixels that differ |")
    print("| --- | --: | --: | --: |")
    times = [statistics.median(one[n][0] for one in rounds) for n in range(len(contenders))]
    for contender, own, (_, picture) in zip(contenders, times, rounds[0], strict=True):
        differing = (
            "-" if options.game else f"{(picture != rounds[0][0][1]).any(axis=2).mean():.1%}"
        )
        print(f"| {contender.name} | {1000 * own:.1f} | {times[0] / own:.2f} | {differing} |")


def _replica(contender: Contender) -> tuple[float, np.ndarray]:
    """It stops now and then, and we look at the first and the last time."""
    marks: list[float] = []
    with contender.start(f"pause={PAUSE}", f"rate={RATE}") as process:
        assert process.stdout and process.stdin
        while len(marks) < 2 + FRAMES // PAUSE:
            if marks:
                print(file=process.stdin, flush=True)
            if not process.stdout.readline():
                raise UserError(f"The game failed on {contender.name}.")
            marks.append(processor_seconds(process.pid))
        time.sleep(1)
        return (marks[-1] - marks[1]) / FRAMES, np.asarray(ImageGrab.grab())


def _by_itself(contender: Contender, after: float, seconds: float) -> tuple[float, np.ndarray]:
    with contender.start() as process:
        time.sleep(after)
        before = processor_seconds(process.pid)
        time.sleep(seconds)
        if process.poll() is not None:
            raise UserError(f"The game ended on {contender.name}.")
        return (processor_seconds(process.pid) - before) / seconds, np.asarray(ImageGrab.grab())


if __name__ == "__main__":
    main()
