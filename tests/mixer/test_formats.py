"""These tests cover sample types and channel layouts."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from freedirect.state.mixer import SAMPLE
from tests.mixer.signals import UNIT_STEP, constant, noise

ENCODERS = {
    SAMPLE.U8: lambda samples: (samples // 256 + 128).astype(np.uint8),
    SAMPLE.S24: lambda samples: (samples.astype("<i4") << 8)[..., None].view(np.uint8)[..., :3],
    SAMPLE.S32: lambda samples: samples.astype(np.int32) << 16,
    SAMPLE.F32: lambda samples: samples / np.float32(32768),
}

HALF_POWER = 0.5**0.5
LEFT, RIGHT, CENTRE, SUBWOOFER = (1, 0), (0, 1), (HALF_POWER, HALF_POWER), (0.5, 0.5)
REAR, REAR_CENTRE = [(HALF_POWER, 0), (0, HALF_POWER)], (0.5, 0.5)
LAYOUTS = [
    [(1, 1)],
    [LEFT, RIGHT],
    [LEFT, RIGHT, CENTRE],
    [LEFT, RIGHT, *REAR],
    [LEFT, RIGHT, CENTRE, *REAR],
    [LEFT, RIGHT, CENTRE, SUBWOOFER, *REAR],
    [LEFT, RIGHT, CENTRE, SUBWOOFER, REAR_CENTRE, *REAR],
    [LEFT, RIGHT, CENTRE, SUBWOOFER, *REAR, *REAR],
]


def play_all(mixer, samples, sample_type):
    return mixer.Player(np.ascontiguousarray(samples), sample_type, UNIT_STEP).play(len(samples))


@pytest.mark.parametrize("channels", [1, 2, 6])
@pytest.mark.parametrize("sample_type", ENCODERS)
def test_every_sample_type_sounds_like_its_16_bit_equivalent(mixer, sample_type, channels):
    samples = noise(2000, channels) & (-256 if sample_type == SAMPLE.U8 else -1)
    expected = play_all(mixer, samples, SAMPLE.S16)
    assert_array_equal(play_all(mixer, ENCODERS[sample_type](samples), sample_type), expected)


def test_any_bits_are_a_harmless_float(mixer):
    special = np.float32([[np.nan], [np.inf], [-np.inf], [1], [-1], [-0.0], [1e-45]])
    samples = np.vstack([special, noise(20000, 2).view(np.float32)])
    expected = np.where(np.isnan(samples), 0, samples).clip(-1, 32767 / 32768) * 32768
    assert abs(play_all(mixer, samples, SAMPLE.F32) - expected).max() <= 0.5


@pytest.mark.parametrize("layout", LAYOUTS, ids=len)
def test_channels_are_downmixed_to_stereo(mixer, layout):
    samples = noise(100, len(layout)) // 4
    assert_allclose(play_all(mixer, samples, SAMPLE.S16), samples @ np.array(layout), atol=4)


def test_a_downmix_that_is_too_loud_clips(mixer):
    assert play_all(mixer, constant(*[32767] * 8), SAMPLE.S16).tolist() == [[32767, 32767]]
