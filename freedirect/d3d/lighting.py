"""The colours of a lit vertex. A colour's red, green and blue are a vector's x, y and z here."""

import cython
from cython.cimports import table as c
from cython.cimports.freedirect.d3d.matrices import carried, dot, plus, scaled, unit
from cython.cimports.freedirect.d3d.tokens import named_material
from cython.cimports.freedirect.raster.corners import HALF, clamped
from cython.cimports.libc.math import cosf, powf, sqrtf
from cython.cimports.libc.string import memcpy, memset
from cython.cimports.table import (
    D3DCOLORVALUE,
    D3DLIGHT2,
    D3DLIGHT7,
    D3DMATERIAL7,
    D3DMATRIX,
    D3DVECTOR,
    DWORD,
    DeviceState,
    Lamp,
    Vertex,
    ViewportState,
)

STEP = cython.declare(cython.const[cython.float], 1.0 / 255)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def place_lights(
    lights: cython.pointer[Lights],
    device: cython.pointer[DeviceState],
    viewport: cython.pointer[ViewportState],
) -> cython.void:
    """Before Direct3D 7, they belong to the viewport."""
    view = cython.address(device.now.words.transforms[c.D3DTRANSFORMSTATE_VIEW])
    lights.count = 0
    for index in range(cython.cast(cython.int, device.now.lamps.size // cython.sizeof(Lamp))):
        lamp = cython.cast(cython.pointer[Lamp], device.now.lamps.data) + index
        if lamp.enabled:
            _add(lights, lamp.light, view, False)
    for index in range(viewport.light_count if viewport else 0):
        old = cython.address(viewport.lights[index].light)
        if old.dwFlags & c.D3DLIGHT_ACTIVE:
            _add(lights, _renewed(old), view, old.dwSize >= cython.sizeof(D3DLIGHT2))


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def choose_shading(
    shading: cython.pointer[Shading],
    device: cython.pointer[DeviceState],
    format: DWORD,
    wanted: cython.bint,
) -> cython.void:
    """Before Direct3D 7, vertices are lit if `wanted`, and there are normals and a material."""
    render: cython.pointer[DWORD] = device.now.words.render
    shading.material = cython.NULL
    if device.version == 7:
        if wanted and render[c.D3DRENDERSTATE_LIGHTING]:
            shading.material = cython.address(device.now.words.material)
    elif wanted and format & c.D3DFVF_NORMAL:
        shading.material = material_of(device)
    if not shading.material:
        return
    shading.ambient = _rgb(_unpacked(render[c.D3DRENDERSTATE_AMBIENT]))
    shading.keeps_fog = device.version < 7
    shading.local_viewer = device.version < 7 or render[c.D3DRENDERSTATE_LOCALVIEWER]
    shading.specular = render[c.D3DRENDERSTATE_SPECULARENABLE] and (
        device.version == 7 or shading.material.power > 0
    )
    shading.sources[0] = render[c.D3DRENDERSTATE_DIFFUSEMATERIALSOURCE]
    shading.sources[1] = render[c.D3DRENDERSTATE_AMBIENTMATERIALSOURCE]
    shading.sources[2] = render[c.D3DRENDERSTATE_SPECULARMATERIALSOURCE]
    shading.sources[3] = render[c.D3DRENDERSTATE_EMISSIVEMATERIALSOURCE]
    for index in range(4):
        first: cython.bint = shading.sources[index] == c.D3DMCS_COLOR1
        needed: DWORD = c.D3DFVF_DIFFUSE if first else c.D3DFVF_SPECULAR
        if not (render[c.D3DRENDERSTATE_COLORVERTEX] and format & needed):
            shading.sources[index] = c.D3DMCS_MATERIAL


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def material_of(device: cython.pointer[DeviceState]) -> cython.pointer[D3DMATERIAL7]:
    """That of the light state, if it is set. The device's copy outlasts the material."""
    handle: DWORD = device.light_states[c.D3DLIGHTSTATE_MATERIAL]
    old = named_material(handle)
    if old:
        device.now.words.material = cython.cast(
            cython.pointer[D3DMATERIAL7], cython.address(old.diffuse)
        )[0]
    return cython.address(device.now.words.material) if handle else cython.NULL


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def illuminate(
    vertex: cython.pointer[Vertex],
    shading: cython.pointer[Shading],
    place: D3DVECTOR,
    normal: D3DVECTOR,
) -> cython.void:
    """The vertex has its own colours to begin with."""
    ambient: D3DVECTOR = shading.ambient
    diffuse: D3DVECTOR = D3DVECTOR(0, 0, 0)
    specular: D3DVECTOR = diffuse
    gaze: D3DVECTOR = (
        unit(place) if shading.specular and shading.local_viewer else D3DVECTOR(0, 0, 1)
    )
    for index in range(shading.lights.count):
        beam = cython.address(shading.lights.beams[index])
        towards: D3DVECTOR = beam.light.dvDirection
        strength: cython.float = 1
        if beam.light.dltType != c.D3DLIGHT_DIRECTIONAL:
            strength = _strength(beam, place, cython.address(towards))
        ambient = plus(ambient, _rgb(beam.light.dcvAmbient), strength)
        facing: cython.float = dot(normal, towards)
        if not (facing > 0 and strength):
            continue
        diffuse = plus(diffuse, _rgb(beam.light.dcvDiffuse), strength * min(facing, 1))
        glint: cython.float = dot(normal, unit(plus(towards, gaze, -1))) if shading.specular else 0
        if glint > 0:
            strength *= powf(glint, shading.material.power)
            specular = plus(specular, _rgb(beam.light.dcvSpecular), strength)

    own: D3DCOLORVALUE = _colour(vertex, shading, 0)
    total: D3DVECTOR = plus(_rgb(_colour(vertex, shading, 3)), _filtered(diffuse, own), 1)
    total = plus(total, _filtered(ambient, _colour(vertex, shading, 1)), 1)
    glossy: D3DCOLORVALUE = _colour(vertex, shading, 2)
    vertex.diffuse = packed(total, own.a)
    vertex.specular = vertex.specular >> 24 << 24
    if shading.specular:
        shine: DWORD = packed(_filtered(specular, glossy), glossy.a)
        vertex.specular = vertex.specular | shine & 0xFFFFFF if shading.keeps_fog else shine


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def packed(colour: D3DVECTOR, alpha: cython.float) -> DWORD:
    channels: cython.float[4] = [colour.z, colour.y, colour.x, alpha]
    word: DWORD = 0
    for index in range(4):
        word |= (
            cython.cast(DWORD, cython.cast(cython.int, clamped(channels[index], 0, 1) * 255 + HALF))
            << 8 * index
        )
    return word


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _strength(
    beam: cython.pointer[Beam], place: D3DVECTOR, towards: cython.pointer[D3DVECTOR]
) -> cython.float:
    light = cython.address(beam.light)
    offset: D3DVECTOR = plus(light.dvPosition, place, -1)
    distance: cython.float = sqrtf(dot(offset, offset))
    if not distance <= light.dvRange:
        return 0
    towards[0] = scaled(offset, 1 / distance) if distance else offset
    if beam.fades_to_range:
        distance = 1 - distance / light.dvRange
    strength: cython.float = light.dvAttenuation0 + distance * (
        light.dvAttenuation1 + distance * light.dvAttenuation2
    )
    if not beam.fades_to_range:
        strength = clamped(1 / strength, 0, 1e30)
    if light.dltType != c.D3DLIGHT_SPOT:
        return strength
    along: cython.float = dot(towards[0], light.dvDirection)
    if along > beam.inner:
        return strength
    if along <= beam.outer:
        return 0
    return strength * powf((along - beam.outer) / (beam.inner - beam.outer), light.dvFalloff)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _add(
    lights: cython.pointer[Lights],
    light: D3DLIGHT7,
    view: cython.pointer[D3DMATRIX],
    fades_to_range: cython.bint,
) -> cython.void:
    if lights.count == c.MOST_ACTIVE_LIGHTS:
        return
    light.dvPosition = carried(view, light.dvPosition, 1)
    light.dvDirection = unit(scaled(carried(view, light.dvDirection, 0), -1))
    if light.dltType == c.D3DLIGHT_PARALLELPOINT:
        light.dltType, light.dvDirection = c.D3DLIGHT_DIRECTIONAL, unit(light.dvPosition)
    beam = cython.address(lights.beams[lights.count])
    beam.light, beam.fades_to_range = light, fades_to_range
    if light.dltType == c.D3DLIGHT_SPOT:
        beam.inner, beam.outer = cosf(HALF * light.dvTheta), cosf(HALF * light.dvPhi)
    lights.count += 1


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _renewed(old: cython.pointer[D3DLIGHT2]) -> D3DLIGHT7:
    light: D3DLIGHT7
    memset(cython.address(light), 0, cython.sizeof(light))
    light.dltType, light.dcvDiffuse = old.dltType, old.dcvColor
    if not old.dwFlags & c.D3DLIGHT_NO_SPECULAR:
        light.dcvSpecular = old.dcvColor
    memcpy(
        cython.address(light.dvPosition),
        cython.address(old.dvPosition),
        2 * cython.sizeof(D3DVECTOR) + 7 * 4,
    )
    # The DirectX 3 SDK's programs leave a D3DLIGHT's range at 0, and expect it to light everything.
    if old.dwSize < cython.sizeof(D3DLIGHT2) and not old.dvRange:
        light.dvRange = 1e30
    return light


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _colour(
    vertex: cython.pointer[Vertex], shading: cython.pointer[Shading], index: cython.int
) -> D3DCOLORVALUE:
    if shading.sources[index] == c.D3DMCS_MATERIAL:
        return cython.cast(cython.pointer[D3DCOLORVALUE], shading.material)[index]
    return _unpacked(
        vertex.diffuse if shading.sources[index] == c.D3DMCS_COLOR1 else vertex.specular
    )


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _unpacked(word: cython.int) -> D3DCOLORVALUE:
    return D3DCOLORVALUE(
        (word >> 16 & 255) * STEP,
        (word >> 8 & 255) * STEP,
        (word & 255) * STEP,
        (word >> 24 & 255) * STEP,
    )


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _rgb(colour: D3DCOLORVALUE) -> D3DVECTOR:
    return D3DVECTOR(colour.r, colour.g, colour.b)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _filtered(light: D3DVECTOR, colour: D3DCOLORVALUE) -> D3DVECTOR:
    return D3DVECTOR(light.x * colour.r, light.y * colour.g, light.z * colour.b)
