"""These tests compare every renderer with the model, in all pixel steps except texturing."""

import numpy as np
import pytest

from freedirect.state.raster import FOG
from tests.raster import model
from tests.raster.comparison import HEIGHT, WIDTH, check, make_target, random_triangles
from tests.raster.scene import (
    COLOURS,
    DEPTHS,
    Blend,
    Compare,
    Fog,
    FogMode,
    PipelineState,
    Session,
    Stencil,
    StencilOp,
    quad,
    vertices,
)

FULL_QUAD = quad(-1, -1, WIDTH, HEIGHT)


@pytest.mark.parametrize("grid", [1, 2, 16])
def test_fill_rule(renderer, grid):
    random = np.random.default_rng(grid)
    positions = random.uniform(-4, WIDTH, (150, 1, 2)) + random.uniform(-6, 6, (150, 3, 2))
    colours = random.integers(0, 1 << 32, 150).repeat(3)
    check(
        renderer, [(PipelineState(), vertices(np.rint(positions * grid) / grid, diffuse=colours))]
    )


def test_scissor(renderer):
    rects = [(3, 5, 30, 21), (20, 17, WIDTH, HEIGHT), (9, 30, 10, 31)]
    check(
        renderer,
        [(PipelineState(rect), random_triangles(seed, 2)) for seed, rect in enumerate(rects)],
    )


@pytest.mark.parametrize("scale", [1e-11, 1, 1e11])
def test_colours_are_corrected_for_perspective(renderer, scale):
    drawn = random_triangles(1, 2, perspective=9)
    drawn["rhw"] *= scale
    check(renderer, [(PipelineState(specular=True), drawn)])


@pytest.mark.parametrize("dither", [False, True])
@pytest.mark.parametrize("name", COLOURS)
def test_formats(renderer, name, dither):
    check(
        renderer,
        [(PipelineState(dither=dither), random_triangles(2, 2))],
        make_target(COLOURS[name]),
    )
    for factors in [(Blend.SRCALPHA, Blend.INVSRCALPHA), (Blend.INVDESTALPHA, Blend.DESTALPHA)]:
        state = PipelineState(source_blend=factors[0], dest_blend=factors[1], dither=dither)
        check(renderer, [(state, random_triangles(3))], make_target(COLOURS[name]))


@pytest.mark.parametrize("name", ["565", "555", "4444"])
def test_dither_keeps_the_mean(renderer, name):
    for colour in (0xFF000000, 0xFF0D6A93, 0xFFC4F335, 0xFFFFFFFF):
        target = make_target(COLOURS[name])
        with Session(renderer, target) as session:
            session.draw(PipelineState(dither=True), vertices(FULL_QUAD, diffuse=colour))
        mean = model.colours_of(target).mean(axis=(0, 1))
        assert mean == pytest.approx(model.channels(colour), abs=1.5 / 255)


@pytest.mark.parametrize("source", Blend)
def test_blending(renderer, source):
    for target in Blend:
        check(
            renderer,
            [(PipelineState(source_blend=source, dest_blend=target), random_triangles(target))],
        )


@pytest.mark.parametrize(
    "fog",
    [
        Fog(FOG.VERTEX),
        Fog(FOG.BY_Z, FogMode.LINEAR, end=0.8, scale=2),
        Fog(FOG.BY_Z, FogMode.EXP, density=3),
        Fog(FOG.BY_Z, FogMode.EXP2, density=2),
        Fog(FOG.BY_W, FogMode.LINEAR, end=90, scale=1 / 60),
        Fog(FOG.BY_W, FogMode.EXP, density=0.02),
        Fog(FOG.BY_W, FogMode.EXP2, density=0.02),
    ],
)
def test_fog(renderer, fog):
    fog.colour = 0x12E08020
    for seed in range(2):
        drawn = random_triangles(seed, perspective=5)
        drawn["rhw"] /= 100
        check(renderer, [(PipelineState(fog=fog, specular=bool(seed)), drawn)])


@pytest.mark.parametrize("test", Compare)
def test_alpha_test(renderer, test):
    state = PipelineState(alpha_test=test, alpha_reference=128, depth_write=True)
    check(renderer, [(state, random_triangles(4, 2))], depth=make_target(DEPTHS["16"]))
    for alpha in (127, 128, 129):
        target = make_target()
        with Session(renderer, target) as session:
            session.draw(
                PipelineState(alpha_test=test, alpha_reference=128),
                vertices(FULL_QUAD, diffuse=alpha << 24),
            )
        drawn = target.read() == alpha << 24
        assert (drawn == model.COMPARISONS[test](alpha, 128)).all()


@pytest.mark.parametrize("test", Compare)
@pytest.mark.parametrize("name", DEPTHS)
def test_depth_test(renderer, name, test):
    for write in (False, True):
        depth = make_target(DEPTHS[name], seed=1)
        depth_mask = depth.format.depth_mask
        # Each stored depth is either equal to the drawn depth or far from it.
        depth.write(depth.read() % 3 * depth_mask // 2)
        drawn = random_triangles(5, 3)
        drawn["z"] = 0, 0, 0, 0.1, 0.3, 0.4, 1, 1, 1
        for part in drawn.reshape(3, 3)[[1, 0, 2] if write else [0, 2, 1]]:
            check(
                renderer, [(PipelineState(depth_test=test, depth_write=write), part)], depth=depth
            )


@pytest.mark.parametrize("name", DEPTHS)
def test_a_second_pass_has_equal_depths(renderer, name):
    drawn, target = random_triangles(6), make_target()
    inside = model.covered(drawn, *np.mgrid[:HEIGHT, :WIDTH][::-1])
    with Session(renderer, target, make_target(DEPTHS[name])) as session:
        session.draw(PipelineState(depth_write=True), drawn)
        drawn["diffuse"] = 0x12345678
        session.draw(PipelineState(depth_test=Compare.EQUAL), drawn)
    assert ((target.read() == 0x12345678) == inside).all()


@pytest.mark.parametrize("test", Compare)
def test_stencil(renderer, test):
    random = np.random.default_rng(test)
    for operation in StencilOp:
        depth = make_target(DEPTHS["stencil"], seed=operation)
        depth.write(
            random.choice([0, 1, 0x55, 0x5A, 255], (HEIGHT, WIDTH)) << 24
            | depth.read() % 2 * 0xFFFFFF
        )
        masks = (255, 255) if operation % 2 == test % 2 else random.integers(0, 256, 2).tolist()
        stencil = Stencil(test, 0x55, *masks, operation, operation % 8 + 1, (operation + 2) % 8 + 1)
        drawn = random_triangles(operation, 2)
        drawn["diffuse"][3:] &= 0xFFFFFF
        drawn["diffuse"][:3] |= 0xFF000000
        state = PipelineState(stencil=stencil, depth_test=Compare.LESS, depth_write=True)
        if operation > 4:
            state.alpha_test, state.alpha_reference = Compare.GREATER, 100
        check(renderer, [(state, drawn)], depth=depth)
