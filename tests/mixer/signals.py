"""This module generates test signals, and measures the mixer's output."""

import numpy as np
from hypothesis import strategies as st

UNIT_STEP = 2**32
OUTPUT_RATE = 48000
AMPLITUDE = 32000
SETTLING_FRAMES = 100  # after these, the silence before the start no longer matters

seeds = st.integers(0, 999)
_ROUND_STEPS = st.sampled_from([UNIT_STEP, UNIT_STEP // 2, 32 * UNIT_STEP])
steps = _ROUND_STEPS | st.integers(UNIT_STEP // 480, 5 * UNIT_STEP)


def step_for(rate):
    return rate * UNIT_STEP // OUTPUT_RATE


def noise(frames, channels=1, seed=0):
    return np.random.default_rng(seed).integers(-(2**15), 2**15, (frames, channels), np.int16)


def constant(*levels, dtype=np.int16):
    """Return a single frame, which gives a constant level when looped."""
    return np.array([levels], dtype)


def sine(frequency, positions):
    """Return a sine wave at the positions. `frequency` is in cycles per source frame."""
    return AMPLITUDE * np.sin(2 * np.pi * frequency * positions)


def sine_samples(frequency, frames):
    return sine(frequency, np.arange(frames)).round().astype(np.int16)[:, None]


def decibels(ratio):
    return 20 * np.log10(ratio)


def split_tone(output, frequency, positions):
    """Return the complex gain of the sine wave in `output`, and the residual without it."""
    basis = np.stack([sine(frequency, positions), sine(frequency, positions + 0.25 / frequency)], 1)
    parts = np.linalg.lstsq(basis, output, rcond=None)[0]
    return complex(*parts), output - basis @ parts


def strongest_tone(output):
    """Return the spectral peak in dB from AMPLITUDE. Padding keeps it from falling between bins."""
    window = np.hanning(len(output))
    peak = abs(np.fft.rfft(output * window, 8 * len(output))).max()
    return decibels(2 * peak / window.sum() / AMPLITUDE)
