"""docs/renderers.md in numpy, with doubles. A colour is red, green, blue and alpha, from 0 to 1."""

import operator
from typing import NamedTuple

import numpy as np

from freedirect.api.pixels import KIND
from freedirect.api.raster import FOG
from tests.raster.scene import ALPHAREPLICATE, COMPLEMENT, Address, Curve, Mipmaps, Op

COMPARISONS = [
    None,
    lambda a, b: np.zeros_like(a + b, bool),
    *(operator.lt, operator.eq, operator.le, operator.gt, operator.ne, operator.ge),
    lambda a, b: np.ones_like(a + b, bool),
]


class Error(NamedTuple):
    """What a renderer may get wrong before a step that is not continuous."""

    u: float = 0  # texels
    v: float = 0
    level: float = 0
    alpha: float = 0  # of 255
    x: float = 0  # pixels, in where textures are read
    y: float = 0
    to_whole_level: float = 0  # a mix of two levels has its extreme there


def channels(argb):
    return (np.asarray(argb, np.int64)[..., None] >> [16, 8, 0, 24] & 255) / 255


def colours_of(sheet):
    values = sheet.read()
    if sheet.format.kind == KIND.INDEXED:
        return channels(sheet.palette[values] | 0xFF000000)[..., [2, 1, 0, 3]]
    parts = [(values & mask) / mask if mask else values * 0 + 1 for mask in sheet.format.masks]
    return np.stack(parts, axis=-1)


def covered(triangle, x, y):
    xs, ys = triangle["x"].astype(float), triangle["y"].astype(float)
    turn = np.sign((xs[1] - xs[0]) * (ys[2] - ys[0]) - (xs[2] - xs[0]) * (ys[1] - ys[0]))
    inside = np.full(x.shape, turn != 0)
    for start, end in [(0, 1), (1, 2), (2, 0)]:
        across, down = turn * (xs[end] - xs[start]), turn * (ys[end] - ys[start])
        side = across * (y - ys[start]) - down * (x - xs[start])
        top_or_left = down < 0 or (down == 0 and across > 0)
        inside &= side >= 0 if top_or_left else side > 0
    return inside


def _weights(triangle, x, y):
    corners = np.array([triangle["x"], triangle["y"], np.ones(3)], float)
    return np.linalg.solve(corners, np.array([x, y, np.ones(len(x))])).T


def _corrected(triangle, values, x, y):
    weights = _weights(triangle, x, y) * triangle["rhw"]
    return weights @ values / weights.sum(axis=1, keepdims=True)


def _addressed(index, size, mode):
    if mode == Address.WRAP:
        return index % size
    if mode == Address.MIRROR:
        return np.minimum(index % (2 * size), (-1 - index) % (2 * size))
    return np.clip(index, 0, size - 1)


def _texels(stage, level, x, y):
    height, width = level.shape
    x, y = x.astype(np.int64), y.astype(np.int64)
    found = level[_addressed(y, height, stage.address_v), _addressed(x, width, stage.address_u)]
    outside = (stage.address_u == Address.BORDER) & ((x < 0) | (x >= width))
    outside |= (stage.address_v == Address.BORDER) & ((y < 0) | (y >= height))
    return channels(np.where(outside, stage.border, found))


def _filtered(stage, level, place, smooth, error):
    x, y = (place * level.shape[::-1] + (error.u, error.v)).T
    (left, across), (top, down) = np.divmod(x - 0.5, 1), np.divmod(y - 0.5, 1)
    mixed = sum(
        _texels(stage, level, left + right, top + below)
        * (abs(1 - right - across) * abs(1 - below - down))[:, None]
        for right in (0, 1)
        for below in (0, 1)
    )
    return np.where(smooth[:, None], mixed, _texels(stage, level, np.floor(x), np.floor(y)))


