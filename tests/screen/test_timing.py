"""These tests check the frame limiter and the time scale. See programs/timing.c.

A busy machine can only lower a frame rate, so the lower bounds are loose.
"""

import re
import time

import numpy as np
import pytest

from benchmarks.dll_under_test import processor_seconds
from tests import rig

# Each frame of these cases changes most of the screen, so they are limited by default.
WHOLE_FRAME_CASES = [
    *("drawing_layers", "drawing_tiles", "blitting_after_a_key", "only_locking", "copying_by_gdi"),
    *("fading_by_gamma", "fading_by_palette", "fading_and_flipping"),
]


def frame_rate(program, seconds=2):
    program.expect("ready")
    started_at = time.monotonic()
    time.sleep(seconds)
    program.resume()
    (frames,) = program.expect("frames")
    return frames / (time.monotonic() - started_at)


@pytest.mark.parametrize(
    ("name", "settings", "limit"),
    [
        *((name, {}, 60) for name in WHOLE_FRAME_CASES),
        ("drawing_one_sprite", {"frame_limit": 60}, 60),
        ("drawing_one_sprite", {"frame_limit": 25}, 25),
        ("drawing_tiles", {"speed": 2}, 120),
        ("drawing_one_sprite", {"speed": 8, "frame_limit": 20}, 160),
        ("never_flipping", {}, 60),
        ("flipping", {}, 60),
        ("flipping", {"speed": 0.5}, 30),
        ("flipping", {"frame_limit": 20}, 20),
        ("moving_stars", {}, 60),
        ("flipping", {"frame_limit": 45, "enable_vsync": 0}, 45),
    ],
)
def test_the_frame_rate_is_limited(start_case, name, settings, limit):
    assert 0.7 * limit < frame_rate(start_case(name, **settings)) < 1.05 * limit + 2


@pytest.mark.parametrize(
    ("name", "settings"),
    [
        ("loading", {}),
        ("drawing_one_sprite", {}),
        ("dissolving", {}),
        ("dissolving_slowly", {}),
        ("writing_progress", {}),
        ("drawing_tiles", {"frame_limit": "off"}),
        ("flipping", {"enable_vsync": 0}),
    ],
)
def test_the_frame_rate_is_not_limited(start_case, name, settings):
    assert frame_rate(start_case(name, **settings)) > 100


def test_the_frames_that_a_game_flips_reach_the_screen(programs):
    """A busy machine stalls now and then, so any five good seconds in a row are enough."""
    settings = {"FREE_DIRECT_DEBUG_PERF": "on", "FREE_DIRECT_WINDOW": "windowed"}
    with rig.Program(programs / "screen_cases.exe", "locking_and_flipping", **settings) as program:

        def presents_every_frame():
            rates = re.findall(r"([\d.]+) frames/s.* ([\d.]+) presents/s", program.errors())
            flipped, shown = np.array(rates[-5:], float).reshape(-1, 2).sum(axis=0)
            return flipped > 290 and shown >= 0.995 * flipped

        assert rig.eventually(presents_every_frame, 60), program.errors()


def test_a_loop_that_only_reads_messages_never_sleeps(start_case):
    """The game may be loading. A sleep of 1 ms would limit it to 1,000 iterations a second."""
    assert frame_rate(start_case("spinning")) > 2000


@pytest.mark.parametrize(
    ("name", "first_output", "settings"),
    [("spinning", "ready", {"frame_limit": 60}), ("still_640x480", "checkpoint", {})],
)
def test_an_idle_game_uses_little_cpu(start_case, name, first_output, settings):
    program = start_case(name, **settings)
    program.expect(first_output)
    time.sleep(2)
    before = processor_seconds(program.process.pid)
    time.sleep(4)
    assert (processor_seconds(program.process.pid) - before) / 4 < 0.05


def test_hotkeys_change_the_speed_of_every_clock_and_timer(start_case):
    program = start_case("reading_clocks_and_timers")
    for keys, speed in [([], 1), (["Prior"] * 2, 2), (["Next"] * 9, 0.25), (["Home"], 1)]:
        program.expect("ready")
        for key in keys:
            rig.xdotool("key", f"ctrl+shift+{key}")
        time.sleep(0.7)
        program.resume()
        program.expect("elapsed")
        program.expect("ready")
        time.sleep(2 / min(speed, 1) ** 0.5)
        program.resume()
        real, *clocks, window_timer, multimedia_timer, slept = program.expect("elapsed")
        assert clocks == pytest.approx([real * speed] * 3, rel=0.03)
        for counted in (window_timer, multimedia_timer, slept):
            assert counted == pytest.approx(real * speed, rel=0.25)
