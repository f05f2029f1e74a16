"""These tests check GDI, controls and dialogs on top of DirectDraw.

They run the cases in programs/gdi.c, and the scores sample.
"""

import time

import numpy as np
import pytest

from tests import rig
from tests.screen.helpers import (
    BLUE,
    FULLSCREEN_VIEWPORT,
    RAMP_PALETTE,
    RED,
    assert_checkpoint_shows,
    at_last_checkpoint,
    bounding_box,
    colour_bounds,
    desktop_point,
    pattern,
    solid,
)

NAVY, YELLOW, WHITE = (0, 0, 128), (255, 255, 0), (255, 255, 255)


def test_text_on_a_window_dc_matches_text_on_the_primary(start_case):
    """The case draws on the window's DC, the screen's DC, and a DC from before the mode change."""
    program = start_case("text_on_each_dc")
    program.expect("checkpoint")
    # The case begins with a pattern, which has the text's colour too, and may still be showing.
    assert rig.eventually(lambda: colour_bounds(RAMP_PALETTE[200]))
    assert rig.eventually(lambda: not colour_bounds(RAMP_PALETTE[100]))
    time.sleep(0.5)
    with_text = rig.screenshot()
    left, top, right, bottom = colour_bounds(RAMP_PALETTE[200])
    # The text is 40 pixels high, at (100, 200), and is enlarged by a factor of 5/3.
    assert 272 <= left < 285 and 333 <= top < 360 and right - left > 300 and bottom - top > 40
    program.resume()
    for _ in range(3):
        assert_checkpoint_shows(program, rig.fullscreen(solid(RAMP_PALETTE[10])))
        assert_checkpoint_shows(program, with_text)
    program.expect("end")


def test_a_dc_keeps_its_origin_clipping_and_position_and_can_be_read(start_case):
    program = start_case("drawing_with_the_dcs_settings")
    picture = solid(RAMP_PALETTE[10])
    picture[50:70, 100:130] = picture[410:430, 410:440] = RAMP_PALETTE[20]
    picture[300, 10:50] = picture[300:320, 50] = RAMP_PALETTE[30]
    assert_checkpoint_shows(program, rig.fullscreen(picture))
    program.expect("end")


@pytest.mark.parametrize("settings", [{}, {"desktop_depth": 32}], ids=["fullscreen", "windowed"])
def test_gdi_after_each_blit_does_not_flicker(start_case, settings):
    program = start_case("text_after_each_blit", **settings)
    program.expect("ready")
    assert rig.eventually(lambda: colour_bounds(YELLOW))
    time.sleep(1)
    assert sum(bool(colour_bounds(YELLOW)) for _ in range(30)) >= 27
    program.resume()
    program.expect("end")


def test_realize_palette_in_exclusive_mode_keeps_the_pictures_colours(start_case):
    program = start_case("realizing_over_a_directdraw_palette")
    assert_checkpoint_shows(program, rig.fullscreen(pattern(640, 480, 8)))
    program.expect("end")


def test_without_a_directdraw_palette_a_gdi_palette_is_realized_and_animated(start_case):
    program = start_case("realizing_without_a_directdraw_palette")
    picture = solid((100, 7, 155))
    for colour in [(50, 7, 205), (1, 2, 3)]:
        picture[:100] = colour
        assert_checkpoint_shows(program, rig.fullscreen(picture))
    program.expect("end")


@pytest.mark.parametrize("kind", ["child", "popup"])
def test_a_window_of_a_custom_class_is_scaled_moved_and_clicked(start_case, kind):
    program = start_case(f"a_{kind}_of_its_own_class")
    for left, top, width, height in [(120, 90, 150, 120), (330, 240, 90, 75)]:
        picture = solid(RAMP_PALETTE[10])
        picture[top : top + height, left : left + width] = RAMP_PALETTE[60]
        picture[top + 30 : top + 60, left + 30 : left + 60] = RAMP_PALETTE[70]
        program.expect("checkpoint")
        rig.assert_shows(rig.fullscreen(picture))
        rig.xdotool(
            "mousemove",
            *desktop_point(FULLSCREEN_VIEWPORT, left + 80, top + 9),
            "sleep",
            0.2,
            "click",
            1,
        )
        assert program.expect("click") == [80, 9]
        program.resume()
    program.expect("end")


