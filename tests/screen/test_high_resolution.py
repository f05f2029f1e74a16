"""These tests check Direct3D at the window's resolution. See programs/high_resolution.c."""

import numpy as np
from PIL import Image

from tests import rig
from tests.screen.helpers import assert_checkpoint_shows


def triangle(render_scale, left=0, top=0, width=301, height=187):
    y, x = np.mgrid[: 400 * render_scale, : 640 * render_scale] / render_scale
    inside = (x >= left) & (y >= top) & ((x - left) * height + (y - top) * width < width * height)
    return inside[..., None] * np.array([255, 255, 255])


def paint_square(picture, left, top, colour):
    render_scale = len(picture) // 400
    picture[
        top * render_scale : (top + 40) * render_scale,
        left * render_scale : (left + 40) * render_scale,
    ] = colour


def mixed_frame(render_scale):
    picture = triangle(render_scale) | triangle(render_scale, 400, 200, 93, 151)
    paint_square(picture, 20, 150, (255, 0, 0))
    paint_square(picture, 100, 100, 0)
    return picture


def wait_for_window_size(size):
    assert rig.eventually(lambda: rig.client_rect("case")[2:] == size)


def test_flips_show_high_resolution_wherever_2d_has_not_drawn(start_case, tmp_path):
    folder = f"Z:{tmp_path}".replace("/", "\\")
    program = start_case(
        "high_resolution_flips", renderer="opengl", scaling="stretch", screenshot_folder=folder
    )
    program.expect("checkpoint")
    rig.assert_shows(picture := mixed_frame(2))
    rig.xdotool("key", "ctrl+shift+s")
    saved = rig.eventually(lambda: [path for path in tmp_path.glob("*.png") if path.stat().st_size])
    assert np.array_equal(np.asarray(Image.open(saved[0])), mixed_frame(1))
    program.resume()

    paint_square(picture, 200, 40, 0)
    paint_square(picture, 420, 260, (0, 255, 0))
    assert_checkpoint_shows(program, picture // (1, 1, 2))

    program.expect("checkpoint")
    rig.assert_shows(0 * picture)
    rig.xdotool("key", "alt+Return")
    wait_for_window_size((640, 480))
    rig.xdotool("windowsize", rig.find_window("case"), 640, 400, "sleep", 1)
    wait_for_window_size((640, 400))
    program.resume()
    program.expect("checkpoint")
    rig.xdotool("key", "alt+Return")
    rig.assert_shows(rig.scaled(triangle(1), 1280, 800) // (1, 1, 2))
    program.resume()
    assert_checkpoint_shows(program, triangle(2) // (1, 1, 2))
    program.expect("end")


def test_a_stretching_blit_shows_high_resolution_unless_turned_off(start_case):
    low_resolution = rig.scaled(triangle(1), 1280, 800)
    for resolution, picture in [("window", triangle(2)), ("game", low_resolution)]:
        program = start_case("high_resolution_blits", renderer="opengl", resolution=resolution)
        assert_checkpoint_shows(program, picture[:400, :640], in_window=True)
        program.expect("end")
