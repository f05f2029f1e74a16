"""This module redirects a game's GDI drawing from its window into the primary surface.

GDI and DirectDraw must share one screen. The game keeps its real DC, and each drawing call is sent
to a memory DC on the primary surface, with the same attributes. That also works for a DC that the
game obtained before it created DirectDraw. A Plane is a block of pixels in memory. Virtual
coordinates are those that the game sees, and an output window shows a part of the primary.
"""

import cython
from cython import NULL, bint, declare, float, int, p_void, sizeof, void
from cython import address as addr
from cython import pointer as ptr
from cython.cimports import c_api as c
from cython.cimports.c_api import (
    BOOL,
    D3DKMT_CREATEDCFROMMEMORY,
    D3DKMT_DESTROYDCFROMMEMORY,
    DWORD,
    HANDLE,
    POINT,
    RECT,
    UINT_PTR,
    XFORM,
    GdiCall,
    MemoryDc,
    Plane,
    Zoom,
)
from cython.cimports.freedirect.desktop.present.dirty_rects import (
    mark_screen_dirty,
    update_output_rects,
)
from cython.cimports.freedirect.desktop.present.movie import drop_movie_under, prepare_movie
from cython.cimports.freedirect.desktop.timing.limiter import note_rect_drawn, note_screen_drawn
from cython.cimports.freedirect.desktop.window.geometry import (
    client_rect_to_real,
    scaling_role,
    virtual_client_rect,
    window_zoom,
)
from cython.cimports.freedirect.desktop.window.regions import rescale_region, visible_region
from cython.cimports.freedirect.pixels.plane import sub_plane
from cython.cimports.freedirect.pixels.rect import (
    intersect_rects,
    is_empty,
    offset_rect,
    union_rects,
)
from cython.cimports.libc.string import memcmp, memcpy

# There is one DC for each of these purposes. The display lock guards them.
DRAWING = declare(cython.const[int], 0)
READING = declare(cython.const[int], 1)
MOVIE = declare(cython.const[int], 2)
_primary_dcs = declare(MemoryDc[3])


def open_memory_dc(
    memory: ptr[D3DKMT_DESTROYDCFROMMEMORY], plane: ptr[Plane], format: DWORD, palette: p_void
) -> void:
    """Create a DC on the plane's memory. `memory.hDc` is 0 on failure."""
    device: HANDLE = c.CreateCompatibleDC(0)
    request = D3DKMT_CREATEDCFROMMEMORY(
        plane.pixels, format, plane.width, plane.height, plane.pitch, device, palette, 0, 0
    )
    c.D3DKMTCreateDCFromMemory(addr(request))
    c.DeleteDC(device)
    memory.hDc, memory.hBitmap = request.hDc, request.hBitmap


def close_memory_dc(memory: ptr[D3DKMT_DESTROYDCFROMMEMORY]) -> void:
    if memory.hDc:
        c.GdiFlush()
        c.D3DKMTDestroyDCFromMemory(memory)
        memory.hDc = 0


def init_memory_dc(
    memory_dc: ptr[MemoryDc], plane: Plane, format: DWORD, palette: ptr[DWORD]
) -> bint:
    memory_dc.plane, memory_dc.format, memory_dc.has_palette = plane, format, palette != NULL
    if palette:
        memcpy(memory_dc.palette, palette, sizeof(memory_dc.palette))
    open_memory_dc(addr(memory_dc.memory), addr(plane), format, palette)
    return memory_dc.memory.hDc != 0


def memory_dc_matches(
    memory_dc: ptr[MemoryDc], plane: Plane, format: DWORD, palette: ptr[DWORD]
) -> bint:
    if not memory_dc.memory.hDc or memcmp(addr(memory_dc.plane), addr(plane), sizeof(plane)):
        return False
    if memory_dc.format != format or memory_dc.has_palette != (palette != NULL):
        return False
    differences: DWORD = 0
    for index in range(256 if palette else 0):
        differences |= memory_dc.palette[index] ^ palette[index]
    return not differences


def close_primary_dcs() -> void:
    """Close the DCs on the primary surface. Call this before its memory is freed."""
    for index in range(3):
        close_memory_dc(addr(_primary_dcs[index].memory))