def _sample(stage, triangle, coordinates, x, y, error):
    def place(x, y):
        found = _corrected(triangle, coordinates, x, y)
        return found[:, :2] / found[:, 2:] if stage.projected else found[:, :2]

    x, y = x + error.x, y + error.y
    here, tiny = place(x, y), 1e-4
    steps = (np.array([place(x + tiny, y), place(x, y + tiny)]) - here) / tiny
    texels = np.linalg.norm(steps * stage.texture[0].shape[::-1], axis=2).max(axis=0)
    level = np.log2(texels + 1e-30) + stage.level_bias + error.level
    level += np.clip(np.rint(level) - level, -error.to_whole_level, error.to_whole_level)
    smooth = np.where(level > 0, stage.smooth_smaller, stage.smooth_larger)
    last = stage.first_level if stage.mipmaps == Mipmaps.NONE else len(stage.texture) - 1
    level = np.clip(level, stage.first_level, last)
    if stage.mipmaps == Mipmaps.POINT:
        level = np.floor(level + 0.5)
    return sum(
        _filtered(stage, stage.texture[index], here, smooth, error)
        * np.maximum(1 - abs(level - index), 0)[:, None]
        for index in range(int(level.min()), int(np.ceil(level.max())) + 1)
    )


def _operate(operation, sources):
    def argument(code):
        value = 1 - sources[code & 15] if code & COMPLEMENT else sources[code & 15]
        return value[:, [3, 3, 3, 3]] if code & ALPHAREPLICATE else value

    code, a, b = operation[0], argument(operation[1]), argument(operation[2])
    diffuse, current, texture, factor, _ = (source[:, 3:] for source in sources)
    result = {
        Op.SELECTARG1: lambda: a,
        Op.SELECTARG2: lambda: b,
        Op.MODULATE: lambda: a * b,
        Op.MODULATE2X: lambda: 2 * a * b,
        Op.MODULATE4X: lambda: 4 * a * b,
        Op.ADD: lambda: a + b,
        Op.ADDSIGNED: lambda: a + b - 0.5,
        Op.ADDSIGNED2X: lambda: 2 * (a + b - 0.5),
        Op.SUBTRACT: lambda: a - b,
        Op.ADDSMOOTH: lambda: a + b - a * b,
        Op.BLENDDIFFUSEALPHA: lambda: a * diffuse + b * (1 - diffuse),
        Op.BLENDTEXTUREALPHA: lambda: a * texture + b * (1 - texture),
        Op.BLENDFACTORALPHA: lambda: a * factor + b * (1 - factor),
        Op.BLENDTEXTUREALPHAPM: lambda: a + b * (1 - texture),
        Op.BLENDCURRENTALPHA: lambda: a * current + b * (1 - current),
        Op.MODULATEALPHA_ADDCOLOR: lambda: a + a[:, 3:] * b,
        Op.MODULATECOLOR_ADDALPHA: lambda: a * b + a[:, 3:],
        Op.MODULATEINVALPHA_ADDCOLOR: lambda: a + (1 - a[:, 3:]) * b,
        Op.MODULATEINVCOLOR_ADDALPHA: lambda: (1 - a) * b + a[:, 3:],
        Op.DOTPRODUCT3: lambda: ((2 * a - 1) * (2 * b - 1))[:, :3] @ np.ones((3, 4)),
    }[code]()
    return np.clip(result, 0, 1)


def _clearness(fog, specular, z, w):
    if fog.source == FOG.VERTEX:
        return specular[:, 3]
    depth = z if fog.source == FOG.BY_Z else w
    if fog.curve == Curve.LINEAR:
        return np.clip((fog.end - depth) * fog.scale, 0, 1)
    return np.minimum(np.exp(-((depth * fog.density) ** (1 + (fog.curve == Curve.EXP2)))), 1)


