"""Lets Python call a renderer as Direct3D does. The arguments are the classes of scene.py."""

# An annotation declares a C variable.
# ruff: noqa: F821

import cython
from cython.cimports import table as c
from cython.cimports.freedirect.raster import batch, corners, primitives
from cython.cimports.libc.string import memset
from cython.cimports.table import BYTE, DWORD, RECT, Format, Image, Plane, Recipe, Vertex


@cython.cfunc
def address(array) -> cython.p_void:
    return cython.cast(cython.p_void, cython.cast(cython.size_t, array.ctypes.data))


@cython.cclass
class Sheet:
    sheet: c.Sheet
    image: Image

    def __init__(self, given):
        form = given.format
        red, green, blue, alpha = form.masks
        pixels = cython.cast(cython.pointer[BYTE], address(given.rows))
        palette = cython.cast(cython.pointer[DWORD], address(given.palette))
        self.image = Image(
            Plane(pixels, given.rows.strides[0], given.width, given.height, form.bits // 8),
            Format(0, form.kind, form.bits, red, green, blue, alpha, 0, palette, cython.NULL),
        )
        self.sheet.image = cython.address(self.image)
        self.sheet.depth_mask, self.sheet.stencil_mask = form.depth_mask, form.stencil_mask
        self.sheet.fineness = given.fineness

    def touch(self):
        self.sheet.touched = True

    def give_back(self):
        batch.give_back(cython.address(self.sheet))

    def drop(self):
        batch.drop(cython.address(self.sheet))

    def fill(self, area, value, mask):
        rect: RECT = RECT(area[0], area[1], area[2], area[3])
        batch.fill(cython.address(self.sheet), rect, value, mask)

    def detail(self):
        """Its rows, as bytes."""
        plane: Plane = batch.detail(cython.address(self.sheet))
        if not plane.pixels:
            return None
        return [(plane.pixels + y * plane.pitch)[: 4 * plane.width] for y in range(plane.height)]


@cython.cclass
class Texture:
    texture: c.Texture

    def __init__(self, levels):
        self.texture.count = len(levels)
        for index, level in enumerate(levels):
            height, width = level.shape
            pixels = cython.cast(cython.pointer[BYTE], address(level))
            self.texture.levels[index] = Plane(pixels, 4 * width, width, height, 4)

    def forget(self):
        batch.forget(cython.address(self.texture))


def use_renderer(renderer):
    batch.use_renderer(renderer)


def aim(colour: Sheet, depths):
    depth: cython.pointer[c.Sheet] = cython.NULL
    if depths is not None:
        depth = cython.address(cython.cast(Sheet, depths).sheet)
    return batch.aim(cython.address(colour.sheet), depth)


def follow(given, scissor, textures):
    """`textures` has a `Texture` or None for each stage."""
    recipe: Recipe
    memset(cython.address(recipe), 0, cython.sizeof(recipe))
    recipe.scissor = RECT(scissor[0], scissor[1], scissor[2], scissor[3])
    recipe.stage_count = len(given.stages)
    for index in range(recipe.stage_count):
        stage, wanted = cython.address(recipe.stages[index]), given.stages[index]
        if textures[index] is not None:
            stage.texture = cython.address(cython.cast(Texture, textures[index]).texture)
        stage.colour.code, stage.colour.first, stage.colour.second = wanted.colour
        stage.alpha.code, stage.alpha.first, stage.alpha.second = wanted.alpha
        stage.address_u, stage.address_v = wanted.address_u, wanted.address_v
        stage.smooth_larger, stage.smooth_smaller = wanted.smooth_larger, wanted.smooth_smaller
        stage.mipmaps, stage.level_bias = wanted.mipmaps, wanted.level_bias
        stage.first_level, stage.projected = wanted.first_level, wanted.projected
        stage.border, stage.least_alpha = wanted.border, wanted.least_alpha
    recipe.factor, recipe.specular, recipe.dither = given.factor, given.specular, given.dither
    recipe.fog, recipe.stencil = vars(given.fog), vars(given.stencil)
    recipe.alpha_test, recipe.alpha_reference = given.alpha_test, given.alpha_reference
    recipe.depth_test, recipe.depth_write = given.depth_test, given.depth_write
    recipe.source_blend, recipe.target_blend = given.source_blend, given.target_blend
    batch.follow(cython.address(recipe))


def draw(array):
    vertices = cython.cast(cython.pointer[Vertex], address(array))
    count: cython.int = array.size // 3
    for first in range(count):
        triangle = batch.next_triangle()
        for index in range(3):
            triangle[index] = vertices[3 * first + index]


def draw_primitives(array, size: cython.int, given, scissor):
    """Each has `size` vertices. If the style is homogeneous, their x, y, z and rhw are a place."""
    vertices = cython.cast(cython.pointer[Vertex], address(array))
    style: primitives.Style
    style.view = corners.View(scissor[0] - 1, scissor[1] - 1, scissor[2], scissor[3], 0, 1)
    style.cull, style.fill, style.flat = given.cull, given.fill, given.flat
    style.last_pixel, style.wraps, style.bias = given.last_pixel, given.wraps, given.bias
    three: corners.Corner[3]
    a, b, last = cython.address(three[0]), cython.address(three[1]), cython.address(three[2])
    for first in range(0, array.size, size):
        for index in range(size):
            corner = cython.address(three[index])
            corner.vertex = vertices[first + index]
            if not given.homogeneous:
                corners.accept(corner, cython.address(style.view), given.clips_depth)
                continue
            for axis in range(4):
                corner.place[axis] = cython.cast(cython.p_float, corner)[axis]
            for plane, weights in enumerate(given.planes):
                corner.distances[plane] = 0
                for axis in range(4):
                    corner.distances[plane] += weights[axis] * corner.place[axis]
            corners.project(corner, cython.address(style.view), (1 << len(given.planes)) - 1)
        if size == 1:
            primitives.point(cython.address(style), a)
        elif size == 2:
            primitives.line(cython.address(style), a, b)
        else:
            primitives.triangle(cython.address(style), a, b, last, 7)
