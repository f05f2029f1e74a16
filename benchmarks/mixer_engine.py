"""This benchmark times the mixer natively beside OpenAL Soft, and compares the sound."""

import statistics
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from functools import cache, partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from benchmarks import openal
from benchmarks.pixel_engine import best_seconds
from freedirect.state.dsound import OUTPUT
from freedirect.state.mixer import SAMPLE
from shim import UserError

# Each format is a rate, the bits of a sample, and the channels.
FORMATS = {
    "11,025 Hz, 8 bits, mono": [(11025, 8, 1)],
    "22,050 Hz, 8 bits, stereo": [(22050, 8, 2)],
    "22,050 Hz, 16 bits, mono": [(22050, 16, 1)],
    "44,100 Hz, 16 bits, mono": [(44100, 16, 1)],
    "44,100 Hz, 16 bits, stereo": [(44100, 16, 2)],
}
FORMATS["All of these, in turn"] = [formats[0] for formats in FORMATS.values()]
VOICE_COUNTS = (1, 8, 32, 256)
COMPARED_BLOCKS = 110  # more than a second, so that every sound loops
# The filters differ, so the two mixes may differ by this many decibels, relative to the sound.
TOLERANCE = -35


@dataclass
class Voice:
    samples: NDArray[Any]
    step: int  # rounded to OpenAL's precision, so that both mixers play the same pitch
    gain: float
    azimuth: float


def report(engine: Any) -> None:
    """Print the time of one block for each mix. `engine` is the bridge of the tests."""
    engine.prepare()
    print(f"The peer is {openal.version()}.\n")
    peers = [f"OpenAL, {taps} taps" for taps in openal.RESAMPLERS]
    columns = ["Voices", "freedirect", *peers, "Faster / ours", "Difference, dB"]
    print("| Microseconds for 10 ms |", " | ".join(columns), "|")
    print("| --- |", "--: | " * (len(columns) - 1) + "--: |")
    speedups = []
    for name, formats in FORMATS.items():
        for count in VOICE_COUNTS[len(formats) > 1 :]:
            voices = [_new_voice(n, count, *formats[n % len(formats)]) for n in range(count)]
            (ours, *theirs), difference = _measure(engine, voices)
            if not difference <= TOLERANCE:
                raise UserError(f"The sound differs from OpenAL's by {difference:.0f} dB: {name}.")
            speedups.append(min(theirs) / ours)
            times = " | ".join(f"{1e6 * seconds:,.1f}" for seconds in (ours, *theirs))
            print(f"| {name} | {count} | {times} | {speedups[-1]:.2f} | {difference:.0f} |")
    mean = statistics.geometric_mean(speedups)
    print(
        f"\nFaster / ours has a geometric mean of {mean:.2f}, and is at least {min(speedups):.2f}."
    )


def _new_voice(number: int, count: int, rate: int, bits: int, channels: int) -> Voice:
    """Return a second of noise below 0.2 of the rate, which every filter here passes."""
    random = np.random.default_rng(number)
    spectrum = np.exp(2j * np.pi * random.random((rate // 5, channels)))
    noise = np.fft.irfft(spectrum, rate, axis=0)
    levels = np.round(noise / abs(noise).max() * (2 ** (bits - 1) - 1))
    samples = (levels + 128).astype(np.uint8) if bits == 8 else levels.astype(np.int16)
    step = round(rate / OUTPUT.RATE * 2**openal.STEP_BITS)
    return Voice(np.ascontiguousarray(samples), step, 0.5 / count**0.5, (number % 5 - 2) / 5)


def _measure(engine: Any, voices: Sequence[Voice]) -> tuple[list[float], float]:
    """Return our seconds for a block and each peer's, and the largest difference in decibels."""
    block = np.zeros((OUTPUT.DEFAULT_BLOCK, 2), np.int16)
    players = [_our_player(engine, voice) for voice in voices]
    renderers = [partial(engine.render, players, block)]
    with ExitStack() as stack:
        for taps in openal.RESAMPLERS:
            device = stack.enter_context(openal.loopback(taps))
            for voice in voices:
                device.play(voice.samples, voice.step, voice.gain, voice.azimuth)
            renderers.append(device.renderer(block))
        ours, *theirs = (_record(render, block) for render in renderers)
        seconds = best_seconds((str(index), render) for index, render in enumerate(renderers))
    difference = max(np.std(sound - ours) for sound in theirs) / ours.std()
    return list(seconds.values()), 20 * np.log10(difference)


def _our_player(engine: Any, voice: Voice) -> Any:
    sample_type = SAMPLE.U8 if voice.samples.itemsize == 1 else SAMPLE.S16
    pan = _pan_gains(voice.azimuth) if voice.samples.shape[1] == 1 else np.ones(2)
    step = voice.step << 32 - openal.STEP_BITS
    return engine.Player(voice.samples, sample_type, step, True, voice.gain * pan)


@cache
def _pan_gains(azimuth: float) -> NDArray[Any]:
    """Measure the left and right gains of OpenAL's pan law, with a constant signal."""
    level, block = 2**14, np.zeros((OUTPUT.DEFAULT_BLOCK, 2), np.int16)
    with openal.loopback(min(openal.RESAMPLERS)) as device:
        device.play(np.full((1000, 1), level, np.int16), 2**openal.STEP_BITS, 1, azimuth)
        device.renderer(block)(2)
    return block.mean(axis=0) / level


def _record(render: Callable[[int], object], block: NDArray[np.int16]) -> NDArray[Any]:
    blocks = []
    for _ in range(COMPARED_BLOCKS):
        render(1)
        blocks.append(block.astype(float))
    return np.vstack(blocks)
