"""Screenshots and the overlay."""

import numpy as np
from PIL import Image

from tests import rig
from tests.screen.pictures import bounds, pattern

SCREEN = pattern(640, 480, 8)


def test_screenshots_have_the_games_own_pixels_and_replace_no_file(scene, tmp_path):
    folder = tmp_path / "내 그림"
    windows_path = f"Z:{folder}".replace("/", "\\")
    program = scene("still_screen", screenshot_folder=windows_path, filter="crt", show_overlay=1)
    program.expect("look")
    assert rig.eventually(lambda: rig.screen()[400, 640].any())
    rig.xdotool("key", "--delay", 300, *["ctrl+shift+s"] * 3)
    assert rig.eventually(lambda: len([p for p in folder.glob("*.png") if p.stat().st_size]) == 3)
    program.go_on()
    program.expect("end")
    for path in folder.iterdir():
        assert np.array_equal(np.asarray(Image.open(path)), SCREEN)


def test_the_overlay_comes_and_goes_on_a_key_that_the_game_never_sees(scene):
    program = scene("still_screen", key_overlay="o", key_fullscreen="none")
    program.expect("look")
    desktop = rig.fullscreen(SCREEN)
    rig.assert_shows(desktop)
    rig.xdotool("key", "o")
    _, _, right, bottom = rig.eventually(lambda: bounds((rig.screen() != desktop).any(axis=2)))
    assert right < 400 and bottom < 100
    rig.xdotool("key", "o", "key", "p")
    assert program.expect("letter") == [ord("p")]
    rig.assert_shows(desktop)


def test_the_overlays_graph_has_the_frame_time(scene):
    program = scene("paced_by_its_loop", show_overlay=1, frame_limit=40, scaling="stretch")
    program.expect("ready")

    def milliseconds():
        """The graph's foot is row 54, and it rises by a pixel for each millisecond."""
        rows, _ = np.nonzero((rig.screen()[::4, ::4] == (0x60, 0xFF, 0x60)).all(axis=2))
        return 54 - np.median(rows) if len(rows) > 100 else 0

    assert rig.eventually(lambda: abs(milliseconds() - 25) <= 1), rig.keep()
