"""This module implements overlay surfaces, which show over the primary without changing it."""

import cython
from cython import NULL, bint, cast, declare, inline, int, sizeof, void
from cython import address as addr
from cython import pointer as ptr
from cython.cimports import c_api as c
from cython.cimports.c_api import (
    DDOVERLAYFX,
    DWORD,
    HANDLE,
    HRESULT,
    LONG,
    RECT,
    UINT_PTR,
    ListLink,
    Reference,
    SurfaceState,
)
from cython.cimports.freedirect.com.lists import list_append, list_insert, list_remove
from cython.cimports.freedirect.com.references import state_if_alive, weak_reference
from cython.cimports.freedirect.ddraw.device.surface_search import report_surface
from cython.cimports.freedirect.ddraw.surface.overlay_images import publish_overlays
from cython.cimports.freedirect.pixels.rect import contains, is_empty, offset_rect

MAX_COORDINATE = declare(cython.const[int], 1 << 20)


def surface_update_overlay(
    self: ptr[SurfaceState],
    requested_source: ptr[RECT],
    target: ptr[SurfaceState],
    requested_rect: ptr[RECT],
    flags: DWORD,
    requested_fx: ptr[DDOVERLAYFX],
) -> HRESULT:
    error: HRESULT = _check_overlay(self) or _check_flags(flags, target)
    if error:
        return error
    if flags & c.DDOVER_HIDE:
        _hide(self)
        publish_overlays()
        return 0
    fx: DDOVERLAYFX = self.overlay.fx
    if flags & (c.DDOVER_KEYDESTOVERRIDE | c.DDOVER_KEYSRCOVERRIDE | c.DDOVER_DDFX):
        if not requested_fx or requested_fx.dwSize != sizeof(DDOVERLAYFX):
            return c.DDERR_INVALIDPARAMS
        fx = requested_fx[0]
    source_rect: RECT = requested_source[0] if requested_source else self.bounds
    whole: RECT = RECT(0, 0, target.desc.dwWidth, target.desc.dwHeight)
    rect: RECT = requested_rect[0] if requested_rect else whole
    if is_empty(source_rect) or not contains(self.bounds, source_rect) or not _is_valid_place(rect):
        return c.DDERR_INVALIDRECT
    if flags & c.DDOVER_SHOW and not self.overlay_visible:
        if c.shared_display.overlays.count == c.OVERLAYS_MAX:
            return c.DDERR_OUTOFCAPS
        list_append(addr(c.shared_display.overlays), addr(self.overlay.link), self)
        self.overlay_visible = True
    self.overlay.target, self.overlay.source_rect, self.overlay.rect = target, source_rect, rect
    self.overlay.flags, self.overlay.fx = flags, fx
    publish_overlays()
    return 0


def surface_get_overlay_position(self: ptr[SurfaceState], x: ptr[LONG], y: ptr[LONG]) -> HRESULT:
    error: HRESULT = _check_overlay(self) if x != NULL and y != NULL else c.DDERR_INVALIDPARAMS
    if error:
        return error
    x[0] = self.overlay.rect.left if self.overlay_visible else 0
    y[0] = self.overlay.rect.top if self.overlay_visible else 0
    return _check_visible(self)


def surface_set_overlay_position(self: ptr[SurfaceState], x: LONG, y: LONG) -> HRESULT:
    error: HRESULT = _check_visible(self)
    if error:
        return error
    old: RECT = self.overlay.rect
    if not -MAX_COORDINATE <= min(x, y) <= max(x, y) <= MAX_COORDINATE:
        return c.DDERR_INVALIDPOSITION
    rect: RECT = offset_rect(old, x - old.left, y - old.top)
    if not _is_valid_place(rect):
        return c.DDERR_INVALIDPOSITION
    self.overlay.rect = rect
    publish_overlays()
    return 0


