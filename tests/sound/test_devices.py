"""Sound through Wine's audio driver and a PulseAudio server, and without them."""

import statistics
import subprocess
import time

import numpy as np
import pytest

from benchmarks import pulse
from freedirect.api.dsound.flags import DSBCAPS
from tests import rig
from tests.sound.remote import RATE, Remote, Tape, decibels, tone_in, wave


@pytest.fixture
def server():
    with pulse.serving() as server:
        yield server


@pytest.fixture
def connect(programs, tmp_path, server):
    def remote(*arguments, **environment):
        environment = server.environment | environment
        return Remote(programs, tmp_path, *arguments, heard=server.heard, **environment)

    return remote


def is_heard(remote):
    return remote.hear().any()


def cursor_speed(remote, seconds=2):
    """Of real time, for a buffer of a minute at 8,000 bytes a second."""
    first, _, start = remote.say("cursor")
    time.sleep(seconds)
    last, _, end = remote.say("cursor")
    return (last - first) / 8 / (end - start)


def play_a_minute(remote):
    remote.loop(wave(500, 8000, frames=60 * 8000), 8000, "u8")


def test_sound_begins_within_40_milliseconds(connect, server):
    with connect() as remote:
        remote.say(f"make 0 {remote.file(np.full(1000, 0.5))}")
        delays = []
        for _ in range(15):
            since = time.monotonic()
            remote.call("buffer", "Play", 0, 0, 0)
            time.sleep(0.3)
            delays.append(server.delay_of_sound(since))
        assert statistics.quantiles(delays)[0] < 0.04  # a stall of the machine delays the others


def test_a_minute_of_streaming_has_no_gap_while_the_game_blits_flat_out(start, tmp_path):
    """It gets DirectSound from COM, and imports nothing from our dsound.dll.

    SDL writes to a file here. Wine's server stalls every driver when it saves the registry.
    """
    tape = Tape(tmp_path)
    program = start("streaming.exe", FREE_DIRECT_FRAME_LIMIT="off", **tape.environment)
    program.expect("playing")
    time.sleep(61)
    assert rig.eventually(lambda: len(tape.heard()) > 62 * RATE)
    heard = tape.heard()[2 * RATE :, 0].astype(float)
    rig.xdotool("key", "Escape")
    assert program.expect("frames")[0] > 1000
    # Each sample of a steady tone follows from the two before it.
    surprises = abs(heard[2:] + heard[:-2] - 2 * np.cos(2 * np.pi * 441 / RATE) * heard[1:-1])
    assert tone_in(heard[:48000])[:2] == pytest.approx((441, decibels(16000 / 2**15)), abs=0.1)
    assert surprises.max() < 20, (
        f"clicks at {np.unique(np.flatnonzero(surprises >= 20) // 4800) / 10} s"
    )


def test_the_mixer_goes_on_while_the_interpreter_is_busy(game, tmp_path):
    source = game / "freedirect/lib/freedirect/dsound/directsound.py"
    hog = "DirectSound.compact = lambda _: sum(__import__('itertools').repeat(0, 10**8))"
    source.write_text(f"{source.read_text()}\n{hog}\n")
    with Remote(game, tmp_path) as remote:
        remote.loop(wave(1000))
        first, began = len(remote.heard()), time.monotonic()
        remote.call("sound", "Compact")
        played = remote.heard()[first:].any(axis=1).sum() / RATE
        assert played > 0.6 * (time.monotonic() - began)


def test_the_cursors_move_smoothly_at_the_devices_pace(connect, server):
    def passed_for_each_frame_heard():
        """Not by the clock: when the machine stalls, Wine's driver plays silence."""
        first, since = remote.say("cursor")[0], server.frames
        time.sleep(1.5)
        last, heard = remote.say("cursor")[0], server.heard(since)[:, 0]
        return (last - first) * RATE / 8000 / max(np.count_nonzero(heard[1:] | heard[:-1]), 1)

    with connect() as remote:
        play_a_minute(remote)
        assert rig.eventually(lambda: passed_for_each_frame_heard() == pytest.approx(1, abs=0.03))
        play, write, _ = np.array([remote.say("cursor") for _ in range(500)]).T
        assert (np.diff(play) >= 0).all() and np.median(np.diff(np.unique(play))) < 40
        assert (write > play).all() and (write - play < 8 * 40).all()


@pytest.mark.parametrize("driver", ["", "dummy", "directsound", "nonsense"])
def test_without_a_device_the_game_starts_at_once_and_its_cursors_keep_time(
    programs, tmp_path, driver
):
    began = time.monotonic()
    with Remote(programs, tmp_path, heard=list, SDL_AUDIODRIVER=driver) as remote:
        # SDL takes 8 seconds to give up on opening a device that is not there.
        assert time.monotonic() - began < 7
        play_a_minute(remote)
        assert cursor_speed(remote) == pytest.approx(1, abs=0.02)


