"""This module decodes textures into the texture cache, and detects when they have changed.

A game may keep the pointer from Lock (`pointer_exposed`) and write later. Only a checksum of the
pixels reveals that. A Plane is a 2D array of pixels: an address, a pitch and a size.
"""

import cython
from cython import NULL, bint, cast, declare, inline, int, sizeof, void
from cython import address as addr
from cython import pointer as ptr
from cython.cimports import c_api as c
from cython.cimports.c_api import (
    DWORD,
    HRESULT,
    RECT,
    ColourKey,
    DecodedTexture,
    DeviceState,
    Image,
    Plane,
    SurfaceState,
)
from cython.cimports.freedirect.com.references import state_if_alive
from cython.cimports.freedirect.d3d.state.handle_lookup import texture_from_handle
from cython.cimports.freedirect.ddraw.interop.render_target_sync import resolve_surface
from cython.cimports.freedirect.ddraw.interop.texture_cache import (
    allocate_texture,
    mark_texture_used,
)
from cython.cimports.freedirect.pixels.images import convert_image
from cython.cimports.freedirect.pixels.plane import as_argb, no_colour_key, row_of
from cython.cimports.freedirect.pixels.rows import fill_plane
from cython.cimports.freedirect.raster.batch import invalidate_texture
from cython.cimports.libc.stdlib import calloc

# This value marks the texels that match the colour key, while a level is decoded.
KEYED_TEXEL = declare(cython.const[DWORD], 0x00FE01FD)

MAX_CHECKED_SCENES = declare(cython.const[DWORD], 4)  # in each frame
MAX_FRAME_TIME = declare(cython.const[DWORD], 250)  # milliseconds until a new frame is assumed

# A texture's checksum is computed at most once for each value of this counter.
_scene_number = declare(DWORD, 0)
# A cached texture takes a new content ID whenever it changes, and has ID 0 until it is decoded.
_last_content_id = declare(DWORD, 0)


def note_new_scene(device: ptr[DeviceState]) -> void:
    """Expire all checksums. They are costly, so do this only for a frame's first few scenes."""
    global _scene_number
    now: DWORD = c.GetTickCount()
    frame_number: DWORD = c.limiter.frame_count
    if device.frame_number != frame_number or now - device.frame_start_time > MAX_FRAME_TIME:
        device.frame_number, device.frame_start_time, device.scene_count = frame_number, now, 0
    device.scene_count += 1
    _scene_number += device.scene_count <= MAX_CHECKED_SCENES


def bound_texture(device: ptr[DeviceState], stage: int) -> ptr[SurfaceState]:
    """Return a stage's texture, or null if it has none that is alive and usable."""
    state = state_if_alive(addr(device.current.textures[stage]))
    if not state and not stage:
        state = texture_from_handle(
            device.current.values.render_states[c.D3DRENDERSTATE_TEXTUREHANDLE]
        )
    surface = cast(ptr[SurfaceState], state)
    if not surface or not _can_decode(surface):
        return NULL
    is_texture: bint = surface.desc.ddsCaps.dwCaps & c.DDSCAPS_TEXTURE
    return surface if is_texture or not device.accelerated else NULL


def has_alpha(surface: ptr[SurfaceState]) -> bint:
    format = addr(surface.image.format)
    return (
        format.alpha
        or format.kind == c.KIND_COMPRESSED
        or (surface.palette != NULL and surface.palette.has_alpha)
    )


def device_pre_load(self: ptr[DeviceState], texture: ptr[SurfaceState]) -> HRESULT:
    if not texture or not _can_decode(texture):
        return c.DDERR_INVALIDPARAMS
    colour_keying: bint = self.current.values.render_states[c.D3DRENDERSTATE_COLORKEYENABLE]
    return 0 if cached_texture_of(texture, colour_keying) else c.DDERR_OUTOFMEMORY


