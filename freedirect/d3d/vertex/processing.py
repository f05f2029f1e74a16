"""This module processes a game's vertex: its position, colours, fog and texture coordinates.

The result is a vertex that is ready to clip. `eye` is a vertex's position in camera
space. A pretransformed vertex is one that the game has already projected to the screen.
"""

from cython import NULL, bint, cast, declare, float, inline, int, p_float, sizeof, void
from cython import address as addr
from cython import pointer as ptr
from cython.cimports import c_api as c
from cython.cimports.c_api import D3DCLIPSTATUS, D3DVECTOR, DWORD, Coordinates, DeviceState, Vertex
from cython.cimports.freedirect.d3d.state.device_state import stage_states, viewport_of
from cython.cimports.freedirect.d3d.state.pipeline_state import make_fog
from cython.cimports.freedirect.d3d.vertex.fvf import (
    element_at,
    is_pretransformed,
    position_length,
    texcoord_count,
    texcoord_length,
)
from cython.cimports.freedirect.d3d.vertex.lighting import (
    ActiveLights,
    collect_lights,
    legacy_material_of,
    light_vertex,
    pack_colour,
    prepare_lighting,
)
from cython.cimports.freedirect.d3d.vertex.matrices import (
    add_scaled,
    dot,
    dot4,
    normalize,
    scale_vector,
    transform4,
    transform_vector,
)
from cython.cimports.freedirect.d3d.vertex.processing import ProcessedVertex, VertexContext
from cython.cimports.freedirect.d3d.vertex.transforms import (
    Transforms,
    compute_normal_matrices,
    compute_transforms,
)
from cython.cimports.freedirect.raster.projection import (
    CLIP_FLAGS,
    NOT_FINITE,
    OUTSIDE_GUARD_BAND,
    ClipVertex,
    ViewportBounds,
    accept_pretransformed,
    clamped,
    project,
)
from cython.cimports.libc.math import expf, fabsf, sqrtf
from cython.cimports.libc.string import memcmp, memcpy

# The transforms and lights are cached for the device that was used last.
_device = declare(ptr[DeviceState], NULL)
_transforms = declare(Transforms)
_lights = declare(ActiveLights)

_invalid_vertex = declare(ClipVertex)
_invalid_vertex.outcode = NOT_FINITE


def invalid_vertex() -> ptr[ClipVertex]:
    """Return a vertex that makes the rasterizer drop any primitive that uses it."""
    return addr(_invalid_vertex)


def transforms_of(device: ptr[DeviceState]) -> ptr[Transforms]:
    global _device
    if device != _device:
        _device, device.stale = device, c.STALE_ALL
    if device.stale & c.STALE_TRANSFORMS:
        compute_transforms(addr(_transforms), device, viewport_of(device))
        device.stale &= ~c.STALE_TRANSFORMS
    return addr(_transforms)


