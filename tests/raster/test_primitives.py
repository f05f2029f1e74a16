"""Properties of what is drawn by way of raster/corners, raster/clipping and raster/primitives."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.raster import model
from tests.raster.judge import HEIGHT, WIDTH, sheet
from tests.raster.scene import (
    COLOURS,
    DEPTHS,
    Address,
    Blend,
    Compare,
    Cull,
    Curve,
    Fill,
    Fog,
    Mipmaps,
    Recipe,
    Session,
    Sheet,
    Stage,
    Stencil,
    Style,
    corners,
    fenced,
    texture,
    vertices,
)

COUNTING = Recipe(target_blend=Blend.ONE)
ROWS, COLUMNS = np.mgrid[:HEIGHT, :WIDTH]
seeds = st.integers(0, 1 << 30)


def drawn(renderer, made, style, size=3, recipe=COUNTING):
    target = sheet()
    target.write(0)
    with Session(renderer, target) as session:
        session.draw(recipe, made, style, size)
    return target.read()


def counts(renderer, made, style, size=3):
    """How often each pixel is drawn."""
    made["diffuse"] = 1
    return drawn(renderer, made, style, size)


def mesh(random, reach, cells=7):
    """Over the whole sheet, with its rim `reach` pixels further out. Also each vertex's number."""
    y, x = np.mgrid[: cells + 1, : cells + 1] + random.uniform(-0.2, 0.2, (2, cells + 1, cells + 1))
    grid = random.choice([1, 2, 1000])
    x, y = np.rint(x * WIDTH / cells * grid) / grid, np.rint(y * HEIGHT / cells * grid) / grid
    x[:, 0], x[:, -1], y[0], y[-1] = -reach, WIDTH + reach, -reach, HEIGHT + reach
    if reach > 9:
        # So that no cell of the rim folds over.
        y[1:-1, 0], y[1:-1, -1], x[0, 1:-1], x[-1, 1:-1] = (
            y[1:-1, 1],
            y[1:-1, -2],
            x[1, 1:-1],
            x[-2, 1:-1],
        )
    cell = [corners(left, top, left + 1, top + 1) for left in range(cells) for top in range(cells)]
    numbers = np.reshape(cell, (-1, 2)) @ [1, cells + 1]
    return vertices(np.stack([x.flat[numbers], y.flat[numbers]], axis=1)), numbers


def homogeneous(made, w):
    for name in "xyz":
        made[name] *= w
    made["rhw"] = w
    return made


