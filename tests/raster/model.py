"""This module is a reference renderer: it implements docs/renderers.md in numpy, with doubles.

A colour is red, green, blue and alpha, each from 0 to 1.
"""

import operator
from typing import NamedTuple

import numpy as np

from freedirect.state.pixels import KIND
from freedirect.state.raster import FOG
from tests.raster.scene import ALPHAREPLICATE, COMPLEMENT, Address, FogMode, MipFilter, Op

COMPARISONS = [
    None,
    lambda a, b: np.zeros_like(a + b, bool),
    *(operator.lt, operator.eq, operator.le, operator.gt, operator.ne, operator.ge),
    lambda a, b: np.ones_like(a + b, bool),
]


class Error(NamedTuple):
    """An error that a renderer is allowed to make before a discontinuous step."""

    u: float = 0  # texels
    v: float = 0
    level: float = 0
    alpha: float = 0  # in 255ths
    x: float = 0  # in pixels: a shift of the position where textures are sampled
    y: float = 0
    to_whole_level: float = 0  # moves towards a whole level, where a mix of two has its extreme


def channels(argb):
    return (np.asarray(argb, np.int64)[..., None] >> [16, 8, 0, 24] & 255) / 255


def colours_of(target):
    values = target.read()
    if target.format.kind == KIND.INDEXED:
        return channels(target.palette[values] | 0xFF000000)[..., [2, 1, 0, 3]]
    parts = [(values & mask) / mask if mask else values * 0 + 1 for mask in target.format.masks]
    return np.stack(parts, axis=-1)


def covered(triangle, x, y):
    xs, ys = triangle["x"].astype(float), triangle["y"].astype(float)
    winding = np.sign((xs[1] - xs[0]) * (ys[2] - ys[0]) - (xs[2] - xs[0]) * (ys[1] - ys[0]))
    inside = np.full(x.shape, winding != 0)
    for start, end in [(0, 1), (1, 2), (2, 0)]:
        dx, dy = winding * (xs[end] - xs[start]), winding * (ys[end] - ys[start])
        side = dx * (y - ys[start]) - dy * (x - xs[start])
        top_or_left = dy < 0 or (dy == 0 and dx > 0)
        inside &= side >= 0 if top_or_left else side > 0
    return inside


def _weights(triangle, x, y):
    matrix = np.array([triangle["x"], triangle["y"], np.ones(3)], float)
    return np.linalg.solve(matrix, np.array([x, y, np.ones(len(x))])).T


def _interpolate_perspective(triangle, values, x, y):
    weights = _weights(triangle, x, y) * triangle["rhw"]
    return weights @ values / weights.sum(axis=1, keepdims=True)


def _apply_address_mode(index, size, mode):
    if mode == Address.WRAP:
        return index % size
    if mode == Address.MIRROR:
        return np.minimum(index % (2 * size), (-1 - index) % (2 * size))
    return np.clip(index, 0, size - 1)


def _texels(stage, level, x, y):
    height, width = level.shape
    x, y = x.astype(np.int64), y.astype(np.int64)
    result = level[
        _apply_address_mode(y, height, stage.address_v),
        _apply_address_mode(x, width, stage.address_u),
    ]
    outside = (stage.address_u == Address.BORDER) & ((x < 0) | (x >= width))
    outside |= (stage.address_v == Address.BORDER) & ((y < 0) | (y >= height))
    return channels(np.where(outside, stage.border, result))


def _filtered(stage, level, uv, bilinear, error):
    x, y = (uv * level.shape[::-1] + (error.u, error.v)).T
    (left, x_fraction), (top, y_fraction) = np.divmod(x - 0.5, 1), np.divmod(y - 0.5, 1)
    mixed = sum(
        _texels(stage, level, left + right, top + below)
        * (abs(1 - right - x_fraction) * abs(1 - below - y_fraction))[:, None]
        for right in (0, 1)
        for below in (0, 1)
    )
    return np.where(bilinear[:, None], mixed, _texels(stage, level, np.floor(x), np.floor(y)))


def _sample(stage, triangle, coordinates, x, y, error):
    def uv(x, y):
        result = _interpolate_perspective(triangle, coordinates, x, y)
        return result[:, :2] / result[:, 2:] if stage.projected else result[:, :2]

    x, y = x + error.x, y + error.y
    centre_uv, epsilon = uv(x, y), 1e-4
    steps = (np.array([uv(x + epsilon, y), uv(x, y + epsilon)]) - centre_uv) / epsilon
    texels = np.linalg.norm(steps * stage.texture[0].shape[::-1], axis=2).max(axis=0)
    level = np.log2(texels + 1e-30) + stage.lod_bias + error.level
    level += np.clip(np.rint(level) - level, -error.to_whole_level, error.to_whole_level)
    bilinear = np.where(level > 0, stage.min_linear, stage.mag_linear)
    last = stage.base_level if stage.mip_filter == MipFilter.NONE else len(stage.texture) - 1
    level = np.clip(level, stage.base_level, last)
    if stage.mip_filter == MipFilter.POINT:
        level = np.floor(level + 0.5)
    return sum(
        _filtered(stage, stage.texture[index], centre_uv, bilinear, error)
        * np.maximum(1 - abs(level - index), 0)[:, None]
        for index in range(int(level.min()), int(np.ceil(level.max())) + 1)
    )


