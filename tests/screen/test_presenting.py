"""These tests check that what a game draws reaches the screen. See programs/presenting.c."""

import numpy as np
import pytest

from tests import rig
from tests.screen.helpers import RAMP_PALETTE, assert_checkpoint_shows, pattern, solid

GREY = (128, 128, 128)


def test_each_depth_is_shown_with_the_right_aspect(start_case):
    program = start_case("every_depth")
    assert_checkpoint_shows(program, rig.fullscreen(pattern(640, 480, 8)))
    assert_checkpoint_shows(program, rig.fullscreen(pattern(800, 600, 16)))
    assert_checkpoint_shows(program, rig.fullscreen(pattern(320, 200, 24)))
    assert_checkpoint_shows(program, rig.fullscreen(pattern(1280, 1024, 32), aspect=(5, 4)))
    program.expect("end")


def test_blits_palette_changes_gdi_and_unlocks_show_without_a_flip(start_case):
    program = start_case("without_flipping")
    picture = solid(RAMP_PALETTE[10])
    assert_checkpoint_shows(program, rig.fullscreen(picture))
    for rows, columns, colour in [
        (slice(9, 50), slice(7, 101), RAMP_PALETTE[20]),
        (slice(400, 480), slice(600, 640), RAMP_PALETTE[99]),
        (slice(9, 50), slice(7, 101), (1, 2, 3)),
        (slice(200, 211), slice(300, 333), RAMP_PALETTE[255 - 10]),
        (300, slice(100, 200), RAMP_PALETTE[30]),
    ]:
        picture[rows, columns] = colour
        assert_checkpoint_shows(program, rig.fullscreen(picture))
    program.expect("end")


@pytest.mark.parametrize("vsync", ["0", "1"])
def test_the_last_frame_is_never_dropped(start_case, vsync):
    program = start_case("flipping_in_bursts", enable_vsync=vsync)
    for burst in range(1, 11):
        assert_checkpoint_shows(program, rig.fullscreen(solid((0, 0, burst))))
    program.expect("end")


def test_a_windowed_game_draws_in_screen_coordinates(start_case):
    program = start_case("in_a_window")
    picture = solid(GREY, 250, 200)
    picture[30:110, 20:120] = pattern(100, 80, 32)
    assert_checkpoint_shows(program, picture, in_window=True)

    left, top = program.expect("checkpoint")
    rig.assert_shows(solid((0x20, 0x40, 0x60), 250, 200), left, top)
    assert tuple(rig.screenshot()[top + 20, left - 20]) != (0x20, 0x40, 0x60)
    program.resume()

    assert_checkpoint_shows(
        program, rig.scaled(pattern(100, 80, 32), 500, 400)[40:, 50:], in_window=True
    )
    assert_checkpoint_shows(program, solid((0x11, 0x22, 0x33), 450, 360), in_window=True)
    program.expect("end")


def test_a_moved_window_keeps_its_pixels_and_follows_its_palette(start_case):
    program = start_case("moving_with_a_palette", desktop_depth="8")
    picture = pattern(200, 150, 8)
    assert_checkpoint_shows(program, picture, in_window=True)
    first_entry = (picture == RAMP_PALETTE[0]).all(axis=2)
    # The second step names entry 249 of the system palette, which is red. The third step changes
    # a palette that the primary no longer uses, which must have no effect.
    for colour in [9, (255, 0, 0), RAMP_PALETTE[0]]:
        picture[first_entry] = colour
        assert_checkpoint_shows(program, picture, in_window=True)
    program.expect("end")


def test_a_window_is_restored_after_fullscreen(start_case):
    program = start_case("going_fullscreen_and_back")
    assert_checkpoint_shows(program, rig.fullscreen(solid((255, 0, 0))))
    assert_checkpoint_shows(program, solid((0, 255, 0), 250, 200), in_window=True)
    program.expect("end")


def test_the_mouse_is_in_the_games_pixels(start_case):
    program = start_case("reporting_clicks")
    assert program.expect("ready") == [123, 456]
    # Encode each game pixel's position as a colour, and scale that picture to the desktop.
    y, x = np.mgrid[:480, :640]
    positions = rig.fullscreen(np.dstack([x // 4, y // 4, x % 4 * 4 + y % 4]))
    height, width, _ = positions.shape
    for point in [(width // 2, height // 2), (width // 4, 7), (width * 3 // 4, height - 1)]:
        x_high, y_high, low_bits = map(int, positions[point[1], point[0]])
        rig.xdotool("mousemove", *point, "click", 1)
        assert (
            program.expect("click") == [x_high * 4 + low_bits // 4, y_high * 4 + low_bits % 4] * 2
        )
    rig.xdotool("mousemove", 0, 0, "click", 1)
    assert program.expect("click") == [0, 0, 0, 0]
    rig.xdotool("click", 3)
    program.expect("end")


def test_writes_to_the_primary_show_before_and_after_unlock(start_case):
    program = start_case("writing_during_and_after_a_lock")
    for colour in (50, 100, 150, 200):
        assert_checkpoint_shows(program, rig.fullscreen(solid(RAMP_PALETTE[colour])))
    program.expect("end")


def test_writes_through_an_old_pointer_wake_an_idle_screen(start_case):
    program = start_case("writing_to_an_idle_screen")
    picture = solid(RAMP_PALETTE[10])
    picture[479, 639] = RAMP_PALETTE[20]
    assert_checkpoint_shows(program, rig.fullscreen(picture))
    picture[200:300] = RAMP_PALETTE[30]
    assert_checkpoint_shows(program, rig.fullscreen(picture))
    program.expect("end")


def test_writes_through_an_old_pointer_reach_an_idle_window_that_has_moved(start_case):
    program = start_case("writing_to_an_idle_window")
    picture = solid((0x20, 0x40, 0x60), 250, 200)
    assert_checkpoint_shows(program, picture, in_window=True)
    for step in (1, 2):
        picture[20 * step, 10 * step] = (255, 0, 0)
        assert_checkpoint_shows(program, picture, in_window=True)
    program.expect("end")


@pytest.mark.parametrize(("setting", "colour"), [("", (123, 130, 255)), ("555", (255, 0, 255))])
def test_16_bits_are_565_unless_a_setting_says_555(start_case, setting, colour):
    program = start_case("filling_with_555_magenta", high_colour=setting)
    assert_checkpoint_shows(program, rig.fullscreen(solid(colour)))
    program.expect("end")


def test_gamma_and_colour_controls_change_the_picture(start_case):
    program = start_case("setting_gamma_and_contrast")
    red, green, blue = np.moveaxis(pattern(640, 480, 32), 2, 0)
    assert_checkpoint_shows(program, rig.fullscreen(np.dstack([255 - red, green, blue // 2])))
    assert_checkpoint_shows(program, rig.fullscreen(solid((255, 0, 0))))
    program.expect("end")


def test_two_primaries_draw_on_one_screen(start_case):
    program = start_case("two_primaries")
    picture = solid((0x10, 0x20, 0x30))
    picture[:100] = (0x40, 0x50, 0x60)
    assert_checkpoint_shows(program, rig.fullscreen(picture))
    program.expect("end")


def test_a_game_that_passes_a_null_window_is_shown_in_its_own_window(start_case):
    program = start_case("cooperating_with_a_null_window")
    assert_checkpoint_shows(program, solid((0x10, 0x20, 0x30), 200, 150), in_window=True)
    program.expect("end")
