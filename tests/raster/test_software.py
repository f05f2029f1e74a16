"""These tests cover the software renderer's threads, job queue and perspective runs."""

import _thread
import importlib
import os
import signal
import time

import numpy as np
import pytest

from freedirect.state.raster import FOG
from tests.raster import model
from tests.raster.comparison import COLOUR_TOLERANCE, SHIFT_TOLERANCE, check
from tests.raster.scene import (
    COLOURS,
    DEPTHS,
    Address,
    Argument,
    Blend,
    Compare,
    Fog,
    MipFilter,
    Op,
    PipelineState,
    RenderTarget,
    Session,
    Stage,
    Stencil,
    StencilOp,
    quad,
    texture,
    vertices,
)

pytestmark = pytest.mark.parametrize("renderer", ["software"], indirect=True)

MODULATE = (Op.MODULATE, Argument.TEXTURE, Argument.CURRENT)


@pytest.fixture
def threaded_renderer(renderer):
    """Return the renderer with the most workers that it allows, however few cores there are."""
    pool = importlib.import_module("freedirect.raster.software.thread_pool")
    while worker_index := pool.add_worker():
        _thread.start_new_thread(pool.run_worker, (worker_index,))
    return renderer


def scattered_triangles(random, count, size, radius):
    positions = random.uniform(0, size, (count, 1, 2)) + random.uniform(
        -radius, radius, (count, 3, 2)
    )
    vertex_data = vertices(np.rint(positions * 16) / 16, z=random.random(3 * count))
    vertex_data["coordinates"][:, :, :2] = positions.reshape(-1, 1, 2) / 40
    vertex_data["rhw"] = 1 + random.random(3 * count) * random.choice([0, 0.002, 1], count).repeat(
        3
    )
    vertex_data["diffuse"], vertex_data["specular"] = random.integers(0, 1 << 32, (2, 3 * count))
    return vertex_data


@pytest.mark.parametrize(("colours", "depths"), [("565", "16"), ("8888", "stencil")])
def test_threads_and_batches_change_nothing(threaded_renderer, colours, depths):
    random = np.random.default_rng(0)
    stage = Stage(texture(64, 64, levels=7), MODULATE, MODULATE, mip_filter=MipFilter.LINEAR)
    stage.min_linear = True
    common = {"stages": [stage], "depth_test": Compare.LESSEQUAL, "dither": True}
    counting = Stencil(Compare.GREATER * (depths == "stencil"), 200, on_pass=StencilOp.INCR)
    states = [
        PipelineState(**common, depth_write=True, fog=Fog(FOG.BY_W), specular=True),
        PipelineState(**common, depth_write=True, alpha_test=Compare.GREATER, alpha_reference=60),
        PipelineState(**common, source_blend=Blend.SRCALPHA, dest_blend=Blend.INVSRCALPHA),
        PipelineState(**common, stencil=counting, alpha_test=Compare.LESS, alpha_reference=90),
    ]
    # These are more triangles, and more changes of state, than one job holds.
    calls = [(state, scattered_triangles(random, 700, (200, 300), 25)) for state in states]
    calls += [(states[n % 4], scattered_triangles(random, 1, (200, 300), 25)) for n in range(600)]

    def render(one_by_one):
        targets = (
            RenderTarget(COLOURS[colours], 200, 300),
            RenderTarget(DEPTHS[depths], 200, 300, seed=1),
        )
        with Session(threaded_renderer, *targets) as session:
            for state, vertex_data in calls:
                for part in vertex_data.reshape(-1, 3) if one_by_one else [vertex_data]:
                    session.draw(state, part)
                    if one_by_one:  # so that each job is too small to wake a worker
                        session.colour.resolve()
                        threaded_renderer.bind_targets(session.colour, session.depth)
        return np.array([target.read() for target in targets])

    assert (render(one_by_one=False) == render(one_by_one=True)).all()


