"""The limiter and the game's speed, for the programs in time.c.

A busy machine can only lower a rate, so the lower bounds are loose.
"""

import re
import time

import numpy as np
import pytest

from benchmarks.contender import processor_seconds
from tests import rig

WHOLE_FRAMES = [
    *("layered", "tiled", "after_a_key", "only_locking", "copying_by_gdi"),
    *("fading_by_gamma", "fading_by_palette", "fading_and_flipping"),
]


def rate(program, seconds=2):
    program.expect("ready")
    began = time.monotonic()
    time.sleep(seconds)
    program.go_on()
    (frames,) = program.expect("frames")
    return frames / (time.monotonic() - began)


@pytest.mark.parametrize(
    ("name", "settings", "limit"),
    [
        *((name, {}, 60) for name in WHOLE_FRAMES),
        ("paced_by_its_loop", {"frame_limit": 60}, 60),
        ("paced_by_its_loop", {"frame_limit": 25}, 25),
        ("tiled", {"speed": 2}, 120),
        ("paced_by_its_loop", {"speed": 8, "frame_limit": 20}, 160),
        ("never_flipping", {}, 60),
        ("flipping", {}, 60),
        ("flipping", {"speed": 0.5}, 30),
        ("flipping", {"frame_limit": 20}, 20),
        ("moving_stars", {}, 60),
        ("flipping", {"frame_limit": 45, "enable_vsync": 0}, 45),
    ],
)
def test_the_game_is_held(scene, name, settings, limit):
    assert 0.7 * limit < rate(scene(name, **settings)) < 1.05 * limit + 2


@pytest.mark.parametrize(
    ("name", "settings"),
    [
        ("loading", {}),
        ("paced_by_its_loop", {}),
        ("dissolving", {}),
        ("dissolving_slowly", {}),
        ("writing_progress", {}),
        ("tiled", {"frame_limit": "off"}),
        ("flipping", {"enable_vsync": 0}),
    ],
)
def test_the_game_is_not_held(scene, name, settings):
    assert rate(scene(name, **settings)) > 100


def test_the_frames_that_a_game_flips_reach_the_screen(programs):
    """A busy machine stalls now and then, so this takes the best five seconds in a row."""
    settings = {"FREE_DIRECT_DEBUG_PERF": "on", "FREE_DIRECT_WINDOW": "windowed"}
    with rig.Program(programs / "scenes.exe", "locking_and_flipping", **settings) as program:

        def has_shown_all():
            rates = re.findall(r"([\d.]+) frames/s.* ([\d.]+) presents/s", program.errors())
            flipped, shown = np.array(rates[-5:], float).reshape(-1, 2).sum(axis=0)
            return flipped > 290 and shown >= 0.995 * flipped

        assert rig.eventually(has_shown_all, 60), program.errors()


def test_a_loop_that_only_reads_messages_never_sleeps(scene):
    """It may be loading. With a nap of a millisecond, it could not pass 1,000 turns a second."""
    assert rate(scene("spinning")) > 2000


@pytest.mark.parametrize(
    ("name", "word", "settings"),
    [("spinning", "ready", {"frame_limit": 60}), ("still_screen", "look", {})],
)
def test_an_idle_game_rests(scene, name, word, settings):
    program = scene(name, **settings)
    program.expect(word)
    time.sleep(2)
    before = processor_seconds(program.process.pid)
    time.sleep(4)
    assert (processor_seconds(program.process.pid) - before) / 4 < 0.05


def test_hotkeys_change_the_speed_of_every_clock_and_timer(scene):
    program = scene("keeping_time")
    for keys, speed in [([], 1), (["Prior"] * 2, 2), (["Next"] * 9, 0.25), (["Home"], 1)]:
        program.expect("ready")
        for key in keys:
            rig.xdotool("key", f"ctrl+shift+{key}")
        time.sleep(0.7)
        program.go_on()
        program.expect("passed")
        program.expect("ready")
        time.sleep(2 / min(speed, 1) ** 0.5)
        program.go_on()
        real, *clocks, window_timer, multimedia_timer, slept = program.expect("passed")
        assert clocks == pytest.approx([real * speed] * 3, rel=0.03)
        for counted in (window_timer, multimedia_timer, slept):
            assert counted == pytest.approx(real * speed, rel=0.25)
