"""Times the pixel engine and the mixer on this machine's own processor, without emulation."""

import timeit
from collections.abc import Callable
from functools import partial
from importlib import import_module
from typing import Any

import numpy as np

from freedirect.state.mixer import SAMPLE
from shim import project_file

WHOLE = (0, 0, 640, 480)
# The area that is drawn, the part that is taken, and the effects.
BLITS: dict[str, tuple[tuple[int, ...], tuple[int, ...] | None, dict[str, object]]] = {
    "Copy, 640x480": (WHOLE, WHOLE, {}),
    "Copy, 601x451": ((3, 5, 604, 456), (8, 1, 609, 452), {}),
    "Keyed, 601x451": ((3, 5, 604, 456), (8, 1, 609, 452), {"source_key": (0, 0)}),
    "Keyed, 7x451": ((3, 5, 10, 456), (8, 1, 15, 452), {"source_key": (0, 0)}),
    "Fill, 601x451": ((3, 5, 604, 456), None, {}),
    "Mirrored, 601x451": ((3, 5, 604, 456), (8, 1, 609, 452), {"mirror_x": True}),
    "Doubled to 640x480": (WHOLE, (0, 0, 320, 240), {}),
    "400x300 to 640x480": (WHOLE, (0, 0, 400, 300), {}),
    "640x480 to 400x300": ((0, 0, 400, 300), WHOLE, {}),
}


def main() -> None:
    """The tests' bridges let Python call the engines."""
    host, model = import_module("tests.host"), import_module("tests.pixels.model")

    def engine(name: str, bridge: str) -> Any:
        return host.build(
            import_module(f"freedirect.{name}"), project_file("tests") / name / bridge
        )

    pixels, mixer = engine("pixels", "engine_bridge.py"), engine("mixer", "mixer_bridge.py")
    clips = np.array([WHOLE], np.int32)
    pairs = [
        [model.Surface(model.FORMATS[n], 640, 480, 0, seed) for seed in (1, 2)] for n in (0, 1, 3)
    ]
    print("| Microseconds | 8 bits | 16 bits | 32 bits |\n| --- | --: | --: | --: |")
    _row("memcpy, 640x480", *(partial(np.copyto, to.bytes, origin.bytes) for to, origin in pairs))
    for name, (area, taken, effects) in BLITS.items():
        how = model.BlitEffects(**effects)
        draws = [
            partial(pixels.draw, to, area, clips, origin if taken else 7, taken, how)
            for to, origin in pairs
        ]
        _row(name, *draws)
    shown, plain = pairs[-1][0], model.BlitEffects()
    _row(
        "To 32 bits, 640x480",
        *(partial(pixels.draw, shown, WHOLE, clips, origin, WHOLE, plain) for _, origin in pairs),
    )

    mixer.prepare()
    noise = np.random.default_rng(1).integers(-9000, 9000, (22050, 1), np.int16)
    voice = mixer.Player(noise, SAMPLE.S16, (22050 << 32) // 48000, looping=True)
    seconds = _least(partial(voice.add_to, np.zeros((480, 2), np.int32)))
    print(f"\nA voice of 22,050 Hz takes {seconds / 0.01:.3%} of one processor.")


def _least(action: Callable[[], object]) -> float:
    return min(timeit.repeat(action, number=20, repeat=15)) / 20


def _row(name: str, *actions: Callable[[], object]) -> None:
    print("|", " | ".join([name, *(f"{1e6 * _least(action):.0f}" for action in actions)]), "|")


if __name__ == "__main__":
    main()
