"""This benchmark times the pixel engine and the mixer natively, without Wine or emulation."""

import timeit
from collections.abc import Callable
from functools import partial
from importlib import import_module
from typing import Any

import numpy as np

from freedirect.state.mixer import SAMPLE
from shim import project_file

FULL_RECT = (0, 0, 640, 480)
# Each blit has a destination rectangle, a source rectangle (None for a fill), and effects.
BLITS: dict[str, tuple[tuple[int, ...], tuple[int, ...] | None, dict[str, object]]] = {
    "Copy, 640x480": (FULL_RECT, FULL_RECT, {}),
    "Copy, 601x451": ((3, 5, 604, 456), (8, 1, 609, 452), {}),
    "Keyed, 601x451": ((3, 5, 604, 456), (8, 1, 609, 452), {"source_key": (0, 0)}),
    "Keyed, 7x451": ((3, 5, 10, 456), (8, 1, 15, 452), {"source_key": (0, 0)}),
    "Fill, 601x451": ((3, 5, 604, 456), None, {}),
    "Mirrored, 601x451": ((3, 5, 604, 456), (8, 1, 609, 452), {"mirror_x": True}),
    "Doubled to 640x480": (FULL_RECT, (0, 0, 320, 240), {}),
    "400x300 to 640x480": (FULL_RECT, (0, 0, 400, 300), {}),
    "640x480 to 400x300": ((0, 0, 400, 300), FULL_RECT, {}),
}


def main() -> None:
    """Call the compiled engines through the bridge modules of the tests."""
    host, model = import_module("tests.host"), import_module("tests.pixels.model")

    def engine(name: str, bridge: str) -> Any:
        return host.build(
            import_module(f"freedirect.{name}"), project_file("tests") / name / bridge
        )

    pixels, mixer = engine("pixels", "engine_bridge.py"), engine("mixer", "mixer_bridge.py")
    clips = np.array([FULL_RECT], np.int32)
    pairs = [
        [model.Surface(model.FORMATS[n], 640, 480, 0, seed) for seed in (1, 2)] for n in (0, 1, 3)
    ]
    print("| Microseconds | 8 bits | 16 bits | 32 bits |\n| --- | --: | --: | --: |")
    _print_row(
        "memcpy, 640x480", *(partial(np.copyto, dest.bytes, source.bytes) for dest, source in pairs)
    )
    for name, (area, source_area, effects) in BLITS.items():
        fx = model.BlitEffects(**effects)
        draws = [
            partial(pixels.draw, dest, area, clips, source if source_area else 7, source_area, fx)
            for dest, source in pairs
        ]
        _print_row(name, *draws)
    dest32, no_effects = pairs[-1][0], model.BlitEffects()
    _print_row(
        "To 32 bits, 640x480",
        *(
            partial(pixels.draw, dest32, FULL_RECT, clips, source, FULL_RECT, no_effects)
            for _, source in pairs
        ),
    )

    mixer.prepare()
    noise = np.random.default_rng(1).integers(-9000, 9000, (22050, 1), np.int16)
    voice = mixer.Player(noise, SAMPLE.S16, (22050 << 32) // 48000, looping=True)
    seconds = _best_seconds(partial(voice.add_to, np.zeros((480, 2), np.int32)))
    print(f"\nA voice of 22,050 Hz takes {seconds / 0.01:.3%} of one processor.")


def _best_seconds(action: Callable[[], object]) -> float:
    return min(timeit.repeat(action, number=20, repeat=15)) / 20


def _print_row(name: str, *actions: Callable[[], object]) -> None:
    print(
        "|", " | ".join([name, *(f"{1e6 * _best_seconds(action):.0f}" for action in actions)]), "|"
    )


if __name__ == "__main__":
    main()