@pytest.mark.parametrize("windowed", [False, True])
def test_an_edit_box_stays_over_a_game_that_keeps_drawing(start_case, windowed):
    program = start_case(
        "an_edit_box_shown_then_destroyed", **{"desktop_depth": 32} if windowed else {}
    )
    picture = solid(NAVY)
    for colour in (WHITE, NAVY):
        picture[60:90, 30:180] = colour
        program.expect("ready")
        for _ in range(2):
            if windowed:
                rig.assert_shows(picture[:200, :250], *rig.client_rect("case")[:2])
            else:
                rig.assert_shows(rig.fullscreen(picture))
            time.sleep(0.3)
        program.resume()
    program.expect("end")


def test_a_dialog_is_scaled_with_its_owner_drawn_button(start_case):
    program = start_case("a_dialog_with_an_owner_drawn_button")
    program.expect("ready")
    picture = solid(RAMP_PALETTE[10])
    picture[120:300, 150:450] = WHITE
    picture[180:225, 180:240], picture[180:225, 240:300] = (255, 0, 0), (0, 0, 255)
    rig.assert_shows(rig.fullscreen(picture))
    rig.xdotool(
        "mousemove", *desktop_point(FULLSCREEN_VIEWPORT, 295, 220), "sleep", 0.2, "click", 1
    )
    assert program.expect("chose") == [7]
    assert_checkpoint_shows(program, rig.fullscreen(solid(RAMP_PALETTE[10])))
    program.expect("end")


def test_scaled_controls_over_an_8_bit_primary_accept_text_and_clicks(start):
    def edit_box(viewport):
        (left, top), (right, bottom) = (
            desktop_point(viewport, 172, 372),
            desktop_point(viewport, 367, 391),
        )
        return rig.screenshot()[top:bottom, left:right]

    def typed_width(viewport):
        """Return the width of the typed text in the game's pixels, or -1 if no box is visible."""
        pixels = edit_box(viewport)
        text = bounding_box((pixels < 128).all(axis=2))
        is_box = (pixels == 255).all(axis=2).mean() > 0.7
        return (text[2] if text else 0) * 640 / viewport[2] if is_box else -1

    def submit(viewport, name):
        """Click the button, close the message box, and return its width in the game's pixels."""
        rig.xdotool("mousemove", *desktop_point(viewport, 465, 390), "sleep", 0.2, "click", 1)
        assert program.line() == f"name {name}"
        left, top, width, height = rig.client_rect("Well played")
        assert np.allclose(
            (left + width / 2, top + height / 2), desktop_point(viewport, 320, 240), atol=30
        )
        time.sleep(0.5)
        rig.xdotool("key", "Return", "sleep", 1)
        return width * 640 / viewport[2]

    program = start("scores.exe")
    assert rig.eventually(lambda: 0 <= typed_width(FULLSCREEN_VIEWPORT) < 5), rig.save_screenshot()
    rig.xdotool("sleep", 1, "type", "Winner of all")
    assert rig.eventually(lambda: typed_width(FULLSCREEN_VIEWPORT) > 55), rig.save_screenshot()
    fullscreen_box_width = submit(FULLSCREEN_VIEWPORT, "Winner of all")
    fullscreen_text_width = typed_width(FULLSCREEN_VIEWPORT)

    rig.xdotool("key", "alt+Return")
    assert rig.eventually(lambda: rig.client_rect("freedirect scores")[2:] == (640, 480))
    time.sleep(1)
    viewport = rig.client_rect("freedirect scores")
    assert rig.eventually(
        lambda: typed_width(viewport) == pytest.approx(fullscreen_text_width, rel=0.15)
    ), rig.save_screenshot()
    rig.xdotool("type", "!")
    assert submit(viewport, "Winner of all!") == pytest.approx(fullscreen_box_width, rel=0.02)
    rig.xdotool("key", "alt+F4")


def test_drawing_through_system_dlls_paths_and_a_display_dc(start_case):
    picture = solid(BLUE)
    for left in range(10, 360, 60):
        picture[10:50, left : left + 40] = RED
    assert_checkpoint_shows(start_case("drawing_through_other_dlls"), rig.fullscreen(picture))


def test_an_ole_picture_is_drawn_into_the_8_bit_primary(start_case):
    darkest = min(RAMP_PALETTE, key=lambda colour: np.square(colour, dtype=int).sum())
    picture = solid(darkest)
    picture[:10, :10] = RAMP_PALETTE[10]
    with at_last_checkpoint(start_case("rendering_a_picture_at_8_bits")):
        rig.assert_shows(
            rig.fullscreen(picture), tolerance=7
        )  # GDI matches only 5 bits per channel
