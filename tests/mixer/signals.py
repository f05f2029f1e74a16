"""Sounds to play, and ways to measure what comes out."""

import numpy as np
from hypothesis import strategies as st

ONE = 2**32
OUTPUT_RATE = 48000
LOUD = 32000
SETTLED = 100  # source frames, after which the silence before the start no longer matters

seeds = st.integers(0, 999)
steps = st.sampled_from([ONE, ONE // 2, 32 * ONE]) | st.integers(ONE // 480, 5 * ONE)


def step_for(rate):
    return rate * ONE // OUTPUT_RATE


def noise(frames, channels=1, seed=0):
    return np.random.default_rng(seed).integers(-(2**15), 2**15, (frames, channels), np.int16)


def constant(*levels, dtype=np.int16):
    """One frame, to be looped."""
    return np.array([levels], dtype)


def sine(frequency, places):
    """The frequency is in cycles for each frame of the source."""
    return LOUD * np.sin(2 * np.pi * frequency * places)


def tone(frequency, frames):
    return sine(frequency, np.arange(frames)).round().astype(np.int16)[:, None]


def decibels(ratio):
    return 20 * np.log10(ratio)


def without_tone(heard, frequency, places):
    """The tone in `heard` as a complex gain, and all the rest."""
    basis = np.stack([sine(frequency, places), sine(frequency, places + 0.25 / frequency)], 1)
    parts = np.linalg.lstsq(basis, heard, rcond=None)[0]
    return complex(*parts), heard - basis @ parts


def strongest_tone(heard):
    """In decibels from LOUD. The padding keeps a peak from falling between two bins."""
    window = np.hanning(len(heard))
    peak = abs(np.fft.rfft(heard * window, 8 * len(heard))).max()
    return decibels(2 * peak / window.sum() / LOUD)
