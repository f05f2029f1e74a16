"""Makes a corner of one of the game's vertices: its place, colours, fog and texture coordinates."""

import cython
from cython.cimports import table as c
from cython.cimports.freedirect.d3d.layout import (
    is_projected,
    item,
    position_length,
    set_length,
    sets_in,
)
from cython.cimports.freedirect.d3d.lighting import (
    Lights,
    choose_shading,
    illuminate,
    material_of,
    packed,
    place_lights,
)
from cython.cimports.freedirect.d3d.matrices import carried, carry, dot, dot4, plus, scaled, unit
from cython.cimports.freedirect.d3d.recipes import fog_of
from cython.cimports.freedirect.d3d.space import Space, measure, measure_normals
from cython.cimports.freedirect.d3d.states import stage_states, viewport_of
from cython.cimports.freedirect.raster.corners import (
    CLIP_FLAGS,
    FAR_OFF,
    SENSELESS,
    Corner,
    View,
    accept,
    clamped,
    project,
)
from cython.cimports.libc.math import expf, fabsf, sqrtf
from cython.cimports.libc.string import memcmp, memcpy
from cython.cimports.table import (
    D3DCLIPSTATUS,
    D3DVECTOR,
    DWORD,
    Coordinates,
    DeviceState,
    Vertex,
)

# Of the device that was last used.
_device = cython.declare(cython.pointer[DeviceState], cython.NULL)
_space = cython.declare(Space)
_lights = cython.declare(Lights)

