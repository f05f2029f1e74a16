"""These tests check hotkeys, the mouse and messages.

The cases are in programs/input.c and programs/messages.c.
"""

import re
import time
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from tests import rig
from tests.screen.helpers import (
    FULLSCREEN_VIEWPORT,
    RAMP_PALETTE,
    assert_checkpoint_shows,
    assert_window_shows,
    at_last_checkpoint,
    desktop_point,
    pattern,
    pointer_can_reach,
    solid,
)

PATTERN = pattern(640, 480, 8)
SOURCE = (Path(__file__).parent / "programs/input.c").read_text()
KEYBOARD_CASES = re.findall(r"^CASE\((keys_\w+)\)", SOURCE, re.M)


def press(*keys):
    """Press and release a key combination, slowly enough for a game that polls."""
    for action, order in (("keydown", keys), ("keyup", keys[::-1])):
        for key in order:
            rig.xdotool(action, key, "sleep", 0.12)


@pytest.mark.parametrize("name", KEYBOARD_CASES)
def test_a_hotkey_acts_once_and_the_game_does_not_see_it(start_case, name):
    program = start_case(name)
    program.expect("ready")
    desktop = rig.fullscreen(PATTERN)
    rig.assert_shows(desktop)
    press("ctrl", "shift", "o")
    time.sleep(0.5)
    assert rig.eventually(lambda: (rig.screenshot() != desktop).any())
    press("ctrl", "shift", "o")
    rig.assert_shows(desktop)
    for letter in "po":
        press(letter)
        assert program.expect("pressed") == [ord(letter.upper())]
    program.resume()
    program.expect("end")


@pytest.mark.parametrize("name", ["keys_by_raw_input", "keys_by_shared_events_through_com"])
def test_alt_does_not_stay_down_after_the_game_loses_the_focus(foreign_window, start_case, name):
    program = start_case(name)
    program.expect("ready")
    rig.assert_shows(rig.fullscreen(PATTERN))
    window = rig.find_window("case")
    rig.xdotool("keydown", "alt", "sleep", 0.3)
    rig.activate(rig.find_window("xmessage"))
    rig.xdotool("keyup", "alt", "sleep", 0.3)
    rig.activate(window)
    press("Return")
    assert program.expect("pressed") == [13]


def test_a_hotkey_acts_once_whatever_time_its_message_has(start_case):
    program = start_case("with_future_message_times")
    assert_checkpoint_shows(program, rig.fullscreen(PATTERN))
    with at_last_checkpoint(program):
        assert rig.eventually(lambda: (rig.screenshot() != rig.fullscreen(PATTERN)).any())


def test_a_short_press_of_a_hotkeys_key_reaches_a_game_that_polls(start_case):
    program = start_case("polling_slowly")
    program.expect("ready")
    rig.xdotool("key", "o")
    assert program.expect("pressed") == [ord("O")]


@pytest.mark.parametrize("name", ["exclusive_mouse", "shared_mouse"])
def test_directinput_reports_no_motion_while_the_pointer_is_released(start_case, name):
    def measure_motion():
        program.resume()
        program.expect("moved")
        program.expect("ready")
        for _ in range(4):
            rig.xdotool("mousemove_relative", 5, 3, "sleep", 0.15)
        program.resume()
        moved = program.expect("moved")
        program.expect("ready")
        return moved

    def click():
        rig.xdotool("mousemove", 640, 400, "sleep", 0.2, "click", 1, "sleep", 0.7)

    program = start_case(name)
    program.expect("ready")
    rig.assert_shows(rig.fullscreen(PATTERN))
    for release_hotkey in ("ctrl+shift+m", "alt+Return"):
        time.sleep(0.7)
        assert measure_motion() == [20, 12]
        rig.xdotool("key", release_hotkey)
        assert rig.eventually(lambda: pointer_can_reach(5, 400))
        assert_window_shows(PATTERN)
        assert measure_motion() == [0, 0]
        click()
    assert measure_motion() == [20, 12]
    assert not pointer_can_reach(5, 400)


def test_the_cursor_position_is_frozen_while_the_game_is_minimized(foreign_window, start_case):
    program = start_case("following_the_pointer")
    program.expect("ready")
    assert program.expect("pointer") == [320, 240]
    window = rig.find_window("case")
    rig.xdotool("windowminimize", window)
    assert rig.eventually(lambda: not rig.screenshot()[:500].any())
    rig.activate(window)
    rig.assert_shows(rig.fullscreen(PATTERN))
    program.resume()
    program.expect("end")


def test_a_screenshot_has_the_picture_from_before_the_hotkeys_first_modifier(start_case, tmp_path):
    folder = f"Z:{tmp_path}".replace("/", "\\")
    with at_last_checkpoint(start_case("clearing_the_screen_at_any_key", screenshot_folder=folder)):
        rig.assert_shows(rig.fullscreen(PATTERN))
        press("ctrl", "shift", "s")
        rig.assert_shows(rig.fullscreen(solid(RAMP_PALETTE[10])))
        assert rig.eventually(lambda: [path for path in tmp_path.iterdir() if path.stat().st_size])
    (saved,) = tmp_path.iterdir()
    assert np.array_equal(np.asarray(Image.open(saved)), PATTERN)


def test_getmessage_does_not_wait_after_a_peek_has_found_a_message(start_case):
    start_case("peeking_at_a_message_that_vanishes").expect("end")


def test_message_hooks_receive_game_coordinates(start_case):
    with at_last_checkpoint(start_case("with_message_hooks")) as program:
        rig.assert_shows(rig.fullscreen(pattern(640, 480, 8)))
        rig.xdotool(
            "mousemove", *desktop_point(FULLSCREEN_VIEWPORT, 600, 50), "sleep", 0.2, "click", 1
        )
        assert program.expect("hooked") == [600, 50] * 3
        rig.xdotool("key", "alt+Return")
        assert rig.eventually(lambda: rig.client_rect("case")[2:] == (640, 480))
        rig.xdotool("key", "alt+Return")
        rig.assert_shows(rig.fullscreen(pattern(640, 480, 8)))
