"""These tests cover binding, filling and resolving render targets."""

import pytest

from tests.raster.comparison import HEIGHT, WIDTH, make_target
from tests.raster.scene import COLOURS, DEPTHS, Compare, PipelineState, Session, quad, vertices


@pytest.mark.parametrize("name", COLOURS)
def test_fill_colours(renderer, name):
    target = make_target(COLOURS[name])
    everything = (1 << target.format.bits) - 1
    used = sum(target.format.masks) or everything
    target.write(target.read() % 216 if name == "palette" else target.read())
    expected = target.read()
    expected[3:29, 5:41] = value = 0x9A3C5E71 & everything
    with Session(renderer, target) as session:
        session.colour.fill((5, 3, 41, 29), value, 0xFFFFFFFF)
    assert not ((target.read() ^ expected) & used).any()


@pytest.mark.parametrize("name", DEPTHS)
def test_fill_depths_and_stencil(renderer, name):
    pixel_format = DEPTHS[name]
    used = pixel_format.depth_mask | pixel_format.stencil_mask
    for mask in {pixel_format.depth_mask, pixel_format.stencil_mask, used} - {0}:
        depth = make_target(pixel_format)
        expected = depth.read()
        expected[3:29, 5:41] = (
            expected[3:29, 5:41] & ~mask | 0x5AFFFFFF & mask if pixel_format.stencil_mask else mask
        )
        with Session(renderer, make_target(), depth) as session:
            session.depth.fill(
                (5, 3, 41, 29), 0x5AFFFFFF if pixel_format.stencil_mask else mask, mask
            )
        # A GPU may keep 32 bits of depth as a float.
        assert abs((depth.read() & used) - (expected & used)).max() <= pixel_format.depth_mask >> 24


def test_fills_and_triangles_keep_their_order(renderer):
    target = make_target()
    with Session(renderer, target) as session:
        session.draw(PipelineState(), vertices(quad(0, 0, WIDTH, HEIGHT), diffuse=1))
        session.colour.fill((0, 10, WIDTH, HEIGHT), 2, 0xFFFFFFFF)
        session.draw(PipelineState(), vertices(quad(0, 20, WIDTH, HEIGHT), diffuse=3))
    assert target.read().T.tolist() == [[1] * 10 + [2] * 10 + [3] * (HEIGHT - 20)] * WIDTH


def test_dirty_memory_overrides_what_was_drawn(renderer):
    target, depth = make_target(), make_target(DEPTHS["16"])
    state = PipelineState(depth_test=Compare.LESS, depth_write=True)
    with Session(renderer, target, depth) as session:
        session.depth.fill((0, 0, WIDTH, HEIGHT), 0xFFFF, 0xFFFF)
        session.draw(state, vertices(quad(0, 0, WIDTH, HEIGHT), diffuse=1, z=0.25))
        for native in (session.colour, session.depth):
            native.resolve()
            native.mark_dirty()
        assert (target.read() == 1).all()
        target.write(2)
        depth.rows[:10] = 255
        assert renderer.bind_targets(session.colour, session.depth)
        session.draw(state, vertices(quad(0, 0, WIDTH, HEIGHT), diffuse=3, z=0.5))
    assert target.read().T.tolist() == [[3] * 10 + [2] * (HEIGHT - 10)] * WIDTH


def test_colour_targets_share_a_depth_buffer(renderer):
    front, back = make_target(), make_target()
    state = PipelineState(depth_test=Compare.LESS, depth_write=True)
    back.write(0)
    with Session(renderer, front, make_target(DEPTHS["16"])) as session:
        session.depth.fill((0, 0, WIDTH, HEIGHT), 0xFFFF, 0xFFFF)
        session.draw(state, vertices(quad(0, 0, WIDTH, 10), diffuse=1, z=0.25))
        other = renderer.RenderTarget(back)
        assert renderer.bind_targets(other, session.depth)
        session.draw(state, vertices(quad(0, 0, WIDTH, HEIGHT), diffuse=2, z=0.5))
        other.release_target()
    assert (front.read()[:10] == 1).all()
    assert back.read().T.tolist() == [[0] * 10 + [2] * (HEIGHT - 10)] * WIDTH
