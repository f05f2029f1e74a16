"""These tests cover gains, gain ramps and the mix buffer."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal

from freedirect.state.mixer import SAMPLE
from tests.mixer.signals import (
    AMPLITUDE,
    UNIT_STEP,
    constant,
    decibels,
    noise,
    sine_samples,
    split_tone,
    step_for,
)

MILLISECOND = 48
gains = st.sampled_from([0, 1]) | st.floats(0, 1)


def constant_voice(mixer, left, right):
    return mixer.Player(
        constant(AMPLITUDE), SAMPLE.S16, UNIT_STEP, looping=True, gains=(left, right)
    )


def test_gains_are_accurate_down_to_80_decibels(mixer):
    for level in np.linspace(0, -80, 81):
        voice = mixer.Player(
            sine_samples(0.0123, 2000), SAMPLE.S16, UNIT_STEP, gains=(10 ** (level / 20), 0)
        )
        left, right = voice.play(2000).T
        gain, _ = split_tone(left, 0.0123, np.arange(2000))
        assert abs(decibels(abs(gain)) - level) < 0.05
        assert not right.any()


@given(gains, st.lists(st.tuples(gains, st.integers(1, 400)), min_size=1, max_size=5))
def test_a_changed_gain_ramps_to_its_target(mixer, first, changes):
    voice = constant_voice(mixer, first, 1 - first)
    output = [voice.play(1)]
    for gain, count in changes:
        voice.set_gains(gain, 1 - gain)
        output.append(voice.play(count))
    output.append(voice.play(6 * MILLISECOND))
    assert abs(np.diff(np.vstack(output), axis=0)).max() < AMPLITUDE / (4 * MILLISECOND)
    assert_allclose(output[-1][-1], [AMPLITUDE * gain, AMPLITUDE * (1 - gain)], atol=0.1)


def test_a_muted_voice_fades_out_and_keeps_advancing(mixer):
    muted, other = (mixer.Player(noise(3000), SAMPLE.S16, step_for(22050)) for _ in range(2))
    muted.play(10)
    muted.set_gains(0, 0)
    assert muted.play(6 * MILLISECOND)[MILLISECOND].all()
    assert not muted.play(1000).any()
    muted.set_gains(1, 1)
    expected = other.play(10 + 6 * MILLISECOND + 2000)
    assert_array_equal(muted.play(1000)[6 * MILLISECOND :], expected[6 * MILLISECOND - 1000 :])


def test_after_a_seek_there_is_no_ramp(mixer):
    voice = constant_voice(mixer, 1, 0)
    voice.play(10)
    voice.seek(0)
    voice.set_gains(0.25, 0.5)
    assert (voice.play(10) == [AMPLITUDE / 4, AMPLITUDE / 2]).all()


def test_gains_are_kept_between_0_and_1(mixer):
    assert constant_voice(mixer, -1, 9).play(1).tolist() == [[0, AMPLITUDE]]
    assert constant_voice(mixer, np.nan, np.inf).play(1).tolist() == [[0, AMPLITUDE]]


@pytest.mark.parametrize("step", [UNIT_STEP, step_for(22050)])
def test_1024_voices_at_full_scale_clip_without_wrapping_around(mixer, step):
    mix_buffer = np.zeros((50, 2), np.int32)
    for _ in range(1024):
        mixer.Player(constant(32767, -32768), SAMPLE.S16, step, looping=True).add_to(mix_buffer)
    assert (mixer.saturate(mix_buffer) == [32767, -32768]).all()


def test_sums_round_to_the_nearest_sample(mixer):
    samples, mix_buffer = noise(1001, 2), np.zeros((1001, 2), np.int32)
    mixer.Player(samples, SAMPLE.S16, UNIT_STEP, gains=(0.375, 1)).add_to(mix_buffer)
    assert abs(mixer.saturate(mix_buffer) - samples * [0.375, 1]).max() <= 0.5
    assert mixer.saturate(np.int32([[2**31 - 1, -(2**31)]])).tolist() == [[32767, -32768]]
