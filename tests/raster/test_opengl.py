"""These tests cover the OpenGL renderer's driver check, shadow copy and render scale."""

import importlib
import threading
from itertools import cycle

import numpy as np
import pytest

from freedirect.raster.selection import Unavailable
from freedirect.state.raster import RASTER
from tests.raster import model
from tests.raster.comparison import HEIGHT, WIDTH, check, make_target, random_triangles
from tests.raster.hosts import opengl
from tests.raster.scene import (
    COLOURS,
    DEPTHS,
    Argument,
    Compare,
    Op,
    PipelineState,
    RenderTarget,
    Session,
    Stage,
    quad,
    texture,
    vertices,
)

FULL_RECT = (0, 0, WIDTH, HEIGHT)
WHITE, BLACK, RED = 0xFFFFFFFF, 0xFF000000, 0xFFFF0000
SLOPED_TRIANGLE = vertices([(0, 0), (45.3125, 0), (0, 31.6875)])


@pytest.fixture(scope="module")
def renderer(bridge):
    bridge.use_renderer(opengl.start())
    return bridge


def scaled_target(name="x888", render_scale=3):
    return RenderTarget(COLOURS[name], WIDTH, HEIGHT, render_scale=render_scale)


def high_res_frame_of(session):
    session.colour.resolve()
    return np.array([np.frombuffer(row, np.uint32) for row in session.colour.high_res_frame()])


def enlarged(pixels, render_scale=3):
    return pixels.repeat(render_scale, axis=0).repeat(render_scale, axis=1)


def rebind_targets(session):
    for target in filter(None, [session.colour, session.depth]):
        target.mark_dirty()
    assert session.bridge.bind_targets(session.colour, session.depth)


@pytest.mark.parametrize(
    ("name", "version", "needs_hardware", "cause"),
    [
        ("llvmpipe (LLVM 15.0.6, 128 bits)", "4.5 Mesa", True, "without a graphics card"),
        ("D3D12 (Microsoft Basic Render Driver)", "4.2", True, "without a graphics card"),
        ("Google SwiftShader", "3.0", True, "without a graphics card"),
        ("GDI Generic", "1.1.0", False, "OpenGL 1.1.0"),
        ("Intel 965", "2.1 Mesa", True, "OpenGL 2.1"),
        ("unknown", "unknown", False, "3.0 is needed"),
    ],
)
def test_unsuitable_drivers_are_refused(renderer, name, version, needs_hardware, cause):
    driver = importlib.import_module(f"{opengl.PACKAGE}.driver")
    with pytest.raises(Unavailable, match=cause) as refusal:
        driver.check(name, version, needs_hardware=needs_hardware)
    assert name in str(refusal.value)
    driver.check("AMD Radeon RX 580 (polaris10, LLVM 15.0.6)", "4.6", needs_hardware=True)


@pytest.mark.parametrize("render_scale", [1, 2])
@pytest.mark.parametrize(("name", "depth_name"), list(zip(COLOURS, cycle(DEPTHS))))
def test_pixels_that_are_not_drawn_keep_every_bit(renderer, name, depth_name, render_scale):
    target, depth = scaled_target(name, render_scale), make_target(DEPTHS[depth_name])
    colours, depths = target.read(), depth.read()
    with Session(renderer, target, depth) as session:
        session.draw(PipelineState(depth_write=True, dither=True), SLOPED_TRIANGLE)
    y, x = np.mgrid[:HEIGHT, :WIDTH]
    outside = ~model.covered(SLOPED_TRIANGLE, x, y)
    assert (target.read() == colours)[outside].all() and (depth.read() == depths)[outside].all()
    assert model.colours_of(target)[~outside].min() == 1


@pytest.mark.parametrize("name", DEPTHS)
def test_the_games_own_pixels_do_not_depend_on_render_scale(renderer, name):
    depth = make_target(DEPTHS[name])
    depth.write(depth.format.depth_mask)
    drawn = random_triangles(7, 3)
    for axis in "xy":
        drawn[axis] += (drawn[axis] % 1 == 0.5) / 16
    state = PipelineState(depth_test=Compare.LESS, depth_write=True, scissor=(3, 2, 44, 37))
    check(renderer, [(state, drawn)], scaled_target(), depth)