def begin_gdi_call(call: ptr[GdiCall], dc: HANDLE, source: HANDLE, caller: UINT_PTR) -> BOOL:
    """Prepare to redirect or scale a GDI call. Return False if the call needs neither.

    After True, make the call on `call.dc` and `call.source`, and then call `end_gdi_call`. `source`
    and `caller`, which is the return address, may be 0.
    """
    if not (c.game_window.handle or c.output_windows.count) or dc == c.gdi_state.path_dc:
        return False
    window: HANDLE = _window_of(dc)
    source_window: HANDLE = _window_of(source) if source and source != dc else 0
    if not window and not source_window:
        return False
    call[0] = GdiCall(dc, dc, source, False, False, False, False, False)
    call.caller_kind = c.module_kind_at(caller)
    if source_window:
        call.source = _redirect_dc(call, source, source_window, READING)
        call.reads_primary = call.source != source
        call.is_source_scaled = not call.reads_primary and scale_dc(source, source_window)
    if window:
        call.dc = _redirect_dc(call, dc, window, DRAWING)
        call.is_scaled = call.dc == dc and scale_dc(dc, window)
    if source == dc:
        call.source = call.dc
    return call.dc != dc or call.is_scaled or call.reads_primary or call.is_source_scaled


def end_gdi_call(call: ptr[GdiCall]) -> void:
    if call.reads_primary or call.is_source_scaled:
        c.RestoreDC(call.source, -1)
    if call.reads_primary:
        c.exit_lock(c.display_lock)
    if call.dc == call.original_dc and not call.is_scaled:
        return
    position = declare(POINT)
    c.GetCurrentPositionEx(call.dc, addr(position))
    c.RestoreDC(call.dc, -1)
    if not call.repeat_on_original_dc:
        c.MoveToEx(call.original_dc, position.x, position.y, NULL)
    if not call.is_scaled:
        _report_drawing(call)
        c.exit_lock(c.display_lock)


def take_drawn_bounds(dc: HANDLE) -> RECT:
    """Return the bounds of what was drawn since the last call. The DC needs DCB_ENABLE."""
    rect: RECT = RECT(0, 0, 0, 0)
    c.GdiFlush()
    is_set: bint = c.GetBoundsRect(dc, addr(rect), c.DCB_RESET) & c.DCB_SET == c.DCB_SET
    return rect if is_set else RECT(0, 0, 0, 0)


def _report_drawing(call: ptr[GdiCall]) -> void:
    """Mark what the call drew as dirty, and report it to the movie overlay or the frame limiter."""
    drawn: RECT = offset_rect(
        take_drawn_bounds(call.dc), c.primary.bounds.left, c.primary.bounds.top
    )
    if is_empty(drawn):
        return
    mark_screen_dirty(addr(drawn))
    if call.dc == _primary_dcs[MOVIE].memory.hDc:
        c.movie.rect = union_rects(c.movie.rect, intersect_rects(drawn, c.primary.bounds))
        c.movie.window = c.WindowFromDC(call.original_dc)
        return
    drop_movie_under(drawn)
    # Do not limit a library: it may be playing a movie at its own pace, often on another thread.
    if call.caller_kind not in (c.MODULE_LIBRARY, c.MODULE_MOVIES):
        note_screen_drawn()
        note_rect_drawn(drawn, c.FRAME_END_BLIT if call.source else c.FRAME_END_WAIT)


def _window_of(dc: HANDLE) -> HANDLE:
    """Return the DC's window. A display DC from CreateDC counts as the desktop window's."""
    window: HANDLE = c.WindowFromDC(dc)
    if window or not c.game_window.handle or c.GetObjectType(dc) != c.OBJ_DC:
        return window
    return c.GetDesktopWindow() if c.GetDeviceCaps(dc, c.TECHNOLOGY) == c.DT_RASDISPLAY else 0


def _redirect_dc(call: ptr[GdiCall], game_dc: HANDLE, window: HANDLE, purpose: int) -> HANDLE:
    """Return a DC on the primary and hold the display lock, or else just return `game_dc`."""
    if scaling_role(window) not in (c.ROLE_UNSCALED, c.ROLE_IN_PRIMARY):
        return game_dc
    c.enter_lock(c.display_lock)
    if (
        not c.primary.image.plane.pixels
        and c.virtual_mode.is_set
        and c.game_window.handle
        and purpose == DRAWING
    ):
        c.create_gdi_surface()
    dc: HANDLE = (
        _prepare_primary_dc(call, game_dc, window, purpose) if c.primary.image.plane.pixels else 0
    )
    if not dc:
        c.exit_lock(c.display_lock)
    return dc or game_dc


