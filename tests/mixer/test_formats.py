"""Kinds of sample, and channels."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from freedirect.api.mixer import SAMPLE
from tests.mixer.signals import ONE, constant, noise

ENCODERS = {
    SAMPLE.U8: lambda samples: (samples // 256 + 128).astype(np.uint8),
    SAMPLE.S24: lambda samples: (samples.astype("<i4") << 8)[..., None].view(np.uint8)[..., :3],
    SAMPLE.S32: lambda samples: samples.astype(np.int32) << 16,
    SAMPLE.F32: lambda samples: samples / np.float32(32768),
}

HALF_POWER = 0.5**0.5
LEFT, RIGHT, CENTRE, BASS = (1, 0), (0, 1), (HALF_POWER, HALF_POWER), (0.5, 0.5)
BEHIND, CENTRE_BEHIND = [(HALF_POWER, 0), (0, HALF_POWER)], (0.5, 0.5)
LAYOUTS = [
    [(1, 1)],
    [LEFT, RIGHT],
    [LEFT, RIGHT, CENTRE],
    [LEFT, RIGHT, *BEHIND],
    [LEFT, RIGHT, CENTRE, *BEHIND],
    [LEFT, RIGHT, CENTRE, BASS, *BEHIND],
    [LEFT, RIGHT, CENTRE, BASS, CENTRE_BEHIND, *BEHIND],
    [LEFT, RIGHT, CENTRE, BASS, *BEHIND, *BEHIND],
]


def played(mixer, samples, kind):
    return mixer.Player(np.ascontiguousarray(samples), kind, ONE).play(len(samples))


@pytest.mark.parametrize("channels", [1, 2, 6])
@pytest.mark.parametrize("kind", ENCODERS)
def test_every_kind_sounds_like_its_16_bit_equal(mixer, kind, channels):
    samples = noise(2000, channels) & (-256 if kind == SAMPLE.U8 else -1)
    expected = played(mixer, samples, SAMPLE.S16)
    assert_array_equal(played(mixer, ENCODERS[kind](samples), kind), expected)


def test_any_bits_are_a_harmless_float(mixer):
    special = np.float32([[np.nan], [np.inf], [-np.inf], [1], [-1], [-0.0], [1e-45]])
    samples = np.vstack([special, noise(20000, 2).view(np.float32)])
    expected = np.where(np.isnan(samples), 0, samples).clip(-1, 32767 / 32768) * 32768
    assert abs(played(mixer, samples, SAMPLE.F32) - expected).max() <= 0.5


@pytest.mark.parametrize("layout", LAYOUTS, ids=len)
def test_channels_fold_down_to_stereo(mixer, layout):
    samples = noise(100, len(layout)) // 4
    assert_allclose(played(mixer, samples, SAMPLE.S16), samples @ np.array(layout), atol=4)


def test_a_fold_that_is_too_loud_clips(mixer):
    assert played(mixer, constant(*[32767] * 8), SAMPLE.S16).tolist() == [[32767, 32767]]
