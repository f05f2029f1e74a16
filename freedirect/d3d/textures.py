"""Keeps each texture decoded for the renderer, and notices when it must be decoded again."""

import cython
from cython.cimports import table as c
from cython.cimports.freedirect.com.references import state_behind
from cython.cimports.freedirect.d3d.tokens import named_texture
from cython.cimports.freedirect.ddraw.copies import allot, favour
from cython.cimports.freedirect.ddraw.lending import take_back
from cython.cimports.freedirect.pixels.inspecting import convert
from cython.cimports.freedirect.pixels.plane import as_argb, no_key, row_of
from cython.cimports.freedirect.pixels.rows import fill
from cython.cimports.freedirect.raster.batch import forget
from cython.cimports.libc.stdlib import calloc
from cython.cimports.table import (
    DWORD,
    HRESULT,
    RECT,
    Decoded,
    DeviceState,
    Image,
    Key,
    Plane,
    SurfaceState,
)

# Stands for a texel that the key leaves out, while a level is decoded.
HOLE = cython.declare(cython.const[DWORD], 0x00FE01FD)

CHECKED_SCENES = cython.declare(cython.const[DWORD], 4)
LONGEST_FRAME = cython.declare(cython.const[DWORD], 250)  # milliseconds

_scene = cython.declare(DWORD, 0)
_serial = cython.declare(DWORD, 0)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def next_scene(device: cython.pointer[DeviceState]) -> cython.void:
    """Textures are checked again, unless this is one of many scenes in a frame."""
    global _scene
    now: DWORD = c.GetTickCount()
    if device.frame != c.pace.frames or now - device.frame_began > LONGEST_FRAME:
        device.frame, device.frame_began, device.scenes = c.pace.frames, now, 0
    device.scenes += 1
    _scene += device.scenes <= CHECKED_SCENES


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def bound(device: cython.pointer[DeviceState], stage: cython.int) -> cython.pointer[SurfaceState]:
    """The texture of a stage, if it has one that is alive and can be drawn with."""
    state = state_behind(cython.address(device.now.textures[stage]))
    if not state and not stage:
        state = named_texture(device.now.words.render[c.D3DRENDERSTATE_TEXTUREHANDLE])
    surface = cython.cast(cython.pointer[SurfaceState], state)
    if not surface or not _can_decode(surface):
        return cython.NULL
    is_texture: cython.bint = surface.desc.ddsCaps.dwCaps & c.DDSCAPS_TEXTURE
    return surface if is_texture or not device.accelerated else cython.NULL


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def has_alpha(surface: cython.pointer[SurfaceState]) -> cython.bint:
    format = cython.address(surface.image.format)
    return (
        format.alpha
        or format.kind == c.KIND_BLOCKS
        or (surface.palette != cython.NULL and surface.palette.has_alpha)
    )


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def device_pre_load(
    self: cython.pointer[DeviceState], texture: cython.pointer[SurfaceState]
) -> HRESULT:
    if not texture or not _can_decode(texture):
        return c.DDERR_INVALIDPARAMS
    keying: cython.bint = self.now.words.render[c.D3DRENDERSTATE_COLORKEYENABLE]
    return 0 if decoded(texture, keying) else c.DDERR_OUTOFMEMORY


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def decoded(surface: cython.pointer[SurfaceState], keying: cython.bint) -> cython.pointer[Decoded]:
    """Null if there is no memory for it."""
    global _serial
    if not surface.decoded:
        surface.decoded = cython.cast(cython.pointer[Decoded], calloc(2, cython.sizeof(Decoded)))
        if not surface.decoded:
            return cython.NULL
    key: Key = no_key()
    if keying and surface.desc.dwFlags & c.DDSD_CKSRCBLT:
        # Unlike a blit's key, this one compares alpha too.
        mask: DWORD = surface.colour_mask | surface.image.format.alpha
        given = surface.desc.ddckCKSrcBlt
        key = Key(given.dwColorSpaceLowValue & mask, given.dwColorSpaceHighValue & mask, mask)
    copy: cython.pointer[Decoded] = cython.address(surface.decoded[1 if key.mask else 0])

    levels: cython.pointer[SurfaceState][13]
    count: cython.int = _chain(surface, levels)
    favour(copy)
    changes: DWORD = 0
    checksum: DWORD = copy.checksum if copy.checked == _scene and copy.serial else 0
    for index in range(count):
        if levels[index].sheet.lent:
            take_back(levels[index])
        if levels[index].unseen:
            c.surface_used(levels[index])
        changes += levels[index].changes
        # Direct3D itself sees changes to a managed texture only at Unlock.
        if (
            levels[index].exposed
            and (copy.checked != _scene or not copy.serial)
            and not _is_managed(surface)
        ):
            checksum += _checksum(levels[index])
    palette_changes: DWORD = surface.palette.changes if surface.palette else 0
    copy.checked = _scene
    if (
        copy.serial
        and copy.texture.count == count
        and copy.changes == changes
        and copy.checksum == checksum
        and copy.palette_changes == palette_changes
        and copy.key.low == key.low
        and copy.key.high == key.high
    ):
        if copy.level_of_detail != surface.level_of_detail:
            _serial += 1
            copy.serial, copy.level_of_detail = _serial, surface.level_of_detail
        return copy

    copy.serial = 0
    if not _make_room(copy, levels, count):
        return cython.NULL
    for index in range(count):
        if not _decode(cython.address(copy.texture.levels[index]), levels[index], surface, key):
            return cython.NULL
    _serial += 1
    copy.serial, copy.changes, copy.checksum, copy.key = _serial, changes, checksum, key
    copy.level_of_detail, copy.palette_changes = surface.level_of_detail, palette_changes
    return copy


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _can_decode(surface: cython.pointer[SurfaceState]) -> cython.bint:
    plane = cython.address(surface.image.plane)
    return (
        max(plane.width, plane.height) <= c.RASTER_LARGEST
        and surface.image.format.kind != c.KIND_DEPTH
    )


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _is_managed(surface: cython.pointer[SurfaceState]) -> cython.bint:
    return surface.desc.ddsCaps.dwCaps2 & c.CARD_MANAGED


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _chain(
    level: cython.pointer[SurfaceState], levels: cython.pointer[cython.pointer[SurfaceState]]
) -> cython.int:
    """As far as each level is half the one before, and of its format."""
    levels[0] = level
    for count in range(1, c.RASTER_LEVELS):
        larger, level = (
            cython.address(level.image),
            cython.cast(cython.pointer[SurfaceState], level.smaller),
        )
        if (
            not level
            or level.image.format.id != larger.format.id
            or level.image.plane.width != max(larger.plane.width >> 1, 1)
            or level.image.plane.height != max(larger.plane.height >> 1, 1)
        ):
            return count
        levels[count] = level
    return c.RASTER_LEVELS


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _checksum(surface: cython.pointer[SurfaceState]) -> DWORD:
    """Fletcher's, in lanes. It finds what a game has written through an old pointer."""
    plane = surface.image.plane
    rows: cython.int = plane.height
    length: cython.int = plane.width * surface.image.format.bits // 8
    if surface.image.format.kind == c.KIND_BLOCKS:
        rows, length = (rows + 3) // 4, plane.pitch
    size: cython.int = (rows - 1) * plane.pitch + length
    sums: DWORD[8] = [0, 0, 0, 0, 0, 0, 0, 0]
    totals: DWORD[8] = [0, 0, 0, 0, 0, 0, 0, 0]
    for start in range(size // 32):
        words = cython.cast(cython.pointer[DWORD], plane.pixels) + 8 * start
        for lane in range(8):
            sums[lane] += words[lane] ^ words[lane] >> 15
            totals[lane] += sums[lane]
    result: DWORD = 0
    for lane in range(8):
        result = (result * 1000003 + sums[lane]) * 1000003 + totals[lane]
    for start in range(size // 32 * 32, size):
        result = result * 1000003 + plane.pixels[start]
    return result


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _make_room(
    copy: cython.pointer[Decoded],
    levels: cython.pointer[cython.pointer[SurfaceState]],
    count: cython.int,
) -> cython.bint:
    """A surface that changes its size loses its copies first, so only the count can differ."""
    texture, top = cython.address(copy.texture), levels[0].image.plane
    most: cython.int = c.RASTER_LEVELS if levels[0].desc.ddsCaps.dwCaps & c.DDSCAPS_MIPMAP else 1
    texels: cython.int = 0
    for index in range(most):
        texels += max(top.width >> index, 1) * max(top.height >> index, 1)
    if copy.size:
        forget(texture)
    elif not allot(copy, 4 * texels):
        return False
    pixels = texture.levels[0].pixels
    texture.count = count
    for index in range(count):
        width, height = levels[index].image.plane.width, levels[index].image.plane.height
        texture.levels[index] = Plane(pixels, 4 * width, width, height, 4)
        pixels += 4 * width * height
    return True


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _decode(
    to: cython.pointer[Plane],
    level: cython.pointer[SurfaceState],
    top: cython.pointer[SurfaceState],
    key: Key,
) -> cython.bint:
    """Every level has the palette and the key of the top one."""
    source: Image = Image(level.image.plane, top.image.format)
    if key.mask:
        fill(to, HOLE)
    if not convert(as_argb(to[0]), source, RECT(0, 0, to.width, to.height), key):
        return False
    if top.palette != cython.NULL and top.palette.has_alpha and source.plane.depth == 1:
        for y in range(to.height):
            row, indices = row_of(to, y), source.plane.pixels + y * source.plane.pitch
            for x in range(to.width):
                row[x] &= top.palette.entries[indices[x]] | 0xFFFFFF
    if key.mask:
        _close_holes(to)
    return True


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _close_holes(plane: cython.pointer[Plane]) -> cython.void:
    """Only a hole has no alpha. It takes a neighbour's colour, so filtering shows no fringe."""
    texels = row_of(plane, 0)
    count: cython.int = plane.width * plane.height
    for index in range(count):
        texel: DWORD = texels[index]
        texels[index] = 0 if texel == HOLE else texel | (texel >> 24 == 0) << 24
    steps: cython.int[4] = [-1, 1, -plane.width, plane.width]
    for index in range(count):
        for side in range(0 if texels[index] else 4):
            other: cython.int = index + steps[side]
            if 0 <= other < count and texels[other] >> 24:
                texels[index] = texels[other] & 0xFFFFFF
                break
