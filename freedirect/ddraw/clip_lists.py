"""This module implements a clipper's methods. Its region is a clip list, or a window's."""

from cython import NULL, cast, inline, p_void, sizeof
from cython import address as addr
from cython import pointer as ptr
from cython.cimports import c_api as c
from cython.cimports.c_api import (
    BOOL,
    DWORD,
    HANDLE,
    HRESULT,
    RECT,
    RGNDATAHEADER,
    UINT_PTR,
    ClipperState,
    SurfaceState,
)
from cython.cimports.freedirect.ddraw.surface.primaries import note_clipper_window
from cython.cimports.freedirect.desktop.present.dirty_rects import visible_client_rect
from cython.cimports.freedirect.desktop.window.geometry import scaling_role
from cython.cimports.freedirect.desktop.window.regions import create_rect_region, visible_region
from cython.cimports.libc.stdlib import free, malloc
from cython.cimports.libc.string import memcmp, memcpy


def clipper_set_hwnd(self: ptr[ClipperState], flags: DWORD, window: HANDLE) -> HRESULT:
    if flags or (window and not c.IsWindow(window)):
        return c.DDERR_INVALIDPARAMS
    previous, self.window = self.window, window
    link = c.shared_display.primaries.first
    while link != NULL and cast(ptr[SurfaceState], link.item).clipper != self:
        link = link.next
    if link:
        note_clipper_window(cast(ptr[SurfaceState], link.item), previous)
    return 0


def clipper_set_clip_list(
    self: ptr[ClipperState], data: ptr[RGNDATAHEADER], flags: DWORD
) -> HRESULT:
    if flags:
        return c.DDERR_INVALIDPARAMS
    return c.DDERR_CLIPPERISUSINGHWND if self.window else replace_clip_list(self, data)


def replace_clip_list(self: ptr[ClipperState], data: ptr[RGNDATAHEADER]) -> HRESULT:
    """Store the region as rectangles that do not overlap, so that no pixel is drawn twice."""
    normalized: ptr[RGNDATAHEADER] = NULL
    if data:
        if data.dwSize != sizeof(RGNDATAHEADER) or data.nCount > cast(DWORD, c.CLIP_MAX_RECTS):
            return c.DDERR_INVALIDCLIPLIST
        if not c.can_access(cast(UINT_PTR, data), _size_of(data), False):
            return c.DDERR_INVALIDPARAMS
        normalized = _consume_region(c.ExtCreateRegion(NULL, _size_of(data), data), NULL)
        if not normalized:
            return c.DDERR_INVALIDCLIPLIST
    free(self.clip_list)
    self.clip_list = normalized
    return 0


def clipper_get_clip_list(
    self: ptr[ClipperState], requested_rect: ptr[RECT], out: p_void, size: ptr[DWORD]
) -> HRESULT:
    if not size or not c.can_access(cast(UINT_PTR, size), 4, True):
        return c.DDERR_INVALIDPARAMS
    rect: RECT = requested_rect[0] if requested_rect else RECT(0, 0, 0, 0)
    if not self.window and not self.clip_list:
        return c.DDERR_NOCLIPLIST
    whole = _window_data(self.window) if self.window else self.clip_list
    data = whole
    if whole != NULL and requested_rect != NULL:
        data = _consume_region(c.ExtCreateRegion(NULL, _size_of(whole), whole), addr(rect))
    error: HRESULT = _write_region(data, out, size) if data else c.DDERR_GENERIC
    if data != whole:
        free(data)
    if self.window:
        if out != NULL and not error:
            whole, self.last_reported = self.last_reported, whole
        free(whole)
    return error


def clipper_is_clip_list_changed(self: ptr[ClipperState], has_changed: ptr[BOOL]) -> HRESULT:
    if not has_changed:
        return c.DDERR_INVALIDPARAMS
    has_changed[0] = False
    if not self.window:
        return 0
    data, last = _window_data(self.window), self.last_reported
    if not data:
        return c.DDERR_GENERIC
    has_changed[0] = (
        not last or last.nCount != data.nCount or memcmp(last, data, _size_of(data)) != 0
    )
    free(data)
    return 0


def _write_region(data: ptr[RGNDATAHEADER], out: p_void, size: ptr[DWORD]) -> HRESULT:
    capacity: DWORD = size[0]
    size[0] = _size_of(data)
    if not out:
        return 0
    if capacity < _size_of(data):
        return c.DDERR_REGIONTOOSMALL
    if not c.can_access(cast(UINT_PTR, out), _size_of(data), True):
        return c.DDERR_INVALIDPARAMS
    memcpy(out, data, _size_of(data))
    return 0


def _window_data(window: HANDLE) -> ptr[RGNDATAHEADER]:
    """Return the visible part of a window's client area, in the game's screen coordinates."""
    # At exit, a thread may have died while it held Wine's lock on the windows.
    if c.RtlDllShutdownInProgress() or not c.IsWindow(window):
        return NULL
    region: HANDLE
    saved_fpu_mode: DWORD = c.mask_fp_exceptions()  # scaling and DCs use floating point
    if scaling_role(window):
        region = visible_region(window) or create_rect_region(visible_client_rect(window))
    else:
        region = c.CreateRectRgn(0, 0, 0, 0)
        dc: HANDLE = c.GetDC(window)
        c.GetRandomRgn(dc, region, c.SYSRGN)
        c.ReleaseDC(window, dc)
    c.restore_fp_mode(saved_fpu_mode)
    return _consume_region(region, NULL)


def _consume_region(region: HANDLE, bounds: ptr[RECT]) -> ptr[RGNDATAHEADER]:
    """Delete a GDI region, and return its data from malloc, or null. `bounds` may be null."""
    if not region:
        return NULL
    if bounds:
        limit: HANDLE = create_rect_region(bounds[0])
        c.CombineRgn(region, region, limit, c.RGN_AND)
        c.DeleteObject(limit)
    size: DWORD = c.GetRegionData(region, 0, NULL)
    data = cast(ptr[RGNDATAHEADER], malloc(size) if size else NULL)
    if data:
        c.GetRegionData(region, size, data)
    c.DeleteObject(region)
    return data


@inline
def _size_of(data: ptr[RGNDATAHEADER]) -> DWORD:
    return sizeof(RGNDATAHEADER) + data.nCount * sizeof(RECT)
