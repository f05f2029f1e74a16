"""These tests check the hotkeys for screenshots and for the HUD ("overlay" in the settings)."""

import numpy as np
from PIL import Image

from tests import rig
from tests.screen.helpers import bounding_box, pattern

PATTERN = pattern(640, 480, 8)


def test_screenshots_have_the_games_own_pixels_and_replace_no_file(start_case, tmp_path):
    folder = tmp_path / "내 그림"
    windows_path = f"Z:{folder}".replace("/", "\\")
    program = start_case(
        "still_640x480", screenshot_folder=windows_path, filter="crt", show_overlay=1
    )
    program.expect("checkpoint")
    assert rig.eventually(lambda: rig.screenshot()[400, 640].any())
    rig.xdotool("key", "--delay", 300, *["ctrl+shift+s"] * 3)
    assert rig.eventually(
        lambda: len([path for path in folder.glob("*.png") if path.stat().st_size]) == 3
    )
    program.resume()
    program.expect("end")
    for path in folder.iterdir():
        assert np.array_equal(np.asarray(Image.open(path)), PATTERN)


def test_a_hotkey_that_the_game_never_sees_toggles_the_hud(start_case):
    program = start_case("still_640x480", key_overlay="o", key_fullscreen="none")
    program.expect("checkpoint")
    desktop = rig.fullscreen(PATTERN)
    rig.assert_shows(desktop)
    rig.xdotool("key", "o")
    _, _, right, bottom = rig.eventually(
        lambda: bounding_box((rig.screenshot() != desktop).any(axis=2))
    )
    assert right < 400 and bottom < 100
    rig.xdotool("key", "o", "key", "p")
    assert program.expect("letter") == [ord("p")]
    rig.assert_shows(desktop)


def test_the_huds_graph_shows_the_frame_time(start_case):
    program = start_case("drawing_one_sprite", show_overlay=1, frame_limit=40, scaling="stretch")
    program.expect("ready")

    def graphed_milliseconds():
        """The graph's baseline is row 54, and each millisecond is one pixel above it."""
        rows, _ = np.nonzero((rig.screenshot()[::4, ::4] == (0x60, 0xFF, 0x60)).all(axis=2))
        return 54 - np.median(rows) if len(rows) > 100 else 0

    assert rig.eventually(lambda: abs(graphed_milliseconds() - 25) <= 1), rig.save_screenshot()
