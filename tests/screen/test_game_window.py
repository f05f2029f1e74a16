"""These tests check the game window under a window manager. See programs/game_window.c."""

import time

import numpy as np
import pytest

from tests import rig
from tests.pixels import filter_model
from tests.screen.helpers import (
    assert_checkpoint_shows,
    assert_window_shows,
    at_last_checkpoint,
    desktop_point,
    pattern,
    pointer_can_reach,
)

PATTERN = pattern(640, 480, 8)
DESKTOP = (0, 0, 1280, 800)


def assert_click_arrives_at(program, viewport, x, y, size=(640, 480)):
    rig.xdotool("mousemove", *desktop_point(viewport, x, y, size), "sleep", 0.2, "click", 1)
    assert program.expect("click") == [x, y, x, y]


def resize(left, top, width, height):
    window = rig.find_window("case")
    rig.xdotool("windowsize", window, width, height, "windowmove", window, left, top)
    assert rig.eventually(lambda: rig.client_rect("case")[2:] == (width, height))
    time.sleep(0.5)


def test_alt_enter_toggles_fullscreen_fifty_times(start_case):
    with at_last_checkpoint(start_case("still_640x480")) as program:
        viewports = set()
        for _ in range(50):
            rig.assert_shows(rig.fullscreen(PATTERN))
            rig.xdotool("key", "alt+Return")
            assert rig.eventually(lambda: rig.client_rect("case")[2:] == (640, 480)), (
                rig.save_screenshot()
            )
            viewports.add(assert_window_shows(PATTERN))
            rig.xdotool("key", "alt+Return")
        rig.assert_shows(rig.fullscreen(PATTERN))
        assert len(viewports) == 1
        rig.xdotool("key", "a")
        assert program.expect("letter") == [ord("a")]


def test_a_resized_window_scales_takes_clicks_and_is_remembered(start_case):
    with at_last_checkpoint(start_case("still_640x480", window="windowed")) as program:
        assert_click_arrives_at(program, assert_window_shows(PATTERN), 17, 470)
        assert rig.client_rect("case")[2:] == (640, 480)
        rig.xdotool("key", "ctrl+shift+m")
        resize(30, 40, 1111, 700)
        viewport = assert_window_shows(PATTERN)
        for x, y in [(0, 0), (639, 479), (333, 111)]:
            assert_click_arrives_at(program, viewport, x, y)
        window_rect = rig.client_rect("case")
    with at_last_checkpoint(start_case("still_640x480", window="windowed")):
        assert_window_shows(PATTERN)
        assert rig.client_rect("case") == window_rect


def test_a_window_smaller_than_the_mode_shrinks_the_picture(start_case):
    with at_last_checkpoint(start_case("still_640x480", window="windowed")) as program:
        assert_window_shows(PATTERN)
        resize(200, 100, 320, 300)
        assert_click_arrives_at(program, assert_window_shows(PATTERN), 600, 22)


def test_the_game_cannot_move_or_restyle_the_players_window(start_case):
    program = start_case("moving_and_restyling_its_window", window="windowed")
    program.expect("checkpoint")
    viewport = assert_window_shows(PATTERN)
    program.resume()
    with at_last_checkpoint(program):
        time.sleep(0.5)
        assert assert_window_shows(PATTERN) == viewport


@pytest.mark.parametrize(
    ("name", "size", "scaling", "viewport"),
    [
        ("still_640x480", (640, 480), "stretch", DESKTOP),
        ("still_640x480", (640, 480), "integer", (320, 160, 640, 480)),
        # Of the integer scales, 3 across and 4 down come nearest to an aspect ratio of 4:3.
        ("still_320x200", (320, 200), "integer", (160, 0, 960, 800)),
    ],
)
def test_scaling(start_case, name, size, scaling, viewport):
    program = start_case(name, scaling=scaling)
    assert_checkpoint_shows(program, rig.letterboxed(pattern(*size, 8), *DESKTOP[2:], viewport))
    program.expect("end")