def prepare_vertex_context(
    context: ptr[VertexContext], device: ptr[DeviceState], flags: DWORD, stage_count: int
) -> void:
    """Set up a context whose layout is already filled in. `flags` holds D3DDP flags."""
    states: ptr[DWORD] = device.current.values.render_states
    context.device, context.transforms = device, transforms_of(device)
    context.stage_count, context.processed = stage_count, NULL
    fog_enabled: bint = states[c.D3DRENDERSTATE_FOGENABLE]
    # The specular alpha is the fog factor, and 255 means no fog.
    context.default_specular = 0xFF000000 if fog_enabled or device.version < 3 else 0
    if is_pretransformed(context.layout.format):
        context.uses_ramp_colour = device.is_ramp_device and legacy_material_of(device) != NULL
        clipping: bint = states[c.D3DRENDERSTATE_CLIPPING] and not flags & c.D3DDP_DONOTCLIP
        context.clips_depth = clipping and states[c.D3DRENDERSTATE_ZENABLE]
        return

    prepare_lighting(
        addr(context.lighting), device, context.layout.format, not flags & c.D3DDP_DONOTLIGHT
    )
    context.lighting.lights = addr(_lights)
    if context.lighting.material and device.stale & c.STALE_LIGHTS:
        collect_lights(addr(_lights), device, viewport_of(device))
        device.stale &= ~c.STALE_LIGHTS
    context.fog.mode = c.D3DFOG_NONE
    # Before Direct3D 7, vertex fog is part of lighting, and does not need FOGENABLE.
    if fog_enabled or device.version < 7:
        parameters = (
            states + c.D3DRENDERSTATE_FOGSTART
            if device.version == 7
            else addr(device.light_states[c.D3DLIGHTSTATE_FOGSTART])
        )
        context.fog = make_fog(states[c.D3DRENDERSTATE_FOGVERTEXMODE], parameters, 0)
    context.needs_normal = context.lighting.material != NULL
    for stage in range(stage_count):  # the high word is a mode that generates coordinates
        context.needs_normal |= stage_states(device, stage)[c.D3DTSS_TEXCOORDINDEX] >> 16 != 0
    context.needs_camera_space = (
        context.needs_normal
        or context.fog.mode
        or context.transforms.clip_plane_mask
        or context.transforms.world_count > 1
    )
    if context.needs_normal and not context.transforms.has_normal_matrices:
        compute_normal_matrices(context.transforms, device)


def process_vertex(context: ptr[VertexContext], index: DWORD, clip_vertex: ptr[ClipVertex]) -> void:
    streams, vertex = addr(context.layout.streams), addr(clip_vertex.vertex)
    transforms = context.transforms
    position = cast(p_float, element_at(streams.position, index))
    vertex.diffuse = (
        cast(ptr[DWORD], element_at(streams.diffuse, index))[0]
        if streams.diffuse.lpvData
        else 0xFFFFFFFF
    )
    vertex.specular = (
        cast(ptr[DWORD], element_at(streams.specular, index))[0]
        if streams.specular.lpvData
        else context.default_specular
    )
    vertex.coordinates[1] = Coordinates(0, 0, 1)
    eye = declare(float[4], [0, 0, 0, 1])
    normal: D3DVECTOR = D3DVECTOR(0, 0, 0)
    if is_pretransformed(context.layout.format):
        for stage in range(context.stage_count):
            vertex.coordinates[stage] = _texture_coordinates(
                context, index, stage, eye, normal, True
            )
        vertex.x = position[0]
        vertex.y = position[1]
        vertex.z = position[2]
        vertex.rhw = position[3]
        # Clamp to the far plane, but not a vertex behind the eye, which has a negative rhw.
        if vertex.z > 1 and vertex.rhw >= 0 and context.device.clamps_to_far_plane:
            vertex.z = 1
        if context.uses_ramp_colour:
            vertex.diffuse = _ramp_colour(context, vertex.diffuse)
        accept_pretransformed(clip_vertex, addr(transforms.viewport), context.clips_depth)
        if context.processed:
            _restore_clip_data(clip_vertex, addr(context.processed[index]), position)
        return

    if context.needs_camera_space:
        normal = _to_camera_space(context, index, position, eye)
        eye_position: D3DVECTOR = D3DVECTOR(eye[0], eye[1], eye[2])
        if context.lighting.material:
            light_vertex(vertex, addr(context.lighting), eye_position, normal)
        if context.fog.mode:
            vertex.specular = vertex.specular & 0xFFFFFF | _vertex_fog(context, eye_position)
        for plane in range(c.D3D_MAX_CLIP_PLANES if transforms.clip_plane_mask else 0):
            clip_vertex.distances[plane] = dot4(eye, transforms.clip_planes[plane])
    for stage in range(context.stage_count):
        vertex.coordinates[stage] = _texture_coordinates(context, index, stage, eye, normal, False)
    if transforms.world_count > 1:
        transform4(
            clip_vertex.position, addr(transforms.eye_to_screen), eye[0], eye[1], eye[2], eye[3]
        )
    else:
        transform4(
            clip_vertex.position,
            addr(transforms.model_to_screen),
            position[0],
            position[1],
            position[2],
            1,
        )
    project(clip_vertex, addr(transforms.viewport), transforms.clip_plane_mask)


