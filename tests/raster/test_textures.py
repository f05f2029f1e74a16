"""These tests compare every renderer's texture sampling and stages with the model."""

import numpy as np
import pytest

from tests.raster.comparison import HEIGHT, WIDTH, check, make_target, random_triangles
from tests.raster.scene import (
    ALPHAREPLICATE,
    COMPLEMENT,
    DEPTHS,
    Address,
    Argument,
    MipFilter,
    Op,
    PipelineState,
    Session,
    Stage,
    quad,
    texture,
    vertices,
)

OPERATIONS = sorted(set(Op) - {Op.DISABLE, Op.PREMODULATE, Op.BUMPENVMAP, Op.BUMPENVMAPLUMINANCE})
FOR_ALPHA = [code for code in OPERATIONS if "_ADD" not in code.name]
GAINS = {Op.MODULATE2X: 2, Op.MODULATE4X: 3, Op.ADDSIGNED2X: 2, Op.DOTPRODUCT3: 4}


def filtered(levels, bilinear, **members):
    return Stage(levels, mag_linear=bilinear, min_linear=bilinear, **members)


@pytest.mark.parametrize("bilinear", [False, True])
def test_texels_on_pixels_are_copied(renderer, bilinear):
    levels, target = texture(32, 16), make_target()
    drawn = vertices(quad(2.5, 3.5, 34.5, 19.5), uv=quad(0, 0, 1, 1))
    with Session(renderer, target) as session:
        session.draw(PipelineState(stages=[filtered(levels, bilinear)]), drawn)
    assert (target.read()[4:20, 3:35] == levels[0]).all()


@pytest.mark.parametrize("bilinear", [False, True])
@pytest.mark.parametrize("size", [(8, 16), (5, 7), (1, 1)])
@pytest.mark.parametrize("mode_u", Address)
def test_addressing(renderer, mode_u, size, bilinear):
    for mode_v in (mode_u, mode_u % 4 + 1):
        stage = filtered(texture(*size), bilinear, address_u=mode_u, address_v=mode_v)
        stage.border = 0x80FF4010
        check(
            renderer,
            [(PipelineState(stages=[stage]), random_triangles(mode_v, repeats=2, perspective=4))],
        )


@pytest.mark.parametrize("address", Address)
def test_coordinates_far_from_zero(renderer, address):
    drawn = random_triangles(1)
    drawn["coordinates"][:, :, :2] += (301, -200)
    stage = filtered(texture(8, 6), True, address_u=address, address_v=address)
    check(renderer, [(PipelineState(stages=[stage]), drawn)])


def test_projected_coordinates(renderer):
    drawn = random_triangles(2)
    drawn["coordinates"][:, :, 2] = [[0.7], [2], [1.2]]
    check(
        renderer, [(PipelineState(stages=[filtered(texture(8, 8), True, projected=True)]), drawn)]
    )


@pytest.mark.parametrize("magnify_linear", [False, True])
@pytest.mark.parametrize("repeats", [1, 20])
def test_filter_depends_on_scale(renderer, magnify_linear, repeats):
    stage = Stage(texture(8, 8), mag_linear=magnify_linear, min_linear=not magnify_linear)
    drawn = vertices(quad(0, 0, WIDTH, HEIGHT), uv=quad(0, 0, repeats, repeats))
    check(renderer, [(PipelineState(stages=[stage]), drawn)])


@pytest.mark.parametrize("bilinear", [False, True])
@pytest.mark.parametrize("mip_filter", MipFilter)
@pytest.mark.parametrize(("bias", "first"), [(0, 0), (1.25, 0), (-1, 0), (0, 2)])
def test_mipmaps(renderer, mip_filter, bilinear, bias, first):
    for size, repeats in [((64, 64), 0.4), ((64, 32), 2), ((40, 24), 5), ((32, 32), 90)]:
        levels = texture(*size, levels=6)
        stage = filtered(levels, bilinear, mip_filter=mip_filter, lod_bias=bias, base_level=first)
        drawn = vertices(quad(0, 0, 24, 24), uv=quad(0, 0, repeats, repeats))
        check(renderer, [(PipelineState(stages=[stage]), drawn[:3])])


