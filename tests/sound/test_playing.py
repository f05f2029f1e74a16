"""What the DLL plays, bit for bit, against Microsoft's documented laws."""

import numpy as np
import pytest

from freedirect.api.dsound.errors import DSERR
from freedirect.api.dsound.flags import DSBCAPS, DSSCL
from tests.sound.remote import CONTROLS, Remote, decibels, tone_in, wave

NOW, LATER = 0, 1


def near(*levels):
    return pytest.approx(levels, abs=0.1)


@pytest.fixture(scope="module")
def shared(programs, tmp_path_factory):
    with Remote(programs, tmp_path_factory.mktemp("sound")) as remote:
        yield remote


@pytest.fixture
def remote(shared):
    yield shared
    shared.call("buffer", "Stop")


@pytest.fixture
def in_space(remote):
    remote.loop(wave(1000), flags=CONTROLS | DSBCAPS.CTRL3D | DSBCAPS.MUTE3DATMAXDISTANCE)
    yield remote
    remote.call("listener", "SetOrientation", 0.0, 0.0, 1.0, 0.0, 1.0, 0.0, NOW)
    for method in ("SetPosition", "SetVelocity"):
        remote.call("listener", method, 0.0, 0.0, 0.0, NOW)
    for method in ("SetRolloffFactor", "SetDopplerFactor", "SetDistanceFactor"):
        remote.call("listener", method, 1.0, NOW)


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
def test_each_format_has_its_pitch_and_level_on_its_own_side(remote, rate, encoding, extensible):
    pitches = (20, 30) if rate == 100 else (700, 1900)
    stereo = np.stack([wave(pitches[0], rate), wave(pitches[1], rate, height=0.25)], axis=1)
    remote.loop(stereo, rate, encoding, extensible)
    (left, left_level, _), (right, right_level, _) = map(tone_in, remote.hear(0.5).T)
    assert (left, right) == pytest.approx(pitches, rel=1e-4)
    assert (left_level, right_level) == near(decibels(0.5), decibels(0.25))


def test_volume_and_pan_are_hundredths_of_a_decibel(remote):
    remote.loop(wave(1000))
    for volume, pan, levels in [
        (0, 0, (0, 0)),
        (-600, 0, (-6, -6)),
        (-5000, 0, (-50, -50)),
        (0, 2173, (-21.73, 0)),
        (-300, -870, (-3, -11.7)),
    ]:
        remote.call("buffer", "SetVolume", volume)
        remote.call("buffer", "SetPan", pan)
        assert remote.levels() == near(*levels)
    remote.call("primary", "SetVolume", -1000)
    assert remote.levels() == near(-13, -21.7)
    remote.call("primary", "SetVolume", 0)
    remote.call("buffer", "SetPan", -10000)
    assert not remote.hear()[:, 1].any()


def test_the_frequency_changes_while_it_plays(remote):
    remote.loop(wave(1000))
    for frequency, pitch in [(33075, 1500), (5000, 5000 / 22.05), (0, 1000)]:
        remote.call("buffer", "SetFrequency", frequency)
        assert remote.pitch() == pytest.approx(pitch, rel=1e-4)


@pytest.mark.parametrize("frames", [21, 441, 3003])
def test_a_loop_has_no_seam(remote, frames):
    remote.loop(wave(1050, frames=frames))
    pitch, level, error = tone_in(remote.hear(0.6)[:, 0])
    assert pitch == pytest.approx(1050) and error < level - 66


@pytest.mark.parametrize("rate", [11025, 22050])
@pytest.mark.parametrize("share", [0.1, 0.39])
def test_images_and_aliases_are_70_decibels_down(remote, rate, share):
    hertz = round(share * rate)
    remote.loop(wave(hertz, rate, height=0.9), rate)
    heard = remote.hear(0.5)[:, 0]
    spectrum = abs(np.fft.rfft(heard * np.kaiser(len(heard), 14)))
    others = spectrum[abs(np.fft.rfftfreq(len(heard), 1 / 48000) - hertz) > 20]
    assert decibels(others.max() / spectrum.max()) < -70


def test_a_sum_that_is_too_loud_saturates(programs, tmp_path):
    with Remote(programs, tmp_path) as remote:
        for _ in range(3):
            remote.loop(np.tile([0.9, -0.9], (500, 1)))
        assert (remote.hear() == (32767, -32768)).all()


