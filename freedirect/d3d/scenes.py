"""A device's target: beginning and ending a scene on it, clearing it, and getting ready to draw."""

import cython
from cython.cimports import table as c
from cython.cimports.freedirect.com.references import refer, state_behind
from cython.cimports.freedirect.d3d.lighting import packed
from cython.cimports.freedirect.d3d.matrices import as_float
from cython.cimports.freedirect.d3d.recipes import write_recipe, write_style
from cython.cimports.freedirect.d3d.space import area_of
from cython.cimports.freedirect.d3d.stages import see_through_keys, stages_in_use, write_stage
from cython.cimports.freedirect.d3d.states import target_of, viewport_of
from cython.cimports.freedirect.d3d.textures import bound, decoded, next_scene
from cython.cimports.freedirect.d3d.vertices import space_of
from cython.cimports.freedirect.ddraw.access import surface_changed
from cython.cimports.freedirect.ddraw.lending import lend, take_back
from cython.cimports.freedirect.pixels.blit import Clip, blit
from cython.cimports.freedirect.pixels.colours import encode
from cython.cimports.freedirect.pixels.plane import no_effects
from cython.cimports.freedirect.pixels.rect import common, is_empty
from cython.cimports.freedirect.raster import batch
from cython.cimports.freedirect.raster.corners import clamped
from cython.cimports.libc.string import memset
from cython.cimports.table import (
    BOOL,
    D3DMATERIAL,
    D3DRECT,
    D3DVECTOR,
    DWORD,
    HRESULT,
    RECT,
    Decoded,
    DeviceState,
    Effects,
    InterfaceHandle,
    Recipe,
    SurfaceState,
    ViewportState,
)

# What the brush was made from, besides the device's states.
Basis = cython.struct(
    depth=cython.pointer[SurfaceState], width=cython.int, height=cython.int, serials=DWORD[2]
)