@pytest.mark.parametrize("mip_filter", [MipFilter.POINT, MipFilter.LINEAR])
@pytest.mark.parametrize("axis", [1, -1])
def test_level_changes_within_a_triangle(renderer, mip_filter, axis):
    levels = [np.full((64 >> n, 64 >> n), 0x20202020 * n, np.uint32) for n in range(7)]
    positions = np.array([(0, 0), (WIDTH, 0), (0, HEIGHT)])[:, ::axis]
    drawn = vertices(positions, uv=[(0, 0), (3, 0), (0, 1)], rhw=[1, 0.25, 1])
    check(
        renderer, [(PipelineState(stages=[filtered(levels, True, mip_filter=mip_filter)]), drawn)]
    )


@pytest.mark.parametrize("bilinear", [False, True])
def test_colour_key(renderer, bilinear):
    levels = texture(8, 8)
    levels[0] = levels[0] & 0xFFFFFF | (levels[0] >> 31) * np.uint32(0xFF000000)
    stage = filtered(levels, bilinear, min_alpha=128)
    stage.alpha = (Op.SELECTARG2, Argument.TEXTURE, Argument.DIFFUSE)
    state = PipelineState(stages=[stage], depth_write=True)
    check(renderer, [(state, random_triangles(3))], depth=make_target(DEPTHS["16"]))


@pytest.mark.parametrize("code", OPERATIONS)
def test_operations(renderer, code):
    random = np.random.default_rng(code)

    def operation(code):
        modifiers = random.choice(
            [0, 0, COMPLEMENT, ALPHAREPLICATE, COMPLEMENT | ALPHAREPLICATE], 2
        )
        return code, *(random.choice(len(Argument), 2, replace=False) | modifiers).tolist()

    first = Stage(texture(4, 4), colour=(Op.MODULATE, Argument.TEXTURE, Argument.CURRENT))
    for seed, earlier in enumerate([[], [first], [first]]):
        alpha = code if seed < 2 and code in FOR_ALPHA else FOR_ALPHA[code % len(FOR_ALPHA)]
        colour = code if seed != 1 else Op.SUBTRACT
        stage = Stage(texture(4, 8, seed=1), operation(colour), operation(alpha))
        state = PipelineState(stages=[*earlier, stage], texture_factor=0x60C03590)
        gain = max(GAINS.get(colour, 1), GAINS.get(alpha, 1))
        check(renderer, [(state, random_triangles(seed))], gain=gain)


def test_stage_without_a_texture(renderer):
    operation = (Op.MODULATE, Argument.TFACTOR, Argument.DIFFUSE)
    state = PipelineState(stages=[Stage(None, operation, operation)], texture_factor=0x80FF4020)
    check(renderer, [(state, random_triangles(4))])


def test_invalidated_texture_may_change(renderer):
    levels, target = [np.full((4, 4), 0xFF102030, np.uint32)], make_target()
    state = PipelineState(stages=[Stage(levels)])
    with Session(renderer, target) as session:
        session.draw(state, vertices(quad(0, 0, WIDTH, 10)))
        session.texture(levels).invalidate_texture()
        levels[0][:] = 0xFF405060
        session.draw(state, vertices(quad(0, 10, WIDTH, HEIGHT)))
    assert (target.read()[:10] == 0xFF102030).all()
    assert (target.read()[10:] == 0xFF405060).all()


@pytest.mark.parametrize("base_level", [0, 1])
def test_invalidated_rectangles_may_change(renderer, base_level):
    levels = [np.full((side, side), 0xFF102030, np.uint32) for side in (16, 8)]
    level, target = levels[base_level], make_target()
    side = len(level)
    state = PipelineState(stages=[Stage(levels, base_level=base_level)])

    def draw_at(left):
        corners = quad(left - 0.5, -0.5, left + side - 0.5, side - 0.5)
        session.draw(state, vertices(corners, uv=quad(0, 0, 1, 1)))

    with Session(renderer, target) as session:
        draw_at(0)
        for left, top, right, bottom in [(1, 2, 4, 3), (5, 4, 7, 8)]:
            rects = [(0, 0, 0, 0)] * len(levels)
            rects[base_level] = left, top, right, bottom
            session.texture(levels).invalidate_rects(rects)
            level[top:bottom, left:right] = 0xFF405060 + left
        draw_at(side)
    assert (target.read()[:side, :side] == 0xFF102030).all()
    assert (target.read()[:side, side : 2 * side] == level).all()
