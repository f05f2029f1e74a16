"""Gains, their ramps, and the sums."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal

from freedirect.api.mixer import SAMPLE
from tests.mixer.signals import LOUD, ONE, constant, decibels, noise, step_for, tone, without_tone

MILLISECOND = 48
gains = st.sampled_from([0, 1]) | st.floats(0, 1)


def steady(mixer, left, right):
    return mixer.Player(constant(LOUD), SAMPLE.S16, ONE, looping=True, gains=(left, right))


def test_gains_are_accurate_down_to_80_decibels(mixer):
    for level in np.linspace(0, -80, 81):
        voice = mixer.Player(tone(0.0123, 2000), SAMPLE.S16, ONE, gains=(10 ** (level / 20), 0))
        left, right = voice.play(2000).T
        gain, _ = without_tone(left, 0.0123, np.arange(2000))
        assert abs(decibels(abs(gain)) - level) < 0.05
        assert not right.any()


@given(gains, st.lists(st.tuples(gains, st.integers(1, 400)), min_size=1, max_size=5))
def test_a_changed_gain_glides_and_arrives(mixer, first, changes):
    voice = steady(mixer, first, 1 - first)
    heard = [voice.play(1)]
    for gain, count in changes:
        voice.set_gains(gain, 1 - gain)
        heard.append(voice.play(count))
    heard.append(voice.play(6 * MILLISECOND))
    assert abs(np.diff(np.vstack(heard), axis=0)).max() < LOUD / (4 * MILLISECOND)
    assert_allclose(heard[-1][-1], [LOUD * gain, LOUD * (1 - gain)], atol=0.1)


def test_a_muted_voice_fades_out_and_keeps_its_place(mixer):
    muted, other = (mixer.Player(noise(3000), SAMPLE.S16, step_for(22050)) for _ in range(2))
    muted.play(10)
    muted.set_gains(0, 0)
    assert muted.play(6 * MILLISECOND)[MILLISECOND].all()
    assert not muted.play(1000).any()
    muted.set_gains(1, 1)
    expected = other.play(10 + 6 * MILLISECOND + 2000)
    assert_array_equal(muted.play(1000)[6 * MILLISECOND :], expected[6 * MILLISECOND - 1000 :])


def test_after_a_seek_there_is_no_ramp(mixer):
    voice = steady(mixer, 1, 0)
    voice.play(10)
    voice.seek(0)
    voice.set_gains(0.25, 0.5)
    assert (voice.play(10) == [LOUD / 4, LOUD / 2]).all()


def test_gains_are_kept_between_0_and_1(mixer):
    assert steady(mixer, -1, 9).play(1).tolist() == [[0, LOUD]]
    assert steady(mixer, np.nan, np.inf).play(1).tolist() == [[0, LOUD]]


@pytest.mark.parametrize("step", [ONE, step_for(22050)])
def test_1024_voices_at_full_scale_clip_without_wrapping_around(mixer, step):
    sums = np.zeros((50, 2), np.int32)
    for _ in range(1024):
        mixer.Player(constant(32767, -32768), SAMPLE.S16, step, looping=True).add_to(sums)
    assert (mixer.saturate(sums) == [32767, -32768]).all()


def test_sums_round_to_the_nearest_sample(mixer):
    samples, sums = noise(1001, 2), np.zeros((1001, 2), np.int32)
    mixer.Player(samples, SAMPLE.S16, ONE, gains=(0.375, 1)).add_to(sums)
    assert abs(mixer.saturate(sums) - samples * [0.375, 1]).max() <= 0.5
    assert mixer.saturate(np.int32([[2**31 - 1, -(2**31)]])).tolist() == [[32767, -32768]]