def cached_texture_of(surface: ptr[SurfaceState], colour_keying: bint) -> ptr[DecodedTexture]:
    """Return a surface's cached texture, decoded again if needed, or null if memory runs out."""
    global _last_content_id
    if not surface.decoded_textures:  # one is decoded without the colour key, and one with it
        surface.decoded_textures = cast(ptr[DecodedTexture], calloc(2, sizeof(DecodedTexture)))
        if not surface.decoded_textures:
            return NULL
    key: ColourKey = no_colour_key()
    if colour_keying and surface.desc.dwFlags & c.DDSD_CKSRCBLT:
        # Unlike a blit's colour key, a texture's key compares alpha too.
        mask: DWORD = surface.colour_mask | surface.image.format.alpha
        source_key = surface.desc.ddckCKSrcBlt
        key = ColourKey(
            source_key.dwColorSpaceLowValue & mask, source_key.dwColorSpaceHighValue & mask, mask
        )
    cached: ptr[DecodedTexture] = addr(surface.decoded_textures[1 if key.mask else 0])

    levels = declare(ptr[SurfaceState][13])
    count: int = _list_mipmap_levels(surface, levels)
    mark_texture_used(cached)
    change_count: DWORD = 0
    checksum: DWORD = (
        cached.checksum if cached.last_checksum_scene == _scene_number and cached.content_id else 0
    )
    for index in range(count):
        if levels[index].render_target.needs_resolve:
            resolve_surface(levels[index])  # bring the renderer's drawing into its memory
        if levels[index].unseen_by_plugins:
            c.offer_surface_to_plugins(levels[index])
        change_count += levels[index].change_count
        # A managed texture needs no checksum, as real Direct3D also misses writes after Unlock.
        if (
            levels[index].pointer_exposed
            and (cached.last_checksum_scene != _scene_number or not cached.content_id)
            and not _is_managed(surface)
        ):
            checksum += _checksum(levels[index])
    palette_change_count: DWORD = surface.palette.change_count if surface.palette else 0
    cached.last_checksum_scene = _scene_number
    if (
        cached.content_id
        and cached.texture.count == count
        and cached.change_count == change_count
        and cached.checksum == checksum
        and cached.palette_change_count == palette_change_count
        and cached.key.low == key.low
        and cached.key.high == key.high
    ):
        if cached.level_of_detail != surface.level_of_detail:
            _last_content_id += 1
            cached.content_id, cached.level_of_detail = _last_content_id, surface.level_of_detail
        return cached

    cached.content_id = 0
    if not _allocate_levels(cached, levels, count):
        return NULL
    for index in range(count):
        if not _decode(addr(cached.texture.levels[index]), levels[index], surface, key):
            return NULL
    _last_content_id += 1
    cached.content_id, cached.change_count = _last_content_id, change_count
    cached.checksum, cached.key = checksum, key
    cached.level_of_detail = surface.level_of_detail
    cached.palette_change_count = palette_change_count
    return cached


@inline
def _can_decode(surface: ptr[SurfaceState]) -> bint:
    plane = addr(surface.image.plane)
    return (
        max(plane.width, plane.height) <= c.RASTER_MAX_SIZE
        and surface.image.format.kind != c.KIND_DEPTH
    )


@inline
def _is_managed(surface: ptr[SurfaceState]) -> bint:
    return surface.desc.ddsCaps.dwCaps2 & c.ADAPTER_MANAGED_TEXTURE_CAPS


@inline
def _list_mipmap_levels(level: ptr[SurfaceState], levels: ptr[ptr[SurfaceState]]) -> int:
    """Fill `levels` and return the count. Stop at a level whose size or format breaks the chain."""
    levels[0] = level
    for count in range(1, c.RASTER_MAX_MIP_LEVELS):
        previous, level = (addr(level.image), cast(ptr[SurfaceState], level.next_mip_level))
        if (
            not level
            or level.image.format.id != previous.format.id
            or level.image.plane.width != max(previous.plane.width >> 1, 1)
            or level.image.plane.height != max(previous.plane.height >> 1, 1)
        ):
            return count
        levels[count] = level
    return c.RASTER_MAX_MIP_LEVELS


