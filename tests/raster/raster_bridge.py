"""This module lets Python call a renderer as Direct3D does, with the classes of scene.py."""

# An annotation declares a C variable.
# ruff: noqa: F821

import cython
from cython.cimports import table as c
from cython.cimports.freedirect.raster import batch, corners, primitives
from cython.cimports.libc.string import memset
from cython.cimports.table import BYTE, DWORD, RECT, Format, Image, Plane, Recipe, Vertex


@cython.cfunc
def data_pointer(data) -> cython.p_void:
    return cython.cast(cython.p_void, cython.cast(cython.size_t, data.ctypes.data))


@cython.cclass
class Sheet:
    target: c.Sheet
    image: Image

    def __init__(self, desc):
        pixel_format = desc.format
        red, green, blue, alpha = pixel_format.masks
        pixels = cython.cast(cython.pointer[BYTE], data_pointer(desc.rows))
        palette = cython.cast(cython.pointer[DWORD], data_pointer(desc.palette))
        self.image = Image(
            Plane(pixels, desc.rows.strides[0], desc.width, desc.height, pixel_format.bits // 8),
            Format(
                0,
                pixel_format.kind,
                pixel_format.bits,
                red,
                green,
                blue,
                alpha,
                0,
                palette,
                cython.NULL,
            ),
        )
        self.target.image = cython.address(self.image)
        self.target.depth_mask, self.target.stencil_mask = (
            pixel_format.depth_mask,
            pixel_format.stencil_mask,
        )
        self.target.fineness = desc.fineness

    def mark_dirty(self):
        self.target.touched = True

    def give_back(self):
        batch.give_back(cython.address(self.target))

    def drop(self):
        batch.drop(cython.address(self.target))

    def fill(self, edges, value, mask):
        rect: RECT = RECT(edges[0], edges[1], edges[2], edges[3])
        batch.fill(cython.address(self.target), rect, value, mask)

    def detail(self):
        """Return the rows of the high-resolution frame as bytes, or None if there is none."""
        plane: Plane = batch.detail(cython.address(self.target))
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
            pixels = cython.cast(cython.pointer[BYTE], data_pointer(level))
            self.texture.levels[index] = Plane(pixels, 4 * width, width, height, 4)

    def forget(self):
        batch.forget(cython.address(self.texture))


def use_renderer(renderer):
    batch.use_renderer(renderer)


def aim(colour: Sheet, depth_target):
    depth: cython.pointer[c.Sheet] = cython.NULL
    if depth_target is not None:
        depth = cython.address(cython.cast(Sheet, depth_target).target)
    return batch.aim(cython.address(colour.target), depth)


def follow(desc, scissor, textures):
    """Set the pipeline state. `textures` has a `Texture` or None for each stage."""
    state: Recipe
    memset(cython.address(state), 0, cython.sizeof(state))
    state.scissor = RECT(scissor[0], scissor[1], scissor[2], scissor[3])
    state.stage_count = len(desc.stages)
    for index in range(state.stage_count):
        stage, stage_desc = cython.address(state.stages[index]), desc.stages[index]
        if textures[index] is not None:
            stage.texture = cython.address(cython.cast(Texture, textures[index]).texture)
        stage.colour.code, stage.colour.arg1, stage.colour.arg2 = stage_desc.colour
        stage.alpha.code, stage.alpha.arg1, stage.alpha.arg2 = stage_desc.alpha
        stage.address_u, stage.address_v = stage_desc.address_u, stage_desc.address_v
        stage.smooth_larger, stage.smooth_smaller = (
            stage_desc.smooth_larger,
            stage_desc.smooth_smaller,
        )
        stage.mipmaps, stage.level_bias = stage_desc.mipmaps, stage_desc.level_bias
        stage.first_level, stage.projected = stage_desc.first_level, stage_desc.projected
        stage.border, stage.least_alpha = stage_desc.border, stage_desc.least_alpha
    state.factor, state.specular, state.dither = desc.factor, desc.specular, desc.dither
    state.fog, state.stencil = vars(desc.fog), vars(desc.stencil)
    state.alpha_test, state.alpha_reference = desc.alpha_test, desc.alpha_reference
    state.depth_test, state.depth_write = desc.depth_test, desc.depth_write
    state.source_blend, state.target_blend = desc.source_blend, desc.target_blend
    batch.follow(cython.address(state))


def draw(data):
    vertices = cython.cast(cython.pointer[Vertex], data_pointer(data))
    count: cython.int = data.size // 3
    for first in range(count):
        triangle = batch.next_triangle()
        for index in range(3):
            triangle[index] = vertices[3 * first + index]


def draw_primitives(data, size: cython.int, desc, scissor):
    """Draw primitives of `size` vertices. If `desc.homogeneous`, x, y, z and rhw are x, y, z, w."""
    vertices = cython.cast(cython.pointer[Vertex], data_pointer(data))
    primitive_state: primitives.Style
    primitive_state.view = corners.View(
        scissor[0] - 1, scissor[1] - 1, scissor[2], scissor[3], 0, 1
    )
    primitive_state.cull, primitive_state.fill, primitive_state.flat = (
        desc.cull,
        desc.fill,
        desc.flat,
    )
    primitive_state.last_pixel, primitive_state.wraps, primitive_state.bias = (
        desc.last_pixel,
        desc.wraps,
        desc.bias,
    )
    clip_vertices: corners.Corner[3]
    a, b, last = (
        cython.address(clip_vertices[0]),
        cython.address(clip_vertices[1]),
        cython.address(clip_vertices[2]),
    )
    for first in range(0, data.size, size):
        for index in range(size):
            clip_vertex = cython.address(clip_vertices[index])
            clip_vertex.vertex = vertices[first + index]
            if not desc.homogeneous:
                corners.accept(clip_vertex, cython.address(primitive_state.view), desc.clips_depth)
                continue
            for axis in range(4):
                clip_vertex.place[axis] = cython.cast(cython.p_float, clip_vertex)[axis]
            for plane, weights in enumerate(desc.planes):
                clip_vertex.distances[plane] = 0
                for axis in range(4):
                    clip_vertex.distances[plane] += weights[axis] * clip_vertex.place[axis]
            corners.project(
                clip_vertex, cython.address(primitive_state.view), (1 << len(desc.planes)) - 1
            )
        if size == 1:
            primitives.point(cython.address(primitive_state), a)
        elif size == 2:
            primitives.line(cython.address(primitive_state), a, b)
        else:
            primitives.triangle(cython.address(primitive_state), a, b, last, 7)
