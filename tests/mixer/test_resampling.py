"""These tests compare resampled tones with the ideal sine wave."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from freedirect.state.mixer import SAMPLE
from tests.mixer.signals import (
    AMPLITUDE,
    OUTPUT_RATE,
    SETTLING_FRAMES,
    UNIT_STEP,
    decibels,
    noise,
    sine,
    sine_samples,
    split_tone,
    step_for,
    strongest_tone,
)

FAST_RATES = [48001, 54000, 60000, 64000, 80000, 88200, 96000, 96001, 144000, 160000, 200000]


def resample_tone(mixer, rate, frequency, count=4096):
    """Return a resampled tone, and the source position of each output frame."""
    step = step_for(rate)
    samples = sine_samples(frequency, count * step // UNIT_STEP + 3 * SETTLING_FRAMES)
    voice = mixer.Player(samples, SAMPLE.S16, step)
    voice.skip(SETTLING_FRAMES * UNIT_STEP // step)
    positions = (voice.position + step * np.arange(count)) / UNIT_STEP
    return voice.play(count)[:, 0], positions


def assert_faithful(mixer, rate, frequency):
    output, positions = resample_tone(mixer, rate, frequency)
    gain, residual = split_tone(output, frequency, positions)
    assert abs(decibels(abs(gain))) < 0.1
    assert abs(np.angle(gain)) < 0.001, "a delay"
    assert strongest_tone(residual) < -70
    assert decibels(residual.std() * 2**0.5 / AMPLITUDE) < -68


@pytest.mark.parametrize("rate", [1000, 8000, 11025, 22050, 22222, 24000, 44100, 47999])
def test_a_slow_source_is_flat_and_clean_up_to_four_tenths_of_its_rate(mixer, rate):
    for frequency in np.linspace(0.01, 0.4, 79):
        assert_faithful(mixer, rate, frequency)


@pytest.mark.parametrize("rate", FAST_RATES)
def test_a_fast_source_is_flat_and_clean_up_to_15_kilohertz(mixer, rate):
    for hertz in range(500, 15001, 500):
        assert_faithful(mixer, rate, hertz / rate)


@pytest.mark.parametrize("rate", FAST_RATES[2:])
def test_ultrasound_that_would_alias_below_19_kilohertz_is_removed(mixer, rate):
    """Rounding a wide filter's weights to 14 bits adds up to 2e-4 to the kernel's -70 dB."""
    for hertz in np.linspace(0.6 * OUTPUT_RATE, 0.499 * rate, 30):
        assert strongest_tone(resample_tone(mixer, rate, hertz / rate)[0]) < -65


def test_at_the_rate_of_the_output_samples_come_out_unchanged(mixer):
    samples = np.vstack([noise(3000, 2), np.int16([[-32768, 32767]])])
    np.testing.assert_array_equal(mixer.Player(samples, SAMPLE.S16, UNIT_STEP).play(3001), samples)


@given(
    st.lists(
        st.just(UNIT_STEP) | st.integers(UNIT_STEP // 480, 5 * UNIT_STEP), min_size=2, max_size=8
    )
)
def test_a_tone_stays_in_place_while_the_step_changes(mixer, steps):
    voice = mixer.Player(sine_samples(0.002, 500), SAMPLE.S16, UNIT_STEP, looping=True)
    voice.skip(SETTLING_FRAMES)
    for step in steps:
        voice.set_step(step)
        positions = (voice.position + step * np.arange(50)) / UNIT_STEP
        assert abs(voice.play(50)[:, 0] - sine(0.002, positions)).max() < 0.002 * AMPLITUDE


def test_the_worst_overshoot_does_not_wrap_around(mixer):
    """The samples have the signs of a sinc centred between two frames, which is the worst case."""
    signs = np.sign(np.sinc(np.arange(16) - 7.5))
    samples = np.where(signs > 0, 32767, -32768).astype(np.int16)[:, None]
    assert mixer.Player(samples, SAMPLE.S16, UNIT_STEP // 2).play(16)[15, 0] > 1.5 * 32768
