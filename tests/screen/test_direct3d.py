"""These tests compare the Direct3D sample's pictures with those from Wine's own Direct3D."""

import numpy as np
import pytest

from freedirect.raster import selection
from tests import rig

VERSIONS = (3, 5, 6, 7)
SKY = (0x8C, 0xA0, 0xC8)
# These limit the difference per pixel, out of 255: its mean, and its 99th percentile.
# The renderers differ at edges and in their choice of mipmap level.
MAX_MEAN, MAX_PERCENTILE = 1.0, 12


def capture_frames(program):
    """Yield a screenshot for each DirectX version. The length of a white bar shows the version."""
    for version in VERSIONS:
        _, left, top = program.expect("frame")

        def capture(left=left, top=top, bar_end=16 + 24 * version):
            picture = rig.screenshot()[top : top + 480, left : left + 640]
            is_this_version = (picture[20, bar_end - 1] == 255).all() and (
                picture[20, bar_end] == SKY
            ).all()
            return [picture.astype(int)] if is_this_version and picture[-1].any() else None

        found = rig.eventually(capture, rig.TIMEOUT)
        assert found, rig.save_screenshot()
        yield found[0]
        program.resume()


@pytest.fixture(scope="module")
def wine_frames(programs):
    with rig.Program(programs / "scene.exe", "frames=1", "pause=1", reference=True) as program:
        return list(capture_frames(program))


@pytest.mark.parametrize("renderer", selection.names())
def test_each_directx_version_matches_wines_picture(renderer, wine_frames, start):
    program = start("scene.exe", "frames=1", "pause=1", FREE_DIRECT_RENDERER=renderer)
    for ours, theirs in zip(capture_frames(program), wine_frames, strict=True):
        difference = abs(ours - theirs).max(axis=2)
        mean, percentile = difference.mean(), np.percentile(difference, 99)
        assert mean <= MAX_MEAN and percentile <= MAX_PERCENTILE, rig.save_screenshot(
            np.vstack([ours, theirs])
        )


def test_a_fullscreen_game_is_scaled_like_any_other(wine_frames, start):
    arguments = "directx=7", "fullscreen", "frames=1", "pause=1"
    program = start("scene.exe", *arguments, FREE_DIRECT_RENDERER="software")
    program.expect("frame")
    wanted = rig.fullscreen(wine_frames[-1])
    # The fullscreen mode has 16 bits and is dithered, so the pictures differ slightly.
    assert rig.eventually(lambda: abs(rig.screenshot() - wanted).mean() < 3), rig.save_screenshot()


def test_an_unknown_renderer_is_named_in_the_log(programs):
    arguments = "directx=7", "frames=1"
    with rig.Program(programs / "scene.exe", *arguments, FREE_DIRECT_RENDERER="Glide") as program:
        assert program.finish() == 0
        assert "and not glide: the renderers are opengl, software" in program.logged_errors()
