"""The virtual display, for the programs in display.c."""

import time

import numpy as np
import pytest

from tests import rig
from tests.screen import test_gdi, test_window
from tests.screen.pictures import RAMP, bounds, looks, pattern, plain, point_at
from tests.screen.test_window import living

RED, GREEN, BLUE = (255, 0, 0), (0, 255, 0), (0, 0, 255)
PORT = rig.viewport(1280, 800)


def where(colour):
    return bounds((rig.screen() == colour).all(axis=2))


@pytest.mark.parametrize(
    "name",
    [
        "asking_about_the_screen",
        "asking_about_bars",
        "with_an_owner_drawn_combo_box",
        "changing_only_the_depth",
    ],
)
def test_the_game_finds_its_own_pixels(scene, name):
    scene(name).expect("end")


def test_getmessage_does_not_wait_after_a_peek_has_found_a_message(scene):
    scene("peeking_at_a_message_that_vanishes").expect("end")


def test_the_pointer_moves_while_a_popup_of_the_game_is_active(scene):
    with living(scene("with_an_active_popup")):
        rig.xdotool("sleep", 0.5, "mousemove", *point_at(PORT, 150, 120), "sleep", 0.3)


@pytest.mark.parametrize("name", ["late_loader.exe", "packed_late_loader.exe"])
def test_pointers_from_before_our_dll_was_loaded_lead_to_the_games_screen(start, name):
    assert start(name).expect("widths") == [640] * 3


@pytest.mark.parametrize("scene", ["packed_scenes.exe"], indirect=True)
@pytest.mark.parametrize(
    "check",
    [
        test_window.test_a_resized_window_scales_takes_clicks_and_is_remembered,
        test_window.test_the_game_cannot_move_or_restyle_the_players_window,
        test_window.test_the_game_moves_and_clips_the_pointer_in_its_own_pixels,
        test_window.test_a_dll_loaded_later_and_a_function_looked_up_see_the_games_world,
        test_gdi.test_text_on_the_windows_dc_is_as_on_the_primarys,
    ],
)
def test_a_packed_game_passes_the_same_tests(scene, check):
    """`pytest --packed` runs all of this folder's tests on the packed program."""
    check(scene)


def test_drawing_through_system_dlls_paths_and_a_display_dc(scene):
    picture = plain(BLUE)
    for left in range(10, 360, 60):
        picture[10:50, left : left + 40] = RED
    looks(scene("drawing_through_other_dlls"), rig.fullscreen(picture))


def test_a_library_that_plays_no_movie_draws_into_an_8_bit_screen(scene):
    darkest = min(RAMP, key=lambda colour: np.square(colour, dtype=int).sum())
    picture = plain(darkest)
    picture[:10, :10] = RAMP[10]
    with living(scene("rendering_a_picture_at_8_bits")):
        rig.assert_shows(rig.fullscreen(picture), tolerance=7)  # GDI matches 5 bits of a channel


def test_a_clipper_and_a_dc_spare_a_child_window(scene):
    picture = plain(GREEN)
    picture[150:160] = BLUE
    picture[100:200, 100:300] = RED
    looks(scene("sparing_a_child"), rig.fullscreen(picture))


def test_the_picture_shows_through_a_group_box(scene):
    def drawn():
        changed = (rig.screen() != rig.fullscreen(plain(BLUE))).any(axis=2)
        return not changed[220:480, 300:750].any() and bounds(changed)

    with living(scene("with_a_group_box")):
        left, top, right, bottom = rig.eventually(drawn)
        assert (left, right, bottom) == (*point_at(PORT, 100, 0)[:1], *point_at(PORT, 400, 300))
        assert top < 200


def test_a_popup_of_another_thread_is_scaled(scene):
    program = scene("with_a_popup_of_another_thread")
    picture = plain(BLUE)
    picture[120:210, 150:300] = RED
    looks(program, rig.fullscreen(picture))
    assert program.expect("inside") == [150, 90]


