"""These tests check child windows and popups over a game. See programs/child_windows.c."""

from tests import rig
from tests.screen.helpers import (
    BLUE,
    FULLSCREEN_VIEWPORT,
    GREEN,
    RED,
    assert_checkpoint_shows,
    at_last_checkpoint,
    bounding_box,
    colour_bounds,
    desktop_point,
    solid,
)


def test_a_clipper_and_a_dc_exclude_a_child_window(start_case):
    picture = solid(GREEN)
    picture[150:160] = BLUE
    picture[100:200, 100:300] = RED
    assert_checkpoint_shows(start_case("clipping_around_a_child"), rig.fullscreen(picture))


def test_the_picture_shows_through_a_group_box(start_case):
    def box_bounds():
        changed = (rig.screenshot() != rig.fullscreen(solid(BLUE))).any(axis=2)
        return not changed[220:480, 300:750].any() and bounding_box(changed)

    with at_last_checkpoint(start_case("with_a_group_box")):
        left, top, right, bottom = rig.eventually(box_bounds)
        assert left == desktop_point(FULLSCREEN_VIEWPORT, 100, 0)[0]
        assert (right, bottom) == desktop_point(FULLSCREEN_VIEWPORT, 400, 300)
        assert top < 200


def test_a_popup_of_another_thread_is_scaled(start_case):
    program = start_case("with_a_popup_of_another_thread")
    picture = solid(BLUE)
    picture[120:210, 150:300] = RED
    assert_checkpoint_shows(program, rig.fullscreen(picture))
    assert program.expect("client_size") == [150, 90]


def test_a_resizable_popup_is_scaled_and_the_player_can_resize_it(start_case):
    program = start_case("with_a_resizable_popup")
    program.expect("checkpoint")
    assert rig.eventually(lambda: colour_bounds(RED) and rig.client_rect("red")[2:] == (250, 150))
    rig.xdotool("windowsize", rig.find_window("red"), 500, 400)

    def is_filled():
        left, top, right, bottom = colour_bounds(RED) or [0] * 4
        return (right - left, bottom - top) == (500, 400)

    assert rig.eventually(is_filled), rig.save_screenshot()
    program.resume()
    assert program.expect("client_size") == [300, 240]


def test_the_pointer_moves_while_a_popup_of_the_game_is_active(start_case):
    with at_last_checkpoint(start_case("with_an_active_popup")):
        rig.xdotool(
            "sleep", 0.5, "mousemove", *desktop_point(FULLSCREEN_VIEWPORT, 150, 120), "sleep", 0.3
        )


def test_an_owner_drawn_combo_boxs_item_height_is_scaled(start_case):
    start_case("with_an_owner_drawn_combo_box").expect("end")