def _prepare_primary_dc(
    call: ptr[GdiCall], game_dc: HANDLE, window: HANDLE, purpose: int
) -> HANDLE:
    update_output_rects()
    rect: RECT = RECT(0, 0, 0, 0)
    clip: RECT = rect
    repeat_on_original_dc: bint = False
    if scaling_role(window):
        clip = rect = virtual_client_rect(window)
        if game_dc == c.gdi_state.paint_dc:
            clip = intersect_rects(rect, offset_rect(c.gdi_state.paint_rect, rect.left, rect.top))
        if not c.IsWindowVisible(window):
            clip = RECT(0, 0, 0, 0)
    elif c.game_window.handle and window == c.GetDesktopWindow():
        clip = c.primary.bounds
    else:
        # In an unscaled window, redirect only where DirectDraw has drawn. GDI shows the rest.
        for index in range(c.output_windows.count):
            if c.output_windows.items[index].window == window:
                rect = c.output_windows.items[index].rect
                clip = intersect_rects(
                    rect, offset_rect(c.output_windows.items[index].ever_drawn, rect.left, rect.top)
                )
        if purpose == READING or is_empty(clip):
            return 0
        repeat_on_original_dc = True
    is_indexed: bint = c.primary.image.plane.bytes_per_pixel == 1
    if (
        purpose == DRAWING
        and call.caller_kind == c.MODULE_MOVIES
        and is_indexed
        and prepare_movie()
    ):
        purpose = MOVIE
    dc: HANDLE = _get_primary_dc(purpose)
    if not dc:
        return 0
    call.repeat_on_original_dc = repeat_on_original_dc
    c.SaveDC(dc)
    origin: POINT = POINT(rect.left - c.primary.bounds.left, rect.top - c.primary.bounds.top)
    _copy_clipping(
        dc, game_dc, origin, offset_rect(clip, -c.primary.bounds.left, -c.primary.bounds.top)
    )
    visible_clip: HANDLE = 0 if purpose == READING else visible_region(window)
    if visible_clip:
        c.OffsetRgn(visible_clip, -c.primary.bounds.left, -c.primary.bounds.top)
        c.ExtSelectClipRgn(dc, visible_clip, c.RGN_AND)
        c.DeleteObject(visible_clip)
    _copy_mapping(dc, game_dc, origin)
    _copy_attributes(dc, game_dc)
    return dc


def _get_primary_dc(purpose: int) -> HANDLE:
    memory_dc: ptr[MemoryDc] = addr(_primary_dcs[purpose])
    plane: Plane = sub_plane(c.primary.image.plane, c.primary.bounds)
    format: DWORD = c.primary.gdi_format
    if purpose == MOVIE:
        plane, format = c.movie.image.plane, c.D3DDDIFMT_X8R8G8B8
    palette: ptr[DWORD] = NULL
    if plane.bytes_per_pixel == 1:
        palette = c.screen_colours.palette
    if not memory_dc_matches(memory_dc, plane, format, palette):
        close_memory_dc(addr(memory_dc.memory))
        init_memory_dc(memory_dc, plane, format, palette)
        c.SetBoundsRect(memory_dc.memory.hDc, NULL, c.DCB_ENABLE | c.DCB_RESET)
    return memory_dc.memory.hDc


def _copy_clipping(dc: HANDLE, game_dc: HANDLE, origin: POINT, clip: RECT) -> void:
    region: HANDLE = c.CreateRectRgn(0, 0, 0, 0)
    if c.GetClipRgn(game_dc, region) == 1:
        c.SelectClipRgn(dc, region)
        c.OffsetClipRgn(dc, origin.x, origin.y)
    c.DeleteObject(region)
    if is_empty(clip):
        clip = RECT(0, 0, 0, 0)
    c.IntersectClipRect(dc, clip.left, clip.top, clip.right, clip.bottom)