def test_a_resizable_popup_is_scaled_and_follows_the_players_size(scene):
    program = scene("with_a_resizable_popup")
    program.expect("look")
    assert rig.eventually(lambda: where(RED) and rig.place_of("red")[2:] == (250, 150))
    rig.xdotool("windowsize", rig.find_window("red"), 500, 400)

    def is_filled():
        left, top, right, bottom = where(RED) or [0] * 4
        return (right - left, bottom - top) == (500, 400)

    assert rig.eventually(is_filled), rig.keep()
    program.go_on()
    assert program.expect("inside") == [300, 240]


def test_a_mode_and_a_gamma_ramp_of_user32s_belong_to_the_picture(scene):
    program = scene("setting_the_mode_through_user32")
    picture = plain(BLUE)
    picture[100:200, 100:300] = RED
    looks(program, rig.fullscreen(picture))
    looks(program, rig.fullscreen(picture * (1, 1, 0)))
    with living(program):
        assert rig.eventually(lambda: rig.place_of("case") == (0, 0, 640, 480))


def test_directdraw_in_a_window_fills_a_mode_of_user32s(scene):
    program = scene("drawing_in_a_mode_of_user32s")
    looks(program, rig.fullscreen(pattern(640, 480, 16)))
    program.expect("end")


@pytest.mark.parametrize("api", ["opengl", "direct3d_9"])
def test_a_game_that_turns_to_another_api_gets_its_window_back(scene, api):
    with living(scene(f"turning_to_{api}")):
        assert rig.eventually(lambda: rig.place_of("case") == (0, 0, 640, 480))


def test_a_game_that_only_tries_other_apis_is_scaled(scene):
    looks(scene("settling_for_directdraw"), rig.fullscreen(pattern(320, 240, 8)))


def test_the_games_message_hooks_get_its_own_pixels(scene):
    with living(scene("with_message_hooks")) as program:
        rig.assert_shows(rig.fullscreen(pattern(640, 480, 8)))
        rig.xdotool("mousemove", *point_at(PORT, 600, 50), "sleep", 0.2, "click", 1)
        assert program.expect("hooked") == [600, 50] * 3
        rig.xdotool("key", "alt+Return")
        assert rig.eventually(lambda: rig.place_of("case")[2:] == (640, 480))
        rig.xdotool("key", "alt+Return")
        rig.assert_shows(rig.fullscreen(pattern(640, 480, 8)))


def test_a_window_off_the_screen_comes_onto_a_monitor(scene):
    with living(scene("moving_off_the_screen")):
        left, top, right, bottom = rig.eventually(lambda: where(RED))
        assert rig.place_of("case") == (left, top, right - left, bottom - top)


def test_an_overlay_shows_on_the_desktop(scene):
    program = scene("overlay_on_the_desktop")
    picture = plain(RED, 200, 160)
    picture[:80, 100:] = 0
    program.expect("look")
    rig.assert_shows(picture, 700, 500)
    program.go_on()
    with living(program):
        assert rig.eventually(lambda: not where(RED))


def test_an_overlay_shows_where_gdi_painted_its_colour_key(scene):
    with living(scene("overlay_on_a_key_painted_with_gdi")):
        left, top, *_ = rig.place_of("case")
        assert rig.eventually(lambda: where(RED) == (left, top, left + 50, top + 80))


def test_a_fullscreen_game_shows_whatever_style_it_sets(scene):
    with living(scene("setting_a_style_without_ws_visible")):
        rig.assert_shows(rig.fullscreen(pattern(320, 240, 8)))


@pytest.mark.parametrize(("bits", "what"), [(8, "pixels"), (16, "pixels"), (16, "sprites")])
def test_the_player_is_told_of_pixels_of_the_wrong_depth(programs, bits, what):
    with rig.Program(programs / "scenes.exe", f"writing_{bits}_bit_{what}") as program:
        assert rig.eventually(lambda: f"desktop_depth = {bits}" in program.complaints())
        assert rig.eventually(lambda: (rig.screen()[60:130, 60:300] == 255).all(axis=2).any())
        assert program.finish() == 0


def test_a_refused_palette_gets_advice_only_if_the_game_gives_up(programs, scene):
    with rig.Program(programs / "scenes.exe", "needing_a_palette") as program:
        assert (program.finish(), "desktop_depth = 8" in program.complaints()) == (0, True)
    scene("doing_without_a_palette").expect("ready")
    time.sleep(3)
