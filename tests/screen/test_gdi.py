"""GDI, controls and dialogs on top of DirectDraw, in gdi.c and the scores sample."""

import time

import numpy as np
import pytest

from tests import rig
from tests.screen.pictures import RAMP, bounds, looks, pattern, plain, point_at

FULLSCREEN = rig.viewport(1280, 800)
NAVY, YELLOW, WHITE = (0, 0, 128), (255, 255, 0), (255, 255, 255)


def where(colour):
    return bounds((rig.screen() == colour).all(axis=2))


def test_text_on_the_windows_dc_is_as_on_the_primarys(scene):
    """The window's DC, the screen's, and one that was taken before the game went fullscreen."""
    program = scene("text_on_each_dc")
    program.expect("look")
    left, top, right, bottom = rig.eventually(lambda: where(RAMP[200]))
    time.sleep(0.5)
    with_text = rig.screen()
    # The text is 40 pixels high, at (100, 200), and is enlarged five thirds times.
    assert 272 <= left < 285 and 333 <= top < 360 and right - left > 300 and bottom - top > 40
    program.go_on()
    for _ in range(3):
        looks(program, rig.fullscreen(plain(RAMP[10])))
        looks(program, with_text)
    program.expect("end")


def test_a_dc_keeps_its_origin_clipping_and_position_and_can_be_read(scene):
    program = scene("drawing_with_the_dcs_settings")
    picture = plain(RAMP[10])
    picture[50:70, 100:130] = picture[410:430, 410:440] = RAMP[20]
    picture[300, 10:50] = picture[300:320, 50] = RAMP[30]
    looks(program, rig.fullscreen(picture))
    program.expect("end")


@pytest.mark.parametrize("settings", [{}, {"desktop_depth": 32}], ids=["fullscreen", "windowed"])
def test_gdi_after_each_blit_does_not_flicker(scene, settings):
    program = scene("text_after_each_blit", **settings)
    program.expect("ready")
    assert rig.eventually(lambda: where(YELLOW))
    time.sleep(1)
    assert sum(bool(where(YELLOW)) for _ in range(30)) >= 27
    program.go_on()
    program.expect("end")


def test_realize_palette_in_exclusive_mode_keeps_the_pictures_colours(scene):
    program = scene("realizing_over_a_directdraw_palette")
    looks(program, rig.fullscreen(pattern(640, 480, 8)))
    program.expect("end")


def test_without_a_directdraw_palette_gdis_is_realized_and_animated(scene):
    program = scene("a_gdi_palette_alone")
    picture = plain((100, 7, 155))
    for colour in [(50, 7, 205), (1, 2, 3)]:
        picture[:100] = colour
        looks(program, rig.fullscreen(picture))
    program.expect("end")


@pytest.mark.parametrize("kind", ["child", "popup"])
def test_a_window_of_the_games_own_is_scaled_moved_and_clicked(scene, kind):
    program = scene(f"a_{kind}_of_its_own_class")
    for left, top, width, height in [(120, 90, 150, 120), (330, 240, 90, 75)]:
        picture = plain(RAMP[10])
        picture[top : top + height, left : left + width] = RAMP[60]
        picture[top + 30 : top + 60, left + 30 : left + 60] = RAMP[70]
        program.expect("look")
        rig.assert_shows(rig.fullscreen(picture))
        rig.xdotool(
            "mousemove", *point_at(FULLSCREEN, left + 80, top + 9), "sleep", 0.2, "click", 1
        )
        assert program.expect("click") == [80, 9]
        program.go_on()
    program.expect("end")


@pytest.mark.parametrize("windowed", [False, True])
def test_an_edit_box_stays_over_a_game_that_keeps_drawing(scene, windowed):
    program = scene("an_edit_box_that_comes_and_goes", **{"desktop_depth": 32} if windowed else {})
    picture = plain(NAVY)
    for colour in (WHITE, NAVY):
        picture[60:90, 30:180] = colour
        program.expect("ready")
        for _ in range(2):
            if windowed:
                rig.assert_shows(picture[:200, :250], *rig.place_of("case")[:2])
            else:
                rig.assert_shows(rig.fullscreen(picture))
            time.sleep(0.3)
        program.go_on()
    program.expect("end")


def test_a_dialog_is_scaled_with_its_owner_drawn_button(scene):
    program = scene("a_dialog_with_a_drawn_button")
    program.expect("ready")
    picture = plain(RAMP[10])
    picture[120:300, 150:450] = WHITE
    picture[180:225, 180:240], picture[180:225, 240:300] = (255, 0, 0), (0, 0, 255)
    rig.assert_shows(rig.fullscreen(picture))
    rig.xdotool("mousemove", *point_at(FULLSCREEN, 295, 220), "sleep", 0.2, "click", 1)
    assert program.expect("chose") == [7]
    looks(program, rig.fullscreen(plain(RAMP[10])))
    program.expect("end")


def test_an_edit_box_over_an_8_bit_primary_takes_text_and_a_scaled_button_a_click(start):
    def edit_box(port):
        (left, top), (right, bottom) = point_at(port, 172, 372), point_at(port, 367, 391)
        return rig.screen()[top:bottom, left:right]

    def typed_width(port):
        """Of the text in the box, in the game's pixels."""
        inside = edit_box(port)
        text = bounds((inside < 128).all(axis=2))
        is_box = (inside == 255).all(axis=2).mean() > 0.7
        return (text[2] if text else 0) * 640 / port[2] if is_box else -1

    def enter(port, name):
        rig.xdotool("mousemove", *point_at(port, 465, 390), "sleep", 0.2, "click", 1)
        assert program.line() == f"name {name}"
        left, top, width, height = rig.place_of("Well played")
        assert np.allclose((left + width / 2, top + height / 2), point_at(port, 320, 240), atol=30)
        time.sleep(0.5)
        rig.xdotool("key", "Return", "sleep", 1)
        return width * 640 / port[2]

    program = start("scores.exe")
    assert rig.eventually(lambda: 0 <= typed_width(FULLSCREEN) < 5), rig.keep()
    rig.xdotool("sleep", 1, "type", "Winner of all")
    assert rig.eventually(lambda: typed_width(FULLSCREEN) > 55), rig.keep()
    large_box = enter(FULLSCREEN, "Winner of all")
    large_text = typed_width(FULLSCREEN)

    rig.xdotool("key", "alt+Return")
    assert rig.eventually(lambda: rig.place_of("freedirect scores")[2:] == (640, 480))
    time.sleep(1)
    port = rig.place_of("freedirect scores")
    assert rig.eventually(lambda: typed_width(port) == pytest.approx(large_text, rel=0.15)), (
        rig.keep()
    )
    rig.xdotool("type", "!")
    assert enter(port, "Winner of all!") == pytest.approx(large_box, rel=0.02)
    rig.xdotool("key", "alt+F4")
