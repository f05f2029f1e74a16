"""These tests compare the samples that dsound.dll plays with Microsoft's documented formulas."""

import numpy as np
import pytest

from freedirect.api.dsound.errors import DSERR
from freedirect.api.dsound.flags import DSBCAPS, DSSCL
from tests.sound.client import CONTROLS, SoundClient
from tests.sound.signals import decibels, measure_tone, sine

IMMEDIATE, DEFERRED = 0, 1


def approx_levels(*levels):
    return pytest.approx(levels, abs=0.1)


@pytest.fixture(scope="module")
def shared_client(programs, tmp_path_factory):
    with SoundClient(programs, tmp_path_factory.mktemp("sound")) as client:
        yield client


@pytest.fixture
def client(shared_client):
    yield shared_client
    shared_client.call("buffer", "Stop")


@pytest.fixture
def client_3d(client):
    """Provide a client that plays a 3D buffer, and reset the listener afterwards."""
    client.play_looping(sine(1000), flags=CONTROLS | DSBCAPS.CTRL3D | DSBCAPS.MUTE3DATMAXDISTANCE)
    yield client
    client.call("listener", "SetOrientation", 0.0, 0.0, 1.0, 0.0, 1.0, 0.0, IMMEDIATE)
    for method in ("SetPosition", "SetVelocity"):
        client.call("listener", method, 0.0, 0.0, 0.0, IMMEDIATE)
    for method in ("SetRolloffFactor", "SetDopplerFactor", "SetDistanceFactor"):
        client.call("listener", method, 1.0, IMMEDIATE)


@pytest.mark.parametrize(
    ("rate", "encoding", "extensible"),
    [
        (11025, "u8", False),
        (22050, "s16", False),
        (44100, "s24", True),
        (48000, "s32", True),
        (96000, "float", False),
        (200000, "float", True),
        (100, "s16", False),
    ],
)
def test_each_format_has_its_pitch_and_level_on_its_own_side(client, rate, encoding, extensible):
    pitches = (20, 30) if rate == 100 else (700, 1900)
    stereo = np.stack([sine(pitches[0], rate), sine(pitches[1], rate, amplitude=0.25)], axis=1)
    client.play_looping(stereo, rate, encoding, extensible)
    (left, left_level, _), (right, right_level, _) = map(measure_tone, client.listen(0.5).T)
    assert (left, right) == pytest.approx(pitches, rel=1e-4)
    assert (left_level, right_level) == approx_levels(decibels(0.5), decibels(0.25))


def test_volume_and_pan_are_hundredths_of_a_decibel(client):
    client.play_looping(sine(1000))
    for volume, pan, levels in [
        (0, 0, (0, 0)),
        (-600, 0, (-6, -6)),
        (-5000, 0, (-50, -50)),
        (0, 2173, (-21.73, 0)),
        (-300, -870, (-3, -11.7)),
    ]:
        client.call("buffer", "SetVolume", volume)
        client.call("buffer", "SetPan", pan)
        assert client.levels() == approx_levels(*levels)
    client.call("primary", "SetVolume", -1000)
    assert client.levels() == approx_levels(-13, -21.7)
    client.call("primary", "SetVolume", 0)
    client.call("buffer", "SetPan", -10000)
    assert not client.listen()[:, 1].any()


def test_the_frequency_changes_while_it_plays(client):
    client.play_looping(sine(1000))
    for frequency, pitch in [(33075, 1500), (5000, 5000 / 22.05), (0, 1000)]:
        client.call("buffer", "SetFrequency", frequency)
        assert client.pitch() == pytest.approx(pitch, rel=1e-4)


@pytest.mark.parametrize("frames", [21, 441, 3003])
def test_a_loop_wraps_without_a_click(client, frames):
    client.play_looping(sine(1050, frames=frames))
    pitch, level, residual = measure_tone(client.listen(0.6)[:, 0])
    assert pitch == pytest.approx(1050) and residual < level - 66


@pytest.mark.parametrize("rate", [11025, 22050])
@pytest.mark.parametrize("fraction_of_rate", [0.1, 0.39])
def test_images_and_aliases_are_70_decibels_down(client, rate, fraction_of_rate):
    hertz = round(fraction_of_rate * rate)
    client.play_looping(sine(hertz, rate, amplitude=0.9), rate)
    output = client.listen(0.5)[:, 0]
    spectrum = abs(np.fft.rfft(output * np.kaiser(len(output), 14)))
    others = spectrum[abs(np.fft.rfftfreq(len(output), 1 / 48000) - hertz) > 20]
    assert decibels(others.max() / spectrum.max()) < -70


def test_a_sum_that_is_too_loud_saturates(programs, tmp_path):
    with SoundClient(programs, tmp_path) as client:
        for _ in range(3):
            client.play_looping(np.tile([0.9, -0.9], (500, 1)))
        assert (client.listen() == (32767, -32768)).all()