def test_when_the_device_goes_away_the_cursors_keep_time(connect, server):
    with connect(SDL_AUDIODRIVER="dsound") as remote:
        play_a_minute(remote)
        assert is_heard(remote)
        server.process.kill()
        time.sleep(1.5)
        assert cursor_speed(remote) == pytest.approx(1, abs=0.02)


def test_a_games_dllmain_may_release_and_make_directsound(connect):
    with connect() as remote:
        remote.loop(wave(1000))
        remote.say("renew")
        remote.loop(wave(500))
        assert rig.eventually(lambda: remote.pitch() == pytest.approx(500, rel=0.01))


def test_the_device_and_latency_settings(connect, server):
    def streams():
        command = [
            "pactl",
            "--server",
            server.environment["PULSE_SERVER"],
            "list",
            "short",
            "sink-inputs",
        ]
        return [
            line.split()[1] for line in subprocess.check_output(command, text=True).splitlines()
        ]

    with connect(FREE_DIRECT_SOUND_DEVICE="headPHONES") as remote:
        remote.loop(wave(1000))
        assert not is_heard(remote) and streams() == ["1"]
    with connect(FREE_DIRECT_SOUND_DEVICE="trumpet", FREE_DIRECT_SOUND_LATENCY="200") as remote:
        play_a_minute(remote)
        time.sleep(0.5)
        assert remote.pitch() == pytest.approx(500, rel=0.01)
        play, write, _ = remote.say("cursor")
        assert write - play > 8 * 100
        assert "No sound device has 'trumpet' in its name" in remote.program.complaints()


@pytest.mark.parametrize(
    ("flags", "setting", "stays"),
    [(0, "off", False), (DSBCAPS.GLOBALFOCUS, "off", True), (0, "on", True)],
)
def test_without_the_focus_only_global_sounds_are_heard(programs, tmp_path, flags, setting, stays):
    def comes_to(heard):
        return rig.eventually(lambda: remote.say("cursor") and is_heard(remote) == heard)

    with Remote(programs, tmp_path, "window", FREE_DIRECT_SOUND_IN_BACKGROUND=setting) as remote:
        remote.loop(wave(1000), flags=flags)
        remote.say("guest")  # as a video player comes and goes, with a DirectSound of its own
        assert comes_to(True)
        with rig.other_program():
            for _ in range(10):
                time.sleep(0.1)
                remote.say("cursor")
            assert comes_to(stays)
        rig.xdotool("windowactivate", rig.find_window("remote"))
        assert comes_to(True)


def test_capture_records_what_is_played(connect, tmp_path):
    def tones_in_a_recording():
        """Piece by piece, since a stall of the machine leaves a gap in what is played."""
        remote.say(f"record Z:{tmp_path}/captured")
        pieces = np.array_split(np.fromfile(tmp_path / "captured", np.int16), 20)
        return [tone_in(piece, 22050)[:2] for piece in pieces]

    with connect() as remote:
        remote.loop(wave(1234))
        played = pytest.approx((1234, decibels(0.5)), abs=1)
        assert rig.eventually(lambda: tones_in_a_recording().count(played) >= 5)


def notes_in(heard):
    """The sounds between silences."""
    sounding = np.flatnonzero(heard.any(axis=1))
    pieces = np.split(sounding, np.flatnonzero(np.diff(sounding) > 2000) + 1)
    return [heard[piece[0] : piece[-1]].astype(float) for piece in pieces]


def played_by(start, tmp_path, name, *arguments):
    tape = Tape(tmp_path)
    start(name, *arguments, **tape.environment).finish()
    return notes_in(tape.heard())


def test_the_chimes_sample_plays_a_scale_from_left_to_right(start, tmp_path):
    *scale, passing = played_by(start, tmp_path, "chimes.exe")
    pitches = [tone_in(note[:2000].sum(axis=1))[0] for note in scale]
    assert pitches == pytest.approx(
        [440 * 2 ** (n / 12) for n in (0, 2, 4, 5, 7, 9, 11, 12)], rel=0.005
    )
    pans = [decibels(note[:, 1].std() / note[:, 0].std()) for note in scale]
    assert pans == pytest.approx(range(-14, 15, 4), abs=0.1)
    assert tone_in(passing[:2000, 0])[0] > 930 and tone_in(passing[-2000:, 1])[0] < 830


def test_the_demo_has_sound(start, tmp_path):
    assert (
        max(abs(note).max() for note in played_by(start, tmp_path, "demo.exe", "frames=100")) > 2000
    )
