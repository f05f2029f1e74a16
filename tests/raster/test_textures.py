"""Reading and combining textures: every renderer against the model."""

import numpy as np
import pytest

from tests.raster.judge import HEIGHT, WIDTH, check, sheet, triangles
from tests.raster.scene import (
    ALPHAREPLICATE,
    COMPLEMENT,
    DEPTHS,
    Address,
    Argument,
    Mipmaps,
    Op,
    Recipe,
    Session,
    Stage,
    corners,
    texture,
    vertices,
)

OPERATIONS = sorted(set(Op) - {Op.DISABLE, Op.PREMODULATE, Op.BUMPENVMAP, Op.BUMPENVMAPLUMINANCE})
FOR_ALPHA = [code for code in OPERATIONS if "_ADD" not in code.name]
GAINS = {Op.MODULATE2X: 2, Op.MODULATE4X: 3, Op.ADDSIGNED2X: 2, Op.DOTPRODUCT3: 4}


def filtered(levels, smooth, **others):
    return Stage(levels, smooth_larger=smooth, smooth_smaller=smooth, **others)


@pytest.mark.parametrize("smooth", [False, True])
def test_texels_on_pixels_are_copied(renderer, smooth):
    levels, target = texture(32, 16), sheet()
    drawn = vertices(corners(2.5, 3.5, 34.5, 19.5), uv=corners(0, 0, 1, 1))
    with Session(renderer, target) as session:
        session.draw(Recipe(stages=[filtered(levels, smooth)]), drawn)
    assert (target.read()[4:20, 3:35] == levels[0]).all()


@pytest.mark.parametrize("smooth", [False, True])
@pytest.mark.parametrize("size", [(8, 16), (5, 7), (1, 1)])
@pytest.mark.parametrize("across", Address)
def test_addressing(renderer, across, size, smooth):
    for down in (across, across % 4 + 1):
        stage = filtered(texture(*size), smooth, address_u=across, address_v=down)
        stage.border = 0x80FF4010
        check(renderer, [(Recipe(stages=[stage]), triangles(down, repeats=2, perspective=4))])


@pytest.mark.parametrize("address", Address)
def test_coordinates_far_from_zero(renderer, address):
    drawn = triangles(1)
    drawn["coordinates"][:, :, :2] += (301, -200)
    stage = filtered(texture(8, 6), True, address_u=address, address_v=address)
    check(renderer, [(Recipe(stages=[stage]), drawn)])


def test_projected_coordinates(renderer):
    drawn = triangles(2)
    drawn["coordinates"][:, :, 2] = [[0.7], [2], [1.2]]
    check(renderer, [(Recipe(stages=[filtered(texture(8, 8), True, projected=True)]), drawn)])


@pytest.mark.parametrize("larger", [False, True])
@pytest.mark.parametrize("repeats", [1, 20])
def test_filter_depends_on_scale(renderer, larger, repeats):
    stage = Stage(texture(8, 8), smooth_larger=larger, smooth_smaller=not larger)
    drawn = vertices(corners(0, 0, WIDTH, HEIGHT), uv=corners(0, 0, repeats, repeats))
    check(renderer, [(Recipe(stages=[stage]), drawn)])


@pytest.mark.parametrize("smooth", [False, True])
@pytest.mark.parametrize("mipmaps", Mipmaps)
@pytest.mark.parametrize(("bias", "first"), [(0, 0), (1.25, 0), (-1, 0), (0, 2)])
def test_mipmaps(renderer, mipmaps, smooth, bias, first):
    for size, repeats in [((64, 64), 0.4), ((64, 32), 2), ((40, 24), 5), ((32, 32), 90)]:
        levels = texture(*size, levels=6)
        stage = filtered(levels, smooth, mipmaps=mipmaps, level_bias=bias, first_level=first)
        drawn = vertices(corners(0, 0, 24, 24), uv=corners(0, 0, repeats, repeats))
        check(renderer, [(Recipe(stages=[stage]), drawn[:3])])


@pytest.mark.parametrize("mipmaps", [Mipmaps.POINT, Mipmaps.LINEAR])
@pytest.mark.parametrize("axis", [1, -1])
def test_level_changes_within_a_triangle(renderer, mipmaps, axis):
    levels = [np.full((64 >> n, 64 >> n), 0x20202020 * n, np.uint32) for n in range(7)]
    places = np.array([(0, 0), (WIDTH, 0), (0, HEIGHT)])[:, ::axis]
    drawn = vertices(places, uv=[(0, 0), (3, 0), (0, 1)], rhw=[1, 0.25, 1])
    check(renderer, [(Recipe(stages=[filtered(levels, True, mipmaps=mipmaps)]), drawn)])


@pytest.mark.parametrize("smooth", [False, True])
def test_colour_key(renderer, smooth):
    levels = texture(8, 8)
    levels[0] = levels[0] & 0xFFFFFF | (levels[0] >> 31) * np.uint32(0xFF000000)
    stage = filtered(levels, smooth, least_alpha=128)
    stage.alpha = (Op.SELECTARG2, Argument.TEXTURE, Argument.DIFFUSE)
    recipe = Recipe(stages=[stage], depth_write=True)
    check(renderer, [(recipe, triangles(3))], depth=sheet(DEPTHS["16"]))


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
        recipe = Recipe(stages=[*earlier, stage], factor=0x60C03590)
        gain = max(GAINS.get(colour, 1), GAINS.get(alpha, 1))
        check(renderer, [(recipe, triangles(seed))], gain=gain)


def test_stage_without_a_texture(renderer):
    operation = (Op.MODULATE, Argument.TFACTOR, Argument.DIFFUSE)
    recipe = Recipe(stages=[Stage(None, operation, operation)], factor=0x80FF4020)
    check(renderer, [(recipe, triangles(4))])


def test_forgotten_texture_may_change(renderer):
    levels, target = [np.full((4, 4), 0xFF102030, np.uint32)], sheet()
    recipe = Recipe(stages=[Stage(levels)])
    with Session(renderer, target) as session:
        session.draw(recipe, vertices(corners(0, 0, WIDTH, 10)))
        session.texture(levels).forget()
        levels[0][:] = 0xFF405060
        session.draw(recipe, vertices(corners(0, 10, WIDTH, HEIGHT)))
    assert (target.read()[:10] == 0xFF102030).all()
    assert (target.read()[10:] == 0xFF405060).all()
