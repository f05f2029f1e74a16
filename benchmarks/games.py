"""This benchmark measures the CPU time of all the threads of a game, on each DLL."""

import argparse
import shutil
import statistics
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
from PIL import ImageGrab

from benchmarks.dll_under_test import DllUnderTest, processor_seconds, set_up_dlls
from shim import UserError, project_file
from shim.build import compiler

# The Hwanse2 replica's fades take 128 frames. Every DLL keeps up with this rate, even emulated.
PAUSE_INTERVAL, FRAMES, FRAME_RATE = 32, 128, 15


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/benchmark game", description=__doc__)
    parser.add_argument("dlls", nargs="*", type=Path, metavar="DLL", help="another ddraw.dll")
    help_text = (
        "a game that needs no input and sets its own frame rate (default: the Hwanse2 replica)"
    )
    parser.add_argument("--game", type=Path, metavar="GAME.exe", help=help_text)
    parser.add_argument(
        "--after", type=float, default=45, help="seconds before measuring that game"
    )
    parser.add_argument("--seconds", type=float, default=30, help="seconds to measure that game")
    parser.add_argument("--rounds", type=int, default=3, help="runs of each DLL (default: 3)")
    options = parser.parse_args()
    try:
        with tempfile.TemporaryDirectory() as temporary:
            game = Path(temporary, "game")
            if options.game:
                program = shutil.copytree(options.game.parent, game) / options.game.name
            else:
                game.mkdir()
                sources = [project_file("samples") / name for name in ("hwanse2.c", "sample.c")]
                program = compiler.windows_program(sources, game / "hwanse2.exe")
            dlls = set_up_dlls(program, Path(temporary), options.dlls, with_wine=False)
            rounds = [
                [
                    _measure_game(dll, options.after, options.seconds)
                    if options.game
                    else _measure_replica(dll)
                    for dll in dlls
                ]
                for _ in range(options.rounds)
            ]
    except (UserError, OSError) as error:
        sys.exit(f"benchmark: {error}")
    unit = "second" if options.game else "frame"
    width, height = ImageGrab.grab().size
    print(f"| At {width}x{height} | Processor ms a {unit} | Ours / its | Pixels that differ |")
    print("| --- | --: | --: | --: |")
    times = [statistics.median(results[n][0] for results in rounds) for n in range(len(dlls))]
    for dll, seconds, (_, screenshot) in zip(dlls, times, rounds[0], strict=True):
        differing = (
            "-" if options.game else f"{(screenshot != rounds[0][0][1]).any(axis=2).mean():.1%}"
        )
        print(f"| {dll.name} | {1000 * seconds:.1f} | {times[0] / seconds:.2f} | {differing} |")


def _measure_replica(dll: DllUnderTest) -> tuple[float, np.ndarray]:
    """Return the CPU seconds per frame and a screenshot. CPU time is read while the game pauses."""
    cpu_times: list[float] = []
    with dll.start(f"pause={PAUSE_INTERVAL}", f"rate={FRAME_RATE}") as process:
        assert process.stdout and process.stdin
        while len(cpu_times) < 2 + FRAMES // PAUSE_INTERVAL:
            if cpu_times:
                print(file=process.stdin, flush=True)
            if not process.stdout.readline():
                raise UserError(f"The game failed on {dll.name}.")
            cpu_times.append(processor_seconds(process.pid))
        time.sleep(1)
        return (cpu_times[-1] - cpu_times[1]) / FRAMES, np.asarray(ImageGrab.grab())


def _measure_game(dll: DllUnderTest, after: float, seconds: float) -> tuple[float, np.ndarray]:
    """Return the CPU seconds per second, and a screenshot."""
    with dll.start() as process:
        time.sleep(after)
        before = processor_seconds(process.pid)
        time.sleep(seconds)
        if process.poll() is not None:
            raise UserError(f"The game ended on {dll.name}.")
        return (processor_seconds(process.pid) - before) / seconds, np.asarray(ImageGrab.grab())


if __name__ == "__main__":
    main()