def test_a_hotkey_cycles_through_the_filters(start_case):
    with at_last_checkpoint(start_case("still_320x200", key_filter="F5")):
        picture = pattern(320, 200, 8)
        nearest = rig.fullscreen(picture)
        rig.assert_shows(nearest)
        for model in (filter_model.linear, filter_model.sharp, filter_model.pixel_art):
            rig.xdotool("key", "F5")
            rig.assert_shows(rig.fullscreen(picture, scale=model), tolerance=filter_model.TOLERANCE)
        rig.xdotool("key", "F5")

        def has_scanlines():
            """Each of the game's rows becomes four rows, and the CRT filter darkens the fourth."""
            brightness = (
                rig.screenshot()[200:, 200:1000].mean(axis=(1, 2)).reshape(-1, 4).mean(axis=0)
            )
            return brightness[3] < 0.8 * brightness[1]

        assert rig.eventually(has_scanlines)
        rig.xdotool("key", "F5")
        rig.assert_shows(nearest)


def test_a_game_in_a_window_goes_fullscreen_and_into_a_resizable_window(start_case):
    picture = pattern(320, 240, 32)
    with at_last_checkpoint(start_case("game_in_a_window")) as program:
        assert assert_window_shows(picture)[2:] == (320, 240)
        rig.xdotool("key", "alt+Return")
        rig.assert_shows(rig.fullscreen(picture))
        assert_click_arrives_at(program, assert_window_shows(picture), 300, 7, (320, 240))
        rig.xdotool("key", "alt+Return")
        assert rig.eventually(lambda: rig.client_rect("case")[2:] == (320, 240))
        resize(100, 50, 700, 650)
        assert_click_arrives_at(program, assert_window_shows(picture), 11, 222, (320, 240))


def test_a_setting_starts_a_windowed_game_fullscreen(start_case):
    program = start_case("game_in_a_window", window="fullscreen")
    assert_checkpoint_shows(program, rig.fullscreen(pattern(320, 240, 32)))
    program.expect("end")


def test_a_late_dll_and_getprocaddress_see_the_virtual_display(start_case):
    start_case("loading_a_dll_late").expect("end")


def test_the_pointer_is_confined_until_a_hotkey_frees_it(start_case):
    with at_last_checkpoint(start_case("still_640x480")) as program:
        viewport = assert_window_shows(PATTERN)
        assert rig.eventually(lambda: not pointer_can_reach(5, 400))
        rig.xdotool("key", "ctrl+shift+m")
        assert rig.eventually(lambda: pointer_can_reach(5, 400))
        assert_click_arrives_at(program, viewport, 5, 5)
        assert rig.eventually(lambda: not pointer_can_reach(5, 400))


def test_the_game_moves_and_clips_the_pointer_in_its_own_pixels(start_case):
    def pointer_is_at(x, y):
        return np.allclose(rig.pointer_position(), desktop_point(viewport, x, y), atol=1)

    program = start_case("moving_the_pointer", confine_pointer="off")
    program.expect("checkpoint")
    viewport = assert_window_shows(PATTERN)
    assert pointer_can_reach(5, 400)
    program.resume()
    program.expect("checkpoint")
    assert rig.eventually(lambda: pointer_is_at(100, 50))
    program.resume()
    with at_last_checkpoint(program):
        assert rig.eventually(lambda: not pointer_can_reach(1279, 799) and pointer_is_at(299, 199))


@pytest.mark.parametrize("in_background", [False, True])
def test_alt_tab_minimizing_and_closing(foreign_window, start_case, in_background):
    """The game answers WM_PAINT with black and never redraws, yet its picture must survive."""

    def expect_activation(active):
        if active or not in_background:
            assert program.expect("active") == [active]

    with at_last_checkpoint(
        start_case("reporting_activation", run_in_background=int(in_background))
    ) as program:
        rig.assert_shows(rig.fullscreen(PATTERN))
        window = rig.find_window("case")
        rig.xdotool("key", "alt+Tab")
        expect_activation(0)
        assert rig.eventually(lambda: (rig.screenshot()[660:680, 1100:1150] == 255).mean() > 0.9), (
            rig.save_screenshot()
        )
        assert rig.eventually(lambda: pointer_can_reach(5, 400))
        rig.xdotool("key", "alt+Tab")
        expect_activation(1)
        rig.assert_shows(rig.fullscreen(PATTERN))

        rig.xdotool("windowminimize", window)
        expect_activation(0)
        assert rig.eventually(lambda: not rig.screenshot()[:500].any())
        rig.activate(window)
        expect_activation(1)
        rig.assert_shows(rig.fullscreen(PATTERN))

        rig.xdotool("key", "alt+F4")
        program.expect("close")