def test_high_res_frame_has_sharp_edges_until_2d_draws_over_them(renderer):
    target = scaled_target()
    y, x = np.mgrid[: 3 * HEIGHT, : 3 * WIDTH] / 3
    expected = np.where(model.covered(SLOPED_TRIANGLE, x, y), WHITE, BLACK)
    with Session(renderer, target) as session:
        session.colour.fill(FULL_RECT, 0, WHITE)
        session.draw(PipelineState(), SLOPED_TRIANGLE)
        assert (high_res_frame_of(session) == expected).all()

        pixels = target.read()
        pixels[12:20, 15:30] = RED
        target.write(pixels)
        expected[33:60, 42:90] = enlarged(pixels[11:20, 14:30] | BLACK)
        assert (high_res_frame_of(session) == expected).all()

        rebind_targets(session)
        session.draw(PipelineState(), vertices(quad(0, 38, WIDTH, HEIGHT), diffuse=RED))
        session.draw(PipelineState(), vertices(quad(0, 0, 1, 1), diffuse=RED))
        expected[114:] = expected[:3, :3] = RED
        assert (high_res_frame_of(session) == expected).all()


def test_reading_depths_does_not_coarsen_them(renderer):
    drawn = random_triangles(3)
    with Session(renderer, scaled_target(), make_target(DEPTHS["stencil"])) as session:
        session.colour.fill(FULL_RECT, 0, WHITE)
        session.draw(PipelineState(depth_write=True), drawn)
        session.depth.resolve()
        before = high_res_frame_of(session)
        rebind_targets(session)
        drawn["diffuse"] = WHITE
        session.draw(PipelineState(depth_test=Compare.EQUAL), drawn)
        assert (high_res_frame_of(session) == WHITE)[before != BLACK].all()


@pytest.mark.parametrize("bilinear", [False, True])
@pytest.mark.parametrize(("offset", "texel_offset"), [(0, 0), (-0.5, 0), (0, 0.5)])
def test_tiles_have_no_seams(renderer, offset, texel_offset, bilinear):
    stage = Stage(texture(32, 32), mag_linear=bilinear, min_linear=bilinear)
    frames = []
    for render_scale in (1, 3):
        target = scaled_target("8888", render_scale)
        with Session(renderer, target) as session:
            for top, left in np.ndindex(5, 6):
                positions = np.array(quad(left, top, left + 1, top + 1)) * 8 + offset
                uv = (np.array(quad(8, 16, 16, 24)) + texel_offset) / 32
                session.draw(PipelineState(stages=[stage]), vertices(positions, uv=uv))
            frames.append(high_res_frame_of(session) if render_scale > 1 else None)
        frames.append(target.read())
    _, native, high_res, _ = frames
    assert abs(model.channels(high_res) - model.channels(enlarged(native))).max() <= 2 / 255


def test_a_new_palette_gives_old_pixels_new_colours(renderer):
    target = make_target(COLOURS["palette"])
    target.write(np.arange(WIDTH))
    adding = PipelineState(dest_blend=2)
    with Session(renderer, target) as session:
        session.draw(adding, vertices(quad(*FULL_RECT), diffuse=0))
        session.colour.resolve()
        target.palette[:216] = target.palette[215::-1].copy()
        assert renderer.bind_targets(session.colour, None)
        session.draw(adding, vertices(quad(*FULL_RECT), diffuse=RED))
    assert (model.colours_of(target)[..., 2] == 1 - np.arange(WIDTH) // 36 / 5).all()


def test_targets_that_are_too_large(renderer):
    too_wide = renderer.RenderTarget(memory := RenderTarget(COLOURS["565"], RASTER.MAX_SIZE + 1, 2))
    assert not renderer.bind_targets(too_wide, None) and memory.guards_are_intact()
    too_large_scaled = RenderTarget(COLOURS["8888"], RASTER.MAX_SIZE, 2, render_scale=2)
    with Session(renderer, too_large_scaled) as session:
        session.draw(PipelineState(), vertices(quad(0, 0, RASTER.MAX_SIZE, 2)))
        session.colour.resolve()
        assert session.colour.high_res_frame() is None
    assert (too_large_scaled.read() == WHITE).all()


def test_both_stages_read_one_texture_in_different_ways(renderer):
    levels = texture(8, 8)
    second = Stage(levels, (Op.MODULATE, Argument.TEXTURE, Argument.CURRENT), address_u=3)
    second.mag_linear = second.min_linear = True
    check(renderer, [(PipelineState(stages=[Stage(levels), second]), random_triangles(2))])


def test_many_calls_from_many_threads_keep_their_order(renderer):
    target = make_target()

    def draw_row(y):
        for x in range(WIDTH):
            overdrawn = vertices(quad(x, y, WIDTH, HEIGHT) * (1 + x % 2 * 20), diffuse=y << 8 | x)
            session.draw(PipelineState(texture_factor=x), overdrawn)

    with Session(renderer, target) as session:
        for y in range(HEIGHT):
            thread = threading.Thread(target=draw_row, args=[y])
            thread.start()
            thread.join()
    assert (target.read() == np.arange(HEIGHT)[:, None] << 8 | np.arange(WIDTH)).all()
