"""The stage under a window manager, for the programs in window.c."""

import time
from contextlib import contextmanager

import numpy as np
import pytest

from tests import rig
from tests.pixels import filter_model
from tests.screen.pictures import assert_window_shows, looks, pattern, point_at

SCREEN = pattern(640, 480, 8)
DESKTOP = (0, 0, 1280, 800)


@contextmanager
def living(program):
    program.expect("look")
    yield program
    program.go_on()
    program.expect("end")


def assert_click_lands(program, port, x, y, size=(640, 480)):
    rig.xdotool("mousemove", *point_at(port, x, y, size), "sleep", 0.2, "click", 1)
    assert program.expect("click") == [x, y, x, y]


def resize(left, top, width, height):
    window = rig.find_window("case")
    rig.xdotool("windowsize", window, width, height, "windowmove", window, left, top)
    assert rig.eventually(lambda: rig.place_of("case")[2:] == (width, height))
    time.sleep(0.5)


def reaches(x, y):
    """Whether the pointer can go there."""
    rig.xdotool("mousemove", x, y)
    return rig.pointer() == (x, y)


def test_alt_enter_goes_there_and_back_fifty_times(scene):
    with living(scene("still_screen")) as program:
        places = set()
        for _ in range(50):
            rig.assert_shows(rig.fullscreen(SCREEN))
            rig.xdotool("key", "alt+Return")
            assert rig.eventually(lambda: rig.place_of("case")[2:] == (640, 480)), rig.keep()
            places.add(assert_window_shows(SCREEN))
            rig.xdotool("key", "alt+Return")
        rig.assert_shows(rig.fullscreen(SCREEN))
        assert len(places) == 1
        rig.xdotool("key", "a")
        assert program.expect("letter") == [ord("a")]


def test_a_resized_window_scales_takes_clicks_and_is_remembered(scene):
    with living(scene("still_screen", window="windowed")) as program:
        assert_click_lands(program, assert_window_shows(SCREEN), 17, 470)
        assert rig.place_of("case")[2:] == (640, 480)
        rig.xdotool("key", "ctrl+shift+m")
        resize(30, 40, 1111, 700)
        port = assert_window_shows(SCREEN)
        for x, y in [(0, 0), (639, 479), (333, 111)]:
            assert_click_lands(program, port, x, y)
        place = rig.place_of("case")
    with living(scene("still_screen", window="windowed")):
        assert_window_shows(SCREEN)
        assert rig.place_of("case") == place


def test_a_window_smaller_than_the_mode_shrinks_the_picture(scene):
    with living(scene("still_screen", window="windowed")) as program:
        assert_window_shows(SCREEN)
        resize(200, 100, 320, 300)
        assert_click_lands(program, assert_window_shows(SCREEN), 600, 22)


def test_the_game_cannot_move_or_restyle_the_players_window(scene):
    program = scene("insisting_on_its_place", window="windowed")
    program.expect("look")
    port = assert_window_shows(SCREEN)
    program.go_on()
    with living(program):
        time.sleep(0.5)
        assert assert_window_shows(SCREEN) == port


@pytest.mark.parametrize(
    ("name", "size", "scaling", "port"),
    [
        ("still_screen", (640, 480), "stretch", DESKTOP),
        ("still_screen", (640, 480), "integer", (320, 160, 640, 480)),
        # Whole factors of 3 and 4 come nearest to 4:3.
        ("still_low_screen", (320, 200), "integer", (160, 0, 960, 800)),
    ],
)
def test_scaling(scene, name, size, scaling, port):
    program = scene(name, scaling=scaling)
    looks(program, rig.between_bars(pattern(*size, 8), *DESKTOP[2:], port))
    program.expect("end")