def test_texture_of_a_running_job_is_waited_for(threaded_renderer):
    levels, target = [np.full((4, 4), 1, np.uint32)], RenderTarget(COLOURS["8888"], 320, 240)
    target.write(0)
    adding = PipelineState(stages=[Stage(levels)], dest_blend=Blend.ONE)
    with Session(threaded_renderer, target) as session:
        session.draw(adding, vertices(quad(0, 0, 320, 240) * 20))
        session.draw(
            PipelineState(dest_blend=Blend.ONE), vertices(quad(0, 0, 320, 240) * 10, diffuse=0)
        )
        session.texture(levels).invalidate_texture()
        levels[0][:] = 2
    assert (target.read() == 20).all()


@pytest.mark.filterwarnings("ignore:.*fork")
def test_killed_workers_are_not_awaited_for_ever(threaded_renderer):
    """A forked process has no workers, like one that Windows is ending."""
    stage = Stage(texture(8, 8), mag_linear=True)
    with Session(threaded_renderer, RenderTarget(COLOURS["palette"], 4096, 1024)) as session:
        vertex_data = vertices([(0, 0), (8000, 0), (0, 8000)], uv=[(0, 0), (99, 0), (0, 99)])
        session.draw(PipelineState(stages=[stage]), vertex_data)
        session.colour.fill((0, 0, 1, 1), 0, 0xFFFFFFFF)  # this submits the job
        time.sleep(0.02)  # let the workers claim their bands
        if not (child := os.fork()):
            signal.alarm(60)
            session.colour.resolve()
            threaded_renderer.bind_targets(session.colour, None)
            session.draw(PipelineState(), vertices(quad(0, 0, 4096, 1024), diffuse=0xFF0000))
            session.colour.resolve()
            os._exit(int((session.targets[0].rows != 5).any()))
    assert os.waitpid(child, 0)[1] == 0


def test_small_triangles_against_the_model(renderer):
    vertex_data = scattered_triangles(np.random.default_rng(1), 12, (48, 40), 12)
    vertex_data["rhw"] = 1 + np.arange(len(vertex_data)) % 3 * 0.008
    stage = Stage(texture(8, 8, levels=4), MODULATE, MODULATE, mip_filter=MipFilter.POINT)
    check(renderer, [(PipelineState(stages=[stage], specular=True), vertex_data)])


@pytest.mark.parametrize("far_rhw", [1, 0.9, 0.3, 0.02])
def test_perspective_along_the_widest_row(renderer, far_rhw):
    """Each texel's colour is its u, so the image shows where each pixel was sampled."""
    target = RenderTarget(COLOURS["8888"], 4096, 2)
    positions = np.array(quad(-0.5, -1, 4095.5, 2))
    right = positions[:, 0] > 0
    vertex_data = vertices(
        positions, uv=np.stack([right * 64, right * 0], 1), rhw=np.where(right, far_rhw, 1)
    )
    with Session(renderer, target) as session:
        session.draw(
            PipelineState(stages=[Stage([np.arange(4096, dtype=np.uint32)[None]])]), vertex_data
        )

    def texel(x):
        fraction = (x + 0.5) / 4096
        return 64 * 4096 * fraction * far_rhw / (1 - fraction + fraction * far_rhw)

    low, high = (texel(np.arange(4096) + shift) for shift in (-SHIFT_TOLERANCE, SHIFT_TOLERANCE))
    assert ((target.read() - np.floor(low)) % 4096 <= high - low + 1).all()


def test_long_gradients(renderer):
    target, depth = RenderTarget(COLOURS["8888"], 4096, 3), RenderTarget(DEPTHS["x24"], 4096, 3)
    vertex_data = vertices([(-8000, -9), (8000, 1), (0, 8000)], z=[0, 1, 0.3], rhw=[1, 1.1, 1])
    vertex_data["diffuse"] = 0xFF00FF00, 0x00FF00FF, 0xFFFF0000
    check(
        renderer,
        [(PipelineState(depth_write=True), vertex_data)],
        target,
        depth,
        gain=1 / COLOUR_TOLERANCE,
    )


