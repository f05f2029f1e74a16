"""These tests check the ways in which real games and their frameworks handle windows.

The cases are in programs/window_handling.c.
"""

import time

import pytest

from tests import rig
from tests.screen.helpers import (
    RAMP_PALETTE,
    RED,
    assert_window_shows,
    at_last_checkpoint,
    colour_bounds,
    desktop_point,
    pattern,
)

PATTERN = pattern(640, 480, 8)
NAVY = (0, 0, 128)


def switch_to_window():
    rig.xdotool("key", "alt+Return")
    assert rig.eventually(lambda: rig.client_rect("case")[2:] == (640, 480))
    time.sleep(1)


def screen_fraction(colour):
    return (rig.screenshot() == colour).all(axis=2).mean()


@pytest.mark.parametrize(
    "name",
    [
        "validating_only_the_update_rect",
        "moving_a_child_at_each_paint",
        "querying_the_clip_box",
        "drawing_a_button_in_its_font",
        "restoring_its_style",
    ],
)
def test_painting_and_styles_behave_as_the_game_expects(start_case, name):
    start_case(name).expect("end")


@pytest.mark.parametrize("starts_fullscreen", [False, True])
@pytest.mark.parametrize(
    "name", ["a_picture_in_a_static_control", "waiting_for_its_drawing_thread"]
)
def test_a_game_in_a_window_goes_fullscreen(start_case, name, starts_fullscreen):
    program = start_case(name, window="fullscreen" if starts_fullscreen else "auto")
    program.expect("ready")
    assert rig.eventually(lambda: screen_fraction(NAVY) > 0.05), rig.save_screenshot()
    if not starts_fullscreen:
        rig.xdotool("key", "alt+Return")
    assert rig.eventually(lambda: screen_fraction(NAVY) > 0.7), rig.save_screenshot()
    program.resume()
    program.expect("end")


def test_a_fullscreen_game_shows_when_its_clipper_uses_a_control(start_case):
    program = start_case("a_screen_in_a_static_control")
    program.expect("checkpoint")
    rig.assert_shows(rig.fullscreen(PATTERN))
    program.resume()
    program.expect("end")


def test_a_child_windows_background_erases_only_what_the_game_invalidates(start_case):
    program = start_case("a_view_with_a_background")
    program.expect("checkpoint")
    rig.assert_shows(rig.fullscreen(PATTERN))
    switch_to_window()
    assert_window_shows(PATTERN)
    program.resume()
    program.expect("checkpoint")
    picture = PATTERN.copy()
    picture[:90] = RAMP_PALETTE[60]
    assert_window_shows(picture)
    program.resume()
    program.expect("end")


def test_a_popup_draws_with_its_origin_and_clipping_and_follows_the_window(start_case):
    program = start_case("a_popup_with_a_label")
    program.expect("checkpoint")
    picture = PATTERN.copy()
    picture[90:210, 120:270] = 255
    picture[120:135, 180:210] = 0
    rig.assert_shows(rig.fullscreen(picture))
    rig.xdotool("key", "alt+Return")
    before = assert_window_shows(picture)
    rig.xdotool("windowmove", rig.find_window("case"), 20, 30)
    assert rig.eventually(lambda: rig.client_rect("case") != before)
    assert_window_shows(picture)
    program.resume()
    program.expect("end")


def test_the_mouse_is_scaled_while_the_game_asks_whether_to_close(start_case):
    program = start_case("confirming_before_it_closes", window="windowed")
    program.expect("confirming")
    viewport = assert_window_shows(pattern(320, 240, 8))
    rig.xdotool(
        "mousemove", *desktop_point(viewport, 100, 70, (320, 240)), "sleep", 0.2, "click", 1
    )
    assert program.expect("click") == [100, 70]
    program.expect("end")


@pytest.mark.parametrize("kind", ["fullscreen", "windowed"])
def test_a_game_can_leave_exclusive_mode_while_inactive(foreign_window, start_case, kind):
    program = start_case("restoring_the_mode_when_deactivated", window=kind)
    program.expect("checkpoint")
    viewport = assert_window_shows(PATTERN)
    window = rig.find_window("case")
    for _ in range(2):
        rig.xdotool("key", "alt+Tab")
        assert program.expect("active") == [0]
        assert rig.eventually(lambda: not rig.screenshot()[:500].any()), rig.save_screenshot()
        rig.xdotool("sleep", 1)
        rig.activate(window)
        assert program.expect("active") == [1]
        rig.assert_shows(rig.scaled(PATTERN, *viewport[2:]), *viewport[:2])
    program.resume()
    program.expect("end")


@pytest.mark.parametrize("window", ["fullscreen", "windowed"])
def test_a_game_can_recreate_its_window_and_directdraw(start_case, window):
    program = start_case("recreating_window_and_directdraw", window=window)
    for picture in (pattern(320, 200, 8), PATTERN):
        program.expect("checkpoint")
        assert_window_shows(picture)
        program.resume()
    program.expect("end")


def test_a_window_off_the_screen_comes_onto_a_monitor(start_case):
    with at_last_checkpoint(start_case("moving_off_the_screen")):
        left, top, right, bottom = rig.eventually(lambda: colour_bounds(RED))
        assert rig.client_rect("case") == (left, top, right - left, bottom - top)


def test_a_fullscreen_game_shows_whatever_style_it_sets(start_case):
    with at_last_checkpoint(start_case("setting_a_style_without_ws_visible")):
        rig.assert_shows(rig.fullscreen(pattern(320, 240, 8)))