def test_a_sound_is_played_whole_once_and_again(programs, tmp_path):
    noise = np.random.default_rng(1).integers(1, 30000, 5000)
    with Remote(programs, tmp_path) as remote:
        remote.say(f"make 0 {remote.file(noise / 2**15, 48000)}")
        for _ in range(2):
            remote.call("buffer", "Play", 0, 0, 0)
            remote.hear()
    played = remote.heard()[:, 0]
    assert np.array_equal(played[played != 0], np.tile(noise, 2))


def test_the_write_primary_level_plays_the_games_own_mix(programs, tmp_path):
    with Remote(programs, tmp_path, FREE_DIRECT_VOLUME="50") as remote:
        remote.loop(wave(1000))
        remote.call("sound", "SetCooperativeLevel", 0, DSSCL.WRITEPRIMARY)
        assert remote.result("buffer", "Play", 0, 0, 1) == DSERR.BUFFERLOST.code
        remote.say(f"fill {remote.file(wave(500, 16000, frames=16384), 16000)}")
        remote.call("primary", "Play", 0, 0, 1)
        assert remote.pitch() == pytest.approx(500)
        assert remote.levels() == near(-6.02, -6.02)


def test_distance_takes_6_decibels_for_each_doubling(in_space):
    in_space.call("source", "SetMinDistance", 2.0, NOW)
    in_space.call("source", "SetMaxDistance", 100.0, NOW)
    for distance, level in [(1.0, 0), (4.0, -6.02), (16.0, -18.06)]:
        in_space.call("source", "SetPosition", 0.0, 0.0, distance, NOW)
        assert in_space.levels() == near(level, level)
    in_space.call("listener", "SetRolloffFactor", 0.0, NOW)
    assert in_space.levels() == near(0, 0)
    in_space.call("listener", "SetPosition", 0.0, 0.0, -90.0, NOW)
    assert not in_space.hear().any()
    in_space.call("source", "SetMode", 2, NOW)
    assert in_space.levels() == near(0, 0)


def test_a_source_is_on_its_side_and_head_relative_mode_turns_with_the_listener(in_space):
    def right_over_left():
        left, right = in_space.levels()
        return right - left

    in_space.call("source", "SetPosition", 1.0, 0.0, 0.0, NOW)
    assert right_over_left() > 12
    in_space.call("listener", "SetOrientation", 0.0, 0.0, -1.0, 0.0, 1.0, 0.0, NOW)
    assert right_over_left() < -12
    in_space.call("listener", "SetPosition", 50.0, 0.0, 0.0, NOW)
    in_space.call("source", "SetMode", 1, NOW)
    assert right_over_left() > 12 and max(in_space.levels()) > -0.1


def test_cones(in_space):
    in_space.call("source", "SetPosition", 0.0, 0.0, 1.0, NOW)
    in_space.call("source", "SetConeAngles", 90, 270, NOW)
    in_space.call("source", "SetConeOutsideVolume", -2000, NOW)
    for towards, level in [((0.0, 0.0, -1.0), 0), ((0.0, 3.0, 0.0), -10), ((0.0, 0.0, 1.0), -20)]:
        in_space.call("source", "SetConeOrientation", *towards, NOW)
        assert in_space.levels() == near(level, level)


def test_doppler(in_space):
    """The pitches are those that Wine's tests record of Windows."""
    in_space.call("source", "SetPosition", 0.0, 1.0, 0.0, NOW)
    for speed, factor, ratio in [(-90.0, 1.0, 4 / 3), (45.0, 2.0, 0.8), (-240.0, 1.0, 2)]:
        in_space.call("source", "SetVelocity", 0.0, speed, 0.0, NOW)
        in_space.call("listener", "SetDopplerFactor", factor, NOW)
        assert in_space.pitch() == pytest.approx(1000 * ratio, rel=1e-4)


def test_deferred_settings_wait_for_the_commit(in_space):
    in_space.call("source", "SetPosition", 0.0, 0.0, 3.0, LATER)
    in_space.call("listener", "SetPosition", 0.0, 0.0, -1.0, LATER)
    in_space.call("source", "SetMaxDistance", 50.0, NOW)
    assert in_space.levels() == near(0, 0)
    in_space.call("listener", "CommitDeferredSettings")
    assert in_space.levels() == near(-12.04, -12.04)


@pytest.mark.parametrize("odd", [float("nan"), float("inf"), 3e38])
def test_places_that_are_not_numbers_make_no_noise(in_space, odd):
    for method in ("SetPosition", "SetVelocity"):
        in_space.call("source", method, odd, 0.0, -odd, NOW)
    assert abs(in_space.hear()).max() <= 2**14 + 50
