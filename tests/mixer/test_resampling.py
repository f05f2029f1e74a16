"""Tones through the resampler, against the sine that they stand for."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from freedirect.api.mixer import SAMPLE
from tests.mixer.signals import (
    LOUD,
    ONE,
    OUTPUT_RATE,
    SETTLED,
    decibels,
    noise,
    sine,
    step_for,
    strongest_tone,
    tone,
    without_tone,
)

FAST_RATES = [48001, 54000, 60000, 64000, 80000, 88200, 96000, 96001, 144000, 160000, 200000]


def listen(mixer, rate, frequency, count=4096):
    """What a tone becomes, and where in the source each frame of that lies."""
    step = step_for(rate)
    samples = tone(frequency, count * step // ONE + 3 * SETTLED)
    voice = mixer.Player(samples, SAMPLE.S16, step)
    voice.skip(SETTLED * ONE // step)
    places = (voice.position + step * np.arange(count)) / ONE
    return voice.play(count)[:, 0], places


def assert_faithful(mixer, rate, frequency):
    heard, places = listen(mixer, rate, frequency)
    gain, rest = without_tone(heard, frequency, places)
    assert abs(decibels(abs(gain))) < 0.1
    assert abs(np.angle(gain)) < 0.001, "a delay"
    assert strongest_tone(rest) < -70
    assert decibels(rest.std() * 2**0.5 / LOUD) < -68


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
    """Rounding a wide filter's many weights to 14 bits adds up to 2e-4 to the curve's 70 dB."""
    for hertz in np.linspace(0.6 * OUTPUT_RATE, 0.499 * rate, 30):
        assert strongest_tone(listen(mixer, rate, hertz / rate)[0]) < -65


def test_at_the_rate_of_the_output_samples_come_out_unchanged(mixer):
    samples = np.vstack([noise(3000, 2), np.int16([[-32768, 32767]])])
    np.testing.assert_array_equal(mixer.Player(samples, SAMPLE.S16, ONE).play(3001), samples)


@given(st.lists(st.just(ONE) | st.integers(ONE // 480, 5 * ONE), min_size=2, max_size=8))
def test_a_tone_stays_in_place_while_the_step_changes(mixer, steps):
    voice = mixer.Player(tone(0.002, 500), SAMPLE.S16, ONE, looping=True)
    voice.skip(SETTLED)
    for step in steps:
        voice.set_step(step)
        places = (voice.position + step * np.arange(50)) / ONE
        assert abs(voice.play(50)[:, 0] - sine(0.002, places)).max() < 0.002 * LOUD


def test_the_worst_overshoot_does_not_wrap_around(mixer):
    """Halfway between two frames, these have the signs of a sinc."""
    signs = np.sign(np.sinc(np.arange(16) - 7.5))
    samples = np.where(signs > 0, 32767, -32768).astype(np.int16)[:, None]
    assert mixer.Player(samples, SAMPLE.S16, ONE // 2).play(16)[15, 0] > 1.5 * 32768