_nowhere = cython.declare(Corner)
_nowhere.outside = SENSELESS


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def nowhere() -> cython.pointer[Corner]:
    """A primitive with this corner is left out."""
    return cython.address(_nowhere)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def space_of(device: cython.pointer[DeviceState]) -> cython.pointer[Space]:
    global _device
    if device != _device:
        _device, device.stale = device, c.STALE_ALL
    if device.stale & c.STALE_SPACE:
        measure(cython.address(_space), device, viewport_of(device))
        device.stale &= ~c.STALE_SPACE
    return cython.address(_space)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def plan(
    job: cython.pointer[Job], device: cython.pointer[DeviceState], flags: DWORD, stages: cython.int
) -> cython.void:
    """Once the job has its layout. The flags are D3DDP's."""
    render: cython.pointer[DWORD] = device.now.words.render
    job.device, job.space, job.stages, job.known = device, space_of(device), stages, cython.NULL
    fogs: cython.bint = render[c.D3DRENDERSTATE_FOGENABLE]
    job.no_specular = 0xFF000000 if fogs or device.version < 3 else 0
    if is_projected(job.layout.format):
        job.by_ramp = device.ramp and material_of(device) != cython.NULL
        clips: cython.bint = render[c.D3DRENDERSTATE_CLIPPING] and not flags & c.D3DDP_DONOTCLIP
        job.clips_depth = clips and render[c.D3DRENDERSTATE_ZENABLE]
        return

    choose_shading(
        cython.address(job.shading), device, job.layout.format, not flags & c.D3DDP_DONOTLIGHT
    )
    job.shading.lights = cython.address(_lights)
    if job.shading.material and device.stale & c.STALE_LIGHTS:
        place_lights(cython.address(_lights), device, viewport_of(device))
        device.stale &= ~c.STALE_LIGHTS
    job.fog.curve = c.D3DFOG_NONE
    # The old interfaces' fog is part of lighting, and has no switch but its mode.
    if fogs or device.version < 7:
        numbers = (
            render + c.D3DRENDERSTATE_FOGSTART
            if device.version == 7
            else cython.address(device.light_states[c.D3DLIGHTSTATE_FOGSTART])
        )
        job.fog = fog_of(render[c.D3DRENDERSTATE_FOGVERTEXMODE], numbers, 0)
    job.needs_normal = job.shading.material != cython.NULL
    for stage in range(stages):
        job.needs_normal |= stage_states(device, stage)[c.D3DTSS_TEXCOORDINDEX] >> 16 != 0
    job.needs_eye = (
        job.needs_normal or job.fog.curve or job.space.plane_bits or job.space.worlds > 1
    )
    if job.needs_normal and not job.space.has_normals:
        measure_normals(job.space, device)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def process(job: cython.pointer[Job], index: DWORD, corner: cython.pointer[Corner]) -> cython.void:
    streams, vertex, space = (
        cython.address(job.layout.streams),
        cython.address(corner.vertex),
        job.space,
    )
    given = cython.cast(cython.p_float, item(streams.position, index))
    vertex.diffuse = (
        cython.cast(cython.pointer[DWORD], item(streams.diffuse, index))[0]
        if streams.diffuse.lpvData
        else 0xFFFFFFFF
    )
    vertex.specular = (
        cython.cast(cython.pointer[DWORD], item(streams.specular, index))[0]
        if streams.specular.lpvData
        else job.no_specular
    )
    vertex.coordinates[1] = Coordinates(0, 0, 1)
    eye: cython.float[4] = [0, 0, 0, 1]
    normal: D3DVECTOR = D3DVECTOR(0, 0, 0)
    if is_projected(job.layout.format):
        for stage in range(job.stages):
            vertex.coordinates[stage] = _coordinates(job, index, stage, eye, normal, True)
        vertex.x, vertex.y, vertex.z, vertex.rhw = given[0], given[1], given[2], given[3]
        # A vertex behind the eye also has a z above 1, but a negative rhw. It must be clipped.
        if vertex.z > 1 and vertex.rhw >= 0 and job.device.clamp_depth:
            vertex.z = 1
        if job.by_ramp:
            vertex.diffuse = _by_ramp(job, vertex.diffuse)
        accept(corner, cython.address(space.view), job.clips_depth)
        if job.known:
            _restore(corner, cython.address(job.known[index]), given)
        return

    if job.needs_eye:
        normal = _into_eye(job, index, given, eye)
        place: D3DVECTOR = D3DVECTOR(eye[0], eye[1], eye[2])
        if job.shading.material:
            illuminate(vertex, cython.address(job.shading), place, normal)
        if job.fog.curve:
            vertex.specular = vertex.specular & 0xFFFFFF | _fog(job, place)
        for plane in range(c.MOST_PLANES if space.plane_bits else 0):
            corner.distances[plane] = dot4(eye, space.planes[plane])
    for stage in range(job.stages):
        vertex.coordinates[stage] = _coordinates(job, index, stage, eye, normal, False)
    if space.worlds > 1:
        carry(corner.place, cython.address(space.eye_to_screen), eye[0], eye[1], eye[2], eye[3])
    else:
        carry(corner.place, cython.address(space.to_screen), given[0], given[1], given[2], 1)
    project(corner, cython.address(space.view), space.plane_bits)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def tally(
    status: cython.pointer[D3DCLIPSTATUS],
    corner: cython.pointer[Corner],
    view: cython.pointer[View],
) -> cython.void:
    """Add a corner to the union and intersection of clip flags, and to the extents."""
    flags: DWORD = corner.outside & CLIP_FLAGS
    status.dwStatus |= flags
    status.dwStatus &= ~c.D3DSTATUS_CLIPINTERSECTIONALL | flags * c.D3DSTATUS_CLIPINTERSECTIONLEFT
    anywhere: cython.bint = corner.outside & (FAR_OFF | SENSELESS)
    x, y = (
        clamped(corner.vertex.x, view.left, view.right),
        clamped(corner.vertex.y, view.top, view.bottom),
    )
    status.minx = min(status.minx, view.left if anywhere else x)
    status.maxx = max(status.maxx, view.right if anywhere else x)
    status.miny = min(status.miny, view.top if anywhere else y)
    status.maxy = max(status.maxy, view.bottom if anywhere else y)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _restore(
    corner: cython.pointer[Corner], known: cython.pointer[Processed], given: cython.p_float
) -> cython.void:
    """What ProcessVertices knew of a vertex, unless the game has moved it since."""
    if not known.corner.stamp or memcmp(known.written, given, 16):
        return
    vertex: Vertex = corner.vertex
    corner[0] = known.corner
    memcpy(
        cython.address(corner.vertex.diffuse),
        cython.address(vertex.diffuse),
        cython.sizeof(Vertex) - 16,
    )


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _by_ramp(job: cython.pointer[Job], colour: DWORD) -> DWORD:
    """Blue is the brightness, and the material gives the colour."""
    material = cython.address(job.device.now.words.material.diffuse)
    light: cython.float = cython.cast(cython.int, colour & 255) / 255.0
    tint: D3DVECTOR = D3DVECTOR(material.r, material.g, material.b)
    return colour >> 24 << 24 | packed(scaled(tint, light), 0)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _into_eye(
    job: cython.pointer[Job], index: DWORD, given: cython.p_float, eye: cython.p_float
) -> D3DVECTOR:
    """Returns the normal. The last world matrix gets the weight that the others leave."""
    space = job.space
    normal: D3DVECTOR = D3DVECTOR(0, 0, 0)
    has_normal: cython.bint = job.needs_normal and job.layout.streams.normal.lpvData != cython.NULL
    own: D3DVECTOR = (
        cython.cast(cython.pointer[D3DVECTOR], item(job.layout.streams.normal, index))[0]
        if has_normal
        else normal
    )
    weights: cython.int = min(space.worlds - 1, position_length(job.layout.format) - 3)
    carry(eye, cython.address(space.to_eye[weights]), given[0], given[1], given[2], 1)
    if has_normal:
        normal = carried(cython.address(space.normals[weights]), own, 0)
    last: cython.float[4] = [eye[0], eye[1], eye[2], eye[3]]
    last_normal: D3DVECTOR = normal
    other: cython.float[4]
    for world in range(weights):
        carry(other, cython.address(space.to_eye[world]), given[0], given[1], given[2], 1)
        for axis in range(4):
            eye[axis] += given[3 + world] * (other[axis] - last[axis])
        if has_normal:
            normal = plus(
                normal,
                plus(carried(cython.address(space.normals[world]), own, 0), last_normal, -1),
                given[3 + world],
            )
    if eye[3] != 1:
        for axis in range(4):
            eye[axis] /= eye[3]
    normalizes: cython.bint = job.device.now.words.render[c.D3DRENDERSTATE_NORMALIZENORMALS]
    return unit(normal) if has_normal and normalizes else normal


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _fog(job: cython.pointer[Job], place: D3DVECTOR) -> DWORD:
    by_range: cython.bint = job.device.now.words.render[c.D3DRENDERSTATE_RANGEFOGENABLE]
    depth: cython.float = sqrtf(dot(place, place)) if by_range else fabsf(place.z)
    thickness: cython.float = depth * job.fog.density
    clear: cython.float = (job.fog.end - depth) * job.fog.scale
    if job.fog.curve != c.D3DFOG_LINEAR:
        clear = expf(-thickness * thickness if job.fog.curve == c.D3DFOG_EXP2 else -thickness)
    return packed(D3DVECTOR(0, 0, 0), clear)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _coordinates(
    job: cython.pointer[Job],
    index: DWORD,
    stage: cython.int,
    eye: cython.p_float,
    normal: D3DVECTOR,
    projected: cython.bint,
) -> Coordinates:
    states = stage_states(job.device, stage)
    choice, flags = states[c.D3DTSS_TEXCOORDINDEX], states[c.D3DTSS_TEXTURETRANSFORMFLAGS]
    number: DWORD = choice & 0xFFFF
    values: cython.float[5] = [0, 0, 0, 0, 0]
    length: cython.int = 3
    if choice >> 16 and not projected:
        cython.cast(cython.pointer[D3DVECTOR], values)[0] = _generated(
            job, choice - number, D3DVECTOR(eye[0], eye[1], eye[2]), normal
        )
    elif number < sets_in(job.layout.format) and job.layout.streams.textureCoords[number].lpvData:
        given = cython.cast(cython.p_float, item(job.layout.streams.textureCoords[number], index))
        length = set_length(job.layout.format, number)
        if length >= 2 and not flags:
            return Coordinates(given[0], given[1], 1)
        for axis in range(length):
            values[axis] = given[axis]
    count: DWORD = min(flags & 7, 4)
    if count and not projected:
        values[length] = 1
        matrix = cython.address(
            job.device.now.words.transforms[c.D3DTRANSFORMSTATE_TEXTURE0 + stage]
        )
        carry(values, matrix, values[0], values[1], values[2], values[3])
    if count >= 2 and flags & c.D3DTTFF_PROJECTED:
        return Coordinates(values[0], values[1] if count > 2 else 0, values[count - 1])
    return Coordinates(values[0], 0 if count == 1 else values[1], 1)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _generated(
    job: cython.pointer[Job], kind: DWORD, place: D3DVECTOR, normal: D3DVECTOR
) -> D3DVECTOR:
    if kind != c.D3DTSS_TCI_CAMERASPACEREFLECTIONVECTOR:
        return normal if kind == c.D3DTSS_TCI_CAMERASPACENORMAL else place
    local: cython.bint = job.device.now.words.render[c.D3DRENDERSTATE_LOCALVIEWER]
    gaze: D3DVECTOR = unit(place) if local else D3DVECTOR(0, 0, 1)
    return plus(gaze, normal, -2 * dot(gaze, normal))
