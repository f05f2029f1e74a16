"""These tests cover positions, loops and streams: which frames a voice reads, and when."""

import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from numpy.testing import assert_array_equal

from freedirect.state.mixer import RESAMPLER, SAMPLE
from tests.mixer.signals import AMPLITUDE, UNIT_STEP, noise, seeds, step_for, steps

lengths = st.integers(1, 80) | st.integers(1, 3000)
channels = st.integers(1, 3)
block_sizes = st.lists(st.integers(1, 20) | st.integers(1, 2048), min_size=1, max_size=6)


@given(lengths, steps, st.booleans(), block_sizes, st.sampled_from([0, 1]))
def test_the_position_advances_exactly(mixer, length, step, looping, counts, gain):
    voice = mixer.Player(noise(length), SAMPLE.S16, step, looping, (gain, gain), length // 2)
    for count in counts:
        voice.play(count)
    expected = length // 2 * UNIT_STEP + sum(counts) * step
    assert voice.position == (expected % (length * UNIT_STEP) if looping else expected)


@given(lengths, channels, steps, st.booleans(), block_sizes, seeds)
def test_block_sizes_and_skips_do_not_change_the_output(
    mixer, length, channel_count, step, looping, counts, seed
):
    samples, random = noise(length, channel_count, seed), np.random.default_rng(seed)
    whole = mixer.Player(samples, SAMPLE.S16, step, looping).play(sum(counts))
    voice = mixer.Player(samples, SAMPLE.S16, step, looping)
    for part in np.split(whole, np.cumsum(counts)[:-1]):
        if random.integers(3):
            assert_array_equal(voice.play(len(part)), part)
        else:
            voice.skip(len(part))


@given(lengths, channels, steps, seeds)
@example(1, 1, UNIT_STEP // 3, 0)
def test_a_loop_sounds_like_the_sound_repeated(mixer, length, channel_count, step, seed):
    samples = noise(length, channel_count, seed)
    repeated = np.tile(samples, ((1000 * step // UNIT_STEP + 100) // length + 1, 1))
    looped = mixer.Player(samples, SAMPLE.S16, step, looping=True)
    assert_array_equal(looped.play(1000), mixer.Player(repeated, SAMPLE.S16, step).play(1000))


@given(lengths, channels, steps, st.data())
def test_silence_lies_before_the_frame_sought_and_after_the_end(
    mixer, length, channel_count, step, data
):
    start = data.draw(st.integers(0, length - 1))
    samples = noise(length + 200, channel_count)[100:-100]  # an out-of-bounds read would find noise
    voice = mixer.Player(samples, SAMPLE.S16, step)
    voice.play(77)
    voice.seek(start)
    expected = mixer.Player(np.pad(samples[start:], ((0, 100), (0, 0))), SAMPLE.S16, step)
    assert_array_equal(voice.play(1000), expected.play(1000))


@pytest.mark.parametrize("looping", [False, True])
def test_looping_may_change_until_the_last_moment(mixer, looping):
    samples, step = noise(100), step_for(22050)
    voice = mixer.Player(samples, SAMPLE.S16, step, not looping)
    voice.play(215)
    voice.set_looping(looping)
    expected = mixer.Player(samples, SAMPLE.S16, step, looping).play(400)[215:]
    assert_array_equal(voice.play(185), expected)


@given(channels, steps, st.lists(st.integers(1, 100), min_size=1, max_size=30))
def test_a_stream_is_read_only_from_position_to_look_ahead(mixer, channel_count, step, counts):
    ring = noise(100 * step // UNIT_STEP + 50, channel_count, seed=1)
    stream = noise(sum(counts) * step // UNIT_STEP + 50, channel_count)
    voice = mixer.Player(ring, SAMPLE.S16, step, looping=True)
    expected = mixer.Player(stream, SAMPLE.S16, step)
    for count in counts:
        last = (expected.position + count * step) // UNIT_STEP + RESAMPLER.RADIUS
        needed = np.arange(expected.position // UNIT_STEP, last + 1)
        ring[:] = AMPLITUDE
        ring[needed % len(ring)] = stream[needed]
        assert_array_equal(voice.play(count), expected.play(count))


def test_the_look_ahead_is_a_few_milliseconds():
    assert RESAMPLER.RADIUS < 0.004 * 11025


def test_the_longest_sound_loops(mixer):
    samples = np.zeros((2**28, 1), np.uint8)
    samples[[-1, 0], 0] = 129, 130
    voice = mixer.Player(samples, SAMPLE.U8, UNIT_STEP, looping=True, start=2**28 - 1)
    assert (voice.play(2)[:, 0].tolist(), voice.position) == ([256, 512], UNIT_STEP)


def test_an_empty_loop_is_silent(mixer):
    assert not mixer.Player(noise(0), SAMPLE.S16, UNIT_STEP // 2, looping=True).play(100).any()
