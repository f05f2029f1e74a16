"""Direct3D at the window's resolution, for the programs in detail.c."""

import numpy as np
from PIL import Image

from tests import rig
from tests.screen.pictures import looks


def wedge(fineness, left=0, top=0, width=301, height=187):
    y, x = np.mgrid[: 400 * fineness, : 640 * fineness] / fineness
    inside = (x >= left) & (y >= top) & ((x - left) * height + (y - top) * width < width * height)
    return inside[..., None] * np.array([255, 255, 255])


def paint(picture, left, top, colour):
    step = len(picture) // 400
    picture[top * step : (top + 40) * step, left * step : (left + 40) * step] = colour


def mixed(fineness):
    picture = wedge(fineness) | wedge(fineness, 400, 200, 93, 151)
    paint(picture, 20, 150, (255, 0, 0))
    paint(picture, 100, 100, 0)
    return picture


def await_size(size):
    assert rig.eventually(lambda: rig.place_of("case")[2:] == size)


def test_flips_show_detail_wherever_2d_has_not_drawn(scene, tmp_path):
    folder = f"Z:{tmp_path}".replace("/", "\\")
    program = scene("fine_flips", renderer="opengl", scaling="stretch", screenshot_folder=folder)
    program.expect("look")
    rig.assert_shows(picture := mixed(2))
    rig.xdotool("key", "ctrl+shift+s")
    saved = rig.eventually(lambda: [path for path in tmp_path.glob("*.png") if path.stat().st_size])
    assert np.array_equal(np.asarray(Image.open(saved[0])), mixed(1))
    program.go_on()

    paint(picture, 200, 40, 0)
    paint(picture, 420, 260, (0, 255, 0))
    looks(program, picture // (1, 1, 2))

    program.expect("look")
    rig.assert_shows(0 * picture)
    rig.xdotool("key", "alt+Return")
    await_size((640, 480))
    rig.xdotool("windowsize", rig.find_window("case"), 640, 400, "sleep", 1)
    await_size((640, 400))
    program.go_on()
    program.expect("look")
    rig.xdotool("key", "alt+Return")
    rig.assert_shows(rig.scaled(wedge(1), 1280, 800) // (1, 1, 2))
    program.go_on()
    looks(program, wedge(2) // (1, 1, 2))
    program.expect("end")


def test_a_stretching_blit_shows_detail_unless_the_player_says_no(scene):
    coarse = rig.scaled(wedge(1), 1280, 800)
    for resolution, picture in [("window", wedge(2)), ("game", coarse)]:
        program = scene("fine_blits", renderer="opengl", resolution=resolution)
        looks(program, picture[:400, :640], in_window=True)
        program.expect("end")