def surface_update_overlay_z_order(
    self: ptr[SurfaceState], flags: DWORD, reference: ptr[SurfaceState]
) -> HRESULT:
    error: HRESULT = _check_visible(self)
    if error:
        return error
    overlays, link = addr(c.shared_display.overlays), addr(self.overlay.link)
    has_reference: bint = reference != NULL and reference != self and reference.overlay_visible
    in_front: ptr[ListLink] = NULL  # the overlay that will be just in front of this one
    if flags == c.DDOVERZ_SENDTOBACK:
        in_front = overlays.first
    elif flags == c.DDOVERZ_MOVEFORWARD:
        in_front = link.next.next if link.next else NULL
    elif flags == c.DDOVERZ_MOVEBACKWARD:
        in_front = link.previous if link.previous else link
    elif flags == c.DDOVERZ_INSERTINBACKOF and has_reference:
        in_front = addr(reference.overlay.link)
    elif flags == c.DDOVERZ_INSERTINFRONTOF and has_reference:
        in_front = reference.overlay.link.next
    elif flags != c.DDOVERZ_SENDTOFRONT:
        return c.DDERR_INVALIDPARAMS
    if in_front != link:
        list_remove(link)
        list_insert(overlays, link, self, in_front)
        publish_overlays()
    return 0


def surface_enum_overlay_z_orders(
    self: ptr[SurfaceState], flags: DWORD, context: HANDLE, callback: UINT_PTR, version: int
) -> HRESULT:
    if flags not in (c.DDENUMOVERLAYZ_BACKTOFRONT, c.DDENUMOVERLAYZ_FRONTTOBACK):
        return c.DDERR_INVALIDPARAMS
    found = declare(Reference[8])  # OVERLAYS.MAX
    count: int = 0
    link = c.shared_display.overlays.first
    while link:
        surface = cast(ptr[SurfaceState], link.item)
        if surface.overlay.target == self:
            found[count] = weak_reference(addr(surface.header))
            count += 1
        link = link.next
    for index in range(count):
        position: int = count - 1 - index if flags == c.DDENUMOVERLAYZ_FRONTTOBACK else index
        surface = cast(ptr[SurfaceState], state_if_alive(addr(found[position])))
        if surface != NULL and not report_surface(surface, callback, context, version):
            break
    return 0


def hide_overlays_of(self: ptr[SurfaceState]) -> void:
    """Hide a surface that is being destroyed, and the overlays that show over it."""
    count: int = c.shared_display.overlays.count
    link = c.shared_display.overlays.first
    while link:
        surface, link = cast(ptr[SurfaceState], link.item), link.next
        if surface == self or surface.overlay.target == self:
            _hide(surface)
    if count != c.shared_display.overlays.count:
        publish_overlays()


@inline
def _hide(self: ptr[SurfaceState]) -> void:
    self.overlay_visible = False
    list_remove(addr(self.overlay.link))


@inline
def _check_flags(flags: DWORD, target: ptr[SurfaceState]) -> HRESULT:
    if not target or (flags & c.DDOVER_SHOW and flags & c.DDOVER_HIDE):
        return c.DDERR_INVALIDPARAMS
    keys: DWORD = (
        c.DDOVER_KEYDEST | c.DDOVER_KEYSRC | c.DDOVER_KEYDESTOVERRIDE | c.DDOVER_KEYSRCOVERRIDE
    )
    refreshes: DWORD = c.DDOVER_REFRESHALL | c.DDOVER_REFRESHDIRTYRECTS
    supported: DWORD = keys | refreshes | c.DDOVER_DDFX | c.DDOVER_SHOW | c.DDOVER_HIDE
    return c.DDERR_UNSUPPORTED if flags & ~supported else 0


def _check_overlay(self: ptr[SurfaceState]) -> HRESULT:
    if not self.desc.ddsCaps.dwCaps & c.DDSCAPS_OVERLAY:
        return c.DDERR_NOTAOVERLAYSURFACE
    return c.DDERR_SURFACELOST if self.lost else 0


def _check_visible(self: ptr[SurfaceState]) -> HRESULT:
    return _check_overlay(self) or (0 if self.overlay_visible else c.DDERR_OVERLAYNOTVISIBLE)


@inline
def _is_valid_place(rect: RECT) -> bint:
    limits: RECT = RECT(-MAX_COORDINATE, -MAX_COORDINATE, MAX_COORDINATE, MAX_COORDINATE)
    return not is_empty(rect) and contains(limits, rect)