def update_clip_status(
    status: ptr[D3DCLIPSTATUS], clip_vertex: ptr[ClipVertex], viewport: ptr[ViewportBounds]
) -> void:
    """Add a vertex to the union and intersection of clip flags, and to the extents."""
    flags: DWORD = clip_vertex.outcode & CLIP_FLAGS
    status.dwStatus |= flags
    # The multiplication shifts the clip flags to the position of the intersection flags.
    status.dwStatus &= ~c.D3DSTATUS_CLIPINTERSECTIONALL | flags * c.D3DSTATUS_CLIPINTERSECTIONLEFT
    unbounded: bint = clip_vertex.outcode & (OUTSIDE_GUARD_BAND | NOT_FINITE)
    x = clamped(clip_vertex.vertex.x, viewport.left, viewport.right)
    y = clamped(clip_vertex.vertex.y, viewport.top, viewport.bottom)
    status.minx = min(status.minx, viewport.left if unbounded else x)
    status.maxx = max(status.maxx, viewport.right if unbounded else x)
    status.miny = min(status.miny, viewport.top if unbounded else y)
    status.maxy = max(status.maxy, viewport.bottom if unbounded else y)


@inline
def _restore_clip_data(
    clip_vertex: ptr[ClipVertex], processed: ptr[ProcessedVertex], position: p_float
) -> void:
    """Restore the clipping data from ProcessVertices, unless the game has moved the vertex."""
    # The stamp is 0 if ProcessVertices did not clip. The first 16 bytes are x, y, z and rhw.
    if not processed.clip_vertex.stamp or memcmp(processed.screen_position, position, 16):
        return
    vertex: Vertex = clip_vertex.vertex
    clip_vertex[0] = processed.clip_vertex
    memcpy(addr(clip_vertex.vertex.diffuse), addr(vertex.diffuse), sizeof(Vertex) - 16)


@inline
def _ramp_colour(context: ptr[VertexContext], colour: DWORD) -> DWORD:
    """Return the material's colour times the vertex's blue, as the Ramp Emulation device does."""
    material = addr(context.device.current.values.material.diffuse)
    brightness: float = cast(int, colour & 255) / 255.0
    tint: D3DVECTOR = D3DVECTOR(material.r, material.g, material.b)
    return colour >> 24 << 24 | pack_colour(scale_vector(tint, brightness), 0)


@inline
def _to_camera_space(
    context: ptr[VertexContext], index: DWORD, position: p_float, eye: p_float
) -> D3DVECTOR:
    """Write the position in camera space to `eye`, and return the normal in camera space.

    The last world matrix gets the blend weight that the others leave.
    """
    transforms = context.transforms
    normal: D3DVECTOR = D3DVECTOR(0, 0, 0)
    has_normal: bint = context.needs_normal and context.layout.streams.normal.lpvData != NULL
    model_normal: D3DVECTOR = (
        cast(ptr[D3DVECTOR], element_at(context.layout.streams.normal, index))[0]
        if has_normal
        else normal
    )
    weight_count: int = min(transforms.world_count - 1, position_length(context.layout.format) - 3)
    transform4(
        eye, addr(transforms.model_to_eye[weight_count]), position[0], position[1], position[2], 1
    )
    if has_normal:
        normal = transform_vector(addr(transforms.normal_matrices[weight_count]), model_normal, 0)
    last_position = declare(float[4], [eye[0], eye[1], eye[2], eye[3]])
    last_normal: D3DVECTOR = normal
    blended = declare(float[4])
    for world in range(weight_count):
        transform4(
            blended, addr(transforms.model_to_eye[world]), position[0], position[1], position[2], 1
        )
        for axis in range(4):
            eye[axis] += position[3 + world] * (blended[axis] - last_position[axis])
        if has_normal:
            normal = add_scaled(
                normal,
                add_scaled(
                    transform_vector(addr(transforms.normal_matrices[world]), model_normal, 0),
                    last_normal,
                    -1,
                ),
                position[3 + world],
            )
    if eye[3] != 1:
        for axis in range(4):
            eye[axis] /= eye[3]
    states: ptr[DWORD] = context.device.current.values.render_states
    normalizes: bint = states[c.D3DRENDERSTATE_NORMALIZENORMALS]
    return normalize(normal) if has_normal and normalizes else normal


