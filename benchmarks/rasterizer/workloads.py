"""This module builds the frames that both rasterizers draw: meshes, textures and materials."""

from dataclasses import dataclass
from functools import cache
from importlib import import_module
from typing import Any

import numpy as np
from numpy.typing import NDArray

scene = import_module("tests.raster.scene")

WIDTH, HEIGHT = 640, 480
FOCAL_LENGTH = 500  # in pixels
NEAR, FAR = 1, 40
BACKGROUND, FOG_COLOUR = 0, 0x8090A0
ALPHA_REFERENCE = 120
MESH_COUNT = 4  # in a frame; each is one draw call, and has its own texture


@dataclass(frozen=True)
class Material:
    name: str
    textures: int = 1  # each modulates the colour so far
    flat: bool = False
    bilinear: bool = True
    mip_filter: str = "NONE"
    blend: tuple[str, str] | None = None  # a blended mesh writes no depth
    depth_test: bool = True
    alpha_test: bool = False
    fog: str = "OFF"


MATERIALS = [
    Material("Flat", textures=0, flat=True),
    Material("Gouraud", textures=0),
    Material("Point-sampled", bilinear=False),
    Material("Bilinear"),
    Material("Mipmapped", mip_filter="POINT"),
    Material("Trilinear", mip_filter="LINEAR"),
    Material("Light-mapped", textures=2, mip_filter="POINT"),
    Material("Alpha-blended", blend=("SRCALPHA", "INVSRCALPHA")),
    Material("Additive, no depth", blend=("ONE", "ONE"), depth_test=False),
    Material("Alpha-tested", alpha_test=True),
    Material("Vertex fog", fog="VERTEX"),
    Material("Table fog", fog="BY_W"),
]


@dataclass(frozen=True)
class Size:
    """A mesh is made of square patches, each a grid of cells. A cell is two triangles."""

    name: str
    patches: int
    cells: int  # along a patch's side
    cell_pixels: int  # along a cell's side, if it faces the eye


SIZES = [Size("small", 25, 10, 6), Size("medium", 15, 5, 28), Size("large", 4, 2, 150)]


@dataclass(frozen=True)
class Mesh:
    """The x, y, z and rhw of `vertices` hold a homogeneous position, with x/w and y/w in pixels."""

    vertices: NDArray[Any]
    indices: NDArray[np.uint16]
    textures: tuple[list[NDArray[np.uint32]], ...]  # the mipmap levels of each stage


@cache
def meshes(size: Size) -> list[Mesh]:
    random = np.random.default_rng(size.cell_pixels)
    side = size.cells + 1
    corners = np.arange(size.patches * side * side).reshape(-1, side, side)[:, :-1, :-1]
    indices = (corners.reshape(-1, 1) + np.array([0, 1, side, 1, side + 1, side])).astype(np.uint16)
    return [
        Mesh(
            np.concatenate([_patch(random, size) for _ in range(size.patches)]),
            indices.ravel(),
            (_texture(random, 256), _texture(random, 64)),
        )
        for _ in range(MESH_COUNT)
    ]


def _patch(random: np.random.Generator, size: Size) -> NDArray[Any]:
    """Return the vertices of an uneven grid, turned and tilted at a random place in the view."""
    grid = np.mgrid[: size.cells + 1, : size.cells + 1].reshape(2, -1).T - size.cells / 2
    grid = (grid + random.uniform(-0.2, 0.2, grid.shape)) * size.cell_pixels
    tilted = grid @ _rotation(random)
    tilt, distance = random.uniform(0, 1.1), random.uniform(4, 20)
    w = distance * (1 + tilted[:, 1] * np.sin(tilt) / FOCAL_LENGTH)
    offsets = (tilted * (1, np.cos(tilt))) @ _rotation(random) * (distance / w)[:, None]
    # Positions are whole sixteenths of a pixel, which both rasterizers represent exactly.
    positions = np.rint((offsets + random.uniform(0.1, 0.9, 2) * (WIDTH, HEIGHT)) * 16) / 16
    vertices = scene.vertices(positions * w[:, None], z=(w - NEAR) * FAR / (FAR - NEAR), rhw=w)
    texels_per_pixel = 2 ** random.uniform(-1.5, 1.5)
    vertices["coordinates"][:, 0, :2] = grid * texels_per_pixel / 256 + random.random(2)
    vertices["coordinates"][:, 1, :2] = grid / 1024 + random.random(2)
    colours = random.integers(64, 216, 4) + random.integers(0, 40, (len(grid), 4))
    vertices["diffuse"] = colours.astype(np.uint8).view(np.uint32).ravel()
    vertices["specular"] = np.rint(255 * (1 - w / FAR)).astype(np.uint32) << 24  # the fog factor
    return vertices


def _rotation(random: np.random.Generator) -> NDArray[np.float64]:
    angle = random.uniform(0, 2 * np.pi)
    return np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]])


def _texture(random: np.random.Generator, size: int) -> list[NDArray[np.uint32]]:
    """Return the mipmap levels of a texture that has crossed waves in each channel."""
    y, x = np.mgrid[:size, :size][..., None] * 2 * np.pi / size
    across, down = random.integers(2, size // 16 + 1, (2, 4))
    image = 150 + 52 * (np.sin(x * across + random.random(4)) + np.sin(y * down))
    levels = []
    while True:
        levels.append(np.rint(image).astype(np.uint8).view(np.uint32)[..., 0])
        if not (size := size // 2):
            return levels
        image = image.reshape(size, 2, size, 2, 4).mean(axis=(1, 3))