def _copy_mapping(dc: HANDLE, game_dc: HANDLE, origin: POINT) -> void:
    point = declare(POINT)
    if c.GetMapMode(game_dc) != c.MM_TEXT:
        c.SetMapMode(dc, c.GetMapMode(game_dc))
        c.GetWindowExtEx(game_dc, addr(point))
        c.SetWindowExtEx(dc, point.x, point.y, NULL)
        c.GetViewportExtEx(game_dc, addr(point))
        c.SetViewportExtEx(dc, point.x, point.y, NULL)
    c.GetWindowOrgEx(game_dc, addr(point))
    c.SetWindowOrgEx(dc, point.x, point.y, NULL)
    c.GetViewportOrgEx(game_dc, addr(point))
    c.SetViewportOrgEx(dc, point.x + origin.x, point.y + origin.y, NULL)
    c.GetBrushOrgEx(game_dc, addr(point))
    c.SetBrushOrgEx(dc, point.x + origin.x, point.y + origin.y, NULL)
    c.GetCurrentPositionEx(game_dc, addr(point))
    c.MoveToEx(dc, point.x, point.y, NULL)


def _copy_attributes(dc: HANDLE, game_dc: HANDLE) -> void:
    c.SelectPalette(dc, c.GetCurrentObject(game_dc, c.OBJ_PAL), True)
    c.SelectObject(dc, c.GetCurrentObject(game_dc, c.OBJ_PEN))
    c.SelectObject(dc, c.GetCurrentObject(game_dc, c.OBJ_BRUSH))
    c.SelectObject(dc, c.GetCurrentObject(game_dc, c.OBJ_FONT))
    c.SetTextColor(dc, c.GetTextColor(game_dc))
    c.SetTextAlign(dc, c.GetTextAlign(game_dc))
    c.SetTextCharacterExtra(dc, c.GetTextCharacterExtra(game_dc))
    c.SetBkColor(dc, c.GetBkColor(game_dc))
    c.SetBkMode(dc, c.GetBkMode(game_dc))
    c.SetROP2(dc, c.GetROP2(game_dc))
    c.SetPolyFillMode(dc, c.GetPolyFillMode(game_dc))
    c.SetStretchBltMode(dc, c.GetStretchBltMode(game_dc))


def scale_dc(dc: HANDLE, window: HANDLE) -> bint:
    """Save the DC's state and give it a scaling transform. Return False for an unscaled window.

    This serves dialogs and controls, which have no pixels in the primary surface.
    """
    role: int = scaling_role(window)
    if not role:
        return False
    side: int = 1 << 12  # a large square gives the scale precisely
    real_square: RECT = client_rect_to_real(window, RECT(0, 0, side, side))
    width: float = real_square.right - real_square.left
    height: float = real_square.bottom - real_square.top
    transform: XFORM = XFORM(width / side, 0, 0, height / side, real_square.left, real_square.top)
    c.SaveDC(dc)
    c.SetGraphicsMode(dc, c.GM_ADVANCED)
    c.ModifyWorldTransform(dc, addr(transform), c.MWT_RIGHTMULTIPLY)
    if role != c.ROLE_CONTROL:  # Windows sets a control's origins and clipping in real pixels
        _scale_origins(dc, window)
        _scale_clipping(dc, window)
    return True


def _scale_origins(dc: HANDLE, window: HANDLE) -> void:
    logical = declare(POINT)
    device = declare(POINT)
    c.GetWindowOrgEx(dc, addr(logical))
    c.GetViewportOrgEx(dc, addr(device))
    origins: RECT = client_rect_to_real(window, RECT(logical.x, logical.y, device.x, device.y))
    c.SetWindowOrgEx(dc, origins.left, origins.top, NULL)
    c.SetViewportOrgEx(dc, origins.right, origins.bottom, NULL)


def _scale_clipping(dc: HANDLE, window: HANDLE) -> void:
    region: HANDLE = c.CreateRectRgn(0, 0, 0, 0)
    if c.GetClipRgn(dc, region) == 1:
        zoom: Zoom = window_zoom(window)
        rescale_region(region, zoom.numerator, zoom.denominator)
        c.OffsetRgn(region, zoom.offset.x, zoom.offset.y)
        c.SelectClipRgn(dc, region)
    c.DeleteObject(region)
