"""What reaches the X server's screen, for the programs in scenes.c."""

import numpy as np
import pytest

from tests import rig
from tests.screen.pictures import RAMP, looks, pattern, plain

GREY = (128, 128, 128)


def test_each_depth_is_shown_with_the_right_aspect(scene):
    program = scene("every_depth")
    looks(program, rig.fullscreen(pattern(640, 480, 8)))
    looks(program, rig.fullscreen(pattern(800, 600, 16)))
    looks(program, rig.fullscreen(pattern(320, 200, 24)))
    looks(program, rig.fullscreen(pattern(1280, 1024, 32), aspect=(5, 4)))
    program.expect("end")


def test_blits_palette_changes_gdi_and_unlocks_show_without_a_flip(scene):
    program = scene("without_flipping")
    picture = plain(RAMP[10])
    looks(program, rig.fullscreen(picture))
    for rows, columns, colour in [
        (slice(9, 50), slice(7, 101), RAMP[20]),
        (slice(400, 480), slice(600, 640), RAMP[99]),
        (slice(9, 50), slice(7, 101), (1, 2, 3)),
        (slice(200, 211), slice(300, 333), RAMP[255 - 10]),
        (300, slice(100, 200), RAMP[30]),
    ]:
        picture[rows, columns] = colour
        looks(program, rig.fullscreen(picture))
    program.expect("end")


@pytest.mark.parametrize("vsync", ["0", "1"])
def test_the_last_frame_is_never_dropped(scene, vsync):
    program = scene("last_of_a_burst", enable_vsync=vsync)
    for burst in range(1, 11):
        looks(program, rig.fullscreen(plain((0, 0, burst))))
    program.expect("end")


def test_a_windowed_game_draws_in_screen_coordinates(scene):
    program = scene("in_a_window")
    picture = plain(GREY, 250, 200)
    picture[30:110, 20:120] = pattern(100, 80, 32)
    looks(program, picture, in_window=True)

    left, top = program.expect("look")
    rig.assert_shows(plain((0x20, 0x40, 0x60), 250, 200), left, top)
    assert tuple(rig.screen()[top + 20, left - 20]) != (0x20, 0x40, 0x60)
    program.go_on()

    looks(program, rig.scaled(pattern(100, 80, 32), 500, 400)[40:, 50:], in_window=True)
    looks(program, plain((0x11, 0x22, 0x33), 450, 360), in_window=True)
    program.expect("end")


def test_a_moved_window_keeps_its_pixels_and_follows_its_palette(scene):
    program = scene("moving_with_a_palette", desktop_depth="8")
    picture = pattern(200, 150, 8)
    looks(program, picture, in_window=True)
    first_entry = (picture == RAMP[0]).all(axis=2)
    # Entry 249 of Windows' own palette is red. A palette that has been replaced changes nothing.
    for colour in [9, (255, 0, 0), RAMP[0]]:
        picture[first_entry] = colour
        looks(program, picture, in_window=True)
    program.expect("end")


def test_a_window_goes_fullscreen_and_comes_back_as_it_was(scene):
    program = scene("there_and_back")
    looks(program, rig.fullscreen(plain((255, 0, 0))))
    looks(program, plain((0, 255, 0), 250, 200), in_window=True)
    program.expect("end")


def test_the_mouse_is_in_the_games_pixels(scene):
    program = scene("mouse")
    assert program.expect("ready") == [123, 456]
    # Each point of this desktop holds the game's pixel that it shows.
    y, x = np.mgrid[:480, :640]
    under = rig.fullscreen(np.dstack([x // 4, y // 4, x % 4 * 4 + y % 4]))
    height, width, _ = under.shape
    for point in [(width // 2, height // 2), (width // 4, 7), (width * 3 // 4, height - 1)]:
        a, b, c = map(int, under[point[1], point[0]])
        rig.xdotool("mousemove", *point, "click", 1)
        assert program.expect("click") == [a * 4 + c // 4, b * 4 + c % 4] * 2
    rig.xdotool("mousemove", 0, 0, "click", 1)
    assert program.expect("click") == [0, 0, 0, 0]
    rig.xdotool("click", 3)
    program.expect("end")


def test_writes_to_the_primary_show_with_no_unlock_and_after_it(scene):
    program = scene("old_pointers")
    for colour in (50, 100, 150, 200):
        looks(program, rig.fullscreen(plain(RAMP[colour])))
    program.expect("end")


@pytest.mark.parametrize(("setting", "colour"), [("", (123, 130, 255)), ("555", (255, 0, 255))])
def test_16_bits_are_565_unless_a_setting_says_555(scene, setting, colour):
    program = scene("all_ones_below_the_top_bit", high_colour=setting)
    looks(program, rig.fullscreen(plain(colour)))
    program.expect("end")


def test_gamma_and_colour_controls_change_the_picture(scene):
    program = scene("gamma")
    red, green, blue = np.moveaxis(pattern(640, 480, 32), 2, 0)
    looks(program, rig.fullscreen(np.dstack([255 - red, green, blue // 2])))
    looks(program, rig.fullscreen(plain((255, 0, 0))))
    program.expect("end")


def test_overlays_show_where_their_keys_allow_and_in_their_order(scene):
    program = scene("overlays")
    primary = plain(RAMP[10])
    primary[:200] = RAMP[20]
    picture = primary.copy()
    for left, right in ((255, 0), (0, 255)):
        picture[100:200, 100:300], picture[100:200, 300:500] = left, right
        looks(program, rig.fullscreen(picture))
    picture[150:250, 240:280] = (255, 0, 0)
    looks(program, rig.fullscreen(picture))
    picture[150:200, 240:280] = 0
    looks(program, rig.fullscreen(picture))
    looks(program, rig.fullscreen(primary))
    program.expect("end")


def test_two_primaries_draw_on_one_screen(scene):
    program = scene("two_primaries")
    picture = plain((0x10, 0x20, 0x30))
    picture[:100] = (0x40, 0x50, 0x60)
    looks(program, rig.fullscreen(picture))
    program.expect("end")


def test_a_game_that_names_no_window_is_shown_in_the_one_it_has(scene):
    program = scene("no_window_named")
    looks(program, plain((0x10, 0x20, 0x30), 200, 150), in_window=True)
    program.expect("end")
