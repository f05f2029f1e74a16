"""The Direct3D sample on the screen, beside what Wine's own Direct3D makes of it."""

import numpy as np
import pytest

from freedirect.raster import selection
from tests import rig

VERSIONS = (3, 5, 6, 7)
SKY = (0x8C, 0xA0, 0xC8)
# In steps of 255: on average, and for all but one pixel in a hundred. Edges and the choice of a
# mipmap level make the difference.
MEAN, MOST = 1.0, 12


def frames(program):
    """One for each version. The white bar that the sample draws says which it is."""
    for version in VERSIONS:
        _, left, top = program.expect("frame")

        def seen(left=left, top=top, end=16 + 24 * version):
            picture = rig.screen()[top : top + 480, left : left + 640]
            is_it = (picture[20, end - 1] == 255).all() and (picture[20, end] == SKY).all()
            return [picture.astype(int)] if is_it and picture[-1].any() else None

        found = rig.eventually(seen, rig.PATIENCE)
        assert found, rig.keep()
        yield found[0]
        program.go_on()


@pytest.fixture(scope="module")
def wines(programs):
    with rig.Program(programs / "scene.exe", "frames=1", "pause=1", reference=True) as program:
        return list(frames(program))


@pytest.mark.parametrize("renderer", selection.names())
def test_each_version_looks_as_on_wine(renderer, wines, start):
    program = start("scene.exe", "frames=1", "pause=1", FREE_DIRECT_RENDERER=renderer)
    for ours, theirs in zip(frames(program), wines, strict=True):
        difference = abs(ours - theirs).max(axis=2)
        figures = difference.mean(), np.percentile(difference, 99)
        assert figures[0] <= MEAN and figures[1] <= MOST, rig.keep(np.vstack([ours, theirs]))


def test_a_fullscreen_game_is_scaled_like_any_other(wines, start):
    arguments = "directx=7", "fullscreen", "frames=1", "pause=1"
    program = start("scene.exe", *arguments, FREE_DIRECT_RENDERER="software")
    program.expect("frame")
    wanted = rig.fullscreen(wines[-1])
    # 16 bits, dithered.
    assert rig.eventually(lambda: abs(rig.screen() - wanted).mean() < 3), rig.keep()


def test_an_unknown_renderer_is_named_in_the_log(programs):
    arguments = "directx=7", "frames=1"
    with rig.Program(programs / "scene.exe", *arguments, FREE_DIRECT_RENDERER="Glide") as program:
        assert program.finish() == 0
        assert "and not glide: the renderers are opengl, software" in program.complaints()
