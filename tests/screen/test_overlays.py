"""These tests check DirectDraw's overlay surfaces. See programs/overlays.c."""

from tests import rig
from tests.screen.helpers import (
    RAMP_PALETTE,
    RED,
    assert_checkpoint_shows,
    at_last_checkpoint,
    colour_bounds,
    solid,
)


def test_overlays_show_where_their_keys_allow_and_in_their_order(start_case):
    program = start_case("overlays_with_keys_and_z_order")
    primary = solid(RAMP_PALETTE[10])
    primary[:200] = RAMP_PALETTE[20]
    picture = primary.copy()
    for left, right in ((255, 0), (0, 255)):
        picture[100:200, 100:300], picture[100:200, 300:500] = left, right
        assert_checkpoint_shows(program, rig.fullscreen(picture))
    picture[150:250, 240:280] = (255, 0, 0)
    assert_checkpoint_shows(program, rig.fullscreen(picture))
    picture[150:200, 240:280] = 0
    assert_checkpoint_shows(program, rig.fullscreen(picture))
    assert_checkpoint_shows(program, rig.fullscreen(primary))
    program.expect("end")


def test_an_overlay_shows_on_the_desktop(start_case):
    program = start_case("overlay_on_the_desktop")
    picture = solid(RED, 200, 160)
    picture[:80, 100:] = 0
    program.expect("checkpoint")
    rig.assert_shows(picture, 700, 500)
    program.resume()
    with at_last_checkpoint(program):
        assert rig.eventually(lambda: not colour_bounds(RED))


def test_an_overlay_shows_where_gdi_painted_its_colour_key(start_case):
    with at_last_checkpoint(start_case("overlay_on_a_key_painted_with_gdi")):
        left, top, *_ = rig.client_rect("case")
        assert rig.eventually(lambda: colour_bounds(RED) == (left, top, left + 50, top + 80))
