"""This module decodes textures into the texture cache, and decodes again the parts that change.

A game may keep the pointer from Lock and write later, so such a texture is polled once in a scene.
A Plane is a 2D array of pixels: an address, a pitch and a size.
"""

import cython
from cython import NULL, bint, cast, declare, inline, int, sizeof, void
from cython import address as addr
from cython import pointer as ptr
from cython.cimports import c_api as c
from cython.cimports.c_api import (
    BYTE,
    DWORD,
    HRESULT,
    RECT,
    ColourKey,
    DecodedLevel,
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
    evict_texture,
    mark_texture_used,
)
from cython.cimports.freedirect.ddraw.interop.texture_changes import (
    all_texels,
    find_stale_texels,
    is_tracking,
    shadow_size,
    start_tracking,
)
from cython.cimports.freedirect.pixels.images import convert_image
from cython.cimports.freedirect.pixels.plane import as_argb, no_colour_key, row_of, sub_plane
from cython.cimports.freedirect.pixels.rect import is_empty
from cython.cimports.freedirect.pixels.rows import fill_plane
from cython.cimports.freedirect.raster.batch import invalidate_texture_rects
from cython.cimports.libc.stdlib import calloc

# This value marks the texels that match the colour key, while a level is decoded.
KEYED_TEXEL = declare(cython.const[DWORD], 0x00FE01FD)

MAX_CHECKED_SCENES = declare(cython.const[DWORD], 4)  # in each frame
MAX_FRAME_TIME = declare(cython.const[DWORD], 250)  # milliseconds until a new frame is assumed

# A texture is polled at most once for each value of this counter.
_scene_number = declare(DWORD, 0)
# A cached texture takes a new content ID whenever it changes, and has ID 0 until it is decoded.
_last_content_id = declare(DWORD, 0)


def note_new_scene(device: ptr[DeviceState]) -> void:
    """Have textures be polled again. That can be costly, so only a frame's first few scenes do."""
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
    is_laid_out: bint = cached.content_id and cached.texture.count == count
    for index in range(count):
        if levels[index].render_target.needs_resolve:
            resolve_surface(levels[index])  # bring the renderer's drawing into its memory
        if levels[index].unseen_by_plugins:
            c.offer_surface_to_plugins(levels[index])
        is_laid_out &= is_tracking(addr(cached.levels[index]), levels[index])
    if not is_laid_out and not _lay_out_levels(cached, levels, count):
        return NULL

    palette_change_count: DWORD = surface.palette.change_count if surface.palette else 0
    has_new_colours: bint = (
        cached.palette_change_count != palette_change_count
        or cached.key.low != key.low
        or cached.key.high != key.high
    )
    if _find_stale_levels(cached, levels, has_new_colours):
        cached.content_id = 0
        if not _decode_stale_levels(cached, levels, key):
            return NULL
        cached.key, cached.palette_change_count = key, palette_change_count
    if not cached.content_id or cached.level_of_detail != surface.level_of_detail:
        _last_content_id += 1
        cached.content_id, cached.level_of_detail = _last_content_id, surface.level_of_detail
    return cached


@inline
def _can_decode(surface: ptr[SurfaceState]) -> bint:
    plane = addr(surface.image.plane)
    return (
        max(plane.width, plane.height) <= c.RASTER_MAX_SIZE
        and surface.image.format.kind != c.KIND_DEPTH
    )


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


def _lay_out_levels(
    cached: ptr[DecodedTexture], levels: ptr[ptr[SurfaceState]], count: int
) -> bint:
    """Allocate the texels of `count` levels, followed by their shadow copies."""
    texel_bytes: DWORD = 0
    shadow_bytes: DWORD = 0
    for index in range(count):
        texel_bytes += 4 * levels[index].image.plane.width * levels[index].image.plane.height
        shadow_bytes += shadow_size(levels[index])
    evict_texture(cached)
    if not allocate_texture(cached, texel_bytes + shadow_bytes):
        return False
    texels: ptr[BYTE] = cached.texture.levels[0].pixels
    shadow: ptr[BYTE] = texels + texel_bytes
    cached.texture.count, cached.last_polled_scene = count, _scene_number
    for index in range(count):
        width, height = levels[index].image.plane.width, levels[index].image.plane.height
        cached.texture.levels[index] = Plane(texels, 4 * width, width, height, 4)
        start_tracking(addr(cached.levels[index]), levels[index], shadow)
        texels += 4 * width * height
        shadow += shadow_size(levels[index])
    return True