def _apply_operation(operation, sources):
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


def _fog_factor(fog, specular, z, w):
    if fog.source == FOG.VERTEX:
        return specular[:, 3]
    depth = z if fog.source == FOG.BY_Z else w
    if fog.mode == FogMode.LINEAR:
        return np.clip((fog.end - depth) * fog.scale, 0, 1)
    return np.minimum(np.exp(-((depth * fog.density) ** (1 + (fog.mode == FogMode.EXP2)))), 1)


def _shade(state, triangle, x, y, z, error):
    """Return the fragments' colours, and which of them pass the colour key and the alpha test."""
    diffuse = _interpolate_perspective(triangle, channels(triangle["diffuse"]), x, y)
    specular = _interpolate_perspective(triangle, channels(triangle["specular"]), x, y)
    factor = np.broadcast_to(channels(state.texture_factor), diffuse.shape)
    current, kept = diffuse.copy(), np.ones(len(x), bool)
    for index, stage in enumerate(state.stages):
        texture = np.ones_like(diffuse)
        if stage.texture:
            texture = _sample(stage, triangle, triangle["coordinates"][:, index], x, y, error)
            if stage.min_alpha:
                kept &= np.rint(texture[:, 3] * 255 + error.alpha) >= stage.min_alpha
        sources = [diffuse, current, texture, factor, specular]
        current = _apply_operation(stage.colour, sources)
        if stage.colour[0] != Op.DOTPRODUCT3:
            current[:, 3] = _apply_operation(stage.alpha, sources)[:, 3]
    if state.specular:
        current[:, :3] = np.minimum(current + specular, 1)[:, :3]
    if state.fog.source:
        w = 1 / (_weights(triangle, x, y) @ triangle["rhw"])
        fog_factor = _fog_factor(state.fog, specular, z, w)[:, None]
        current[:, :3] = (current * fog_factor + channels(state.fog.colour) * (1 - fog_factor))[
            :, :3
        ]
    alpha = np.rint(current[:, 3] * 255 + error.alpha)
    return current, kept & COMPARISONS[state.alpha_test](alpha, state.alpha_reference)


def _test_depth(state, pixel_format, stored, z, kept):
    """Return which pixels pass the depth and stencil tests, and the depth buffer's new values."""
    new_depth = np.rint(z * pixel_format.depth_mask).astype(np.int64)
    passed = COMPARISONS[state.depth_test](new_depth, stored & pixel_format.depth_mask)
    stencil = state.stencil
    if stencil.test:
        old = stored >> 24
        stencil_passed = COMPARISONS[stencil.test](
            stencil.reference & stencil.mask, old & stencil.mask
        )
        results = [
            None,
            old,
            0,
            stencil.reference,
            np.minimum(old + 1, 255),
            np.maximum(old - 1, 0),
        ]
        results += [~old, old + 1, old - 1]
        new = np.where(passed, results[stencil.on_pass], results[stencil.on_depth_fail])
        new = np.where(stencil_passed, new, results[stencil.on_fail])
        stored = stored ^ ((old ^ new) & stencil.write_mask) * kept << 24
        passed &= stencil_passed
    passed &= kept
    return passed, np.where(
        passed & state.depth_write, stored & ~pixel_format.depth_mask | new_depth, stored
    )


def _blend(state, source, target):
    factors = [None, 0, 1]
    for value in (source, source[:, 3:], target[:, 3:], target):
        factors += [value, 1 - value]
    factors.append(np.where([1, 1, 1, 0], np.minimum(source[:, 3:], 1 - target[:, 3:]), 1))
    mixed = source * factors[state.source_blend] + target * factors[state.dest_blend]
    return np.minimum(mixed, 1)


def render(colour, depth, calls, error):
    """Return the colours and depths after `calls`, and a mask of the pixels that were written."""
    colours, depths = colours_of(colour), depth and depth.read()
    written = np.zeros(colours.shape[:2], bool)
    for state, vertices in calls:
        left, top, right, bottom = state.scissor or (0, 0, colour.width, colour.height)
        rows, columns = np.mgrid[top:bottom, left:right]
        for triangle in vertices.reshape(-1, 3):
            inside = covered(triangle, columns, rows)
            x, y = columns[inside], rows[inside]
            if not len(x):
                continue
            z = _weights(triangle, x, y) @ triangle["z"]
            source, kept = _shade(state, triangle, x, y, z, error)
            if depth:
                kept, depths[y, x] = _test_depth(state, depth.format, depths[y, x], z, kept)
            x, y = x[kept], y[kept]
            colours[y, x], written[y, x] = _blend(state, source[kept], colours[y, x]), True
            if not colour.format.masks[3]:
                colours[y, x, 3] = 1
    return colours, depths, written
