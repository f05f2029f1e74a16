"""These tests check properties of projection, clipping and primitive assembly."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.raster import model
from tests.raster.comparison import HEIGHT, WIDTH, make_target
from tests.raster.scene import (
    COLOURS,
    DEPTHS,
    Address,
    Blend,
    Compare,
    Cull,
    Fill,
    Fog,
    FogMode,
    MipFilter,
    PipelineState,
    PrimitiveState,
    RenderTarget,
    Session,
    Stage,
    Stencil,
    quad,
    texture,
    vertices,
    with_guard_pages,
)

COUNTING = PipelineState(dest_blend=Blend.ONE)
ROWS, COLUMNS = np.mgrid[:HEIGHT, :WIDTH]
seeds = st.integers(0, 1 << 30)


def render(renderer, vertex_data, primitive_state, size=3, state=COUNTING):
    target = make_target()
    target.write(0)
    with Session(renderer, target) as session:
        session.draw(state, vertex_data, primitive_state, size)
    return target.read()


def draw_counts(renderer, vertex_data, primitive_state, size=3):
    """Return how often each pixel is drawn."""
    vertex_data["diffuse"] = 1
    return render(renderer, vertex_data, primitive_state, size)


def mesh(random, extent, cells=7):
    """Return a mesh that reaches `extent` pixels beyond the target, and its vertex indices."""
    y, x = np.mgrid[: cells + 1, : cells + 1] + random.uniform(-0.2, 0.2, (2, cells + 1, cells + 1))
    grid = random.choice([1, 2, 1000])
    x, y = np.rint(x * WIDTH / cells * grid) / grid, np.rint(y * HEIGHT / cells * grid) / grid
    x[:, 0], x[:, -1], y[0], y[-1] = -extent, WIDTH + extent, -extent, HEIGHT + extent
    if extent > 9:
        # Align the rim with its neighbours, so that no cell of the rim folds over.
        y[1:-1, 0], y[1:-1, -1], x[0, 1:-1], x[-1, 1:-1] = (
            y[1:-1, 1],
            y[1:-1, -2],
            x[1, 1:-1],
            x[-2, 1:-1],
        )
    cell = [quad(left, top, left + 1, top + 1) for left in range(cells) for top in range(cells)]
    indices = np.reshape(cell, (-1, 2)) @ [1, cells + 1]
    return vertices(np.stack([x.flat[indices], y.flat[indices]], axis=1)), indices


def homogeneous(vertex_data, w):
    for name in "xyz":
        vertex_data[name] *= w
    vertex_data["rhw"] = w
    return vertex_data


@settings(max_examples=40)
@given(seed=seeds, extent=st.sampled_from([3, 8000, 1e5]), projected=st.booleans())
def test_meshes_are_watertight(renderer, seed, extent, projected):
    random = np.random.default_rng(seed)
    vertex_data, indices = mesh(random, extent)
    if not projected:
        homogeneous(vertex_data, random.uniform(1, 9, indices.max() + 1)[indices])
    drawn = draw_counts(renderer, vertex_data, PrimitiveState(homogeneous=not projected))
    if renderer.name == "opengl" and extent > 9:
        # Debian 13's llvmpipe drops the huge triangles that only just reach into this corner.
        drawn[: HEIGHT // 5, : WIDTH // 5] |= 1
    assert (drawn == 1).all()


@settings(max_examples=30)
@given(seed=seeds, by_plane=st.booleans(), projected=st.booleans())
def test_clipped_meshes_are_watertight(renderer, seed, by_plane, projected):
    random = np.random.default_rng(seed)
    vertex_data, indices = mesh(random, 3)
    angle = random.uniform(0, 2 * np.pi)
    dx, dy = np.cos(angle), np.sin(angle)
    middle = (dx * WIDTH + dy * HEIGHT) / 2
    distance = dx * COLUMNS + dy * ROWS - middle
    primitive_state = PrimitiveState(homogeneous=by_plane or not projected)
    if by_plane:
        primitive_state.planes = [(dx, dy, 0, -middle - 12)]
        inside = distance - 12
    else:
        vertex_data["z"] = 0.5 + (dx * vertex_data["x"] + dy * vertex_data["y"] - middle) / 24
        inside = 12 - abs(distance)
    if primitive_state.homogeneous:
        homogeneous(vertex_data, random.uniform(1, 9, indices.max() + 1)[indices])
    actual = draw_counts(renderer, vertex_data, primitive_state)
    assert (actual[inside > 0.1] == 1).all()
    assert (actual[inside < -0.1] == 0).all()
    assert actual.max() <= 1


def test_floor_that_goes_on_behind_the_eye(renderer):
    """The eye is one unit above the floor, the horizon is row 10, and the near plane is w = 1."""
    side, w = np.array(quad(-500, -20, 500, 20), float).T
    vertex_data = vertices(
        np.stack([24 * w + 20 * side, 10 * w + 30], axis=1), z=(w - 1) * 0.9, rhw=w
    )
    actual = draw_counts(renderer, vertex_data, PrimitiveState(homogeneous=True))
    assert (actual == (ROWS >= 10 + 30 / 20)).all()


@given(x=st.integers(-40, 16 * WIDTH), y=st.integers(-40, 16 * HEIGHT))
@settings(max_examples=30)
def test_point_is_the_nearest_pixel(renderer, x, y):
    actual = draw_counts(renderer, vertices([x / 16, y / 16]), PrimitiveState(), size=1)
    assert (actual == ((x + 7) // 16 == COLUMNS) & ((y + 7) // 16 == ROWS)).all()


@given(ends=st.lists(st.integers(0, HEIGHT - 1), min_size=4, max_size=4), last=st.booleans())
@settings(max_examples=60)
def test_line_has_a_pixel_for_each_step(renderer, ends, last):
    start, end = np.reshape(ends, (2, 2))
    actual = draw_counts(renderer, vertices(ends), PrimitiveState(last_pixel=last), size=2)
    steps = abs(end - start).max()
    assert actual.sum() == steps + last
    assert actual[end[1], end[0]] == last
    for step in range(steps):
        x, y = start + (end - start) * step / steps
        assert actual[(abs(COLUMNS - x) < 0.57) & (abs(ROWS - y) < 0.57)].sum() == 1


def test_line_from_far_away(renderer):
    actual = draw_counts(renderer, vertices([(-1e6, 7), (1e7, 7)]), PrimitiveState(), size=2)
    assert (actual == (ROWS == 7)).all()


def test_fill_modes(renderer):
    vertex_data = vertices([(4, 4), (24, 4), (4, 24)])
    dx, dy = COLUMNS - 4, ROWS - 4
    within = (dx >= 0) & (dy >= 0) & (dx + dy <= 20)
    sides = sum([dx == 0, dy == 0, dx + dy == 20]) * within
    assert (
        draw_counts(renderer, vertex_data, PrimitiveState(fill=Fill.WIREFRAME)) == (sides > 0)
    ).all()
    assert (
        draw_counts(renderer, vertex_data, PrimitiveState(fill=Fill.POINT)) == (sides == 2)
    ).all()


@pytest.mark.parametrize("extent", [30, 1e5])
@pytest.mark.parametrize("cull", Cull)
def test_culling(renderer, cull, extent):
    clockwise = vertices([(0, 0), (extent, 0), (0, 30)])
    assert draw_counts(renderer, clockwise, PrimitiveState(cull)).any() == (cull != Cull.CW)
    assert draw_counts(renderer, clockwise[::-1], PrimitiveState(cull)).any() == (cull != Cull.CCW)


@pytest.mark.parametrize("first_z", [0.5, -1])
def test_flat_shading_takes_the_first_colour(renderer, first_z):
    vertex_data = vertices([(0, 0), (40, 0), (0, 30)], z=[first_z, 0.5, 0.5])
    vertex_data["diffuse"], vertex_data["specular"] = (
        [0x80102030, 0xFFFFFFFF, 0],
        [0x010203, 0, 0xFFFFFF],
    )
    actual = render(
        renderer, vertex_data, PrimitiveState(flat=True), state=PipelineState(specular=True)
    )
    assert set(actual.flat) == {0, 0x80112233}


@pytest.mark.parametrize("wraps", range(4))
def test_wrap_takes_the_shorter_way(renderer, wraps):
    state = PipelineState(stages=[Stage(texture(8, 8))])
    positions = quad(-0.5, -0.5, 23.5, 23.5)
    vertex_data = vertices(positions, uv=quad(0.875, 0.125, 0.125, 0.875))
    wrapped_uv = quad(0.875, 0.125, 0.125 + (wraps & 1), 0.875 - (wraps >> 1))
    expected = model.render(
        make_target(), None, [(state, vertices(positions, uv=wrapped_uv))], model.Error()
    )[0]
    actual = model.channels(
        render(renderer, vertex_data, PrimitiveState(wrap_flags=wraps), state=state)
    )
    assert actual[:24, :24] == pytest.approx(expected[:24, :24])


def test_bias_brings_nearer(renderer):
    depth = make_target(DEPTHS["16"])
    with Session(renderer, make_target(), depth) as session:
        vertex_data = vertices(quad(0, 0, WIDTH, HEIGHT), z=0.5)
        session.draw(PipelineState(depth_write=True), vertex_data, PrimitiveState(z_bias=0.25))
    assert (depth.read() == 0x4000).all()


EXTREME_FLOATS = [np.nan, np.inf, 3e38, 1e30, 1e12, 1e6, 32768, 8192, 8188, 130, 1, 1e-12, 1e-40, 0]


@settings(max_examples=150)
@given(seed=seeds)
def test_any_numbers_stay_within_the_targets(renderer, seed):
    """The session checks the guard bytes, and touching a guard page crashes the test."""
    random = np.random.default_rng(seed)

    def any_of(choices):
        return list(choices)[random.integers(len(choices))]

    def flag():
        return any_of([False, True])

    def stage():
        levels = texture(any_of([1, 3, 16]), any_of([1, 5, 32]), levels=any_of([1, 3]))
        levels = [with_guard_pages(level, at_end=flag()) for level in levels]
        modes = {"address_u": any_of(Address), "address_v": any_of(Address)}
        modes |= {"mag_linear": flag(), "min_linear": flag(), "mip_filter": any_of(MipFilter)}
        return Stage(levels, **modes, lod_bias=any_of([-16, 0, 16]), projected=flag())

    width, height = any_of([1, 7, 12, 44]), any_of([1, 37])
    vertex_data = vertices(random.uniform(-20, 60, (60, 2)), uv=random.uniform(-2, 2, (60, 2)))
    numbers = vertex_data.view(np.float32)
    corrupted = random.random(len(numbers)) < any_of([0.05, 0.3])
    numbers[corrupted] = random.choice(EXTREME_FLOATS, corrupted.sum()) * random.choice(
        [-1, 1], corrupted.sum()
    )
    pixel_format = any_of(DEPTHS.values())
    state = PipelineState(
        stages=[stage() for _ in range(any_of([0, 1, 2]))],
        fog=Fog(any_of(range(4)), any_of(FogMode), *random.choice([-3e38, 0, 1, 3e38], 3)),
        alpha_test=any_of([Compare.ALWAYS, Compare.GREATER]),
        stencil=Stencil(Compare.ALWAYS if pixel_format.stencil_mask else 0, on_pass=7),
        depth_test=any_of(Compare),
        depth_write=flag(),
        dest_blend=any_of([Blend.ZERO, Blend.INVSRCALPHA]),
        dither=flag(),
    )
    primitive_state = PrimitiveState(
        Cull.NONE, any_of(Fill), flag(), flag(), any_of([0, 0o33]), 0, flag(), flag()
    )
    primitive_state.planes = random.uniform(-1, 1, (any_of([0, 1, 6]), 4)).tolist()
    targets = (
        RenderTarget(any_of(COLOURS.values()), width, height),
        RenderTarget(pixel_format, width, height),
    )
    for target in targets if width % 4 == 0 else []:
        target.rows = with_guard_pages(target.rows, at_end=flag())
    with Session(renderer, *targets) as session:
        for size in (1, 2, 3):
            session.draw(state, vertex_data, primitive_state, size)
            session.draw(
                state, vertex_data, PrimitiveState(homogeneous=primitive_state.homogeneous), size
            )
