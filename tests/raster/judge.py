"""Compares a renderer with the model. These are all the tolerances."""

from itertools import product

import numpy as np

from freedirect.api.pixels import KIND
from tests.raster import model
from tests.raster.scene import COLOURS, Session, Sheet, vertices

COLOUR = 3  # of 255, besides one step of a channel that has fewer than 8 bits
DEPTH = 2**-20  # of the whole range, and at least one step
TEXEL = 1 / 64  # how far from its true place a texture may be read
SHIFT = 1 / 8  # of a pixel: how far perspective may move a texture besides
LEVEL = 0.3  # of a mipmap level
ALPHA = 2  # of 255, before the key and the alpha test

WIDTH, HEIGHT = 48, 40


def sheet(form=COLOURS["8888"], seed=0):
    return Sheet(form, WIDTH, HEIGHT, seed)


def triangles(seed, count=1, perspective=2.0, repeats=1.0):
    """Large and random in all that they hold. Places are on sixteenths, so coverage is exact."""
    random = np.random.default_rng(seed)
    turns = (random.random((count, 1)) + np.arange(3) / 3 + random.random((count, 3)) / 9).ravel()
    places = np.stack([np.cos(2 * np.pi * turns), np.sin(2 * np.pi * turns)], axis=1)
    places = places * random.uniform(22, 34, (3 * count, 1)) + (WIDTH / 2, HEIGHT / 2)
    made = vertices(np.rint(places * 16) / 16)
    made["z"], made["rhw"] = random.random(len(made)), random.uniform(1, perspective, len(made))
    made["diffuse"], made["specular"] = random.integers(0, 1 << 32, (2, len(made)))
    made["coordinates"][:, :, :2] = random.uniform(-repeats, 1 + repeats, (len(made), 2, 2))
    return made[::-1].copy() if seed % 2 else made


def _step(form):
    if form.kind == KIND.INDEXED:
        return np.array([26, 26, 26, 0]) / 255  # half-way between the palette's levels
    return np.array(
        [1 / (mask // (mask & -mask)) * (form.bits == 16) if mask else 0 for mask in form.masks]
    )


def _errors(calls):
    textured = [made for recipe, made in calls if any(stage.texture for stage in recipe.stages)]
    if not textured:
        tested = any(recipe.alpha_reference for recipe, _ in calls)
        return [model.Error(alpha=alpha) for alpha in (range(-ALPHA, ALPHA + 1) if tested else [0])]
    errors = [model.Error()]
    for u, v, sign in product([-TEXEL, TEXEL], [-TEXEL, TEXEL], [-1, 0, 1]):
        errors.append(model.Error(u, v, LEVEL * sign, ALPHA * sign))
        if not sign:
            errors.append(model.Error(u, v, to_whole_level=LEVEL))
    if any(np.ptp(made["rhw"]) for made in textured):
        shifts = [(x, 0) for x in (-1, -0.5, 0.5, 1)] + list(product([-0.7, 0.7], repeat=2))
        for (x, y), sign in product(shifts, [-1, 1]):
            errors.append(model.Error(0, 0, LEVEL * sign, ALPHA * sign, SHIFT * x, SHIFT * y))
    return errors


def check(renderer, calls, colour=None, depth=None, gain=1):
    """`calls` are pairs of a recipe and vertices. `gain` is how much they magnify errors."""
    colour = colour or sheet()
    errors = _errors(calls)
    colours, depths, written = zip(
        *(model.render(colour, depth, calls, e) for e in errors), strict=True
    )
    before = colour.read()
    with Session(renderer, colour, depth) as session:
        for call in calls:
            session.draw(*call)

    slack = COLOUR * gain / 255 + _step(colour.format)
    _within(model.colours_of(colour), colours, slack, "colours")
    # The bits of no channel may change, and a palette may have a colour twice.
    used = sum(colour.format.masks)
    assert not ((colour.read() ^ before) & used)[~np.any(written, axis=0)].any()
    if depth:
        far, stencil = depth.format.depth_mask, depth.format.stencil_mask
        _within(depth.read() & far, np.array(depths) & far, max(DEPTH * far, 1), "depths")
        _within(depth.read() & stencil, np.array(depths) & stencil, 0, "stencil values")


def _within(found, allowed, slack, what):
    low, high = np.min(allowed, axis=0), np.max(allowed, axis=0)
    wrong = np.argwhere((found < low - slack) | (found > high + slack))
    if len(wrong):
        at = tuple(wrong[0][:2])
        raise AssertionError(
            f"{len(wrong)} wrong {what}. At y, x = {at}: {found[at]}, not {low[at]} to {high[at]}"
        )