def _shade(recipe, triangle, x, y, z, error):
    """The colours, and which of them pass the key and the alpha test."""
    diffuse = _corrected(triangle, channels(triangle["diffuse"]), x, y)
    specular = _corrected(triangle, channels(triangle["specular"]), x, y)
    factor = np.broadcast_to(channels(recipe.factor), diffuse.shape)
    current, kept = diffuse.copy(), np.ones(len(x), bool)
    for index, stage in enumerate(recipe.stages):
        texture = np.ones_like(diffuse)
        if stage.texture:
            texture = _sample(stage, triangle, triangle["coordinates"][:, index], x, y, error)
            if stage.least_alpha:
                kept &= np.rint(texture[:, 3] * 255 + error.alpha) >= stage.least_alpha
        sources = [diffuse, current, texture, factor, specular]
        current = _operate(stage.colour, sources)
        if stage.colour[0] != Op.DOTPRODUCT3:
            current[:, 3] = _operate(stage.alpha, sources)[:, 3]
    if recipe.specular:
        current[:, :3] = np.minimum(current + specular, 1)[:, :3]
    if recipe.fog.source:
        w = 1 / (_weights(triangle, x, y) @ triangle["rhw"])
        clear = _clearness(recipe.fog, specular, z, w)[:, None]
        current[:, :3] = (current * clear + channels(recipe.fog.colour) * (1 - clear))[:, :3]
    alpha = np.rint(current[:, 3] * 255 + error.alpha)
    return current, kept & COMPARISONS[recipe.alpha_test](alpha, recipe.alpha_reference)


def _test_depth(recipe, form, stored, z, kept):
    """Which pixels pass, and what the sheet then holds."""
    own = np.rint(z * form.depth_mask).astype(np.int64)
    passed = COMPARISONS[recipe.depth_test](own, stored & form.depth_mask)
    rule = recipe.stencil
    if rule.test:
        old = stored >> 24
        allowed = COMPARISONS[rule.test](rule.reference & rule.mask, old & rule.mask)
        changes = [None, old, 0, rule.reference, np.minimum(old + 1, 255), np.maximum(old - 1, 0)]
        changes += [~old, old + 1, old - 1]
        new = np.where(passed, changes[rule.on_pass], changes[rule.on_depth_fail])
        new = np.where(allowed, new, changes[rule.on_fail])
        stored = stored ^ ((old ^ new) & rule.write_mask) * kept << 24
        passed &= allowed
    passed &= kept
    return passed, np.where(passed & recipe.depth_write, stored & ~form.depth_mask | own, stored)


def _blend(recipe, source, target):
    factors = [None, 0, 1]
    for value in (source, source[:, 3:], target[:, 3:], target):
        factors += [value, 1 - value]
    factors.append(np.where([1, 1, 1, 0], np.minimum(source[:, 3:], 1 - target[:, 3:]), 1))
    mixed = source * factors[recipe.source_blend] + target * factors[recipe.target_blend]
    return np.minimum(mixed, 1)


def render(colour, depth, calls, error):
    """The colours and the depth sheet's values after `calls`, and where colours were written."""
    colours, depths = colours_of(colour), depth and depth.read()
    written = np.zeros(colours.shape[:2], bool)
    for recipe, vertices in calls:
        left, top, right, bottom = recipe.scissor or (0, 0, colour.width, colour.height)
        rows, columns = np.mgrid[top:bottom, left:right]
        for triangle in vertices.reshape(-1, 3):
            inside = covered(triangle, columns, rows)
            x, y = columns[inside], rows[inside]
            if not len(x):
                continue
            z = _weights(triangle, x, y) @ triangle["z"]
            source, kept = _shade(recipe, triangle, x, y, z, error)
            if depth:
                kept, depths[y, x] = _test_depth(recipe, depth.format, depths[y, x], z, kept)
            x, y = x[kept], y[kept]
            colours[y, x], written[y, x] = _blend(recipe, source[kept], colours[y, x]), True
            if not colour.format.masks[3]:
                colours[y, x, 3] = 1
    return colours, depths, written
