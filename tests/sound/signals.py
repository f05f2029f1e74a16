"""This module generates sine waves, and measures the tones in recorded sound."""

import numpy as np

RATE = 48000  # the sample rate of freedirect's output


def sine(hertz, rate=22050, *, amplitude=0.5, frames=None):
    """Return a sine wave, which lasts one second unless `frames` is given."""
    return amplitude * np.sin(2 * np.pi * hertz * np.arange(frames or rate) / rate)


def measure_tone(samples, rate=RATE):
    """Return the strongest tone's frequency and level, and the level of the peak residual.

    Levels are in decibels of full scale. The FFT's peak is refined by least-squares sine fits.
    """
    times = np.arange(len(samples)) / rate
    spectrum = abs(np.fft.rfft(samples * np.hanning(len(samples)), 16 * len(samples)))
    hertz = spectrum.argmax() * rate / (16 * len(samples))
    for _ in range(4):
        angles = 2 * np.pi * hertz * times
        basis = np.stack([np.sin(angles), np.cos(angles)], axis=1)
        basis = np.hstack([basis, basis * times[:, None]])
        a, b, c, d = np.linalg.lstsq(basis, samples, rcond=None)[0]
        hertz += (a * d - b * c) / (2 * np.pi * (a * a + b * b) + 1e-30)
    residual = abs(samples - basis[:, :2] @ (a, b)).max()
    return hertz, decibels(np.hypot(a, b) / 2**15), decibels(residual / 2**15)


def decibels(gain):
    return 20 * np.log10(gain + 1e-12)