@settings(max_examples=40)
@given(seed=seeds, reach=st.sampled_from([3, 8000, 1e5]), projected=st.booleans())
def test_meshes_are_watertight(renderer, seed, reach, projected):
    random = np.random.default_rng(seed)
    made, numbers = mesh(random, reach)
    if not projected:
        homogeneous(made, random.uniform(1, 9, numbers.max() + 1)[numbers])
    drawn = counts(renderer, made, Style(homogeneous=not projected))
    if renderer.name == "opengl" and reach > 9:
        # Debian 13's llvmpipe drops the huge triangles that only just reach into this corner.
        drawn[: HEIGHT // 5, : WIDTH // 5] |= 1
    assert (drawn == 1).all()


@settings(max_examples=30)
@given(seed=seeds, by_plane=st.booleans(), projected=st.booleans())
def test_clipped_meshes_are_watertight(renderer, seed, by_plane, projected):
    random = np.random.default_rng(seed)
    made, numbers = mesh(random, 3)
    turn = random.uniform(0, 2 * np.pi)
    across, down = np.cos(turn), np.sin(turn)
    middle = (across * WIDTH + down * HEIGHT) / 2
    distance = across * COLUMNS + down * ROWS - middle
    style = Style(homogeneous=by_plane or not projected)
    if by_plane:
        style.planes = [(across, down, 0, -middle - 12)]
        inside = distance - 12
    else:
        made["z"] = 0.5 + (across * made["x"] + down * made["y"] - middle) / 24
        inside = 12 - abs(distance)
    if style.homogeneous:
        homogeneous(made, random.uniform(1, 9, numbers.max() + 1)[numbers])
    found = counts(renderer, made, style)
    assert (found[inside > 0.1] == 1).all()
    assert (found[inside < -0.1] == 0).all()
    assert found.max() <= 1


def test_floor_that_goes_on_behind_the_eye(renderer):
    """From one unit above it, with the horizon on row 10 and the near plane at w = 1."""
    side, w = np.array(corners(-500, -20, 500, 20), float).T
    made = vertices(np.stack([24 * w + 20 * side, 10 * w + 30], axis=1), z=(w - 1) * 0.9, rhw=w)
    found = counts(renderer, made, Style(homogeneous=True))
    assert (found == (ROWS >= 10 + 30 / 20)).all()


@given(x=st.integers(-40, 16 * WIDTH), y=st.integers(-40, 16 * HEIGHT))
@settings(max_examples=30)
def test_point_is_the_nearest_pixel(renderer, x, y):
    found = counts(renderer, vertices([x / 16, y / 16]), Style(), size=1)
    assert (found == ((x + 7) // 16 == COLUMNS) & ((y + 7) // 16 == ROWS)).all()


@given(ends=st.lists(st.integers(0, HEIGHT - 1), min_size=4, max_size=4), last=st.booleans())
@settings(max_examples=60)
def test_line_has_a_pixel_for_each_step(renderer, ends, last):
    start, end = np.reshape(ends, (2, 2))
    found = counts(renderer, vertices(ends), Style(last_pixel=last), size=2)
    steps = abs(end - start).max()
    assert found.sum() == steps + last
    assert found[end[1], end[0]] == last
    for step in range(steps):
        x, y = start + (end - start) * step / steps
        assert found[(abs(COLUMNS - x) < 0.57) & (abs(ROWS - y) < 0.57)].sum() == 1


def test_line_from_far_away(renderer):
    found = counts(renderer, vertices([(-1e6, 7), (1e7, 7)]), Style(), size=2)
    assert (found == (ROWS == 7)).all()


def test_fill_modes(renderer):
    made = vertices([(4, 4), (24, 4), (4, 24)])
    across, down = COLUMNS - 4, ROWS - 4
    within = (across >= 0) & (down >= 0) & (across + down <= 20)
    sides = sum([across == 0, down == 0, across + down == 20]) * within
    assert (counts(renderer, made, Style(fill=Fill.WIREFRAME)) == (sides > 0)).all()
    assert (counts(renderer, made, Style(fill=Fill.POINT)) == (sides == 2)).all()


@pytest.mark.parametrize("reach", [30, 1e5])
@pytest.mark.parametrize("cull", Cull)
def test_culling(renderer, cull, reach):
    clockwise = vertices([(0, 0), (reach, 0), (0, 30)])
    assert counts(renderer, clockwise, Style(cull)).any() == (cull != Cull.CW)
    assert counts(renderer, clockwise[::-1], Style(cull)).any() == (cull != Cull.CCW)


@pytest.mark.parametrize("first_z", [0.5, -1])
def test_flat_shading_takes_the_first_colour(renderer, first_z):
    made = vertices([(0, 0), (40, 0), (0, 30)], z=[first_z, 0.5, 0.5])
    made["diffuse"], made["specular"] = [0x80102030, 0xFFFFFFFF, 0], [0x010203, 0, 0xFFFFFF]
    found = drawn(renderer, made, Style(flat=True), recipe=Recipe(specular=True))
    assert set(found.flat) == {0, 0x80112233}


@pytest.mark.parametrize("wraps", range(4))
def test_wrap_takes_the_shorter_way(renderer, wraps):
    recipe = Recipe(stages=[Stage(texture(8, 8))])
    places = corners(-0.5, -0.5, 23.5, 23.5)
    made = vertices(places, uv=corners(0.875, 0.125, 0.125, 0.875))
    meant = corners(0.875, 0.125, 0.125 + (wraps & 1), 0.875 - (wraps >> 1))
    expected = model.render(sheet(), None, [(recipe, vertices(places, uv=meant))], model.Error())[0]
    found = model.channels(drawn(renderer, made, Style(wraps=wraps), recipe=recipe))
    assert found[:24, :24] == pytest.approx(expected[:24, :24])


def test_bias_brings_nearer(renderer):
    depth = sheet(DEPTHS["16"])
    with Session(renderer, sheet(), depth) as session:
        made = vertices(corners(0, 0, WIDTH, HEIGHT), z=0.5)
        session.draw(Recipe(depth_write=True), made, Style(bias=0.25))
    assert (depth.read() == 0x4000).all()


ODD = [np.nan, np.inf, 3e38, 1e30, 1e12, 1e6, 32768, 8192, 8188, 130, 1, 1e-12, 1e-40, 0]


@settings(max_examples=150)
@given(seed=seeds)
def test_any_numbers_stay_within_the_sheets(renderer, seed):
    """The session checks the guard bytes, and to touch a fence is to crash."""
    random = np.random.default_rng(seed)

    def any_of(choices):
        return list(choices)[random.integers(len(choices))]

    def flag():
        return any_of([False, True])

    def stage():
        levels = texture(any_of([1, 3, 16]), any_of([1, 5, 32]), levels=any_of([1, 3]))
        levels = [fenced(level, at_end=flag()) for level in levels]
        modes = {"address_u": any_of(Address), "address_v": any_of(Address)}
        modes |= {"smooth_larger": flag(), "smooth_smaller": flag(), "mipmaps": any_of(Mipmaps)}
        return Stage(levels, **modes, level_bias=any_of([-16, 0, 16]), projected=flag())

    width, height = any_of([1, 7, 12, 44]), any_of([1, 37])
    made = vertices(random.uniform(-20, 60, (60, 2)), uv=random.uniform(-2, 2, (60, 2)))
    numbers = made.view(np.float32)
    spoilt = random.random(len(numbers)) < any_of([0.05, 0.3])
    numbers[spoilt] = random.choice(ODD, spoilt.sum()) * random.choice([-1, 1], spoilt.sum())
    form = any_of(DEPTHS.values())
    recipe = Recipe(
        stages=[stage() for _ in range(any_of([0, 1, 2]))],
        fog=Fog(any_of(range(4)), any_of(Curve), *random.choice([-3e38, 0, 1, 3e38], 3)),
        alpha_test=any_of([Compare.ALWAYS, Compare.GREATER]),
        stencil=Stencil(Compare.ALWAYS if form.stencil_mask else 0, on_pass=7),
        depth_test=any_of(Compare),
        depth_write=flag(),
        target_blend=any_of([Blend.ZERO, Blend.INVSRCALPHA]),
        dither=flag(),
    )
    style = Style(Cull.NONE, any_of(Fill), flag(), flag(), any_of([0, 0o33]), 0, flag(), flag())
    style.planes = random.uniform(-1, 1, (any_of([0, 1, 6]), 4)).tolist()
    sheets = Sheet(any_of(COLOURS.values()), width, height), Sheet(form, width, height)
    for one in sheets if width % 4 == 0 else []:
        one.rows = fenced(one.rows, at_end=flag())
    with Session(renderer, *sheets) as session:
        for size in (1, 2, 3):
            session.draw(recipe, made, style, size)
            session.draw(recipe, made, Style(homogeneous=style.homogeneous), size)