@inline
def _vertex_fog(context: ptr[VertexContext], eye_position: D3DVECTOR) -> DWORD:
    by_range: bint = context.device.current.values.render_states[c.D3DRENDERSTATE_RANGEFOGENABLE]
    depth: float = sqrtf(dot(eye_position, eye_position)) if by_range else fabsf(eye_position.z)
    thickness: float = depth * context.fog.density
    factor: float = (context.fog.end - depth) * context.fog.scale
    if context.fog.mode != c.D3DFOG_LINEAR:
        factor = expf(-thickness * thickness if context.fog.mode == c.D3DFOG_EXP2 else -thickness)
    return pack_colour(D3DVECTOR(0, 0, 0), factor)


@inline
def _texture_coordinates(
    context: ptr[VertexContext],
    index: DWORD,
    stage: int,
    eye: p_float,
    normal: D3DVECTOR,
    pretransformed: bint,
) -> Coordinates:
    states = stage_states(context.device, stage)
    texcoord_index, flags = states[c.D3DTSS_TEXCOORDINDEX], states[c.D3DTSS_TEXTURETRANSFORMFLAGS]
    texcoord_set: DWORD = texcoord_index & 0xFFFF
    values = declare(float[5], [0, 0, 0, 0, 0])
    length: int = 3
    if texcoord_index >> 16 and not pretransformed:  # the high word is a D3DTSS_TCI mode
        cast(ptr[D3DVECTOR], values)[0] = _generate_coordinates(
            context, texcoord_index - texcoord_set, D3DVECTOR(eye[0], eye[1], eye[2]), normal
        )
    elif (
        texcoord_set < texcoord_count(context.layout.format)
        and context.layout.streams.textureCoords[texcoord_set].lpvData
    ):
        source = cast(
            p_float, element_at(context.layout.streams.textureCoords[texcoord_set], index)
        )
        length = texcoord_length(context.layout.format, texcoord_set)
        if length >= 2 and not flags:
            return Coordinates(source[0], source[1], 1)
        for axis in range(length):
            values[axis] = source[axis]
    count: DWORD = min(flags & 7, 4)  # D3DTTFF_COUNT1 to COUNT4, or 0 for no transform
    if count and not pretransformed:
        values[length] = 1
        matrix = addr(
            context.device.current.values.transforms[c.D3DTRANSFORMSTATE_TEXTURE0 + stage]
        )
        transform4(values, matrix, values[0], values[1], values[2], values[3])
    if count >= 2 and flags & c.D3DTTFF_PROJECTED:
        return Coordinates(values[0], values[1] if count > 2 else 0, values[count - 1])
    return Coordinates(values[0], 0 if count == 1 else values[1], 1)


@inline
def _generate_coordinates(
    context: ptr[VertexContext], mode: DWORD, eye_position: D3DVECTOR, normal: D3DVECTOR
) -> D3DVECTOR:
    if mode != c.D3DTSS_TCI_CAMERASPACEREFLECTIONVECTOR:
        return normal if mode == c.D3DTSS_TCI_CAMERASPACENORMAL else eye_position
    local_viewer: bint = context.device.current.values.render_states[c.D3DRENDERSTATE_LOCALVIEWER]
    view_direction: D3DVECTOR = normalize(eye_position) if local_viewer else D3DVECTOR(0, 0, 1)
    return add_scaled(view_direction, normal, -2 * dot(view_direction, normal))