def _checksum(surface: ptr[SurfaceState]) -> DWORD:
    """Return a Fletcher-style checksum of the pixels, summed in eight independent lanes."""
    plane = surface.image.plane
    rows: int = plane.height
    row_size: int = plane.width * surface.image.format.bits // 8
    if surface.image.format.kind == c.KIND_COMPRESSED:
        rows, row_size = (rows + 3) // 4, plane.pitch
    size: int = (rows - 1) * plane.pitch + row_size
    sums = declare(DWORD[8], [0, 0, 0, 0, 0, 0, 0, 0])
    sums_of_sums = declare(DWORD[8], [0, 0, 0, 0, 0, 0, 0, 0])
    for start in range(size // 32):
        dwords = cast(ptr[DWORD], plane.pixels) + 8 * start
        for lane in range(8):
            sums[lane] += dwords[lane] ^ dwords[lane] >> 15  # so that high bits reach low ones
            sums_of_sums[lane] += sums[lane]
    result: DWORD = 0
    for lane in range(8):
        result = (result * 1000003 + sums[lane]) * 1000003 + sums_of_sums[lane]
    for start in range(size // 32 * 32, size):
        result = result * 1000003 + plane.pixels[start]
    return result


def _allocate_levels(
    cached: ptr[DecodedTexture], levels: ptr[ptr[SurfaceState]], count: int
) -> bint:
    """Lay out `count` levels in the cached texture's memory, which has room for a full chain.

    Memory from an earlier decoding is large enough, because resizing a surface frees that memory.
    """
    texture, top = addr(cached.texture), levels[0].image.plane
    max_levels: int = (
        c.RASTER_MAX_MIP_LEVELS if levels[0].desc.ddsCaps.dwCaps & c.DDSCAPS_MIPMAP else 1
    )
    texel_count: int = 0
    for index in range(max_levels):
        texel_count += max(top.width >> index, 1) * max(top.height >> index, 1)
    if cached.size:
        invalidate_texture(texture)
    elif not allocate_texture(cached, 4 * texel_count):
        return False
    pixels = texture.levels[0].pixels
    texture.count = count
    for index in range(count):
        width, height = levels[index].image.plane.width, levels[index].image.plane.height
        texture.levels[index] = Plane(pixels, 4 * width, width, height, 4)
        pixels += 4 * width * height
    return True


def _decode(
    dest: ptr[Plane], level: ptr[SurfaceState], top: ptr[SurfaceState], key: ColourKey
) -> bint:
    """Decode a level to ARGB. Every level uses the palette and colour key of the top level."""
    source: Image = Image(level.image.plane, top.image.format)
    if key.mask:
        fill_plane(dest, KEYED_TEXEL)
    if not convert_image(as_argb(dest[0]), source, RECT(0, 0, dest.width, dest.height), key):
        return False
    if top.palette != NULL and top.palette.has_alpha and source.plane.bytes_per_pixel == 1:
        for y in range(dest.height):
            row, indices = row_of(dest, y), source.plane.pixels + y * source.plane.pitch
            for x in range(dest.width):
                row[x] &= top.palette.entries[indices[x]] | 0xFFFFFF  # apply the entry's alpha
    if key.mask:
        _finish_keyed_texels(dest)
    return True


def _finish_keyed_texels(plane: ptr[Plane]) -> void:
    """Give keyed texels alpha 0, and a neighbour's colour so that filtering leaves no fringe.

    Any other texel with alpha 0 gets alpha 1, so that the renderer can tell the two apart.
    """
    texels = row_of(plane, 0)
    count: int = plane.width * plane.height
    for index in range(count):
        texel: DWORD = texels[index]
        texels[index] = 0 if texel == KEYED_TEXEL else texel | (texel >> 24 == 0) << 24
    offsets = declare(int[4], [-1, 1, -plane.width, plane.width])
    for index in range(count):
        for side in range(0 if texels[index] else 4):  # only keyed texels are 0
            neighbour: int = index + offsets[side]
            if 0 <= neighbour < count and texels[neighbour] >> 24:
                texels[index] = texels[neighbour] & 0xFFFFFF
                break
