"""This module lights vertices. It keeps a colour's red, green and blue in a vector's x, y and z."""

import cython
from cython import NULL, bint, cast, declare, float, inline, int, sizeof, void
from cython import address as addr
from cython import pointer as ptr
from cython.cimports import c_api as c
from cython.cimports.c_api import (
    D3DCOLORVALUE,
    D3DLIGHT2,
    D3DLIGHT7,
    D3DMATERIAL7,
    D3DMATRIX,
    D3DVECTOR,
    DWORD,
    DeviceState,
    LightSlot,
    Vertex,
    ViewportState,
)
from cython.cimports.freedirect.d3d.state.handle_lookup import material_from_handle
from cython.cimports.freedirect.d3d.vertex.lighting import ActiveLights, CameraSpaceLight, Lighting
from cython.cimports.freedirect.d3d.vertex.matrices import (
    add_scaled,
    dot,
    normalize,
    scale_vector,
    transform_vector,
)
from cython.cimports.freedirect.raster.projection import HALF, clamped
from cython.cimports.libc.math import cosf, powf, sqrtf
from cython.cimports.libc.string import memcpy, memset

CHANNEL_STEP = declare(cython.const[float], 1.0 / 255)


def collect_lights(
    lights: ptr[ActiveLights], device: ptr[DeviceState], viewport: ptr[ViewportState]
) -> void:
    """Collect active lights in camera space. Before Direct3D 7, the viewport owns the lights."""
    view_matrix = addr(device.current.values.transforms[c.D3DTRANSFORMSTATE_VIEW])
    lights.count = 0
    for index in range(cast(int, device.current.light_slots.size // sizeof(LightSlot))):
        slot = cast(ptr[LightSlot], device.current.light_slots.data) + index
        if slot.enabled:
            _add_light(lights, slot.light, view_matrix, False)
    link = viewport.lights.first if viewport else NULL
    while link:
        legacy, link = addr(cast(ptr[c.LightState], link.item).light), link.next
        if legacy.dwFlags & c.D3DLIGHT_ACTIVE:
            _add_light(lights, _to_light7(legacy), view_matrix, legacy.dwSize >= sizeof(D3DLIGHT2))


def prepare_lighting(
    lighting: ptr[Lighting], device: ptr[DeviceState], format: DWORD, enabled: bint
) -> void:
    """Set up a draw call's lighting, which before Direct3D 7 needs normals and a material."""
    states: ptr[DWORD] = device.current.values.render_states
    lighting.material = NULL
    if device.version == 7:
        if enabled and states[c.D3DRENDERSTATE_LIGHTING]:
            lighting.material = addr(device.current.values.material)
    elif enabled and format & c.D3DFVF_NORMAL:
        lighting.material = legacy_material_of(device)
    if not lighting.material:
        return
    lighting.ambient = _rgb(_unpack_colour(states[c.D3DRENDERSTATE_AMBIENT]))
    lighting.keeps_fog = device.version < 7  # the fog factor is the vertex's specular alpha
    lighting.local_viewer = device.version < 7 or states[c.D3DRENDERSTATE_LOCALVIEWER]
    lighting.specular = states[c.D3DRENDERSTATE_SPECULARENABLE] and (
        device.version == 7 or lighting.material.power > 0
    )
    lighting.sources[0] = states[c.D3DRENDERSTATE_DIFFUSEMATERIALSOURCE]
    lighting.sources[1] = states[c.D3DRENDERSTATE_AMBIENTMATERIALSOURCE]
    lighting.sources[2] = states[c.D3DRENDERSTATE_SPECULARMATERIALSOURCE]
    lighting.sources[3] = states[c.D3DRENDERSTATE_EMISSIVEMATERIALSOURCE]
    for index in range(4):
        from_diffuse: bint = lighting.sources[index] == c.D3DMCS_COLOR1
        component: DWORD = c.D3DFVF_DIFFUSE if from_diffuse else c.D3DFVF_SPECULAR
        if not (states[c.D3DRENDERSTATE_COLORVERTEX] and format & component):
            lighting.sources[index] = c.D3DMCS_MATERIAL


def legacy_material_of(device: ptr[DeviceState]) -> ptr[D3DMATERIAL7]:
    """Return the material of D3DLIGHTSTATE_MATERIAL, or null if that state is not set.

    The device keeps a copy, which outlives the material object.
    """
    handle: DWORD = device.light_states[c.D3DLIGHTSTATE_MATERIAL]
    legacy = material_from_handle(handle)
    if legacy:
        device.current.values.material = cast(ptr[D3DMATERIAL7], addr(legacy.diffuse))[0]
    return addr(device.current.values.material) if handle else NULL


def light_vertex(
    vertex: ptr[Vertex], lighting: ptr[Lighting], position: D3DVECTOR, normal: D3DVECTOR
) -> void:
    """Replace a vertex's colours with lit ones. The old colours may stand in for the material's."""
    ambient: D3DVECTOR = lighting.ambient
    diffuse: D3DVECTOR = D3DVECTOR(0, 0, 0)
    specular: D3DVECTOR = diffuse
    view_direction: D3DVECTOR = (
        normalize(position) if lighting.specular and lighting.local_viewer else D3DVECTOR(0, 0, 1)
    )
    for index in range(lighting.lights.count):
        entry = addr(lighting.lights.entries[index])
        to_light: D3DVECTOR = entry.light.dvDirection
        attenuation: float = 1
        if entry.light.dltType != c.D3DLIGHT_DIRECTIONAL:
            attenuation = _attenuation(entry, position, addr(to_light))
        ambient = add_scaled(ambient, _rgb(entry.light.dcvAmbient), attenuation)
        n_dot_l: float = dot(normal, to_light)
        if not (n_dot_l > 0 and attenuation):
            continue
        diffuse = add_scaled(diffuse, _rgb(entry.light.dcvDiffuse), attenuation * min(n_dot_l, 1))
        n_dot_h: float = (
            dot(normal, normalize(add_scaled(to_light, view_direction, -1)))
            if lighting.specular
            else 0
        )
        if n_dot_h > 0:
            attenuation *= powf(n_dot_h, lighting.material.power)
            specular = add_scaled(specular, _rgb(entry.light.dcvSpecular), attenuation)

    material_diffuse: D3DCOLORVALUE = _material_colour(vertex, lighting, 0)
    total: D3DVECTOR = add_scaled(
        _rgb(_material_colour(vertex, lighting, 3)), _modulate(diffuse, material_diffuse), 1
    )
    total = add_scaled(total, _modulate(ambient, _material_colour(vertex, lighting, 1)), 1)
    material_specular: D3DCOLORVALUE = _material_colour(vertex, lighting, 2)
    vertex.diffuse = pack_colour(total, material_diffuse.a)
    vertex.specular = vertex.specular >> 24 << 24
    if lighting.specular:
        highlight: DWORD = pack_colour(_modulate(specular, material_specular), material_specular.a)
        vertex.specular = (
            vertex.specular | highlight & 0xFFFFFF if lighting.keeps_fog else highlight
        )


def pack_colour(colour: D3DVECTOR, alpha: float) -> DWORD:
    channels = declare(float[4], [colour.z, colour.y, colour.x, alpha])
    argb: DWORD = 0
    for index in range(4):
        argb |= cast(DWORD, cast(int, clamped(channels[index], 0, 1) * 255 + HALF)) << 8 * index
    return argb


@inline
def _attenuation(
    entry: ptr[CameraSpaceLight], position: D3DVECTOR, to_light: ptr[D3DVECTOR]
) -> float:
    light = addr(entry.light)
    offset: D3DVECTOR = add_scaled(light.dvPosition, position, -1)
    distance: float = sqrtf(dot(offset, offset))
    if not distance <= light.dvRange:
        return 0
    to_light[0] = scale_vector(offset, 1 / distance) if distance else offset
    if entry.is_d3dlight2:  # its formula uses nearness: 1 at the light, and 0 at dvRange
        distance = 1 - distance / light.dvRange
    attenuation: float = light.dvAttenuation0 + distance * (
        light.dvAttenuation1 + distance * light.dvAttenuation2
    )
    if not entry.is_d3dlight2:
        attenuation = clamped(1 / attenuation, 0, 1e30)
    if light.dltType != c.D3DLIGHT_SPOT:
        return attenuation
    cos_angle: float = dot(to_light[0], light.dvDirection)
    if cos_angle > entry.cos_inner:
        return attenuation
    if cos_angle <= entry.cos_outer:
        return 0
    return attenuation * powf(
        (cos_angle - entry.cos_outer) / (entry.cos_inner - entry.cos_outer), light.dvFalloff
    )


@inline
def _add_light(
    lights: ptr[ActiveLights], light: D3DLIGHT7, view_matrix: ptr[D3DMATRIX], is_d3dlight2: bint
) -> void:
    if lights.count == c.D3D_MAX_ACTIVE_LIGHTS:
        return
    light.dvPosition = transform_vector(view_matrix, light.dvPosition, 1)
    light.dvDirection = normalize(
        scale_vector(transform_vector(view_matrix, light.dvDirection, 0), -1)
    )
    if light.dltType == c.D3DLIGHT_PARALLELPOINT:
        light.dltType, light.dvDirection = c.D3DLIGHT_DIRECTIONAL, normalize(light.dvPosition)
    entry = addr(lights.entries[lights.count])
    entry.light, entry.is_d3dlight2 = light, is_d3dlight2
    if light.dltType == c.D3DLIGHT_SPOT:
        entry.cos_inner, entry.cos_outer = cosf(HALF * light.dvTheta), cosf(HALF * light.dvPhi)
    lights.count += 1


@inline
def _to_light7(legacy: ptr[D3DLIGHT2]) -> D3DLIGHT7:
    light = declare(D3DLIGHT7)
    memset(addr(light), 0, sizeof(light))
    light.dltType, light.dcvDiffuse = legacy.dltType, legacy.dcvColor
    if not legacy.dwFlags & c.D3DLIGHT_NO_SPECULAR:
        light.dcvSpecular = legacy.dcvColor
    # Both structs have the position, the direction and seven floats, from dvRange to dvPhi.
    memcpy(addr(light.dvPosition), addr(legacy.dvPosition), 2 * sizeof(D3DVECTOR) + 7 * 4)
    # The DirectX 3 SDK's programs leave a D3DLIGHT's range at 0, and expect it to light everything.
    if legacy.dwSize < sizeof(D3DLIGHT2) and not legacy.dvRange:
        light.dvRange = 1e30
    return light


@inline
def _material_colour(vertex: ptr[Vertex], lighting: ptr[Lighting], index: int) -> D3DCOLORVALUE:
    """Return the diffuse (0), ambient (1), specular (2) or emissive (3) colour of the material."""
    if lighting.sources[index] == c.D3DMCS_MATERIAL:
        return cast(ptr[D3DCOLORVALUE], lighting.material)[index]
    return _unpack_colour(
        vertex.diffuse if lighting.sources[index] == c.D3DMCS_COLOR1 else vertex.specular
    )


@inline
def _unpack_colour(argb: int) -> D3DCOLORVALUE:
    return D3DCOLORVALUE(
        (argb >> 16 & 255) * CHANNEL_STEP,
        (argb >> 8 & 255) * CHANNEL_STEP,
        (argb & 255) * CHANNEL_STEP,
        (argb >> 24 & 255) * CHANNEL_STEP,
    )


@inline
def _rgb(colour: D3DCOLORVALUE) -> D3DVECTOR:
    return D3DVECTOR(colour.r, colour.g, colour.b)


@inline
def _modulate(light: D3DVECTOR, colour: D3DCOLORVALUE) -> D3DVECTOR:
    return D3DVECTOR(light.x * colour.r, light.y * colour.g, light.z * colour.b)
