"""Positions, loops and streams: what a voice reads, and when."""

import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from numpy.testing import assert_array_equal

from freedirect.api.mixer import FRAMES, SAMPLE
from tests.mixer.signals import LOUD, ONE, noise, seeds, step_for, steps

lengths = st.integers(1, 80) | st.integers(1, 3000)
channels = st.integers(1, 3)
cuts = st.lists(st.integers(1, 20) | st.integers(1, 2048), min_size=1, max_size=6)


@given(lengths, steps, st.booleans(), cuts, st.sampled_from([0, 1]))
def test_the_position_advances_exactly(mixer, length, step, looping, counts, gain):
    voice = mixer.Player(noise(length), SAMPLE.S16, step, looping, (gain, gain), length // 2)
    for count in counts:
        voice.play(count)
    expected = length // 2 * ONE + sum(counts) * step
    assert voice.position == (expected % (length * ONE) if looping else expected)


@given(lengths, channels, steps, st.booleans(), cuts, seeds)
def test_cutting_and_skipping_change_nothing(mixer, length, width, step, looping, counts, seed):
    samples, random = noise(length, width, seed), np.random.default_rng(seed)
    whole = mixer.Player(samples, SAMPLE.S16, step, looping).play(sum(counts))
    voice = mixer.Player(samples, SAMPLE.S16, step, looping)
    for part in np.split(whole, np.cumsum(counts)[:-1]):
        if random.integers(3):
            assert_array_equal(voice.play(len(part)), part)
        else:
            voice.skip(len(part))


@given(lengths, channels, steps, seeds)
@example(1, 1, ONE // 3, 0)
def test_a_loop_sounds_like_the_sound_repeated(mixer, length, width, step, seed):
    samples = noise(length, width, seed)
    repeated = np.tile(samples, ((1000 * step // ONE + 100) // length + 1, 1))
    looped = mixer.Player(samples, SAMPLE.S16, step, looping=True)
    assert_array_equal(looped.play(1000), mixer.Player(repeated, SAMPLE.S16, step).play(1000))


@given(lengths, channels, steps, st.data())
def test_silence_lies_before_the_frame_sought_and_after_the_end(mixer, length, width, step, data):
    start = data.draw(st.integers(0, length - 1))
    samples = noise(length + 200, width)[100:-100]  # a read outside it would find noise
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
def test_a_stream_needs_only_the_frames_from_the_position_to_the_reach(mixer, width, step, counts):
    ring = noise(100 * step // ONE + 50, width, seed=1)
    stream = noise(sum(counts) * step // ONE + 50, width)
    voice = mixer.Player(ring, SAMPLE.S16, step, looping=True)
    expected = mixer.Player(stream, SAMPLE.S16, step)
    for count in counts:
        last = (expected.position + count * step) // ONE + FRAMES.AROUND
        needed = np.arange(expected.position // ONE, last + 1)
        ring[:] = LOUD
        ring[needed % len(ring)] = stream[needed]
        assert_array_equal(voice.play(count), expected.play(count))


def test_the_reach_is_a_few_milliseconds():
    assert FRAMES.AROUND < 0.004 * 11025


def test_the_longest_sound_loops(mixer):
    samples = np.zeros((2**28, 1), np.uint8)
    samples[[-1, 0], 0] = 129, 130
    voice = mixer.Player(samples, SAMPLE.U8, ONE, looping=True, start=2**28 - 1)
    assert (voice.play(2)[:, 0].tolist(), voice.position) == ([256, 512], ONE)


def test_an_empty_loop_is_silent(mixer):
    assert not mixer.Player(noise(0), SAMPLE.S16, ONE // 2, looping=True).play(100).any()