def test_a_sound_is_played_completely_each_time(programs, tmp_path):
    noise = np.random.default_rng(1).integers(1, 30000, 5000)
    with SoundClient(programs, tmp_path) as client:
        client.create_buffer(noise / 2**15, 48000)
        for _ in range(2):
            client.call("buffer", "Play", 0, 0, 0)
            client.listen()
    played = client.recorded()[:, 0]
    assert np.array_equal(played[played != 0], np.tile(noise, 2))


def test_the_write_primary_level_plays_the_games_own_mix(programs, tmp_path):
    with SoundClient(programs, tmp_path, FREE_DIRECT_VOLUME="50") as client:
        client.play_looping(sine(1000))
        client.call("sound", "SetCooperativeLevel", 0, DSSCL.WRITEPRIMARY)
        assert client.hresult_of("buffer", "Play", 0, 0, 1) == DSERR.BUFFERLOST.code
        path = client.write_sound_file(sine(500, 16000, frames=16384), 16000)
        client.send(f"fill_primary {path}")
        client.call("primary", "Play", 0, 0, 1)
        assert client.pitch() == pytest.approx(500)
        assert client.levels() == approx_levels(-6.02, -6.02)


def test_doubling_the_distance_attenuates_by_6_decibels(client_3d):
    client_3d.call("source", "SetMinDistance", 2.0, IMMEDIATE)
    client_3d.call("source", "SetMaxDistance", 100.0, IMMEDIATE)
    for distance, level in [(1.0, 0), (4.0, -6.02), (16.0, -18.06)]:
        client_3d.call("source", "SetPosition", 0.0, 0.0, distance, IMMEDIATE)
        assert client_3d.levels() == approx_levels(level, level)
    client_3d.call("listener", "SetRolloffFactor", 0.0, IMMEDIATE)
    assert client_3d.levels() == approx_levels(0, 0)
    client_3d.call("listener", "SetPosition", 0.0, 0.0, -90.0, IMMEDIATE)
    assert not client_3d.listen().any()
    client_3d.call("source", "SetMode", 2, IMMEDIATE)
    assert client_3d.levels() == approx_levels(0, 0)


def test_a_source_is_on_its_side_and_head_relative_mode_turns_with_the_listener(client_3d):
    def right_over_left():
        left, right = client_3d.levels()
        return right - left

    client_3d.call("source", "SetPosition", 1.0, 0.0, 0.0, IMMEDIATE)
    assert right_over_left() > 12
    client_3d.call("listener", "SetOrientation", 0.0, 0.0, -1.0, 0.0, 1.0, 0.0, IMMEDIATE)
    assert right_over_left() < -12
    client_3d.call("listener", "SetPosition", 50.0, 0.0, 0.0, IMMEDIATE)
    client_3d.call("source", "SetMode", 1, IMMEDIATE)
    assert right_over_left() > 12 and max(client_3d.levels()) > -0.1


def test_a_cone_attenuates_by_the_angle_to_the_listener(client_3d):
    client_3d.call("source", "SetPosition", 0.0, 0.0, 1.0, IMMEDIATE)
    client_3d.call("source", "SetConeAngles", 90, 270, IMMEDIATE)
    client_3d.call("source", "SetConeOutsideVolume", -2000, IMMEDIATE)
    for direction, level in [((0.0, 0.0, -1.0), 0), ((0.0, 3.0, 0.0), -10), ((0.0, 0.0, 1.0), -20)]:
        client_3d.call("source", "SetConeOrientation", *direction, IMMEDIATE)
        assert client_3d.levels() == approx_levels(level, level)


def test_doppler(client_3d):
    """The pitches are those that Wine's tests record of Windows."""
    client_3d.call("source", "SetPosition", 0.0, 1.0, 0.0, IMMEDIATE)
    for speed, factor, ratio in [(-90.0, 1.0, 4 / 3), (45.0, 2.0, 0.8), (-240.0, 1.0, 2)]:
        client_3d.call("source", "SetVelocity", 0.0, speed, 0.0, IMMEDIATE)
        client_3d.call("listener", "SetDopplerFactor", factor, IMMEDIATE)
        assert client_3d.pitch() == pytest.approx(1000 * ratio, rel=1e-4)


def test_deferred_settings_wait_for_the_commit(client_3d):
    client_3d.call("source", "SetPosition", 0.0, 0.0, 3.0, DEFERRED)
    client_3d.call("listener", "SetPosition", 0.0, 0.0, -1.0, DEFERRED)
    client_3d.call("source", "SetMaxDistance", 50.0, IMMEDIATE)
    assert client_3d.levels() == approx_levels(0, 0)
    client_3d.call("listener", "CommitDeferredSettings")
    assert client_3d.levels() == approx_levels(-12.04, -12.04)


@pytest.mark.parametrize("extreme", [float("nan"), float("inf"), 3e38])
def test_nan_and_huge_coordinates_make_no_noise(client_3d, extreme):
    for method in ("SetPosition", "SetVelocity"):
        client_3d.call("source", method, extreme, 0.0, -extreme, IMMEDIATE)
    assert abs(client_3d.listen()).max() <= 2**14 + 50