@inline
def _find_stale_levels(
    cached: ptr[DecodedTexture], levels: ptr[ptr[SurfaceState]], has_new_colours: bint
) -> bint:
    """Update each level's `stale_rect`, and return whether there is anything to decode."""
    must_poll: bint = cached.last_polled_scene != _scene_number
    is_stale: bint = False
    for index in range(cached.texture.count):
        level: ptr[DecodedLevel] = addr(cached.levels[index])
        if level.change_count != levels[index].change_count or (must_poll and level.shadow.pixels):
            find_stale_texels(level, levels[index], must_poll)
        if has_new_colours:
            level.stale_rect = all_texels(levels[index])
        is_stale |= not is_empty(level.stale_rect)
    cached.last_polled_scene = _scene_number
    return is_stale


def _decode_stale_levels(
    cached: ptr[DecodedTexture], levels: ptr[ptr[SurfaceState]], key: ColourKey
) -> bint:
    texture = addr(cached.texture)
    rects = declare(RECT[13])
    for index in range(texture.count):
        rects[index] = cached.levels[index].stale_rect
        if key.mask and not is_empty(rects[index]):
            rects[index] = _with_neighbours(rects[index], addr(texture.levels[index]))
    invalidate_texture_rects(texture, rects)
    for index in range(texture.count):
        if not is_empty(rects[index]) and not _decode(
            addr(texture.levels[index]), rects[index], levels[index], levels[0], key
        ):
            return False
        cached.levels[index].stale_rect = RECT(0, 0, 0, 0)
    return True


def _decode(
    texels: ptr[Plane], rect: RECT, level: ptr[SurfaceState], top: ptr[SurfaceState], key: ColourKey
) -> bint:
    """Decode a part of a level to ARGB, with the palette and colour key of the top level."""
    source: Image = Image(level.image.plane, top.image.format)
    dest: Plane = sub_plane(texels[0], rect)
    if key.mask:
        fill_plane(addr(dest), KEYED_TEXEL)
    if not convert_image(as_argb(dest), source, rect, key):
        return False
    if top.palette != NULL and top.palette.has_alpha and source.plane.bytes_per_pixel == 1:
        for y in range(rect.top, rect.bottom):
            row, indices = row_of(texels, y), source.plane.pixels + y * source.plane.pitch
            for x in range(rect.left, rect.right):
                row[x] &= top.palette.entries[indices[x]] | 0xFFFFFF  # apply the entry's alpha
    if key.mask:
        _finish_keyed_texels(texels, rect)
    return True


@inline
def _with_neighbours(rect: RECT, plane: ptr[Plane]) -> RECT:
    """Grow `rect` over the texels that may take their colour from it, if they are keyed.

    The last texel of a row and the first of the next count as neighbours.
    """
    top: int = max(rect.top - 1, 0)
    bottom: int = min(rect.bottom + 1, plane.height)
    if rect.left == 0 or rect.right == plane.width:
        return RECT(0, top, plane.width, bottom)
    return RECT(rect.left - 1, top, rect.right + 1, bottom)


def _finish_keyed_texels(plane: ptr[Plane], rect: RECT) -> void:
    """Give keyed texels alpha 0, and a neighbour's colour so that filtering leaves no fringe.

    Any other texel with alpha 0 gets alpha 1, so that the renderer can tell the two apart.
    """
    for y in range(rect.top, rect.bottom):
        row = row_of(plane, y)
        for x in range(rect.left, rect.right):
            texel: DWORD = row[x]
            row[x] = 0 if texel == KEYED_TEXEL else texel | (texel >> 24 == 0) << 24
    texels = row_of(plane, 0)
    count: int = plane.width * plane.height
    offsets = declare(int[4], [-1, 1, -plane.width, plane.width])
    for y in range(rect.top, rect.bottom):
        for index in range(y * plane.width + rect.left, y * plane.width + rect.right):
            for side in range(0 if texels[index] else 4):  # only keyed texels are 0
                neighbour: int = index + offsets[side]
                if 0 <= neighbour < count and texels[neighbour] >> 24:
                    texels[index] = texels[neighbour] & 0xFFFFFF
                    break
