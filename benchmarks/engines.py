"""This benchmark times the pixel engine and the mixer natively, without Wine or emulation."""

import argparse
import timeit
from collections.abc import Callable
from functools import partial
from importlib import import_module
from typing import Any

import numpy as np

from benchmarks import pixel_engine
from freedirect.state.mixer import SAMPLE
from shim import project_file


def main() -> None:
    """Call the compiled engines through the bridge modules of the tests."""
    parser = argparse.ArgumentParser(prog="scripts/benchmark engines", description=__doc__)
    parser.add_argument("--only", default="", help="time only the blits whose names contain this")
    options = parser.parse_args()
    host = import_module("tests.host")

    def engine(name: str, bridge: str) -> Any:
        return host.build(
            import_module(f"freedirect.{name}"), project_file("tests") / name / bridge
        )

    pixels, mixer = engine("pixels", "engine_bridge.py"), engine("mixer", "mixer_bridge.py")
    pixel_engine.report(pixels, options.only)

    mixer.prepare()
    noise = np.random.default_rng(1).integers(-9000, 9000, (22050, 1), np.int16)
    voice = mixer.Player(noise, SAMPLE.S16, (22050 << 32) // 48000, looping=True)
    seconds = _best_seconds(partial(voice.add_to, np.zeros((480, 2), np.int32)))
    print(f"\nA voice of 22,050 Hz takes {seconds / 0.01:.3%} of one processor.")


def _best_seconds(action: Callable[[], object]) -> float:
    return min(timeit.repeat(action, number=20, repeat=15)) / 20


if __name__ == "__main__":
    main()