_brush = cython.declare(Brush)
_basis = cython.declare(Basis)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def check_target(surface: cython.pointer[SurfaceState], accelerated: BOOL) -> HRESULT:
    caps: DWORD = surface.desc.ddsCaps.dwCaps
    if not caps & c.DDSCAPS_3DDEVICE or caps & c.DDSCAPS_ZBUFFER:
        return c.DDERR_INVALIDCAPS
    indexed: cython.bint = surface.image.format.kind == c.KIND_INDEXED
    if indexed and not surface.palette and not surface.on_screen:
        return c.DDERR_NOPALETTEATTACHED
    if accelerated and not caps & c.DDSCAPS_VIDEOMEMORY:
        return c.D3DERR_SURFACENOTINVIDMEM
    return (
        0 if _can_draw_on(surface) and not (accelerated and indexed) else c.DDERR_INVALIDPIXELFORMAT
    )


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def device_set_render_target(
    self: cython.pointer[DeviceState], target: cython.pointer[InterfaceHandle], flags: DWORD
) -> HRESULT:
    if not target:
        return c.DDERR_INVALIDPARAMS
    surface = cython.cast(cython.pointer[SurfaceState], target.state)
    refusal: HRESULT = check_target(surface, self.accelerated and self.version == 7)
    if refusal == c.D3DERR_SURFACENOTINVIDMEM:
        return c.DDERR_INVALIDPARAMS
    if refusal == c.DDERR_INVALIDCAPS and surface.desc.ddsCaps.dwCaps & c.DDSCAPS_3DDEVICE:
        # A depth buffer. Windows reports an error, but has changed the target by then.
        refusal = (
            c.DDERR_INVALIDPIXELFORMAT
            if surface.desc.ddsCaps.dwCaps & c.DDSCAPS_VIDEOMEMORY or not self.accelerated
            else c.DDERR_INVALIDPARAMS
        )
    if refusal in (0, c.DDERR_INVALIDPIXELFORMAT):
        _settle(self)
        refer(cython.address(self.target), target)
    return refusal


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def device_begin_scene(self: cython.pointer[DeviceState]) -> HRESULT:
    if self.in_scene:
        return c.D3DERR_SCENE_IN_SCENE
    target = target_of(self)
    if not target or target.lost:
        return c.DDERR_SURFACELOST
    self.in_scene = True
    next_scene(self)
    return 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def device_end_scene(self: cython.pointer[DeviceState]) -> HRESULT:
    if not self.in_scene:
        return c.D3DERR_SCENE_NOT_IN_SCENE
    self.in_scene = False
    _settle(self)
    return 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def take_up(
    device: cython.pointer[DeviceState], brush: cython.pointer[cython.pointer[Brush]]
) -> HRESULT:
    """Get the renderer ready for the device's primitives."""
    global _basis
    target = target_of(device)
    refusal: HRESULT = _aim(target)
    viewport = viewport_of(device)
    if refusal:
        return refusal
    _brush.style.view = space_of(device).view
    brush[0] = cython.address(_brush)

    count: cython.int = min(stages_in_use(device), c.RASTER_STAGES)
    surfaces: cython.pointer[SurfaceState][2] = [cython.NULL, cython.NULL]
    copies: cython.pointer[Decoded][2] = [cython.NULL, cython.NULL]
    depth = _depth(target)
    plane = target.image.plane
    same: cython.bint = (
        depth == _basis.depth and plane.width == _basis.width and plane.height == _basis.height
    )
    for stage in range(count):
        surfaces[stage] = bound(device, stage)
        if surfaces[stage]:
            copies[stage] = decoded(
                surfaces[stage], device.now.words.render[c.D3DRENDERSTATE_COLORKEYENABLE]
            )
            if not copies[stage]:
                return c.DDERR_OUTOFMEMORY
        same &= _basis.serials[stage] == (copies[stage].serial if copies[stage] else 0)
    if not same or device.stale & c.STALE_PIXELS:
        recipe: Recipe
        memset(cython.address(recipe), 0, cython.sizeof(recipe))
        recipe.scissor, recipe.stage_count = _scissor(device, viewport, target), count
        write_recipe(cython.address(recipe), device, depth)
        for stage in range(count):
            write_stage(
                cython.address(recipe.stages[stage]), device, stage, surfaces[stage], copies[stage]
            )
            _basis.serials[stage] = copies[stage].serial if copies[stage] else 0
        see_through_keys(cython.address(recipe))
        write_style(cython.address(_brush.style), device, count)
        batch.follow(cython.address(recipe))
        _brush.stages, _brush.shows = count, not is_empty(recipe.scissor)
        _basis.depth, _basis.width, _basis.height = depth, plane.width, plane.height
        device.stale &= ~c.STALE_PIXELS
    # A target that is its own texture has just been taken back.
    return 0 if target.sheet.lent else _aim(target)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def put_down(device: cython.pointer[DeviceState]) -> cython.void:
    """After drawing. Drivers let a game do that outside a scene."""
    if not device.in_scene:
        _settle(device)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def device_clear(
    self: cython.pointer[DeviceState],
    count: DWORD,
    areas: cython.pointer[D3DRECT],
    flags: DWORD,
    colour: DWORD,
    z: DWORD,
    stencil: DWORD,
) -> HRESULT:
    whole: D3DRECT = D3DRECT(0, 0, c.RASTER_LARGEST, c.RASTER_LARGEST)
    return _clear(
        self,
        cython.NULL,
        count if areas else 1,
        areas if areas else cython.address(whole),
        flags,
        colour,
        as_float(z),
        stencil,
    )


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def viewport_clear2(
    self: cython.pointer[ViewportState],
    count: DWORD,
    areas: cython.pointer[D3DRECT],
    flags: DWORD,
    colour: DWORD,
    z: DWORD,
    stencil: DWORD,
) -> HRESULT:
    if not self.device:
        return c.D3DERR_VIEWPORTHASNODEVICE
    return _clear(
        self.device, self, count if areas else 0, areas, flags, colour, as_float(z), stencil
    )


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def viewport_clear(
    self: cython.pointer[ViewportState], count: DWORD, areas: cython.pointer[D3DRECT], flags: DWORD
) -> HRESULT:
    """To the background's texture or diffuse colour, and to the background depth or the far end."""
    material = cython.cast(
        cython.pointer[D3DMATERIAL],
        c.state_of(
            cython.cast(cython.pointer[InterfaceHandle], self.background), c.STATE_D3DMATERIAL
        ),
    )
    colour: DWORD = 0
    picture: cython.p_void = cython.NULL
    if material:
        colour = packed(
            D3DVECTOR(material.diffuse.r, material.diffuse.g, material.diffuse.b),
            material.diffuse.a,
        )
        picture = c.state_of(
            cython.cast(cython.pointer[InterfaceHandle], material.hTexture), c.STATE_SurfaceState
        )
    far: cython.float = 1
    refusal: HRESULT = viewport_clear2(
        self,
        count,
        areas,
        flags,
        colour,
        cython.cast(cython.pointer[DWORD], cython.address(far))[0],
        0,
    )
    target = target_of(self.device) if not refusal and areas else cython.NULL
    for index in range(count if target else 0):
        if flags & c.D3DCLEAR_TARGET:
            _cover(self, target, cython.cast(cython.pointer[SurfaceState], picture), areas + index)
        if flags & c.D3DCLEAR_ZBUFFER:
            _cover(
                self,
                _depth(target),
                cython.cast(
                    cython.pointer[SurfaceState],
                    state_behind(cython.address(self.background_depth)),
                ),
                areas + index,
            )
    return refusal


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _clear(
    device: cython.pointer[DeviceState],
    viewport: cython.pointer[ViewportState],
    count: DWORD,
    areas: cython.pointer[D3DRECT],
    flags: DWORD,
    colour: DWORD,
    z: cython.float,
    stencil: DWORD,
) -> HRESULT:
    """What exists is cleared, even if the game also names a buffer that does not."""
    target = target_of(device)
    refusal: HRESULT = _aim(target)
    if refusal:
        return refusal
    depth = _depth(target)
    value: DWORD = 0
    mask: DWORD = 0
    if depth:
        value = cython.cast(
            DWORD, cython.cast(cython.double, clamped(z, 0, 1)) * depth.sheet.depth_mask + 0.5
        )
        value |= stencil << 24 & depth.sheet.stencil_mask
        mask |= depth.sheet.depth_mask if flags & c.D3DCLEAR_ZBUFFER else 0
        mask |= depth.sheet.stencil_mask if flags & c.D3DCLEAR_STENCIL else 0
    encode(cython.address(colour), 1, cython.address(target.image.format))
    scissor: RECT = _scissor(device, viewport, target)
    for index in range(count):
        area: RECT = common(scissor, cython.cast(cython.pointer[RECT], areas)[index])
        if flags & c.D3DCLEAR_TARGET and not is_empty(area):
            batch.fill(cython.address(target.sheet), area, colour, 0xFFFFFFFF)
        if mask and not is_empty(area):
            batch.fill(cython.address(depth.sheet), area, value, mask)
    put_down(device)
    if flags & c.D3DCLEAR_ZBUFFER and not depth:
        return c.D3DERR_ZBUFFER_NOTPRESENT
    if flags & c.D3DCLEAR_STENCIL and not (depth and depth.sheet.stencil_mask):
        return c.D3DERR_STENCILBUFFER_NOTPRESENT
    return 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _cover(
    viewport: cython.pointer[ViewportState],
    surface: cython.pointer[SurfaceState],
    background: cython.pointer[SurfaceState],
    area: cython.pointer[D3DRECT],
) -> cython.void:
    """A background is stretched over the viewport, and shows in the area."""
    if not background or (background.image.format.kind == c.KIND_DEPTH) != (
        surface.image.format.kind == c.KIND_DEPTH
    ):
        return
    take_back(surface)
    take_back(background)
    whole: RECT = _scissor(viewport.device, viewport, surface)
    clip: Clip = Clip(whole, cython.cast(cython.pointer[RECT], area), 1)
    effects: Effects = no_effects()
    if not is_empty(whole):
        blit(
            cython.address(surface.image),
            whole,
            cython.address(clip),
            cython.address(background.image),
            background.reach,
            cython.address(effects),
        )
        surface_changed(surface, cython.address(whole))


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _settle(device: cython.pointer[DeviceState]) -> cython.void:
    """The screen, and a game with a pointer, see a surface's memory without any further call."""
    target = target_of(device)
    if not target:
        return
    depth = _depth(target)
    if depth and depth.exposed:
        take_back(depth)
    if target.sheet.lent and (target.exposed or target.visible or target.overlaid):
        take_back(target)
        if target.visible or target.overlaid:
            surface_changed(target, cython.address(target.reach))


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _aim(target: cython.pointer[SurfaceState]) -> HRESULT:
    """A lost surface of ours has its pixels still, so it can be drawn on."""
    if not target or not _can_draw_on(target):
        return c.DDERR_INVALIDOBJECT
    depth = _depth(target)
    if target.lock_count or target.has_dc or (depth and depth.lock_count):
        return c.DDERR_SURFACEBUSY
    return 0 if lend(target, depth) else c.DDERR_OUTOFVIDEOMEMORY


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _depth(target: cython.pointer[SurfaceState]) -> cython.pointer[SurfaceState]:
    """SetSurfaceDesc may have changed either since they were attached."""
    depth = cython.cast(cython.pointer[SurfaceState], target.depth)
    if not depth or depth.image.format.kind != c.KIND_DEPTH:
        return cython.NULL
    large: cython.bint = (
        depth.image.plane.width >= target.image.plane.width
        and depth.image.plane.height >= target.image.plane.height
    )
    return depth if large else cython.NULL


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _can_draw_on(surface: cython.pointer[SurfaceState]) -> cython.bint:
    plane = cython.address(surface.image.plane)
    coloured: cython.bint = surface.image.format.kind in (c.KIND_RGB, c.KIND_INDEXED)
    return coloured and plane.depth and max(plane.width, plane.height) <= c.RASTER_LARGEST


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _scissor(
    device: cython.pointer[DeviceState],
    viewport: cython.pointer[ViewportState],
    target: cython.pointer[SurfaceState],
) -> RECT:
    area = area_of(device, viewport)
    most: DWORD = c.RASTER_LARGEST
    left, top = min(area.dwX, most), min(area.dwY, most)
    wanted: RECT = RECT(left, top, left + min(area.dwWidth, most), top + min(area.dwHeight, most))
    return common(wanted, RECT(0, 0, target.image.plane.width, target.image.plane.height))
