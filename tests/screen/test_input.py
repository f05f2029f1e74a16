"""Hotkeys and the mouse, for the programs in input.c."""

import re
import time
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from tests import rig
from tests.screen.pictures import RAMP, assert_window_shows, looks, pattern, plain
from tests.screen.test_window import living, reaches

SCREEN = pattern(640, 480, 8)
WAYS = re.findall(r"^CASE\((keys_\w+)\)", Path(__file__).with_name("input.c").read_text(), re.M)


def press(*keys):
    """Slowly enough for a game that polls."""
    for action, order in (("keydown", keys), ("keyup", keys[::-1])):
        for key in order:
            rig.xdotool(action, key, "sleep", 0.12)


@pytest.mark.parametrize("way", WAYS)
def test_a_hotkey_acts_once_and_the_game_does_not_see_it(scene, way):
    program = scene(way)
    program.expect("ready")
    desktop = rig.fullscreen(SCREEN)
    rig.assert_shows(desktop)
    press("ctrl", "shift", "o")
    time.sleep(0.5)
    assert rig.eventually(lambda: (rig.screen() != desktop).any())
    press("ctrl", "shift", "o")
    rig.assert_shows(desktop)
    for letter in "po":
        press(letter)
        assert program.expect("pressed") == [ord(letter.upper())]
    program.go_on()
    program.expect("end")


@pytest.mark.parametrize("way", ["keys_by_raw_input", "keys_by_shared_events_through_com"])
def test_alt_does_not_stay_down_after_the_game_loses_the_focus(other_program, scene, way):
    program = scene(way)
    program.expect("ready")
    rig.assert_shows(rig.fullscreen(SCREEN))
    window = rig.find_window("case")
    rig.xdotool("keydown", "alt", "sleep", 0.3)
    rig.activate(rig.find_window("xmessage"))
    rig.xdotool("keyup", "alt", "sleep", 0.3)
    rig.activate(window)
    press("Return")
    assert program.expect("pressed") == [13]


def test_a_hotkey_acts_once_whatever_time_its_message_has(scene):
    program = scene("with_a_message_clock_that_is_ahead")
    looks(program, rig.fullscreen(SCREEN))
    with living(program):
        assert rig.eventually(lambda: (rig.screen() != rig.fullscreen(SCREEN)).any())


def test_a_short_press_of_a_hotkeys_key_reaches_a_game_that_polls(scene):
    program = scene("polling_slowly")
    program.expect("ready")
    rig.xdotool("key", "o")
    assert program.expect("pressed") == [ord("O")]


@pytest.mark.parametrize("name", ["exclusive_mouse", "shared_mouse"])
def test_the_directinput_mouse_agrees_with_the_pointers_release(scene, name):
    def motion():
        program.go_on()
        program.expect("moved")
        program.expect("ready")
        for _ in range(4):
            rig.xdotool("mousemove_relative", 5, 3, "sleep", 0.15)
        program.go_on()
        moved = program.expect("moved")
        program.expect("ready")
        return moved

    def click():
        rig.xdotool("mousemove", 640, 400, "sleep", 0.2, "click", 1, "sleep", 0.7)

    program = scene(name)
    program.expect("ready")
    rig.assert_shows(rig.fullscreen(SCREEN))
    for way_to_free in ("ctrl+shift+m", "alt+Return"):
        time.sleep(0.7)
        assert motion() == [20, 12]
        rig.xdotool("key", way_to_free)
        assert rig.eventually(lambda: reaches(5, 400))
        assert_window_shows(SCREEN)
        assert motion() == [0, 0]
        click()
    assert motion() == [20, 12]
    assert not reaches(5, 400)


def test_the_games_pointer_stays_while_it_is_minimized(other_program, scene):
    program = scene("following_the_pointer")
    program.expect("ready")
    assert program.expect("pointer") == [320, 240]
    window = rig.find_window("case")
    rig.xdotool("windowminimize", window)
    assert rig.eventually(lambda: not rig.screen()[:500].any())
    rig.activate(window)
    rig.assert_shows(rig.fullscreen(SCREEN))
    program.go_on()
    program.expect("end")


def test_a_screenshot_has_the_picture_from_before_its_first_key(scene, tmp_path):
    folder = f"Z:{tmp_path}".replace("/", "\\")
    with living(scene("ending_its_demo_at_any_key", screenshot_folder=folder)):
        rig.assert_shows(rig.fullscreen(SCREEN))
        press("ctrl", "shift", "s")
        rig.assert_shows(rig.fullscreen(plain(RAMP[10])))
        assert rig.eventually(lambda: [one for one in tmp_path.iterdir() if one.stat().st_size])
    (saved,) = tmp_path.iterdir()
    assert np.array_equal(np.asarray(Image.open(saved)), SCREEN)
