"""This module lets Python call a renderer as Direct3D does, with the classes of scene.py."""

# An annotation declares a C variable.

import cython
from cython import NULL, bint, cast, declare, int, p_float, p_void, size_t, sizeof
from cython import address as addr
from cython import pointer as ptr
from cython.cimports import c_api as c
from cython.cimports.c_api import BYTE, DWORD, RECT, Format, Image, PipelineState, Plane, Vertex
from cython.cimports.freedirect.raster import batch, primitives, projection
from cython.cimports.libc.string import memset

_clip_vertices = declare(projection.ClipVertex[65536])


@cython.cfunc
def data_pointer(data) -> p_void:
    return cast(p_void, cast(size_t, data.ctypes.data))


@cython.cclass
class RenderTarget:
    target: c.RenderTarget
    image: Image

    def __init__(self, desc):
        pixel_format = desc.format
        red, green, blue, alpha = pixel_format.masks
        pixels = cast(ptr[BYTE], data_pointer(desc.rows))
        palette = cast(ptr[DWORD], data_pointer(desc.palette))
        self.image = Image(
            Plane(pixels, desc.rows.strides[0], desc.width, desc.height, pixel_format.bits // 8),
            Format(
                0, pixel_format.kind, pixel_format.bits, red, green, blue, alpha, 0, palette, NULL
            ),
        )
        self.target.image = addr(self.image)
        self.target.depth_mask, self.target.stencil_mask = (
            pixel_format.depth_mask,
            pixel_format.stencil_mask,
        )
        self.target.render_scale = desc.render_scale

    def mark_dirty(self):
        self.target.memory_dirty = True

    def resolve(self):
        batch.resolve(addr(self.target))

    def release_target(self):
        batch.release_target(addr(self.target))

    def fill(self, edges, value, mask):
        rect: RECT = RECT(edges[0], edges[1], edges[2], edges[3])
        batch.fill(addr(self.target), rect, value, mask)

    def high_res_frame(self):
        """Return the rows of the high-resolution frame as bytes, or None if there is none."""
        plane: Plane = batch.high_res_frame(addr(self.target))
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
            pixels = cast(ptr[BYTE], data_pointer(level))
            self.texture.levels[index] = Plane(pixels, 4 * width, width, height, 4)

    def invalidate_texture(self):
        batch.invalidate_texture(addr(self.texture))

    def invalidate_rects(self, rect_of_each_level):
        rects = declare(RECT[13])
        for index, rect in enumerate(rect_of_each_level):
            rects[index] = RECT(rect[0], rect[1], rect[2], rect[3])
        batch.invalidate_texture_rects(addr(self.texture), rects)


@cython.ccall
def use_renderer(renderer):
    batch.use_renderer(renderer)


@cython.ccall
def bind_targets(colour: RenderTarget, depth_target):
    depth: ptr[c.RenderTarget] = NULL
    if depth_target is not None:
        depth = addr(cast(RenderTarget, depth_target).target)
    return batch.bind_targets(addr(colour.target), depth)


@cython.ccall
def set_pipeline_state(desc, scissor, textures):
    """Set the pipeline state. `textures` has a `Texture` or None for each stage."""
    state = declare(PipelineState)
    memset(addr(state), 0, sizeof(state))
    state.scissor = RECT(scissor[0], scissor[1], scissor[2], scissor[3])
    state.stage_count = len(desc.stages)
    for index in range(state.stage_count):
        stage, stage_desc = addr(state.stages[index]), desc.stages[index]
        if textures[index] is not None:
            stage.texture = addr(cast(Texture, textures[index]).texture)
        stage.colour.code, stage.colour.arg1, stage.colour.arg2 = stage_desc.colour
        stage.alpha.code, stage.alpha.arg1, stage.alpha.arg2 = stage_desc.alpha
        stage.address_u, stage.address_v = stage_desc.address_u, stage_desc.address_v
        stage.mag_linear, stage.min_linear = (stage_desc.mag_linear, stage_desc.min_linear)
        stage.mip_filter, stage.lod_bias = stage_desc.mip_filter, stage_desc.lod_bias
        stage.base_level, stage.projected = stage_desc.base_level, stage_desc.projected
        stage.border, stage.min_alpha = stage_desc.border, stage_desc.min_alpha
    state.texture_factor, state.specular, state.dither = (
        desc.texture_factor,
        desc.specular,
        desc.dither,
    )
    state.fog, state.stencil = vars(desc.fog), vars(desc.stencil)
    state.alpha_test, state.alpha_reference = desc.alpha_test, desc.alpha_reference
    state.depth_test, state.depth_write = desc.depth_test, desc.depth_write
    state.source_blend, state.dest_blend = desc.source_blend, desc.dest_blend
    batch.set_pipeline_state(addr(state))


@cython.ccall
def draw(data):
    vertices = cast(ptr[Vertex], data_pointer(data))
    count: int = data.size // 3
    for first in range(count):
        triangle = batch.next_triangle()
        for index in range(3):
            triangle[index] = vertices[3 * first + index]


@cython.ccall
def draw_primitives(data, index_data, size: int, desc, scissor):
    """Draw primitives of `size` vertices. If `desc.homogeneous`, x, y, z and rhw are x, y, z, w."""
    vertices = cast(ptr[Vertex], data_pointer(data))
    indices = cast(ptr[c.WORD], data_pointer(index_data))
    primitive_state = declare(primitives.PrimitiveState)
    primitive_state.viewport = projection.ViewportBounds(
        scissor[0] - 1, scissor[1] - 1, scissor[2], scissor[3], 0, 1
    )
    primitive_state.cull, primitive_state.fill, primitive_state.flat = (
        desc.cull,
        desc.fill,
        desc.flat,
    )
    primitive_state.last_pixel, primitive_state.wrap_flags, primitive_state.z_bias = (
        desc.last_pixel,
        desc.wrap_flags,
        desc.z_bias,
    )
    viewport = addr(primitive_state.viewport)
    homogeneous: bint = desc.homogeneous
    planes = desc.planes
    plane_mask: DWORD = (1 << len(planes)) - 1
    for index in range(cast(int, data.size)):
        clip_vertex = addr(_clip_vertices[index])
        clip_vertex.vertex = vertices[index]
        if not homogeneous:
            projection.accept_pretransformed(clip_vertex, viewport, desc.clips_depth)
            continue
        for axis in range(4):
            clip_vertex.position[axis] = cast(p_float, clip_vertex)[axis]
        if plane_mask:
            for plane, weights in enumerate(planes):
                clip_vertex.distances[plane] = 0
                for axis in range(4):
                    clip_vertex.distances[plane] += weights[axis] * clip_vertex.position[axis]
        projection.project(clip_vertex, viewport, plane_mask)
    for _ in range(cast(int, index_data.size // size)):
        a = addr(_clip_vertices[indices[0]])
        if size == 1:
            primitives.emit_point(addr(primitive_state), a)
        elif size == 2:
            primitives.emit_line(addr(primitive_state), a, addr(_clip_vertices[indices[1]]))
        else:
            b, last = addr(_clip_vertices[indices[1]]), addr(_clip_vertices[indices[2]])
            primitives.emit_triangle(addr(primitive_state), a, b, last, 7)
        indices += size
