"""These tests play in real time: to a PulseAudio server, to a file, or with no device."""

import subprocess
import time

import numpy as np
import pytest

from benchmarks import pulseaudio
from freedirect.api.dsound.flags import DSBCAPS
from tests import rig
from tests.sound.client import OutputFile, SoundClient
from tests.sound.signals import RATE, decibels, measure_tone, sine


@pytest.fixture
def server():
    with pulseaudio.private_server() as server:
        yield server


@pytest.fixture
def pulseaudio_client(programs, tmp_path, server):
    """Provide a function that starts a client whose sound goes to the PulseAudio server."""

    def start_client(*arguments, **environment):
        environment = server.environment | environment
        return SoundClient(programs, tmp_path, *arguments, recorded=server.recorded, **environment)

    return start_client


def is_audible(client):
    return client.listen().any()


def cursor_speed(client, seconds=2):
    """Return the play cursor's speed in the buffer of `play_a_minute`. Real time is 1."""
    first, _, start = client.send("cursor")
    time.sleep(seconds)
    last, _, end = client.send("cursor")
    return (last - first) / 8 / (end - start)


def play_a_minute(client):
    """Play a buffer that lasts a minute, at 8 bytes a millisecond."""
    client.play_looping(sine(500, 8000, frames=60 * 8000), 8000, "u8")


def test_a_minute_of_streaming_has_no_gap_while_the_game_blits_at_full_speed(start, tmp_path):
    """The game gets DirectSound from COM, and imports nothing from our dsound.dll.

    SDL writes to a file here, because wineserver stalls every driver when it saves the registry.
    """
    output_file = OutputFile(tmp_path)
    program = start("streaming.exe", FREE_DIRECT_FRAME_LIMIT="off", **output_file.environment)
    program.expect("playing")
    time.sleep(61)
    assert rig.eventually(lambda: len(output_file.recorded()) > 62 * RATE)
    output = output_file.recorded()[2 * RATE :, 0].astype(float)
    rig.xdotool("key", "Escape")
    assert program.expect("frames")[0] > 1000
    # Each sample of a steady tone follows from the two before it.
    prediction_errors = abs(
        output[2:] + output[:-2] - 2 * np.cos(2 * np.pi * 441 / RATE) * output[1:-1]
    )
    assert measure_tone(output[:48000])[:2] == pytest.approx(
        (441, decibels(16000 / 2**15)), abs=0.1
    )
    assert prediction_errors.max() < 20, (
        f"clicks at {np.unique(np.flatnonzero(prediction_errors >= 20) // 4800) / 10} s"
    )


def test_the_mixer_keeps_running_while_the_interpreter_is_busy(game, tmp_path):
    source = game / "freedirect/lib/freedirect/dsound/objects/directsound.py"
    busy_method = """DirectSound.initialize = lambda self, guid, first=DirectSound.initialize: (
        sum(__import__('itertools').repeat(0, 10**8)) if self.state.is_initialized
        else first(self, guid))"""
    source.write_text(f"{source.read_text()}\n{busy_method}\n")
    with SoundClient(game, tmp_path) as client:
        client.play_looping(sine(1000))
        first, began = len(client.recorded()), time.monotonic()
        client.call("sound", "Initialize", 0)
        played = client.recorded()[first:].any(axis=1).sum() / RATE
        assert played > 0.6 * (time.monotonic() - began)


def test_on_a_real_driver_the_write_cursor_leads_by_under_40_milliseconds(pulseaudio_client):
    with pulseaudio_client() as client:
        play_a_minute(client)
        assert rig.eventually(lambda: is_audible(client))
        play, write, _ = np.array([client.send("cursor") for _ in range(500)]).T
        assert (np.diff(play) >= 0).all()
        assert (write > play).all() and (write - play < 8 * 40).all()


@pytest.mark.parametrize("driver", ["", "dummy", "directsound", "nonsense"])
def test_without_a_device_the_game_starts_at_once_and_its_cursors_keep_time(
    programs, tmp_path, driver
):
    began = time.monotonic()
    with SoundClient(programs, tmp_path, recorded=list, SDL_AUDIODRIVER=driver) as client:
        # SDL takes 8 seconds to give up on opening a device that is not there.
        assert time.monotonic() - began < 7
        play_a_minute(client)
        assert cursor_speed(client) == pytest.approx(1, abs=0.02)


def test_when_the_device_is_removed_the_cursors_keep_time(pulseaudio_client, server):
    with pulseaudio_client(SDL_AUDIODRIVER="dsound") as client:
        play_a_minute(client)
        assert is_audible(client)
        server.process.kill()
        time.sleep(1.5)
        assert cursor_speed(client) == pytest.approx(1, abs=0.02)


