"""Clears a target and its depth buffer, to a colour or to a viewport's background."""

import cython
from cython.cimports import table as c
from cython.cimports.freedirect.com.references import state_behind
from cython.cimports.freedirect.d3d.lighting import packed
from cython.cimports.freedirect.d3d.matrices import as_float
from cython.cimports.freedirect.d3d.scenes import aim_at, depth_of, put_down, scissor_of
from cython.cimports.freedirect.d3d.states import target_of
from cython.cimports.freedirect.d3d.tokens import named_material, named_texture
from cython.cimports.freedirect.ddraw.access import surface_changed
from cython.cimports.freedirect.ddraw.lending import take_back
from cython.cimports.freedirect.pixels.blit import blit_within
from cython.cimports.freedirect.pixels.colours import encode
from cython.cimports.freedirect.pixels.plane import no_effects
from cython.cimports.freedirect.pixels.rect import common, is_empty
from cython.cimports.freedirect.raster import batch
from cython.cimports.freedirect.raster.corners import clamped
from cython.cimports.table import (
    D3DRECT,
    D3DVECTOR,
    DWORD,
    HRESULT,
    RECT,
    DeviceState,
    SurfaceState,
    ViewportState,
)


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
    material = named_material(self.background)
    colour: DWORD = 0
    picture: cython.p_void = cython.NULL
    if material:
        colour = packed(
            D3DVECTOR(material.diffuse.r, material.diffuse.g, material.diffuse.b),
            material.diffuse.a,
        )
        picture = named_texture(material.hTexture)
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
                depth_of(target),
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
    refusal: HRESULT = aim_at(target)
    if refusal:
        return refusal
    depth = depth_of(target)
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
    scissor: RECT = scissor_of(device, viewport, target)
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
    whole: RECT = scissor_of(viewport.device, viewport, surface)
    allowed: RECT = common(whole, cython.cast(cython.pointer[RECT], area)[0])
    if not is_empty(whole):
        blit_within(allowed, surface.image, whole, background.image, background.reach, no_effects())
        surface_changed(surface, cython.address(whole))
