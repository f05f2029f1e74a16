"""These tests check the virtual display: the mode, depth and coordinates that a game sees.

The cases are in programs/: display_queries.c, display_modes.c, depth_check.c and late_loading/.
"""

import time

import pytest

from tests import rig
from tests.screen import test_game_window, test_gdi
from tests.screen.helpers import (
    BLUE,
    RED,
    assert_checkpoint_shows,
    at_last_checkpoint,
    pattern,
    solid,
)


@pytest.mark.parametrize(
    "name",
    ["querying_the_screen", "querying_title_menu_and_scroll_bars", "changing_only_the_depth"],
)
def test_win32_reports_the_games_mode_and_coordinates(start_case, name):
    start_case(name).expect("end")


@pytest.mark.parametrize("name", ["late_loader.exe", "packed_late_loader.exe"])
def test_function_pointers_saved_before_our_dll_loads_report_the_games_mode(start, name):
    assert start(name).expect("widths") == [640] * 3


@pytest.mark.parametrize("start_case", ["packed_screen_cases.exe"], indirect=True)
@pytest.mark.parametrize(
    "check",
    [
        test_game_window.test_a_resized_window_scales_takes_clicks_and_is_remembered,
        test_game_window.test_the_game_cannot_move_or_restyle_the_players_window,
        test_game_window.test_the_game_moves_and_clips_the_pointer_in_its_own_pixels,
        test_game_window.test_a_late_dll_and_getprocaddress_see_the_virtual_display,
        test_gdi.test_text_on_a_window_dc_matches_text_on_the_primary,
    ],
)
def test_a_packed_game_passes_the_same_tests(start_case, check):
    """This is a sample. `pytest --packed` runs all screen tests on the UPX-packed program."""
    check(start_case)


def test_changedisplaysettings_and_setdevicegammaramp_apply_to_the_virtual_display(start_case):
    program = start_case("setting_the_mode_with_changedisplaysettings")
    picture = solid(BLUE)
    picture[100:200, 100:300] = RED
    assert_checkpoint_shows(program, rig.fullscreen(picture))
    assert_checkpoint_shows(program, rig.fullscreen(picture * (1, 1, 0)))
    with at_last_checkpoint(program):
        assert rig.eventually(lambda: rig.client_rect("case") == (0, 0, 640, 480))


def test_windowed_directdraw_uses_the_mode_from_changedisplaysettings(start_case):
    program = start_case("drawing_after_changedisplaysettings")
    assert_checkpoint_shows(program, rig.fullscreen(pattern(640, 480, 16)))
    program.expect("end")


@pytest.mark.parametrize("api", ["opengl", "direct3d_9"])
def test_a_game_that_switches_to_another_api_gets_an_unscaled_window(start_case, api):
    with at_last_checkpoint(start_case(f"switching_to_{api}")):
        assert rig.eventually(lambda: rig.client_rect("case") == (0, 0, 640, 480))


def test_a_game_that_only_tries_other_apis_is_scaled(start_case):
    assert_checkpoint_shows(
        start_case("trying_other_apis_before_directdraw"), rig.fullscreen(pattern(320, 240, 8))
    )


@pytest.mark.parametrize(("bits", "content"), [(8, "pixels"), (16, "pixels"), (16, "sprites")])
def test_the_player_is_told_of_pixels_of_the_wrong_depth(programs, bits, content):
    with rig.Program(programs / "screen_cases.exe", f"writing_{bits}_bit_{content}") as program:
        assert rig.eventually(lambda: f"desktop_depth = {bits}" in program.logged_errors())
        assert rig.eventually(lambda: (rig.screenshot()[60:130, 60:300] == 255).all(axis=2).any())
        assert program.finish() == 0


def test_a_refused_palette_gets_advice_only_if_the_game_exits(programs, start_case):
    with rig.Program(programs / "screen_cases.exe", "exiting_after_a_refused_palette") as program:
        assert (program.finish(), "desktop_depth = 8" in program.logged_errors()) == (0, True)
    start_case("continuing_after_a_refused_palette").expect("ready")
    time.sleep(3)
