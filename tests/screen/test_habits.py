"""What games and their frameworks do with their windows, in habits.c."""

import time

import pytest

from tests import rig
from tests.screen.pictures import RAMP, assert_window_shows, pattern, point_at

SCREEN = pattern(640, 480, 8)
NAVY = (0, 0, 128)


def to_window():
    rig.xdotool("key", "alt+Return")
    assert rig.eventually(lambda: rig.place_of("case")[2:] == (640, 480))
    time.sleep(1)


def share_of(colour):
    return (rig.screen() == colour).all(axis=2).mean()


@pytest.mark.parametrize(
    "name",
    [
        "validating_what_it_is_told",
        "placing_a_child_at_each_paint",
        "painting_only_what_shows",
        "drawing_a_button_in_its_font",
        "restoring_its_style",
    ],
)
def test_a_program_that_checks_itself(scene, name):
    scene(name).expect("end")


@pytest.mark.parametrize("at_once", [False, True])
@pytest.mark.parametrize(
    "name", ["a_picture_in_a_static_control", "waiting_for_its_drawing_thread"]
)
def test_a_game_in_a_window_goes_fullscreen(scene, name, at_once):
    program = scene(name, window="fullscreen" if at_once else "auto")
    program.expect("ready")
    assert rig.eventually(lambda: share_of(NAVY) > 0.05), rig.keep()
    if not at_once:
        rig.xdotool("key", "alt+Return")
    assert rig.eventually(lambda: share_of(NAVY) > 0.7), rig.keep()
    program.go_on()
    program.expect("end")


def test_a_fullscreen_game_names_a_control_to_its_clipper(scene):
    program = scene("a_screen_in_a_static_control")
    program.expect("look")
    rig.assert_shows(rig.fullscreen(SCREEN))
    program.go_on()
    program.expect("end")


def test_a_view_erases_the_picture_only_where_the_game_asks(scene):
    program = scene("a_view_with_a_background")
    program.expect("look")
    rig.assert_shows(rig.fullscreen(SCREEN))
    to_window()
    assert_window_shows(SCREEN)
    program.go_on()
    program.expect("look")
    picture = SCREEN.copy()
    picture[:90] = RAMP[60]
    assert_window_shows(picture)
    program.go_on()
    program.expect("end")


def test_a_popup_draws_with_its_origin_and_clipping_and_follows_the_window(scene):
    program = scene("a_popup_with_a_label")
    program.expect("look")
    picture = SCREEN.copy()
    picture[90:210, 120:270] = 255
    picture[120:135, 180:210] = 0
    rig.assert_shows(rig.fullscreen(picture))
    rig.xdotool("key", "alt+Return")
    before = assert_window_shows(picture)
    rig.xdotool("windowmove", rig.find_window("case"), 20, 30)
    assert rig.eventually(lambda: rig.place_of("case") != before)
    assert_window_shows(picture)
    program.go_on()
    program.expect("end")


def test_the_mouse_is_scaled_while_the_game_asks_whether_to_close(scene):
    program = scene("asking_before_it_closes", window="windowed")
    program.expect("sure")
    port = assert_window_shows(pattern(320, 240, 8))
    rig.xdotool("mousemove", *point_at(port, 100, 70, (320, 240)), "sleep", 0.2, "click", 1)
    assert program.expect("click") == [100, 70]
    program.expect("end")


@pytest.mark.parametrize("kind", ["fullscreen", "windowed"])
def test_a_game_gives_the_screen_back_and_takes_it_again(other_program, scene, kind):
    program = scene("giving_the_screen_back", window=kind)
    program.expect("look")
    port = assert_window_shows(SCREEN)
    window = rig.find_window("case")
    for _ in range(2):
        rig.xdotool("key", "alt+Tab")
        assert program.expect("active") == [0]
        assert rig.eventually(lambda: not rig.screen()[:500].any()), rig.keep()
        rig.xdotool("sleep", 1)
        rig.activate(window)
        assert program.expect("active") == [1]
        rig.assert_shows(rig.scaled(SCREEN, *port[2:]), *port[:2])
    program.go_on()
    program.expect("end")


@pytest.mark.parametrize("window", ["fullscreen", "windowed"])
def test_a_game_makes_its_window_and_directdraw_anew(scene, window):
    program = scene("starting_anew_after_a_film", window=window)
    for picture in (pattern(320, 200, 8), SCREEN):
        program.expect("look")
        assert_window_shows(picture)
        program.go_on()
    program.expect("end")