def test_spans_that_fall_into_single_pixels(renderer):
    target, depth = RenderTarget(COLOURS["565"], 4096, 4), RenderTarget(DEPTHS["16"], 4096, 4)
    depth.write(np.arange(4096) % 2 * 0xFFFF)
    state = PipelineState(depth_test=Compare.LESS, depth_write=True)
    check(renderer, [(state, vertices([(-9, -1), (8000, -1), (0, 900)]))], target, depth)


@pytest.mark.parametrize("address", [Address.CLAMP, Address.BORDER])
def test_projection_through_infinity(renderer, address):
    stage = Stage(texture(4, 4), address_u=address, address_v=address, projected=True)
    vertex_data = vertices([(0, 0), (48, 0), (0, 40)], uv=[(0.3, 0.1), (-0.6, -0.2), (0.4, 0.9)])
    vertex_data["coordinates"][:, 0, 2] = 1, -0.937, 1.1
    check(renderer, [(PipelineState(stages=[stage]), vertex_data)])


@pytest.mark.parametrize("bilinear", [False, True])
def test_large_image_is_copied_exactly(renderer, bilinear):
    levels, target = texture(1024, 64), RenderTarget(COLOURS["8888"], 1024, 64)
    # Games that read the nearest texel often leave out the half pixel.
    positions = np.array(quad(0, 0, 1024, 64)) - 0.5 * bilinear
    stage = Stage(levels, mag_linear=bilinear, min_linear=bilinear)
    with Session(renderer, target) as session:
        session.draw(PipelineState(stages=[stage]), vertices(positions, uv=quad(0, 0, 1, 1)))
    assert (model.colours_of(target) == model.channels(levels[0])).all()


@pytest.mark.parametrize("depths", DEPTHS)
@pytest.mark.parametrize("alpha_test", [Compare.ALWAYS, Compare.GREATER])
@pytest.mark.parametrize("width", [1, 7, 8, 9, 31, 33])
def test_blocks_at_the_end_of_a_row(renderer, width, alpha_test, depths):
    """With an alpha test, depth and stencil are written after shading."""
    target = RenderTarget(COLOURS["8888"], width, 12)
    depth = RenderTarget(DEPTHS[depths], width, 12, seed=1)
    stencil = Stencil(Compare.GREATER * (depths == "stencil"), 200, on_pass=StencilOp.INCR)
    state = PipelineState(
        alpha_test=alpha_test, stencil=stencil, depth_test=Compare.LESS, depth_write=True
    )
    triangle = vertices([(width - 12.5, -1), (width + 1, -1), (width + 1, 13)], z=[0.2, 0.5, 0.7])
    check(renderer, [(state, triangle)], target, depth)


@pytest.mark.parametrize("far_rhw", [0.999, 0.7, 0.01])
def test_hidden_pixels_do_not_change_the_others(renderer, far_rhw):
    """Every other pixel is hidden, which gives a batch the most runs that it can hold."""
    stage = Stage(texture(64, 64, levels=7), MODULATE, MODULATE, mip_filter=MipFilter.LINEAR)
    stage.mag_linear = stage.min_linear = True
    state = PipelineState(stages=[stage, stage], depth_test=Compare.LESS)
    triangle = vertices(
        [(-9, -1), (1500, -1), (0, 90)],
        rhw=[1, far_rhw, 1],
        uv=[(0, 0), (30, 0), (0, 2)],
        diffuse=[0xFFFF8040, 0x804080FF, 0xFFFFFFFF],
    )

    def render(depths):
        target, depth = RenderTarget(COLOURS["8888"], 700, 4), RenderTarget(DEPTHS["16"], 700, 4)
        depth.write(depths)
        with Session(renderer, target, depth) as session:
            session.draw(state, triangle)
        return target.read()

    assert (render(np.arange(700) % 2 * 0xFFFF)[:, 1::2] == render(0xFFFF)[:, 1::2]).all()