def test_a_hotkey_goes_through_the_filters(scene):
    with living(scene("still_low_screen", key_filter="F5")):
        picture = pattern(320, 200, 8)
        nearest = rig.fullscreen(picture)
        rig.assert_shows(nearest)
        for model in (filter_model.linear, filter_model.sharp, filter_model.pixel_art):
            rig.xdotool("key", "F5")
            rig.assert_shows(rig.fullscreen(picture, scale=model), tolerance=filter_model.TOLERANCE)
        rig.xdotool("key", "F5")

        def scanlines():
            """Four rows show each of the game's. The last is darker."""
            light = rig.screen()[200:, 200:1000].mean(axis=(1, 2)).reshape(-1, 4).mean(axis=0)
            return light[3] < 0.8 * light[1]

        assert rig.eventually(scanlines)
        rig.xdotool("key", "F5")
        rig.assert_shows(nearest)


def test_a_game_in_a_window_goes_fullscreen_and_into_a_resizable_window(scene):
    picture = pattern(320, 240, 32)
    with living(scene("game_in_a_window")) as program:
        assert assert_window_shows(picture)[2:] == (320, 240)
        rig.xdotool("key", "alt+Return")
        rig.assert_shows(rig.fullscreen(picture))
        assert_click_lands(program, assert_window_shows(picture), 300, 7, (320, 240))
        rig.xdotool("key", "alt+Return")
        assert rig.eventually(lambda: rig.place_of("case")[2:] == (320, 240))
        resize(100, 50, 700, 650)
        assert_click_lands(program, assert_window_shows(picture), 11, 222, (320, 240))


def test_a_setting_starts_a_game_in_a_window_fullscreen(scene):
    program = scene("game_in_a_window", window="fullscreen")
    looks(program, rig.fullscreen(pattern(320, 240, 32)))
    program.expect("end")


def test_a_dll_loaded_later_and_a_function_looked_up_see_the_games_world(scene):
    scene("world_of_a_dll").expect("end")


def test_the_pointer_is_confined_until_a_hotkey_frees_it(scene):
    with living(scene("still_screen")) as program:
        port = assert_window_shows(SCREEN)
        assert rig.eventually(lambda: not reaches(5, 400))
        rig.xdotool("key", "ctrl+shift+m")
        assert rig.eventually(lambda: reaches(5, 400))
        assert_click_lands(program, port, 5, 5)
        assert rig.eventually(lambda: not reaches(5, 400))


def test_the_game_moves_and_clips_the_pointer_in_its_own_pixels(scene):
    def is_on(x, y):
        return np.allclose(rig.pointer(), point_at(port, x, y), atol=1)

    program = scene("moving_the_pointer", confine_pointer="off")
    program.expect("look")
    port = assert_window_shows(SCREEN)
    assert reaches(5, 400)
    program.go_on()
    program.expect("look")
    assert rig.eventually(lambda: is_on(100, 50))
    program.go_on()
    with living(program):
        assert rig.eventually(lambda: not reaches(1279, 799) and is_on(299, 199))


@pytest.mark.parametrize("in_background", [False, True])
def test_alt_tab_minimizing_and_closing(other_program, scene, in_background):
    """The game paints itself black when asked to, and never draws again."""

    def is_told(active):
        assert program.expect("active") == [active] if active or not in_background else True

    with living(scene("told_of_activation", run_in_background=int(in_background))) as program:
        rig.assert_shows(rig.fullscreen(SCREEN))
        window = rig.find_window("case")
        rig.xdotool("key", "alt+Tab")
        is_told(0)
        assert rig.eventually(lambda: (rig.screen()[660:680, 1100:1150] == 255).mean() > 0.9), (
            rig.keep()
        )
        assert rig.eventually(lambda: reaches(5, 400))
        rig.xdotool("key", "alt+Tab")
        is_told(1)
        rig.assert_shows(rig.fullscreen(SCREEN))

        rig.xdotool("windowminimize", window)
        is_told(0)
        assert rig.eventually(lambda: not rig.screen()[:500].any())
        rig.activate(window)
        is_told(1)
        rig.assert_shows(rig.fullscreen(SCREEN))

        rig.xdotool("key", "alt+F4")
        program.expect("close")