def test_a_games_dllmain_may_release_and_create_directsound(pulseaudio_client):
    with pulseaudio_client() as client:
        client.play_looping(sine(1000))
        client.send("recreate")
        client.play_looping(sine(500))
        assert rig.eventually(lambda: client.pitch() == pytest.approx(500, rel=0.01))


def test_the_device_and_latency_settings(pulseaudio_client, server):
    def sinks_in_use():
        address = server.environment["PULSE_SERVER"]
        command = ["pactl", "--server", address, "list", "short", "sink-inputs"]
        lines = subprocess.check_output(command, text=True).splitlines()
        return [line.split()[1] for line in lines]

    with pulseaudio_client(FREE_DIRECT_SOUND_DEVICE="headPHONES") as client:
        client.play_looping(sine(1000))
        assert not is_audible(client) and sinks_in_use() == ["1"]
    with pulseaudio_client(
        FREE_DIRECT_SOUND_DEVICE="trumpet", FREE_DIRECT_SOUND_LATENCY="200"
    ) as client:
        play_a_minute(client)
        time.sleep(0.5)
        assert client.pitch() == pytest.approx(500, rel=0.01)
        play, write, _ = client.send("cursor")
        assert write - play > 8 * 100
        assert "No sound device has 'trumpet' in its name" in client.program.logged_errors()


@pytest.mark.parametrize(
    ("flags", "setting", "stays_audible"),
    [(0, "off", False), (DSBCAPS.GLOBALFOCUS, "off", True), (0, "on", True)],
)
def test_without_the_focus_only_global_sounds_are_heard(
    programs, tmp_path, flags, setting, stays_audible
):
    def audibility_becomes(expected):
        """Wait for sound or for silence. Each command lets the client read its messages."""
        return rig.eventually(lambda: client.send("cursor") and is_audible(client) == expected)

    with SoundClient(
        programs, tmp_path, "window", FREE_DIRECT_SOUND_IN_BACKGROUND=setting
    ) as client:
        client.play_looping(sine(1000), flags=flags)
        client.send("second_device")  # a video player in a game does this
        assert audibility_becomes(True)
        with rig.foreign_window():
            for _ in range(10):
                time.sleep(0.1)
                client.send("cursor")
            assert audibility_becomes(stays_audible)
        rig.xdotool("windowactivate", rig.find_window("sound client"))
        assert audibility_becomes(True)


def test_capture_works_on_a_real_driver(pulseaudio_client):
    """The signal is constant, so the gaps that a busy machine causes do not change its level."""
    with pulseaudio_client() as client:
        client.play_looping(np.full(1000, 0.5))
        assert rig.eventually(lambda: is_audible(client))
        captured = client.capture()
    assert np.median(captured[captured != 0]) == pytest.approx(2**14, rel=0.01)


def test_the_microphone_closes_after_stop(pulseaudio_client, server):
    def recording_streams():
        address = server.environment["PULSE_SERVER"]
        command = ["pactl", "--server", address, "list", "short", "source-outputs"]
        return len(subprocess.check_output(command, text=True).splitlines())

    with pulseaudio_client() as client:
        others = recording_streams()
        for _ in range(2):
            client.send("microphone 1")
            time.sleep(0.5)
            assert recording_streams() == others + 1
            client.send("microphone 0")
            assert rig.eventually(lambda: recording_streams() == others)


def split_into_notes(output):
    """Split the output at its silences."""
    audible_frames = np.flatnonzero(output.any(axis=1))
    pieces = np.split(audible_frames, np.flatnonzero(np.diff(audible_frames) > 2000) + 1)
    return [output[piece[0] : piece[-1]].astype(float) for piece in pieces]


def notes_played_by(start, tmp_path, name, *arguments):
    output_file = OutputFile(tmp_path)
    start(name, *arguments, **output_file.environment).finish()
    return split_into_notes(output_file.recorded())


def test_the_chimes_sample_plays_a_scale_from_left_to_right(start, tmp_path):
    *scale, fly_by = notes_played_by(start, tmp_path, "chimes.exe")
    pitches = [measure_tone(note[:2000].sum(axis=1))[0] for note in scale]
    assert pitches == pytest.approx(
        [440 * 2 ** (n / 12) for n in (0, 2, 4, 5, 7, 9, 11, 12)], rel=0.005
    )
    pans = [decibels(note[:, 1].std() / note[:, 0].std()) for note in scale]
    assert pans == pytest.approx(range(-14, 15, 4), abs=0.1)
    assert measure_tone(fly_by[:2000, 0])[0] > 930 and measure_tone(fly_by[-2000:, 1])[0] < 830


def test_the_demo_has_sound(start, tmp_path):
    assert (
        max(abs(note).max() for note in notes_played_by(start, tmp_path, "demo.exe", "frames=100"))
        > 2000
    )
