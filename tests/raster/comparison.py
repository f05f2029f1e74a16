"""This module compares a renderer's output with the model's, and defines all the tolerances."""

from itertools import product

import numpy as np

from freedirect.state.pixels import KIND
from tests.raster import model
from tests.raster.scene import COLOURS, RenderTarget, Session, vertices

COLOUR_TOLERANCE = 3  # in 255ths, plus one step of a channel that has fewer than 8 bits
DEPTH_TOLERANCE = 2**-20  # as a fraction of the depth range, and at least one step
TEXEL_TOLERANCE = 1 / 64  # in texels: how far from the exact position a texture may be sampled
SHIFT_TOLERANCE = 1 / 8  # in pixels: how much further perspective errors may shift a texture
LEVEL_TOLERANCE = 0.3  # in mipmap levels
ALPHA_TOLERANCE = 2  # in 255ths, before the colour key and the alpha test

WIDTH, HEIGHT = 48, 40


def make_target(pixel_format=COLOURS["8888"], seed=0):
    return RenderTarget(pixel_format, WIDTH, HEIGHT, seed)


def random_triangles(seed, count=1, perspective=2.0, repeats=1.0):
    """Return large random triangles. Positions are whole sixteenths, so coverage is exact."""
    random = np.random.default_rng(seed)
    angles = (random.random((count, 1)) + np.arange(3) / 3 + random.random((count, 3)) / 9).ravel()
    positions = np.stack([np.cos(2 * np.pi * angles), np.sin(2 * np.pi * angles)], axis=1)
    positions = positions * random.uniform(22, 34, (3 * count, 1)) + (WIDTH / 2, HEIGHT / 2)
    vertex_data = vertices(np.rint(positions * 16) / 16)
    vertex_data["z"], vertex_data["rhw"] = (
        random.random(len(vertex_data)),
        random.uniform(1, perspective, len(vertex_data)),
    )
    vertex_data["diffuse"], vertex_data["specular"] = random.integers(
        0, 1 << 32, (2, len(vertex_data))
    )
    vertex_data["coordinates"][:, :, :2] = random.uniform(
        -repeats, 1 + repeats, (len(vertex_data), 2, 2)
    )
    return vertex_data[::-1].copy() if seed % 2 else vertex_data


def _channel_step(pixel_format):
    if pixel_format.kind == KIND.INDEXED:
        return np.array([26, 26, 26, 0]) / 255  # half-way between the palette's levels
    return np.array(
        [
            1 / (mask // (mask & -mask)) * (pixel_format.bits == 16) if mask else 0
            for mask in pixel_format.masks
        ]
    )


def _allowed_errors(calls):
    textured = [
        vertex_data for state, vertex_data in calls if any(stage.texture for stage in state.stages)
    ]
    if not textured:
        tested = any(state.alpha_reference for state, _ in calls)
        return [
            model.Error(alpha=alpha)
            for alpha in (range(-ALPHA_TOLERANCE, ALPHA_TOLERANCE + 1) if tested else [0])
        ]
    errors = [model.Error()]
    for u, v, sign in product(
        [-TEXEL_TOLERANCE, TEXEL_TOLERANCE], [-TEXEL_TOLERANCE, TEXEL_TOLERANCE], [-1, 0, 1]
    ):
        errors.append(model.Error(u, v, LEVEL_TOLERANCE * sign, ALPHA_TOLERANCE * sign))
        if not sign:
            errors.append(model.Error(u, v, to_whole_level=LEVEL_TOLERANCE))
    if any(np.ptp(vertex_data["rhw"]) for vertex_data in textured):
        shifts = [(x, 0) for x in (-1, -0.5, 0.5, 1)] + list(product([-0.7, 0.7], repeat=2))
        for (x, y), sign in product(shifts, [-1, 1]):
            errors.append(
                model.Error(
                    0,
                    0,
                    LEVEL_TOLERANCE * sign,
                    ALPHA_TOLERANCE * sign,
                    SHIFT_TOLERANCE * x,
                    SHIFT_TOLERANCE * y,
                )
            )
    return errors


def check(renderer, calls, colour=None, depth=None, gain=1):
    """Draw each (state, vertices) in `calls` and compare with the model. `gain` scales errors."""
    colour = colour or make_target()
    errors = _allowed_errors(calls)
    colours, depths, written = zip(
        *(model.render(colour, depth, calls, e) for e in errors), strict=True
    )
    before = colour.read()
    with Session(renderer, colour, depth) as session:
        for call in calls:
            session.draw(*call)

    tolerance = COLOUR_TOLERANCE * gain / 255 + _channel_step(colour.format)
    _assert_within(model.colours_of(colour), colours, tolerance, "colours")
    # Compare undrawn pixels by their bits, since a palette may repeat a colour. Padding may change.
    used = sum(colour.format.masks)
    assert not ((colour.read() ^ before) & used)[~np.any(written, axis=0)].any()
    if depth:
        depth_mask, stencil = depth.format.depth_mask, depth.format.stencil_mask
        _assert_within(
            depth.read() & depth_mask,
            np.array(depths) & depth_mask,
            max(DEPTH_TOLERANCE * depth_mask, 1),
            "depths",
        )
        _assert_within(depth.read() & stencil, np.array(depths) & stencil, 0, "stencil values")


def _assert_within(actual, allowed, tolerance, what):
    low, high = np.min(allowed, axis=0), np.max(allowed, axis=0)
    wrong = np.argwhere((actual < low - tolerance) | (actual > high + tolerance))
    if len(wrong):
        at = tuple(wrong[0][:2])
        raise AssertionError(
            f"{len(wrong)} wrong {what}. At y, x = {at}: {actual[at]}, not {low[at]} to {high[at]}"
        )
